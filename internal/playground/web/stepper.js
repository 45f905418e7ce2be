// Moves through the steps of one run, by button, slider or key.
import { el, fill, find } from './dom.js';
import { drawMachine } from './machine.js';
import { narrate, offerBranches } from './narration.js';

/** @import { Editor } from './editor.js' */
/** @import { Run, Step } from './types.js' */

export class Stepper {
  element = find('stepper');
  /** @type {Run | null} */
  run = null;
  index = 0;
  #slider = find('position', HTMLInputElement);
  #editor;
  #moved;
  #take;

  /**
   * @param {Editor} editor
   * @param {(run: Run, step: Step) => void} moved
   * @param {(route: string) => void} take goes on along another branch
   */
  constructor(editor, moved, take) {
    this.#editor = editor;
    this.#moved = moved;
    this.#take = take;
    const actions = {
      first: () => this.#go(0),
      back: () => this.#go(this.index - 1),
      next: () => this.#go(this.index + 1),
      last: () => this.#go(Infinity),
      'next-race': () => this.#nextRace(),
    };
    for (const [id, action] of Object.entries(actions)) find(id).addEventListener('click', action);
    this.#slider.addEventListener('input', () => this.#go(this.#slider.valueAsNumber));
    document.addEventListener('keydown', (event) => {
      const action = this.#actionOf(event);
      if (!action) return;
      event.preventDefault();
      action();
    });
  }

  /**
   * @param {Run} run
   * @param {string} title
   * @param {number} index
   */
  open(run, title, index) {
    const last = run.steps.length - 1;
    this.run = run;
    this.element.hidden = false;
    this.#slider.max = String(last);
    fill(find('run-title'), title, run.order.needs && el('span', 'needs', run.order.needs));
    fill(find('race-marks'), ...run.races.map(({ step }) => {
      const mark = el('i');
      mark.style.left = `${(100 * step) / last}%`;
      return mark;
    }));
    find('next-race').hidden = run.races.length === 0;
    this.#go(index);
  }

  close() {
    this.run = null;
    this.element.hidden = true;
  }

  /** @param {number} index */
  #go(index) {
    const { run } = this;
    if (!run) return;
    const last = run.steps.length - 1;
    this.index = Math.min(Math.max(index, 0), last);
    const step = /** @type {Step} */ (run.steps[this.index]);
    this.#slider.valueAsNumber = this.index;
    this.#slider.ariaValueText = `step ${this.index + 1} of ${last + 1}`;
    find('counter').textContent = `${this.index + 1} / ${last + 1}`;
    // A disabled button would lose the focus.
    for (const id of ['first', 'back']) find(id).ariaDisabled = String(this.index === 0);
    for (const id of ['next', 'last']) find(id).ariaDisabled = String(this.index === last);
    const onBranch = find('race').contains(document.activeElement);
    narrate(run, step, step.place && this.#editor.excerpt(step.place));
    offerBranches(this.#race(), this.#take);
    if (onBranch) (find('race').querySelector('button') ?? this.element).focus({ preventScroll: true });
    drawMachine(run, step, this.index);
    this.#editor.showPlace(step.place);
    this.#moved(run, step);
  }

  #race() {
    return this.run?.races.find(({ step }) => step === this.index);
  }

  #nextRace() {
    const race = this.run?.races.find(({ step }) => step > this.index) ?? this.run?.races[0];
    if (race) this.#go(race.step);
  }

  #otherBranch() {
    const branches = this.#race()?.branches;
    const branch = branches?.find(({ differs }) => differs) ?? branches?.[0];
    if (branch) this.#take(branch.route);
  }

  /** @param {KeyboardEvent} event */
  #actionOf({ key, target, shiftKey, ctrlKey, altKey, metaKey }) {
    if (!this.run || !this.element.checkVisibility() || ctrlKey || altKey || metaKey || !(target instanceof Element)) return null;
    if (target.matches('textarea, select, [type=radio]')) return key === 'Escape' && !target.closest('dialog') ? () => this.element.focus() : null;
    const starts = this.run.callbacks.map(({ start }) => start);
    const inside = this.element.contains(target); // elsewhere Home and End scroll the page
    switch (key.toLowerCase()) {
      case 'arrowleft': return () => this.#go(shiftKey ? (starts.findLast((start) => start < this.index) ?? 0) : this.index - 1);
      case 'arrowright': return () => this.#go(shiftKey ? (starts.find((start) => start > this.index) ?? Infinity) : this.index + 1);
      case 'home': return inside ? () => this.#go(0) : null;
      case 'end': return inside ? () => this.#go(Infinity) : null;
      case 'r': return () => this.#nextRace();
      case 'b': return () => this.#otherBranch();
      default: return null;
    }
  }
}
