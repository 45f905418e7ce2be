// Runs in a page or a worker just before the program. It records the console, adds stalls,
// keeps requests on the loopback server, and notices when nothing is left to run.

/**
 * @typedef {Int32Array<SharedArrayBuffer>} Counters
 * @typedef {{ peer: MessagePort, waiting: number, started?: boolean, closed?: boolean, release?: (() => void) | null }} Port
 */

/**
 * @param {{ seed: number, quiet: number, limit: number, maxLines: number, seesRejections: boolean }} config
 * @param {Counters} shared memory for all threads of a run: [lines printed, anything done]
 * @param {{ busy: Counters, port: MessagePort }} [parent] set in a worker, whose unfinished work `busy` counts
 */
// biome-ignore lint/correctness/noUnusedVariables: the page calls it
function probe(config, shared, parent) {
  const global = globalThis;
  const later = setTimeout.bind(global);
  const now = performance.now.bind(performance);
  const { then } = Promise.prototype;
  const { addEventListener } = EventTarget.prototype;
  const { postMessage: post } = MessagePort.prototype;
  const Channel = MessageChannel;
  /** @type {(target: EventTarget, type: string, listener: (event: Event) => void) => void} */
  const listen = (target, type, listener) => addEventListener.call(target, type, listener, true);
  /** @type {string[]} */
  const lines = [];
  /** @type {Set<Counters>} */
  const workers = new Set();
  /** @type {{ cut: boolean, flooded?: boolean, unreadable: string, errors: string[] }} */
  const result = { cut: false, unreadable: '', errors: [] };
  let pending = 0;
  let quiet = 0; // how long to wait for work that cannot be tracked
  let checking = false;

  let seed = config.seed;
  /** @param {number[]} list */
  function pick(list) {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return list[(seed >>> 12) % list.length] ?? 0;
  }
  const stallOdds = seed % 2 ? pick([0, 5, 10, 20]) : 0;
  let stalled = 0; // milliseconds so far
  function stall() {
    Atomics.add(shared, 1, 1);
    if (!stallOdds || stalled > 20 || pick([...Array(stallOdds).keys()])) return;
    const length = pick([0.3, 0.3, 1, 1, 1, 2, 2, 3, 5, 18]);
    stalled += length;
    for (const until = now() + length; now() < until; );
  }

  // Counts one piece of work as unfinished, until the function that it returns is called.
  function hold() {
    let held = true;
    if (parent) Atomics.add(parent.busy, 0, 1);
    else pending++;
    return () => {
      if (!held) return;
      held = false;
      Atomics.add(shared, 1, 1);
      if (parent) later(() => Atomics.sub(parent.busy, 0, 1));
      else if (--pending === 0 && !checking) check(2);
    };
  }
  // The run is over after two rounds in a row in which nothing happens.
  /** @param {number} rounds */
  function check(rounds) {
    const before = Atomics.load(shared, 1);
    const { port1, port2 } = new Channel();
    checking = true;
    port1.onmessage = () => later(() => {
      const working = [...workers].some((busy) => Atomics.load(busy, 0) > 0);
      if (pending) checking = false;
      else if (working || Atomics.load(shared, 1) !== before || Object.keys(lines).length < Atomics.load(shared, 0)) check(2);
      else if (rounds > 1) check(rounds - 1);
      else end();
    }, quiet);
    post.call(port2, 0);
  }
  function end() {
    Reflect.get(global.parent, 'report')({ ...result, lines: lines.filter(() => true) });
  }

  /**
   * Replaces owner[name]. The arguments are the program's, so they can be anything.
   * @param {any} owner
   * @param {string} name
   * @param {(call: () => any, args: any[], receiver: any) => unknown} around whose `call` makes the real call
   */
  function wrap(owner, name, around) {
    const real = owner?.[name];
    if (!real) return;
    owner[name] = function (/** @type {unknown[]} */ ...args) {
      stall();
      const value = around(() => real.apply(this, args), args, this ?? global);
      stall();
      return value;
    };
  }

  const timers = new Map();
  for (const [start, stop] of Object.entries({ setTimeout: 'clearTimeout', setInterval: 'clearInterval',
    requestAnimationFrame: 'cancelAnimationFrame', requestIdleCallback: 'cancelIdleCallback' })) {
    const family = start.startsWith('set') ? 'timer' : start;
    wrap(global, start, (call, args) => {
      const [callback] = args;
      if (family !== 'timer' && typeof callback !== 'function') return call();
      args[0] = function (/** @type {unknown[]} */ ...values) {
        if (start !== 'setInterval') release();
        stall();
        if (typeof callback === 'function') callback.apply(this, values);
        else global.eval(String(callback));
      };
      const id = call();
      const release = hold();
      timers.set(family + id, release);
      return id;
    });
    wrap(global, stop, (call, [id]) => { call(); timers.get(family + id)?.(); });
  }

  // Watching a promise marks it as handled. So a program that listens for rejections gets another,
  // whose extra job cannot be seen, since the real one settles in a task of its own.
  /** @type {(call: () => Promise<unknown>, signal?: AbortSignal) => Promise<unknown>} */
  function untilSettled(call, signal) {
    const promise = call();
    const release = hold();
    then.call(promise, release, release);
    if (!config.seesRejections) return promise;
    return new Promise((resolve, reject) => {
      then.call(promise, resolve, reject);
      if (signal?.aborted) reject(signal.reason);
      else if (signal) listen(signal, 'abort', () => reject(signal.reason));
    });
  }
  /** @param {unknown} url */
  const local = (url) => (typeof url === 'string' && /^(https?:)?\/\//i.test(url) ? url.replace(/^[^/]*\/\//, '/remote/') : url);
  wrap(global, 'fetch', (call, args) => { args[0] = local(args[0]); return untilSettled(call, args[1]?.signal); });
  for (const name of ['text', 'json', 'arrayBuffer', 'blob']) {
    wrap(Response.prototype, name, (call, _args, response) => {
      if (response.body) return untilSettled(call);
      quiet = config.quiet;
      return call();
    });
  }
  wrap(global.scheduler, 'yield', (call) => untilSettled(call));
  wrap(global.scheduler, 'postTask', (call, args) => {
    const [callback, options = {}] = args;
    if (typeof callback !== 'function' || Object(options) !== options || options.signal?.aborted) return call();
    const release = hold();
    if (options.signal) listen(options.signal, 'abort', release);
    args[0] = () => { release(); return callback(); };
    return call();
  });
  wrap(AbortSignal, 'timeout', (call) => { const signal = call(); listen(signal, 'abort', hold()); return signal; });
  const requests = new WeakMap();
  wrap(XMLHttpRequest.prototype, 'open', (call, args, request) => {
    if (args.length > 1) args[1] = local(args[1]);
    requests.get(request)?.();
    call();
  });
  wrap(XMLHttpRequest.prototype, 'send', (call, _args, request) => {
    const release = hold();
    // Chromium may skip loadend, and a listener may send again.
    listen(request, 'readystatechange', () => request.readyState === 4 && release());
    try { call(); } catch (error) { release(); throw error; }
    if (request.readyState % 4 === 0) release();
    else requests.set(request, release);
  });

  // A port counts as busy while it is started, open and has messages on their way.
  const ports = new WeakMap();
  /** @param {Port} port */
  function recount(port) {
    const busy = port.started && !port.closed && port.waiting > 0;
    if (busy) port.release ??= hold();
    else { port.release?.(); port.release = null; }
  }
  /** @type {(target: MessagePort, change: Partial<Port>) => void} */
  const changePort = (target, change) => {
    const port = ports.get(target);
    if (port) recount(Object.assign(port, change));
  };
  global.MessageChannel = class MessageChannel extends Channel {
    constructor() {
      super();
      for (const [own, peer] of /** @type {const} */ ([[this.port1, this.port2], [this.port2, this.port1]])) {
        const port = { peer, waiting: 0 };
        ports.set(own, port);
        listen(own, 'message', () => changePort(own, { waiting: port.waiting - 1 }));
      }
    }
  };
  const onmessage = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
  Object.defineProperty(MessagePort.prototype, 'onmessage', {
    ...onmessage, set(handler) { onmessage?.set?.call(this, handler); changePort(this, { started: true }); },
  });
  wrap(MessagePort.prototype, 'start', (call, _args, port) => { call(); changePort(port, { started: true }); });
  wrap(MessagePort.prototype, 'close', (call, _args, port) => {
    call();
    quiet = config.quiet;
    for (const side of [port, ports.get(port)?.peer]) changePort(side, { closed: true });
  });
  wrap(MessagePort.prototype, 'postMessage', (call, args, port) => {
    call();
    const peer = ports.get(port)?.peer;
    if (peer && args.length < 2) changePort(peer, { waiting: ports.get(peer).waiting + 1 });
    else quiet = config.quiet;
  });

  /** @param {string} line */
  function print(line) {
    const at = Atomics.add(shared, 0, 1);
    if (parent) post.call(parent.port, [at, line]);
    else if (at < config.maxLines) lines[at] = line;
    else {
      result.flooded = true;
      end();
      throw new RangeError('too much output');
    }
  }
  // Shows what is short and plain as a terminal would. The page has no access to the rest.
  /** @type {(value: any, depth: number) => string} */
  function show(value, depth) {
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what a terminal would show escaped
    if (typeof value === 'string' && (depth === 0 || /^[^'\\\0-\x1f]*$/.test(value))) return depth ? `'${value}'` : value;
    if (Object(value) !== value && typeof value !== 'string') return Object.is(value, -0) ? '-0' : String(value);
    const array = Array.isArray(value) && value.length <= 6 && Object.keys(value).length === value.length;
    if (depth < 2 && (array || Object.getPrototypeOf(value) === Object.prototype)) {
      /** @param {string} name */
      const key = (name) => (array ? '' : `${/^[a-z_]\w*$/i.test(name) ? name : show(name, 1)}: `);
      const parts = Object.entries(value).map(([name, member]) => key(name) + show(member, depth + 1)).join(', ');
      if (parts.length < 60) return (array ? `[ ${parts} ]` : `{ ${parts} }`).replace(/^(.) {2}/, '$1');
    }
    result.unreadable ||= Object.prototype.toString.call(value);
    return '';
  }
  for (const name of Object.keys(console)) {
    wrap(console, name, (_call, args) => {
      if (!['log', 'info', 'debug', 'warn', 'error'].includes(name)) result.unreadable ||= `console.${name}`;
      if (args.length > 1 && typeof args[0] === 'string' && /%[a-z%]/i.test(args[0])) result.unreadable ||= 'a format string';
      print(args.map((value) => show(value, 0)).join(' '));
    });
  }
  wrap(global, 'alert', (_call, args) => print(args.length ? String(args[0]) : ''));

  if (parent) {
    wrap(global, 'postMessage', (call) => { call(); Atomics.add(parent.busy, 0, 1); });
    wrap(global, 'close', (call) => { call(); Atomics.store(parent.busy, 0, -1e6); });
    listen(global, 'message', () => later(() => Atomics.sub(parent.busy, 0, 1)));
    return () => later(() => Atomics.sub(parent.busy, 0, 1));
  }

  /** @type {(() => void)[]} */
  const posted = [];
  wrap(global, 'postMessage', (call, [, origin]) => {
    call();
    if (origin === undefined || origin === '*') posted.push(hold());
    else quiet = config.quiet;
  });
  listen(global, 'message', (event) => event.isTrusted && posted.shift()?.());

  // A worker starts with a script that runs this probe and then the program's own.
  const boot = `addEventListener('message', (event) => {
    event.stopImmediatePropagation();
    const [config, shared, parent, url] = event.data;
    (${probe})(config, shared, parent)();
    importScripts(url);
  }, { once: true });`;
  global.Worker = class Worker extends global.Worker {
    #busy = new Int32Array(new SharedArrayBuffer(4)).fill(1);
    /**
     * @param {string | URL} url
     * @param {WorkerOptions} [options]
     */
    constructor(url, options) {
      if (options?.type === 'module') result.unreadable ||= 'a module worker';
      super(URL.createObjectURL(new Blob([boot], { type: 'text/javascript' })), options);
      const { port1, port2 } = new Channel();
      port1.onmessage = ({ data: [at, line] }) => { lines[at] = line; };
      listen(this, 'message', () => { Atomics.add(shared, 1, 1); Atomics.sub(this.#busy, 0, 1); });
      super.postMessage([config, shared, { busy: this.#busy, port: port2 }, new URL(url, document.baseURI).href], [port2]);
      workers.add(this.#busy);
      quiet = config.quiet;
    }
    /** @param {[any, any?]} args */
    postMessage(...args) { super.postMessage(...args); Atomics.add(this.#busy, 0, 1); }
    terminate() { super.terminate(); workers.delete(this.#busy); }
  };
  // importScripts checks the type of a Blob, which new Worker does not.
  wrap(URL, 'createObjectURL', (call, args) => { args[0] = new Blob([args[0]], { type: 'text/javascript' }); return call(); });
  URL.revokeObjectURL = () => {}; // the worker reads its script later than a real one would

  listen(global, 'error', (event) => event instanceof ErrorEvent && event.message && result.errors.push(event.message));
  const loaded = hold();
  listen(global, 'load', (event) => event.target === document && loaded());
  later(() => { result.cut = true; end(); }, config.limit);
  document.currentScript?.remove();
}
