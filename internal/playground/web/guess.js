// Judges an output that the user has typed.
import { Channel } from './ask.js';
import { button, el, fill, find } from './dom.js';
import { headline, notes, refusal } from './report.js';

/** @import { Order, Request, Verdict } from './types.js' */

export class Guess {
  #channel = new Channel('guess');
  #box = find('judgement');
  #pick;

  /**
   * @param {() => Request} program
   * @param {(host: string, order: Order) => void} pick
   */
  constructor(program, pick) {
    this.#pick = pick;
    const form = find('guess', HTMLFormElement);
    const text = find('guess-text', HTMLTextAreaElement);
    text.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    text.addEventListener('input', () => {
      text.rows = Math.min(text.value.split('\n').length, 8);
      this.clear();
    });
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      this.#channel.ask({ ...program(), guess: text.value }, ({ answer, error, provisional }) => {
        if (provisional) fill(this.#box, el('p', 'searching', 'Still searching.'));
        else if (error) fill(this.#box, refusal(error));
        else fill(this.#box, ...this.#judgements(answer.verdicts));
      });
    });
  }

  clear() {
    this.#channel.cancel();
    fill(this.#box);
  }

  /**
   * Hosts that say the same share a judgement.
   * @param {Verdict[]} verdicts
   */
  #judgements(verdicts) {
    const groups = Map.groupBy(verdicts, ({ report, error }) => JSON.stringify([report, error]));
    return [...groups.values()].map((group) => {
      const { host, report, error, orders } = /** @type {Verdict} */ (group[0]);
      const runs = orders.map((order) => button('', () => this.#pick(host, order), order.guessed ? 'Step through it' : 'Step through a different run'));
      return el('div', 'judged', headline(group.map((verdict) => verdict.host), report), error && refusal(error),
        report && notes(report.notes), el('div', 'actions', ...runs));
    });
  }
}
