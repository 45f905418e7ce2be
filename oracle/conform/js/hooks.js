const { process, console, Object, Promise, Proxy, Reflect, Date, Math, Atomics, SharedArrayBuffer, Int32Array, Array, Map, Symbol } = root;
const builtin = (name) => {
  try {
    return load(name);
  } catch (error) {
    return undefined;
  }
};
const fs = builtin('fs');

// now is in milliseconds, on the clock that Node's timers use if there is one.
const hrtime = process && process.hrtime;
const now = hrtime ? () => { const time = hrtime(); return time[0] * 1e3 + time[1] / 1e6; } : Date.now;

let sleep = () => {};
try {
  const cell = new Int32Array(new SharedArrayBuffer(4));
  Atomics.wait(cell, 0, 0, 0);
  sleep = (ms) => Atomics.wait(cell, 0, 0, ms);
} catch (error) {
  // Then every wait is a busy one.
}

// blockUntil blocks the thread, as a slow callback would. It gives up on a faked clock that stands still.
// Sleeping makes no garbage, but can overshoot.
function blockUntil(time, rest = (ms) => ms > 0.3 && sleep(ms - 0.2)) {
  for (let last = now(), still = 0; last < time && still < 1e6;) {
    if (still === 0) rest(time - last);
    const next = now();
    still = next === last ? still + 1 : 0;
    last = next;
  }
}

function wrap(owner, name, around) {
  const real = owner && owner[name];
  if (typeof real !== 'function') return;
  owner[name] = new Proxy(real, { apply: (_, self, args) => around(() => Reflect.apply(real, self, args), args) });
}

// Printing is slow enough to hide the fast orders, so plain lines can be held until the process exits.
let held = null;
function release() {
  const calls = held || [];
  held = null;
  for (const call of calls) call();
}
function holdOutput() {
  if (!process || !process.on) return;
  held = [];
  process.on('exit', release);
}
// hookOutput calls printed(whole) after each call that may print. whole says that it has ended a line.
function hookOutput(printed) {
  let depth = 0, whole = false;
  const hook = (owner, name, plain) => wrap(owner, name, (call, args) => {
    const text = args[owner === fs ? 1 : 0], writesLine = owner !== console && (typeof text !== 'string' || text.includes('\n'));
    if (depth > 0) {
      whole = whole || writesLine;
      return call();
    }
    const print = () => {
      depth++;
      try {
        return call();
      } finally {
        depth--;
      }
    };
    let result = owner === console ? undefined : true;
    if (held && plain && args.every((arg) => typeof arg !== 'function' && (typeof arg !== 'object' || arg === null))) {
      held.push(print);
      whole = owner === console && !String(args[0]).startsWith('(node:'); // a warning is not the program's
    } else {
      if (held) held.splice(0).forEach((earlier) => earlier());
      whole = false;
      result = print();
    }
    printed(whole || writesLine);
    return result;
  });
  for (const name of Object.keys(console)) {
    if (name !== 'Console') hook(console, name, ['log', 'info', 'debug', 'warn', 'error'].includes(name));
  }
  for (const stream of process ? [process.stdout, process.stderr] : []) hook(stream, 'write', true);
  hook(fs, 'writeSync', false);
}

// hookIO calls started() for each I/O call. That may return a function, which is given the
// delivery of the real result, and makes it late. Before that, schedule(make) makes the real call, now or later.
function hookIO(started, schedule = (make) => make()) {
  let inside = false;
  const hook = (owner, name, promised) => wrap(owner, name, (call, args) => {
    const last = args.length - 1, callback = args[last];
    const offline = name === 'lookup' ? !/[g-z]/i.test(args[0]) : promised && typeof args[0] !== 'string';
    if (inside || offline || (!promised && typeof callback !== 'function')) return call();
    let late = null;
    const finish = (deliver) => (late ? late(deliver) : deliver());
    if (!promised) args[last] = (...results) => finish(() => callback(...results));
    const result = schedule(() => {
      inside = true;
      try {
        return call();
      } finally {
        inside = false;
      }
    }, promised);
    late = started();
    if (!promised || !late) return result;
    return new Promise((resolve, reject) => result.then((value) => late(() => resolve(value)), (error) => late(() => reject(error))));
  });
  for (const name of 'readFile writeFile appendFile stat lstat access readdir mkdir rmdir unlink rename copyFile'.split(' ')) {
    hook(fs, name, false);
    if (uses.includes('promises')) hook(fs && fs.promises, name, true);
  }
  if (uses.includes('createReadStream') && fs) {
    // A stream makes its trips through the functions that it is given.
    const trips = { open: fs.open, read: fs.read, close: fs.close };
    for (const name of Object.keys(trips)) hook(trips, name, false);
    wrap(fs, 'createReadStream', (call, args) => {
      args[1] = Object.assign({ fs: trips }, typeof args[1] === 'string' ? { encoding: args[1] } : args[1]);
      return call();
    });
  }
  if (uses.includes('crypto')) ['pbkdf2', 'scrypt', 'randomBytes'].forEach((name) => hook(builtin('crypto'), name, false));
  const dns = uses.includes('dns') && builtin('dns');
  hook(dns, 'lookup', false);
  hook(dns && dns.promises, 'lookup', true);
  try {
    builtin('module').syncBuiltinESMExports();
  } catch (error) {
    // Then what a module imports by name is never late.
  }
}
