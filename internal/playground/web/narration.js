// Says what happens at a step, by which rule, and what could have happened instead.
import { button, el, fill, find } from './dom.js';
import { capitalised, visible } from './words.js';

/** @import { Race, Run, Step } from './types.js' */

/**
 * @param {Run} run
 * @param {Step} step
 * @param {HTMLElement | undefined} excerpt its source line
 */
export function narrate(run, step, excerpt) {
  const rule = run.rules[step.rule ?? ''];
  const what = step.kind === 'print' ? ['Prints ', el('code', '', visible(step.text))] : [capitalised(step.text)];
  const within = step.kind !== 'start' && step.depth > 0 && run.callbacks[step.callback]?.title;
  fill(find('narration'), el('p', 'what', ...what, within && el('small', '', ` in ${within}`)),
    excerpt && el('div', 'excerpt', excerpt), rule && el('p', 'rule', `${rule.sentence} `, citation(rule.name, rule.source)));
}

/**
 * @param {string} name
 * @param {string} source a URL, or a place in a runtime's code
 */
function citation(name, source) {
  const link = el('a', 'cite', name);
  link.title = source;
  if (/^https:\/\/\S+$/.test(source)) Object.assign(link, { href: source, target: '_blank', rel: 'noreferrer' });
  return link;
}

/**
 * @param {Race | undefined} race
 * @param {(route: string) => void} take
 */
export function offerBranches(race, take) {
  const branches = (race?.branches ?? []).map(({ text, route, lines, differs }) =>
    button('way', () => take(route), el('span', '', capitalised(text)),
      el('small', '', differs ? 'then prints ' : 'and prints the same', differs && (lines.length > 0 ? el('code', '', lines.map(visible).join(' → ')) : 'nothing more'))));
  fill(find('race'), race && el('p', '', el('strong', '', 'A race. '), `In this run ${race.text}. Take another branch:`), ...branches);
}
