// Starts the page, as a playground or as the viewer of one recorded program.
import { el, fill, find } from './dom.js';
import { Editor } from './editor.js';
import { Quiz } from './quiz.js';
import { setup } from './setup.js';
import { offerThemes } from './theme.js';
import { Viewer } from './viewer.js';
import { Workbench } from './workbench.js';

/** @param {import('./types.js').Recording} recording */
function replay({ name, source, first_line, overview, route }) {
  for (const element of document.querySelectorAll('[data-live]')) element.setAttribute('hidden', '');
  document.title = `${name} · orderchk`;
  fill(find('file-name'), el('h2', '', name));
  find('file-name').hidden = false;
  const editor = new Editor(find('editor'), null);
  editor.load(source.trimEnd(), first_line);
  new Viewer(editor, () => {}).show({}, { host: overview.verdicts[0]?.host ?? '', route, step: 0 });
}

function play() {
  const modes = ['explore', 'quiz'];
  /** @param {string} wanted */
  const show = (wanted) => {
    for (const mode of modes) {
      find(mode).hidden = mode !== wanted;
      find(`show-${mode}`).ariaPressed = String(mode === wanted);
    }
    if (wanted === 'quiz') quiz.start();
  };
  const workbench = new Workbench();
  const quiz = new Quiz((question) => {
    show('explore');
    workbench.open(question);
    find('show-explore').focus();
  });
  for (const mode of modes) find(`show-${mode}`).addEventListener('click', () => show(mode));
}

offerThemes();
if (setup.recording) replay(setup.recording);
else play();
