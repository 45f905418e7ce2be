// The live page: a program that can be edited, and everything that follows from an edit.
import { Channel } from './ask.js';
import { copy } from './clipboard.js';
import { find } from './dom.js';
import { Editor } from './editor.js';
import { Examples } from './examples.js';
import { fromFragment, toFragment } from './fragment.js';
import { Guess } from './guess.js';
import { fieldsFor, Options } from './options.js';
import { setup } from './setup.js';
import { toast } from './toast.js';
import { Viewer } from './viewer.js';
import { capitalised } from './words.js';

/** @import { Link } from './fragment.js' */

/** Browsers limit how often a page may change its address. */
const addressDelay = 400;

export class Workbench {
  #editor = new Editor(find('editor'), () => this.#changed(null));
  #options = new Options(() => this.#changed(null));
  #examples = new Examples((example) => this.open(example));
  #viewer = new Viewer(this.#editor, () => this.#remember());
  #guess = new Guess(() => this.#request(), (host, order) => this.#viewer.pick(host, order));
  #repros = new Channel('repro');
  #timer = 0;

  constructor() {
    find('share').addEventListener('click', () => copy(new URL(this.#fragment(), location.href).href, 'Copied a link to this program and step'));
    find('repro').addEventListener('click', () => this.#copyRepro());
    addEventListener('popstate', () => this.#follow());
    this.#follow();
  }

  /** @param {{ source: string, host: string, module: boolean }} program */
  open({ source, host, module }) {
    // The Back button returns to what this replaces.
    if (this.#editor.text) {
      history.replaceState(null, '', this.#fragment());
      history.pushState(null, '');
    }
    this.#load({ source: source.trimEnd(), options: fieldsFor(host, module), position: null });
  }

  #follow() {
    const link = fromFragment(location.hash);
    if (!link && location.hash.length > 1) toast('This link is damaged, so here is an example instead');
    this.#load(link ?? { source: setup.examples?.[0]?.source ?? '', options: new URLSearchParams(), position: null });
  }

  /** @param {Link} link */
  #load({ source, options, position }) {
    this.#editor.load(source);
    this.#options.fields = options;
    this.#changed(position);
  }

  /** @param {Link['position']} position */
  #changed(position) {
    this.#viewer.show(this.#request(), position);
    this.#examples.recognise(this.#editor.text);
    this.#guess.clear();
    this.#repros.cancel();
    this.#remember();
  }

  #request() {
    return { source: this.#editor.text, ...this.#options.request };
  }

  #fragment() {
    return toFragment({ source: this.#editor.text, options: this.#options.fields, position: this.#viewer.position });
  }

  /** Keeps the address up to date, so that a reload loses nothing. */
  #remember() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => history.replaceState(null, '', this.#fragment()), addressDelay);
  }

  #copyRepro() {
    const { position } = this.#viewer;
    if (!position) return;
    this.#repros.ask({ ...this.#request(), hosts: [position.host], route: position.route }, ({ answer, error, provisional }) => {
      if (provisional) return;
      if (error) toast(capitalised(error.message));
      else copy(answer, 'Copied a program that really prints this order');
    });
  }
}
