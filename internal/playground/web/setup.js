// The data that Go wrote into the page.
import { find } from './dom.js';

/** @type {import('./types.js').Setup} */
export const setup = JSON.parse(find('setup').textContent);
