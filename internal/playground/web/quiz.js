// Quiz practice: one generated question at a time.
import { Channel } from './ask.js';
import { button, el, fill, find } from './dom.js';
import { Editor } from './editor.js';
import { refusal } from './report.js';
import { setup } from './setup.js';
import { capitalised, visible } from './words.js';

/** @import { Question } from './types.js' */

export class Quiz {
  #channel = new Channel('quiz');
  #editor = new Editor(find('quiz-source'), null);
  #box = find('question');
  #level = find('level', HTMLSelectElement);
  #topic = find('topic', HTMLSelectElement);
  #right = 0;
  #answered = 0;
  #explore;

  /** @param {(question: Question) => void} explore opens a question's program in the stepper */
  constructor(explore) {
    this.#explore = explore;
    for (let level = 1; level <= (setup.levels ?? 0); level++) this.#level.add(new Option(`Level ${level}`, String(level)));
    for (const topic of setup.topics ?? []) this.#topic.add(new Option(topic, topic));
    find('quiz-options').addEventListener('change', () => this.#next());
  }

  /** Asks the first question, unless there has been one. */
  start() {
    if (!this.#box.hasChildNodes()) this.#next();
  }

  #next() {
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.#channel.ask({ seed, level: Number(this.#level.value), topic: this.#topic.value }, ({ answer, error, provisional }) => {
      if (error && provisional) return;
      this.#channel.cancel(); // a question is whole or missing, so no better one follows
      const focused = this.#box.contains(document.activeElement);
      this.#editor.load(answer?.source.trimEnd() ?? '');
      fill(this.#box, error ? refusal(error) : this.#form(answer));
      if (focused) this.#box.focus();
    });
  }

  /** @param {Question} question */
  #form(question) {
    const rows = question.choices.map((choice) => {
      const input = Object.assign(el('input'), { type: question.kind === 'possible' ? 'checkbox' : 'radio', name: 'choice' });
      input.required = input.type === 'radio';
      const text = choice.lines?.length
        ? el('span', 'chain wraps', ...choice.lines.map((line) => el('span', 'link', el('span', 'chip', visible(line)), ' ')))
        : el('span', '', choice.text);
      return { choice, input, label: el('label', 'choice', input, text) };
    });
    const about = el('p', 'none', `Level ${question.level}`);
    const choices = el('fieldset', '', el('legend', '', question.prompt),
      about, ...rows.map(({ label }) => label));
    const actions = el('div', 'actions', el('button', 'primary', 'Check'), button('', () => this.#next(), 'Skip'));
    const form = el('form', 'question', choices, actions);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      for (const { choice, input, label } of rows) {
        if (!choice.correct && !input.checked) continue;
        label.classList.add(choice.correct ? 'right' : 'wrong');
        label.append(el('span', 'why', el('strong', '', verdictOn(choice.correct, input.checked)), capitalised(choice.why ?? '')));
      }
      choices.disabled = true;
      about.append(` · ${question.topics.join(' · ')}`); // earlier they would be a hint
      const feedback = this.#feedback(question, rows.every(({ choice, input }) => choice.correct === input.checked));
      actions.replaceWith(feedback);
      feedback.focus();
    });
    return form;
  }

  /**
   * @param {Question} question
   * @param {boolean} right
   */
  #feedback(question, right) {
    this.#answered++;
    this.#right += Number(right);
    find('score').textContent = `${this.#right} of ${this.#answered} right`;
    const feedback = el('div', 'feedback',
      el('div', 'actions', el('span', `badge ${right ? 'guaranteed' : 'impossible'}`, right ? 'Right' : 'Not quite'),
        button('primary', () => this.#next(), 'Next question'), button('', () => this.#explore(question), 'Step through it')),
      ...question.notes.map((note) => el('p', '', note)), el('ol', 'story', ...question.explanation.map((step) => el('li', '', step))));
    feedback.tabIndex = -1;
    return feedback;
  }
}

/**
 * @param {boolean} correct
 * @param {boolean} chosen
 */
function verdictOn(correct, chosen) {
  if (!correct) return 'Your choice is wrong. ';
  return chosen ? 'Your choice is right. ' : 'You missed this one. ';
}
