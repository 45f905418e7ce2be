// The menu of examples from the corpus.
import { el, find } from './dom.js';
import { setup } from './setup.js';
import { capitalised } from './words.js';

/** @import { Example } from './types.js' */

export class Examples {
  #menu = find('examples', HTMLSelectElement);
  #reason = find('reason');

  /** @param {(example: Example) => void} chosen */
  constructor(chosen) {
    const examples = setup.examples ?? [];
    for (const [set, members] of Map.groupBy(examples, ({ name }) => name.split('/')[0] ?? '')) {
      const group = el('optgroup', '', ...members.map(({ name }) => new Option(capitalised(name.slice(set.length + 1).replaceAll('-', ' ')), name)));
      group.label = capitalised(set);
      this.#menu.add(group);
    }
    this.#menu.addEventListener('change', () => {
      const example = examples.find(({ name }) => name === this.#menu.value);
      if (example) chosen(example);
    });
  }

  /**
   * Names the example that a program is, if any.
   * @param {string} source
   */
  recognise(source) {
    const same = setup.examples?.filter((example) => example.source === source) ?? [];
    const example = same.find(({ name }) => name === this.#menu.value) ?? same[0];
    this.#menu.value = example?.name ?? '';
    this.#reason.textContent = example?.reason ?? '';
    this.#reason.hidden = !example;
  }
}
