// Shows the always-before graph, which the server has laid out.
import { Channel } from './ask.js';
import { el, fill } from './dom.js';
import { refusal } from './report.js';

/** @import { Request } from './types.js' */

export class GraphView {
  element = el('div', 'graph');
  #channel = new Channel('graph');

  /** @param {Request} request */
  load(request) {
    this.#channel.ask(request, ({ answer, error, provisional }) => {
      if (error) fill(this.element, provisional ? el('p', 'empty', 'Searching…') : refusal(error));
      else fill(this.element, new DOMParser().parseFromString(answer.svg, 'image/svg+xml').documentElement);
    });
  }

  cancel() {
    this.#channel.cancel();
  }
}
