let state = 0, stallPercent = 0, latePercent = 0, allowance = 0, delays = [1], aligned = true;
function below(n) {
  state = (state + 0x9e3779b9) | 0;
  let x = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return ((x ^ (x >>> 15)) >>> 0) % n;
}
const pick = (list) => list[below(list.length)];

// A stall ends just after the clock ticks, so that what follows it has a whole millisecond.
function maybeStall() {
  if (below(100) >= stallPercent) return;
  const a = pick(delays), b = pick(delays);
  const ms = Math.min(allowance, pick([1, 1, a, a, a + b, Math.abs(a - b), 1 + below(a)]));
  allowance -= ms;
  blockUntil(Math.floor(now()) + ms);
}

// hookTimers calls around(start) wherever the program starts a timer.
function hookTimers(around) {
  if (!root.setTimeout) return;
  // The first calls compile code, which takes longer than a short timer.
  const sample = root.setTimeout(() => {}, 1e9);
  root.clearTimeout(sample);
  if (root.setImmediate) root.clearImmediate(root.setImmediate(() => {}));
  for (const owner of [root, builtin('timers'), builtin('timers/promises')]) {
    wrap(owner, 'setTimeout', around);
    wrap(owner, 'setInterval', around);
  }
  if (typeof sample === 'object') wrap(Object.getPrototypeOf(sample), 'refresh', around);
  if (uses.includes('AbortSignal')) wrap(root.AbortSignal, 'timeout', around);
}

hookTimers((start) => {
  if (!aligned) blockUntil(Math.floor(now()) + 1);
  aligned = true;
  maybeStall();
  const timer = start();
  maybeStall();
  return timer;
});

// Slow I/O is a result that takes further trips through the pool.
if (fs && fs.access) {
  const access = fs.access;
  hookIO(() => {
    if (below(100) >= latePercent) {
      if (stallPercent > 0 && below(2) === 0) sleep(0.2);
      return null;
    }
    let trips = 1 + below(4);
    const until = now() + pick([0, 0, pick(delays) + 1]);
    return function late(deliver) {
      if (trips-- <= 0 && (now() >= until || trips < -1e5)) return deliver();
      access('.', () => late(deliver));
    };
  });
}

// begin starts a run. An odd timing stalls; an even one is as fast as it can be.
function begin(timing, numbers, mayDelay) {
  state = timing;
  delays = numbers;
  allowance = 3 * Math.max(...delays) + 3;
  stallPercent = timing % 2 ? pick([8, 15, 30, 50]) : 0;
  latePercent = timing && mayDelay ? pick([0, 30, 60]) : 0;
  aligned = timing === 0;
}
