// A short message at the foot of the page.
import { find } from './dom.js';

const shownFor = 4000;
let timer = 0;

/** @param {string} message */
export function toast(message) {
  const box = find('toast');
  box.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), shownFor);
}
