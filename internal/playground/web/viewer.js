// Ties a program's verdicts to the run that is being stepped through. A served page and a file share it.
import { Channel } from './ask.js';
import { sameOrder } from './diagram.js';
import { button, el, fill, find } from './dom.js';
import { refusal } from './report.js';
import { Stepper } from './stepper.js';
import { toast } from './toast.js';
import { Verdicts } from './verdicts.js';
import { capitalised, hostName } from './words.js';

/** @import { Editor } from './editor.js' */
/** @import { Order, Overview, Refusal, Request, Run } from './types.js' */

/** @typedef {{ host: string, route: string, step: number }} Position a step of a run */

const dimDelay = 200;

export class Viewer {
  #editor;
  #stepper;
  #verdicts = new Verdicts((host, order, line) => this.pick(host, order, line));
  #orders = new Channel('orders');
  #runs = new Channel('run');
  #answers = find('answers');
  /** The host to go on stepping on after an edit. */
  #lastHost = '';
  /** @type {Map<HTMLElement, number>} the timer of each stale part */
  #dimmers = new Map();
  /** @type {Request} */
  #request = {};
  /** @type {Overview} */
  #overview = { verdicts: [] };

  /**
   * @param {Editor} editor
   * @param {() => void} moved is called when the position changes
   */
  constructor(editor, moved) {
    this.#editor = editor;
    this.#stepper = new Stepper(editor, (run, step) => {
      this.#verdicts.trace(run, step.printed);
      moved();
    }, (route) => this.#branch(route));
  }

  /** @returns {Position | null} */
  get position() {
    const { run, index } = this.#stepper;
    return run && { host: run.host, route: run.order.route ?? '', step: index };
  }

  /**
   * Asks about a program. The old answers stay, out of reach, until the new ones come.
   * @param {Request} request
   * @param {Position | null} position where to open it, if not at the start of its first order
   */
  show(request, position) {
    this.#lastHost = this.#stepper.run?.host ?? this.#lastHost;
    this.#request = request;
    this.#withdraw();
    this.#orders.ask(request, ({ answer, error, provisional = false }) => {
      if (error && provisional) return;
      this.#showProblem(error);
      if (error) {
        this.#withdraw(); // any provisional answer
        this.#answers.ariaBusy = 'false';
        return;
      }
      this.#overview = answer;
      this.#verdicts.show(answer, request, provisional);
      this.#dim(find('verdicts'), false);
      const { run, index } = this.#stepper;
      const runnable = answer.verdicts.filter(({ orders }) => orders[0]?.route);
      const first = runnable.find(({ host }) => host === this.#lastHost) ?? runnable[0];
      if (run) this.#stepper.open(run, this.#titleOf(run), index);
      else if (position) this.#open(position.host, position.route, () => position.step);
      else if (first) this.#open(first.host, first.orders[0]?.route ?? '', () => 0);
      else this.#giveUp();
    });
  }

  /**
   * Steps through an order.
   * @param {string} host
   * @param {Order} order
   * @param {number} line how many lines it should have printed
   */
  pick(host, order, line = 0) {
    if (!order.route) {
      toast('The search ran out of time before it could trace that order');
      return;
    }
    this.#open(host, order.route, (run) => {
      this.#stepper.element.scrollIntoView({ block: 'nearest' });
      const step = run.steps.findIndex(({ printed }) => printed >= line);
      return step < 0 ? Infinity : step;
    });
  }

  /** @param {string} route one that has the same steps so far */
  #branch(route) {
    const { position } = this;
    if (position) this.#open(position.host, route, () => position.step);
  }

  /**
   * @param {string} host
   * @param {string} route
   * @param {(run: Run) => number} startAt
   */
  #open(host, route, startAt) {
    let opened = false; // by a provisional reply, which may lack races
    this.#runs.ask({ ...this.#request, hosts: [host], route }, ({ answer, error, provisional }) => {
      if (error && provisional) return;
      if (error) {
        toast(capitalised(error.message));
        if (!this.#stepper.run) this.#giveUp();
        return;
      }
      this.#stepper.open(answer, this.#titleOf(answer), opened ? this.#stepper.index : startAt(answer));
      opened = true;
      this.#setStale(false);
    });
  }

  #withdraw() {
    this.#runs.cancel();
    this.#verdicts.cancel();
    this.#stepper.run = null;
    this.#setStale(true);
  }

  #giveUp() {
    this.#stepper.close();
    this.#setStale(false);
  }

  /** @param {Run} run */
  #titleOf({ host, order }) {
    const orders = this.#overview.verdicts.find((verdict) => verdict.host === host)?.orders ?? [];
    const number = orders.findIndex((listed) => sameOrder(listed, order)) + 1;
    return `${number > 0 ? `Order ${number}` : 'An unlisted order'} on ${hostName(host)}`;
  }

  /** @param {boolean} stale */
  #setStale(stale) {
    this.#answers.ariaBusy = String(stale);
    this.#dim(find('verdicts'), stale);
    this.#dim(this.#stepper.element, stale);
  }

  /**
   * Puts a part out of reach after a moment, so that a quick answer causes no flicker and no extra paint.
   * @param {HTMLElement} part
   * @param {boolean} stale
   */
  #dim(part, stale) {
    if (!stale) {
      clearTimeout(this.#dimmers.get(part));
      this.#dimmers.delete(part);
      part.inert = false;
    } else if (!this.#dimmers.has(part)) {
      this.#dimmers.set(part, setTimeout(() => part.toggleAttribute('inert', true), dimDelay));
    }
  }

  /** @param {Refusal | undefined} error */
  #showProblem(error) {
    const { line, column = 1 } = error ?? {};
    this.#editor.showError(error);
    fill(find('problem'), error && el('div', 'problem',
      line ? button('place', () => this.#editor.goTo(line, column), `Line ${line}:${column}`) : null, refusal(error)));
  }
}
