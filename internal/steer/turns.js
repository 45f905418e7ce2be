// Each turn of the plan is [sort, number, lines]: the callback that is the nth of its sort to be
// scheduled may run once that many lines are printed. Until its turn it is only kept waiting.
const { port1, port2 } = new MessageChannel();
const post = MessagePort.prototype.postMessage;
/** @type {Record<string, number>} */
const counts = {};
const ready = new Map();
let turn = 0;
let printed = 0;
let busy = false; // the turn's callback has been let go, and has not run yet

const wake = () => post.call(port2, 0);
const done = () => { busy = false; wake(); };
port1.onmessage = () => {
  const [sort, number, lines = 0] = plan[turn] ?? [];
  const key = sort ? `${sort} ${number}` : ready.keys().next().value;
  const start = ready.get(key);
  if (busy || printed < lines || !start) return;
  ready.delete(key);
  turn++;
  busy = true;
  start();
};
// Takes the next number of a sort. The function that it returns waits for its turn, and then calls start.
/** @type {(sort: string) => (start: () => void) => void} */
function ticket(sort) {
  counts[sort] = (counts[sort] ?? -1) + 1;
  const key = `${sort} ${counts[sort]}`;
  return (start) => { ready.set(key, start); wake(); };
}
/** @typedef {(real: (...args: any[]) => any, args: any[], receiver: any) => unknown} Around */
/** @type {(owner: any, name: string, around: Around) => void} */
function wrap(owner, name, around) {
  const real = owner?.[name];
  if (real) owner[name] = function (/** @type {unknown[]} */ ...args) { return around((...given) => real.apply(this ?? window, given), args, this); };
}

for (const name of ['alert', 'log', 'info', 'debug', 'warn', 'error']) {
  wrap(name === 'alert' ? window : console, name, (real, args) => {
    printed += args.filter((arg) => typeof arg === 'string').join().split('\n').length;
    wake();
    return real(...args);
  });
}

const cleared = new Set();
const realTimeout = setTimeout;
for (const [name, stop, sort] of /** @type {const} */ ([['setTimeout', 'clearTimeout', 'timer'], ['setInterval', 'clearInterval', 'timer'],
  ['requestAnimationFrame', 'cancelAnimationFrame', 'frame'], ['requestIdleCallback', 'cancelIdleCallback', 'idle']])) {
  wrap(window, stop, (real, [id]) => { cleared.add(sort + id); real(id); });
  wrap(window, name, (real, [callback, ...rest]) => {
    let wait = ticket(sort);
    /** @type {(...args: unknown[]) => void} */
    const due = (...args) => wait(() => {
      done();
      if (cleared.has(sort + id)) return;
      try { callback.apply(window, args); } finally {
        if (name === 'setInterval' && !cleared.has(sort + id)) {
          wait = ticket(sort);
          realTimeout(due, ...rest);
        }
      }
    });
    const id = name === 'setInterval' ? realTimeout(due, ...rest) : real(due, ...rest);
    return id;
  });
}

// A message is posted late, and its turn is over when it arrives.
const peers = new WeakMap();
window.MessageChannel = class extends MessageChannel {
  constructor() {
    super();
    peers.set(this.port1, this.port2).set(this.port2, this.port1);
  }
};
for (const owner of [window, MessagePort.prototype]) {
  wrap(owner, 'postMessage', (real, [message, ...rest], port) => {
    const copy = structuredClone(message);
    ticket('message')(() => {
      (peers.get(port) ?? window).addEventListener('message', done, { once: true });
      real(copy, ...rest);
    });
  });
}

// A promise of the browser's is passed on late.
/** @type {(sort: string) => Around} */
const late = (sort) => (real, args) => new Promise((resolve, reject) => {
  const wait = ticket(sort);
  /** @type {(settle: (value: unknown) => void) => (value: unknown) => void} */
  const pass = (settle) => (value) => wait(() => { done(); settle(value); });
  real(...args).then(pass(resolve), (/** @type {Error?} */ error) => (error?.name === 'AbortError' ? reject : pass(reject))(error));
});
wrap(window, 'fetch', late('response'));
for (const name of ['text', 'json', 'blob', 'arrayBuffer']) wrap(Response.prototype, name, late('body'));
wrap(window.scheduler, 'yield', late('posted'));
wrap(window.scheduler, 'postTask', (real, [callback, options]) => new Promise((resolve, reject) => {
  options?.signal?.addEventListener('abort', () => reject(options.signal.reason));
  ticket('posted')(() => real(() => { done(); return callback(); }, options).then(resolve, reject));
}));

// A request is sent late, and its turn is over when it ends.
const synchronous = new WeakSet();
wrap(XMLHttpRequest.prototype, 'open', (real, args, request) => {
  synchronous[args.length > 2 && !args[2] ? 'add' : 'delete'](request);
  real(...args);
});
wrap(XMLHttpRequest.prototype, 'send', (real, args, request) => {
  if (synchronous.has(request)) return real(...args);
  ticket('request')(() => {
    request.addEventListener('loadend', done, { once: true });
    real(...args);
  });
});
