// Draws the stack, the queues and the console as they are after one step.
import { el, fill, find } from './dom.js';

/** @import { Run, Step } from './types.js' */

/**
 * @param {Run} run
 * @param {Step} step
 * @param {number} index of the step
 */
export function drawMachine(run, step, index) {
  drawStack(step);
  drawQueues(run, step, index);
  drawConsole(run, step, index);
}

/** @param {number | undefined} line */
function lineTag(line) {
  return line ? el('small', '', ` line ${line}`) : null;
}

/** @param {Step} step */
function drawStack({ stack, depth }) {
  const frames = stack.map(({ name, line }) => el('li', 'entry', name, lineTag(line))).reverse();
  fill(find('stack'), ...frames, depth > stack.length && el('li', 'none', `${depth - stack.length} more`),
    depth === 0 && el('li', 'none', 'empty'));
}

/**
 * @param {Run} run
 * @param {Step} step
 * @param {number} index
 */
function drawQueues(run, step, index) {
  const used = new Set(run.entries.map((entry) => entry.queue));
  const rows = run.queues.flatMap(({ name, ordered }, queue) => {
    if (!used.has(queue)) return [];
    const { entries, length } = step.waiting?.[queue] ?? { entries: [], length: 0 };
    const items = entries.flatMap((id) => run.entries[id] ?? [])
      .map(({ label, place, queued }) => el('li', queued === index ? 'entry fresh' : 'entry', label, lineTag(place?.line)));
    const list = el(ordered ? 'ol' : 'ul', '', ...items, length > items.length && el('li', 'none', `${length - items.length} more`),
      length === 0 && el('li', 'none', 'empty'));
    list.ariaLabel = name;
    return el('div', 'queue', el('h4', '', name), list);
  });
  const unused = run.queues.filter((_, queue) => !used.has(queue)).map(({ name }) => name);
  fill(find('queues'), ...rows, unused.length > 0 && el('p', 'none', `Not used: ${unused.join(', ')}`));
}

/**
 * @param {Run} run
 * @param {Step} step
 * @param {number} index
 */
function drawConsole(run, step, index) {
  const box = find('console');
  const lines = run.steps.slice(0, index + 1).filter(({ kind }) => kind === 'print');
  fill(box, ...lines.map((line) => el('li', line === step ? 'fresh' : '', line.text || ' ')), lines.length === 0 && el('li', 'none', 'nothing yet'));
  box.scrollTop = box.scrollHeight;
}
