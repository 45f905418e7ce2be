// Draws orders as one path that branches wherever they part.
import { button, el } from './dom.js';
import { visible } from './words.js';

/** @import { Item, Order } from './types.js' */

/** @typedef {(order: Order, line?: number) => void} Pick `line` counts the printed lines up to the one that was clicked */

/** A start that all orders share goes above the fork if it has more characters than this. */
const longestInlineStart = 28;

export class Diagram {
  element = el('div', 'diagram');
  #orders;
  #pick;
  /** @type {Order | undefined} */
  #chosen;
  /** @type {{ element: HTMLElement, orders: Order[], line: number }[]} */
  #parts = [];
  /** @type {Map<Order, HTMLElement>} */
  #buttons = new Map();

  /**
   * @param {Order[]} orders at least one
   * @param {Pick} pick
   */
  constructor(orders, pick) {
    this.#orders = orders;
    this.#pick = pick;
    this.element.append(this.#branch(orders, 0));
  }

  /**
   * Lights up the path of an order, if it is here, and fills in the lines that it has printed so far.
   * @param {Order | undefined} order
   * @param {number} printed
   */
  trace(order, printed) {
    this.#chosen = order && this.#orders.find((listed) => sameOrder(listed, order));
    for (const { element, orders, line } of this.#parts) {
      const chosen = this.#chosen !== undefined && orders.includes(this.#chosen);
      element.classList.toggle('chosen', chosen);
      element.classList.toggle('printed', chosen && line <= printed);
    }
    for (const [listed, element] of this.#buttons) element.ariaPressed = String(listed === this.#chosen);
  }

  /**
   * @param {Order[]} orders which agree before `from`
   * @param {number} from
   * @returns {HTMLElement}
   */
  #branch(orders, from) {
    const first = /** @type {Order} */ (orders[0]);
    let end = from;
    while (end < first.items.length && orders.every((order) => sameItem(order.items[end], first.items[end]))) end++;
    const shared = first.items.slice(from, end);
    const chain = el('div', 'chain', ...shared.map((item, i) => this.#chip(item, orders, linesIn(first, from + i + 1))));
    const branch = el('div', 'branch', chain);
    this.#parts.push({ element: branch, orders, line: Infinity });
    if (orders.length === 1) {
      branch.classList.add('leaf');
      if (shared.length === 0) chain.append(this.#chip({ text: 'ends', remark: true }, orders, Infinity));
      chain.append(el('span', 'end', this.#button(first), first.needs && el('span', 'needs', first.needs)));
      return branch;
    }
    const groups = Map.groupBy(orders, (order) => (order.items[end] ? JSON.stringify(order.items[end]) : order));
    branch.append(el('div', 'fork', ...[...groups.values()].map((group) => this.#branch(group, end))));
    if (shared.reduce((sum, item) => sum + item.text.length + 4, 0) > longestInlineStart) branch.classList.add('stacked');
    return branch;
  }

  /**
   * @param {Item} item
   * @param {Order[]} orders those that pass through it
   * @param {number} line
   */
  #chip(item, orders, line) {
    const chip = el('span', item.remark ? 'chip remark' : 'chip', visible(item.text));
    chip.addEventListener('click', () => {
      const order = this.#chosen && orders.includes(this.#chosen) ? this.#chosen : orders[0];
      if (order) this.#pick(order, item.remark ? Infinity : line);
    });
    this.#parts.push({ element: chip, orders, line: item.remark ? Infinity : line });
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
 * @param {Order} order
 * @param {number} items
 */
function linesIn(order, items) {
  return order.items.slice(0, items).filter((item) => !item.remark).length;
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
