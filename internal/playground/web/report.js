// The parts of a report: its headline, its notes, or the refusal in its place.
import { el } from './dom.js';
import { capitalised, hostName } from './words.js';

/** @import { Note, Refusal, Verdict } from './types.js' */

/** @param {Verdict} verdict */
export function headline({ host, report }) {
  const word = report?.verdict ?? 'not checked';
  return el('h2', 'headline', el('span', 'host', hostName(host)), ' ', el('span', `badge ${report?.verdict ?? ''}`, word), ' ',
    report && el('span', 'summary', report.summary));
}

/** @param {Note[]} list */
export function notes(list) {
  if (list.length === 0) return null;
  const rows = list.flatMap(({ label, text }, i) => [label !== list[i - 1]?.label && el('dt', '', label), el('dd', '', text)]);
  return el('dl', 'notes', ...rows);
}

/** @param {Refusal} error */
export function refusal({ message, help }) {
  return el('p', 'refusal', capitalised(message), help && el('span', 'help', capitalised(help)));
}
