// How the page spells what the server names.

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} host such as "node24" */
export function hostName(host) {
  return capitalised(host).replace(/\d/, ' $&');
}

/**
 * Returns a printed line so that its edges show among others.
 * @param {string} line
 */
export function visible(line) {
  return line === '' || line !== line.trim() ? `"${line}"` : line;
}
