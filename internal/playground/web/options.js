// The form that says where a program runs and what may be assumed.
import { find } from './dom.js';
import { setup } from './setup.js';
import { hostName } from './words.js';

/** @import { Request } from './types.js' */

const anyNode = 'node';
const browser = 'browser';

export class Options {
  #form = find('options', HTMLFormElement);
  #version = find('version', HTMLSelectElement);

  /** @param {() => void} changed */
  constructor(changed) {
    for (const host of setup.hosts ?? []) {
      if (host !== browser) this.#version.add(new Option(host === anyNode ? 'Any current Node' : hostName(host), host));
    }
    this.#form.addEventListener('change', (event) => {
      const { host = '' } = Object.fromEntries(this.fields);
      // A version means nothing unless Node is asked for.
      if (event.target === this.#version && host !== 'both') this.#check('host', anyNode);
      else if (event.target !== this.#version && host !== 'both' && host !== anyNode) this.#version.value = anyNode;
      changed();
    });
  }

  /** The fields that differ from their defaults. */
  get fields() {
    const fields = new URLSearchParams();
    for (const input of this.#form.querySelectorAll('input')) {
      if (input.checked && !input.defaultChecked) fields.set(input.name, input.value);
    }
    if (this.#version.value !== anyNode) fields.set('version', this.#version.value);
    return fields;
  }

  set fields(fields) {
    this.#form.reset();
    for (const [name, value] of fields) this.#check(name, value);
    this.#version.value = fields.get('version') ?? anyNode;
    this.#version.value ||= anyNode;
  }

  /** @returns {Request} */
  get request() {
    const { fields } = this;
    const node = this.#version.value;
    const hosts = { node: [node], browser: [browser], both: [node, browser] }[fields.get('host') ?? ''];
    return { hosts, module: fields.has('module'), no_io_errors: fields.has('no_io_errors'), all: fields.has('all') };
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #check(name, value) {
    for (const input of this.#form.querySelectorAll('input')) {
      if (input.name === name && input.value === value) input.checked = true;
    }
  }
}

/**
 * Returns the fields that run a program on a host.
 * @param {string} host or nothing, for its APIs to decide
 * @param {boolean} module
 */
export function fieldsFor(host, module) {
  const fields = new URLSearchParams(module ? { module: 'on' } : {});
  if (host) fields.set('host', host === browser ? browser : anyNode);
  if (host && host !== browser) fields.set('version', host);
  return fields;
}
