// Draws orders as one path that branches wherever they part.
import { button, el, reveal } from './dom.js';
import { visible } from './words.js';

/** @import { Item, Order } from './types.js' */

/** @typedef {(order: Order, line?: number) => void} Pick `line` counts the printed lines up to the one that was clicked */

/** What all orders start or end with goes on a row of its own, if it has more characters than this. */
const longestInline = 28;
/** The last stretch of an order wraps if it has more characters than this. */
const longestUnwrapped = 70;

/**
 * @typedef {object} Part something that lights up for the orders that pass through it
 * @property {HTMLElement} element
 * @property {Order[]} orders
 * @property {(order: Order) => number} line how many lines an order has printed once it is past
 */

export class Diagram {
  #tree = el('div', 'tree');
  element = el('div', 'diagram', this.#tree);
  #orders;
  #pick;
  /** How many items at the end of every order are drawn only once. */
  #tail;
  /** @type {Order | undefined} */
  #chosen;
  /** @type {Part[]} */
  #parts = [];
  /** @type {Map<Order, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {Order[]} orders at least one
   * @param {Pick} pick
   */
  constructor(orders, pick) {
    const tail = sharedEnd(orders);
    this.#orders = orders;
    this.#pick = pick;
    this.#tail = lengthOf(tail) > longestInline ? tail.length : 0;
    this.#tree.append(this.#branch(orders, 0));
    if (this.#tail === 0) return;
    const chips = tail.map((item, i) => this.#chip(item, orders, (order) => order.items.length - tail.length + i));
    this.element.append(el('div', 'chain wraps tail', el('span', 'lead', 'then all'), ...chips));
  }

  /**
   * Lights up the path of an order, if it is here, and fills in the lines that it has printed so far.
   * @param {Order | undefined} order
   * @param {number} printed
   */
  trace(order, printed) {
    const chosen = order && this.#orders.find((listed) => sameOrder(listed, order));
    const end = chosen && chosen !== this.#chosen && this.#orders.length > 1 && this.#buttons.get(chosen);
    if (end) reveal(this.#tree, end);
    this.#chosen = chosen;
    for (const { element, orders, line } of this.#parts) {
      const passes = chosen !== undefined && orders.includes(chosen);
      element.classList.toggle('chosen', passes);
      element.classList.toggle('printed', passes && line(chosen) <= printed);
    }
    for (const [listed, element] of this.#buttons) element.ariaPressed = String(listed === chosen);
  }

  /**
   * @param {Order[]} orders which agree before `from`
   * @param {number} from
   * @returns {HTMLElement}
   */
  #branch(orders, from) {
    const first = /** @type {Order} */ (orders[0]);
    const end = Math.min(sharedUntil(orders, from), first.items.length - this.#tail);
    const shared = first.items.slice(from, end);
    const chain = el('div', 'chain', ...shared.map((item, i) => this.#chip(item, orders, () => from + i)));
    const branch = el('div', 'branch', chain);
    this.#parts.push({ element: branch, orders, line: () => Infinity });
    if (orders.length === 1) {
      chain.classList.toggle('wraps', this.#orders.length === 1 || lengthOf(shared) > longestUnwrapped);
      if (shared.length === 0) chain.append(this.#chip({ text: 'ends', remark: true }, orders, () => end));
      chain.append(el('span', 'end', this.#button(first), first.needs && el('span', 'needs', first.needs)));
      return branch;
    }
    const groups = Map.groupBy(orders, (order) => (order.items[end] ? JSON.stringify(order.items[end]) : order));
    branch.append(el('div', 'fork', ...[...groups.values()].map((group) => this.#branch(group, end))));
    if (lengthOf(shared) > (from === 0 ? longestInline : longestUnwrapped)) {
      branch.classList.add('stacked');
      chain.classList.add('wraps');
    }
    return branch;
  }

  /**
   * @param {Item} item
   * @param {Order[]} orders those that pass through it
   * @param {(order: Order) => number} indexIn
   */
  #chip(item, orders, indexIn) {
    /** @param {Order} order */
    const line = (order) => (item.remark ? Infinity : order.items.slice(0, indexIn(order) + 1).filter(({ remark }) => !remark).length);
    const chip = el('span', item.remark ? 'chip remark' : 'chip', visible(item.text));
    chip.addEventListener('click', () => {
      const order = this.#chosen && orders.includes(this.#chosen) ? this.#chosen : orders[0];
      if (order) this.#pick(order, line(order));
    });
    this.#parts.push({ element: chip, orders, line });
    return el('span', 'link', chip);
  }

  /** @param {Order} order */
  #button(order) {
    const number = String(this.#orders.indexOf(order) + 1);
    const element = button('pick', () => this.#pick(order), number);
    element.title = `Step through order ${number}`;
    element.ariaLabel = `${element.title}: ${order.items.map((item) => item.text).join(', ')} ${order.needs}`.trim();
    this.#buttons.set(order, element);
    return element;
  }
}

/**
 * Returns about how many characters wide some chips are.
 * @param {Item[]} items
 */
function lengthOf(items) {
  return items.reduce((sum, item) => sum + item.text.length + 4, 0);
}

/**
 * Returns the index at which some orders part.
 * @param {Order[]} orders
 * @param {number} from
 */
function sharedUntil(orders, from) {
  const items = orders[0]?.items ?? [];
  let end = from;
  while (end < items.length && orders.every((order) => sameItem(order.items[end], items[end]))) end++;
  return end;
}

/**
 * Returns the items that all orders end with, after each has parted from every other.
 * @param {Order[]} orders
 */
function sharedEnd(orders) {
  const room = Math.min(...orders.flatMap((a) => orders.map((b) => (a === b ? a.items.length : a.items.length - sharedUntil([a, b], 0) - 1))));
  const reversed = orders.map((order) => ({ ...order, items: order.items.toReversed() }));
  const length = orders.length > 1 ? Math.min(sharedUntil(reversed, 0), room) : 0;
  return length > 0 ? (orders[0]?.items.slice(-length) ?? []) : [];
}

/**
 * @param {Item | undefined} a
 * @param {Item | undefined} b
 */
function sameItem(a, b) {
  return a?.text === b?.text && a?.remark === b?.remark;
}

/**
 * @param {Order} a
 * @param {Order} b
 */
export function sameOrder(a, b) {
  return a.items.length === b.items.length && a.items.every((item, i) => sameItem(item, b.items[i]));
}
