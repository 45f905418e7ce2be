// plan.waits says, for points in the run, how many milliseconds must have passed by then. When a
// timer starts late, the points after it move back too, so that it is due when the plan expects.
const counts = { start: 0, turn: 0, timer: 0, started: 0, period: 0, line: 0 };
let begun = false, origin = -Infinity, lead = 0;
const timerTime = () => Math.floor(now() - lead);

// pause takes some microseconds, and makes neither garbage nor hot code: V8 would deal with those at the worst time.
const zeros = new Int32Array(1 << 15), pause = () => zeros.indexOf(1);
// A core that has slept is slow for a while.
const stayAwake = (ms) => (ms > 30 || (!plan.hurry && ms > 1) ? sleep(ms / 2) : pause());

function reach(kind) {
  const point = kind + (begun ? ++counts[kind] : 0), ms = plan.waits[point];
  if (ms === undefined) return;
  if (plan.fresh.includes(point)) origin = Math.max(origin, timerTime() + 1 - ms);
  blockUntil(lead + origin + ms, stayAwake);
  if (plan.late.includes(point)) for (let was = Date.now(), tries = 0; Date.now() === was && tries < 1e3; tries++) pause();
  if (kind === 'timer' || kind === 'period' || origin === -Infinity) origin = Math.max(origin, timerTime() - ms);
}

// findTick works out where in a millisecond of now() the timers' clock ticks, which a timer's start shows.
function findTick(timer) {
  lead = Infinity;
  for (let last = timer.refresh()._idleStart, ticks = 0, tries = 0; ticks < 3 && tries < 1e4; tries++) {
    pause();
    const start = timer.refresh()._idleStart;
    lead = Math.min(lead, now() - start);
    ticks += start - last;
    last = start;
  }
}

// Node reads the clock inside its own functions. These fields of a timer are used just before and after
// each read (lib/internal/timers.js), so the waits go into accessors, which keep every value as it is.
function watchTimers(prototype) {
  const idleStart = Symbol(), repeat = Symbol(), waiting = Symbol(), { refresh } = prototype;
  let starting = false;
  function start() {
    starting = true;
    reach('timer');
  }
  Object.defineProperty(prototype, '_idleStart', {
    get() { return this[idleStart]; },
    set(time) {
      this[idleStart] = time;
      this[waiting] = true;
      if (time === null) return start();
      if (starting) reach('started');
      starting = false;
    },
  });
  Object.defineProperty(prototype, '_repeat', {
    get() {
      if (this[waiting] && this[repeat] && this._idleNext === null) reach('period');
      this[waiting] = false;
      return this[repeat];
    },
    set(period) { this[repeat] = period; },
  });
  prototype.refresh = function () {
    if (this._idleTimeout >= 0) start();
    return refresh.call(this);
  };
}

// An immediate that does nothing else is the place to wait in each turn of the loop.
const { setImmediate, clearImmediate } = root;
let resting = false, nextTurn = null, throws = 0;
const queueTurn = () => { nextTurn = setImmediate(turn); };
function turn() {
  if (awaitsResult()) return queueTurn();
  const next = counts.turn + 1;
  nextTurn = null;
  resting = plan.rests.includes(next) && results.size === 0;
  if (next < plan.turns && !resting) queueTurn();
  if (next === plan.turns) {
    finished = now();
    if (results.size > 0) carry();
  }
  preparePoll(next);
  reach('turn');
}

function wake() {
  if (resting && counts.turn < plan.turns) queueTurn();
  resting = false;
}

// That immediate would let waiting ticks run, so where they must wait it gives way to a tick of its own.
function giveWay() {
  const tick = plan.restarts.includes(++throws) ? queueTurn : plan.skips.includes(throws) && turn;
  if (!tick || !nextTurn) return;
  clearImmediate(nextTurn);
  nextTurn = null;
  process.nextTick(tick);
}

// Node loads these on first use, which takes some milliseconds.
for (const name of uses) if (name !== 'crypto') void root[name];
if (uses.includes('performance')) root.performance.now();
clearImmediate(setImmediate(() => {}));
const sample = root.setTimeout(() => {}, 1e9);
// Timers that a library has replaced cannot be steered.
if (Object.keys(plan.waits).length > 0 && Object.hasOwn(sample, '_idleStart')) {
  findTick(sample);
  watchTimers(Object.getPrototypeOf(sample));
}
root.clearTimeout(sample);
if (plan.io) planIO();
hookOutput((whole) => whole && reach('line'));
if (plan.hold) holdOutput();

function begin() {
  begun = true;
  if (plan.turns > 0) {
    resting = plan.rests.includes(0);
    if (!resting) queueTurn();
    if (plan.rests.some((rest) => rest < plan.turns)) process.on('beforeExit', wake);
    if (plan.restarts.length + plan.skips.length > 0) process.on('uncaughtExceptionMonitor', giveWay);
  }
  if (plan.polls[0] && plan.polls[0].last === 0) preparePoll(0);
  reach('start');
}
