// How the page spells what the server names.

/**
 * Starts a sentence, unless it starts with code such as `process.exit` or `setTimeout`.
 * @param {string} text
 */
export function capitalised(text) {
  return text.replace(/^(?!await )[a-z](?=[a-z\d]*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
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
