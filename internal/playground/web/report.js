// The parts of a report: its headline, its notes, or the refusal in its place.
import { el } from './dom.js';
import { hostName } from './words.js';

/** @import { Note, Refusal, Report } from './types.js' */

/**
 * @param {string[]} hosts
 * @param {Report | undefined} report
 */
export function headline(hosts, report) {
  const word = report?.verdict ?? 'not checked';
  return el('h2', 'headline', el('span', 'host', hosts.map(hostName).join(' and ')), ' ', el('span', `badge ${report?.verdict ?? ''}`, word), ' ',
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
  return el('p', 'refusal', ...withCode(message), help && el('span', 'help', ...withCode(help)));
}

/** @param {string} message which may quote code in backticks */
function withCode(message) {
  return message.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el('code', '', part) : part));
}
