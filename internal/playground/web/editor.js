// A code editor: a transparent text area, which does the editing, over the same text in colour.
import { el, fill, reveal } from './dom.js';
import { tokenise } from './tokens.js';

/** @import { Place, Refusal } from './types.js' */
/** @import { Token } from './tokens.js' */

/** @typedef {{ kind: 'current' | 'wrong', place: Place, message?: string }} Mark */

export class Editor {
  #box;
  #code = el('div', 'code');
  #input = el('textarea');
  /** @type {Token[][]} */
  #lines = [];
  /** @type {string[]} what each row of #code shows, so that only a changed one is drawn again */
  #drawn = [];
  /** @type {Mark | null} */
  #mark = null;
  #firstLine = 1;

  /**
   * @param {HTMLElement} box
   * @param {(() => void) | null} changed null for code that cannot be edited
   */
  constructor(box, changed) {
    this.#box = box;
    box.classList.add('editor');
    fill(box, el('div', 'sheet', this.#code, changed && this.#input));
    if (!changed) {
      box.tabIndex = 0; // so that it scrolls by keyboard
      return;
    }
    this.#code.ariaHidden = 'true';
    Object.assign(this.#input, { ariaLabel: 'JavaScript program', spellcheck: false, autocapitalize: 'off', autocomplete: 'off' });
    this.#input.setAttribute('autocorrect', 'off');
    this.#input.addEventListener('input', () => {
      this.#read();
      changed();
    });
    this.#input.addEventListener('keydown', (event) => this.#indent(event));
  }

  get text() {
    return this.#input.value;
  }

  /**
   * @param {string} text
   * @param {number} firstLine
   */
  load(text, firstLine = 1) {
    this.#input.value = text;
    this.#firstLine = firstLine;
    this.#box.scrollTop = 0;
    this.#read();
  }

  /** @param {Place | undefined} place the code that is running */
  showPlace(place) {
    if (this.#mark?.kind === 'wrong') return;
    this.#mark = place ? { kind: 'current', place } : null;
    this.#draw();
    const row = place && this.#code.children[place.line - this.#firstLine];
    if (row && document.activeElement !== this.#input) reveal(this.#box, row);
  }

  /** @param {Refusal | undefined} error */
  showError(error) {
    if (!error && this.#mark?.kind !== 'wrong') return;
    const { line = 0, column = 1, message } = error ?? {};
    const word = /^[\p{ID_Continue}$]+/u.exec([...this.#textOf(line)].slice(column - 1).join(''))?.[0] ?? ' ';
    this.#mark = line ? { kind: 'wrong', message, place: { line, column, end_line: line, end_column: column + [...word].length } } : null;
    this.#input.ariaInvalid = String(Boolean(error));
    this.#draw();
  }

  /**
   * Returns a copy of the line on which a place starts.
   * @param {Place} place
   */
  excerpt(place) {
    return drawLine(this.#lines[place.line - this.#firstLine] ?? [], place.line, { kind: 'current', place });
  }

  /**
   * Puts the caret at a position.
   * @param {number} line
   * @param {number} column
   */
  goTo(line, column) {
    const before = this.text.split('\n', line - this.#firstLine).reduce((sum, text) => sum + text.length + 1, 0);
    const at = before + offsetOf(this.#textOf(line), column);
    this.#input.setSelectionRange(at, at);
    this.#input.focus({ preventScroll: true });
    this.#code.children[line - this.#firstLine]?.scrollIntoView({ block: 'nearest' });
  }

  /** @param {number} line */
  #textOf(line) {
    return joined(this.#lines[line - this.#firstLine] ?? []);
  }

  #read() {
    this.#lines = tokenise(this.text);
    this.#mark = null;
    this.#box.style.setProperty('--digits', String(Math.max(2, String(this.#firstLine + this.#lines.length - 1).length)));
    this.#draw();
  }

  #draw() {
    const rows = [...this.#code.children];
    this.#drawn = this.#lines.map((tokens, i) => {
      const number = this.#firstLine + i;
      const mark = this.#mark?.place.line === number ? this.#mark : null;
      const key = JSON.stringify([number, tokens, mark]);
      if (!rows[i]) this.#code.append(drawLine(tokens, number, mark));
      else if (key !== this.#drawn[i]) rows[i].replaceWith(drawLine(tokens, number, mark));
      return key;
    });
    for (const row of rows.slice(this.#lines.length)) row.remove();
  }

  /**
   * Keeps the indent on Enter. Tab is left alone, to move the focus.
   * @param {KeyboardEvent} event
   */
  #indent(event) {
    if (event.key !== 'Enter' || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const before = this.text.slice(0, this.#input.selectionStart);
    const line = before.slice(before.lastIndexOf('\n') + 1);
    const indent = (/^[ \t]*/.exec(line)?.[0] ?? '') + (/[{([]$/.test(line.trimEnd()) ? '  ' : '');
    // Only execCommand keeps the undo history.
    if (document.execCommand('insertText', false, `\n${indent}`)) event.preventDefault();
  }
}

/** @param {Token[]} tokens */
function joined(tokens) {
  return tokens.map((token) => token.text).join('');
}

/**
 * Returns the index in a string of a column, which counts whole characters from 1.
 * @param {string} text
 * @param {number} column
 */
function offsetOf(text, column) {
  return [...text].slice(0, column - 1).join('').length;
}

/**
 * @param {Token[]} tokens
 * @param {number} number
 * @param {Mark | null} mark
 */
function drawLine(tokens, number, mark) {
  const row = el('div', `line ${mark?.kind ?? ''}`);
  row.dataset.number = String(number);
  if (!mark) {
    row.append(spans(tokens, 0, Infinity));
    return row;
  }
  const text = joined(tokens);
  const from = offsetOf(text, mark.place.column);
  const to = mark.place.end_line > number ? text.length : offsetOf(text, mark.place.end_column);
  row.append(spans(tokens, 0, from), el('mark', '', spans(tokens, from, to)), spans(tokens, to, Infinity));
  if (mark.message) row.append(el('span', 'message', mark.message));
  return row;
}

/**
 * Draws a range of a line.
 * @param {Token[]} tokens
 * @param {number} from
 * @param {number} to
 */
function spans(tokens, from, to) {
  const fragment = new DocumentFragment();
  let at = 0;
  for (const { text, kind } of tokens) {
    const part = text.slice(Math.max(from - at, 0), Math.max(to - at, 0));
    if (part) fragment.append(kind ? el('span', kind, part) : part);
    at += text.length;
  }
  return fragment;
}
