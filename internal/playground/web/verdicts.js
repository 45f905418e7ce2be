// The verdict of each host, side by side, with its orders or its always-before graph.
import { Diagram } from './diagram.js';
import { button, el, fill, find } from './dom.js';
import { GraphView } from './graph.js';
import { headline, notes, refusal } from './report.js';
import { capitalised, hostName } from './words.js';

/** @import { Order, Overview, Request, Run, Verdict } from './types.js' */

export class Verdicts {
  #box = find('verdicts');
  #pick;
  /** @type {Map<string, Diagram>} by host */
  #diagrams = new Map();
  #graphs = [new GraphView(), new GraphView()];
  #showsGraph = false;
  /** @type {(() => void)[]} for each card, brings its picture in line with #showsGraph */
  #refreshers = [];

  /** @param {(host: string, order: Order, line?: number) => void} pick */
  constructor(pick) {
    this.#pick = pick;
  }

  /**
   * @param {Overview} overview
   * @param {Request} request what it answers
   * @param {boolean} searching a better answer is on its way
   */
  show({ verdicts, contrast }, request, searching) {
    this.cancel();
    this.#diagrams.clear();
    this.#refreshers = [];
    const cards = verdicts.map((verdict, i) => this.#card(verdict, request, searching, /** @type {GraphView} */ (this.#graphs[i])));
    fill(this.#box, el('div', request.hosts ? 'hosts paired' : 'hosts', ...cards),
      contrast && !searching && el('div', 'contrast', el('p', '', capitalised(contrast.summary)), notes(contrast.notes)));
    for (const refresh of this.#refreshers) refresh();
    find('announcement').textContent = verdicts
      .map(({ host, report }) => `${hostName(host)}: ${report ? `${report.verdict}, ${report.summary}` : 'not checked'}.`).join(' ');
  }

  cancel() {
    for (const graph of this.#graphs) graph.cancel();
  }

  /**
   * @param {Run} run the one being stepped through
   * @param {number} printed
   */
  trace(run, printed) {
    for (const [host, diagram] of this.#diagrams) diagram.trace(host === run.host ? run.order : undefined, printed);
  }

  /**
   * @param {Verdict} verdict
   * @param {Request} request
   * @param {boolean} searching
   * @param {GraphView} graph
   */
  #card(verdict, request, searching, graph) {
    const { host, orders, report, error } = verdict;
    const bar = el('div', 'bar', headline([host], report));
    const card = el('article', 'card verdict', bar, error && refusal(error.line ? { ...error, message: `Line ${error.line}: ${error.message}` } : error));
    if (searching) card.append(el('p', 'searching', 'Still searching. This is what is known so far.'));
    if (orders.length > 0) {
      const diagram = new Diagram(orders, (order, line) => this.#pick(host, order, line));
      this.#diagrams.set(host, diagram);
      if (verdict.more) diagram.element.append(el('p', 'empty', 'Only the first are drawn. To ask about any other, type it as a guess.'));
      const tabs = ['Orders', 'Always before'].map((label, i) => button('', () => this.#showGraph(i === 1), label));
      bar.append(el('div', 'switch', ...tabs));
      card.append(diagram.element, graph.element);
      this.#refreshers.push(() => {
        for (const [i, tab] of tabs.entries()) tab.ariaPressed = String((i === 1) === this.#showsGraph);
        diagram.element.hidden = this.#showsGraph;
        graph.element.hidden = !this.#showsGraph;
        if (this.#showsGraph) graph.load({ ...request, hosts: [host] });
      });
    }
    const said = report && notes(report.notes.filter((note) => !searching || note.label !== 'stopped'));
    if (said) card.append(said);
    return card;
  }

  /** @param {boolean} wanted */
  #showGraph(wanted) {
    this.#showsGraph = wanted;
    for (const refresh of this.#refreshers) refresh();
  }
}
