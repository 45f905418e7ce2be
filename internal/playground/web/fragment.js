// Keeps a program in the fragment of a link, which a browser sends to no server.

/** @import { Position } from './viewer.js' */

/**
 * @typedef {object} Link
 * @property {string} source
 * @property {URLSearchParams} options as the options form names them
 * @property {Position | null} position
 */

/** @param {Link} link */
export function toFragment({ source, options, position }) {
  const bytes = Array.from(new TextEncoder().encode(source), (byte) => String.fromCharCode(byte)).join('');
  const code = btoa(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const fields = new URLSearchParams([['code', code], ...options]);
  if (position) {
    fields.set('on', position.host);
    fields.set('run', position.route);
    fields.set('step', String(position.step + 1));
  }
  return `#${fields}`;
}

/**
 * @param {string} fragment
 * @returns {Link | null} null if it holds no program that can be read
 */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const [code, host, route] = ['code', 'on', 'run'].map((name) => fields.get(name));
  if (typeof code !== 'string') return null;
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
    const step = (Number.parseInt(fields.get('step') ?? '', 10) || 1) - 1;
    return { source: new TextDecoder('utf-8', { fatal: true }).decode(bytes), options: fields, position: host && route ? { host, route, step } : null };
  } catch {
    return null;
  }
}
