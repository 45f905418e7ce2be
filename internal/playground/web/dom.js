// Makes and finds elements. Strings only ever become text nodes, so a program's text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function el(tag, classes = '', ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(classes, action, ...children) {
  const element = el('button', classes, ...children);
  element.type = 'button';
  element.addEventListener('click', action);
  return element;
}

/**
 * Returns an element of index.html.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Scrolls a box, and never the page, until one of its descendants shows.
 * @param {Element} box
 * @param {Element} inner
 */
export function reveal(box, inner) {
  const margin = 24;
  const outer = box.getBoundingClientRect();
  const { top, bottom } = inner.getBoundingClientRect();
  if (top < outer.top) box.scrollTop -= outer.top - top + margin;
  else if (bottom > outer.bottom) box.scrollTop += Math.min(bottom - outer.bottom + margin, top - outer.top);
}
