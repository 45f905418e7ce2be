// Puts questions to the server, or to the recording in a page that has none.
import { setup } from './setup.js';

/** @import { Answers, Recording, Reply, Request } from './types.js' */

/**
 * A channel has one question open at a time. A new one cancels the last, and with it the server's search.
 * @template {keyof Answers} K
 */
export class Channel {
  #name;
  #open = new AbortController();

  /** @param {K} name */
  constructor(name) {
    this.#name = name;
  }

  cancel() {
    this.#open.abort();
    this.#open = new AbortController();
  }

  /**
   * Calls `hear` with any provisional reply, and then with one that is not, unless the question is cancelled.
   * @param {Request} request
   * @param {(reply: Reply<Answers[K]>) => void} hear
   */
  async ask(request, hear) {
    this.cancel();
    const { signal } = this.#open;
    if (setup.recording) {
      hear(/** @type {Reply<Answers[K]>} */ (recorded(setup.recording, this.#name, request)));
      return;
    }
    /** @type {Reply<Answers[K]> | undefined} */
    let last;
    for await (const line of replies(this.#name, request, signal)) {
      if (signal.aborted) return;
      last = /** @type {Reply<Answers[K]>} */ (JSON.parse(line));
      hear(last);
    }
    if (signal.aborted) return;
    if (!last) hear({ error: { kind: 'offline', message: 'the server does not answer', help: 'start it again with orderchk serve' } });
    else if (last.provisional) hear({ ...last, provisional: false });
  }
}

/**
 * Yields the lines of a response as they arrive.
 * @param {string} name
 * @param {Request} request
 * @param {AbortSignal} signal
 */
async function* replies(name, request, signal) {
  try {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(request), signal });
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = '';
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      const lines = (rest + part.value).split('\n');
      rest = lines.pop() ?? '';
      yield* lines;
    }
  } catch {
    // The question was cancelled or the server has gone, which the caller can tell apart.
  }
}

/**
 * @param {Recording} recording
 * @param {keyof Answers} name
 * @param {Request} request
 * @returns {Reply<unknown>}
 */
function recorded(recording, name, { route = '' }) {
  if (name === 'orders') return { answer: recording.overview };
  if (name === 'graph') return recording.graph;
  const run = recording.runs[route];
  return run ? { answer: run } : { error: { kind: 'limit', message: 'this file does not hold that run; orderchk serve has them all' } };
}
