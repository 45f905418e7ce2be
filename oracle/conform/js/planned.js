// plan.waits says, for points in the run, how many milliseconds must have passed by then. When a
// timer starts late, the points after it move back too, so that it is due when the plan expects.
const counts = { turn: 0, timer: 0, started: 0, line: 0 };
let begun = false, origin = null;
const reach = (kind) => waitAt(kind + (begun ? ++counts[kind] : 0));
function waitAt(point) {
  const ms = plan.waits[point];
  if (ms === undefined) return;
  if (origin === null) {
    sleep(2); // a process that has just slept is less likely to be interrupted
    origin = Math.floor(now()) + 1 - ms;
  }
  blockUntil(origin + ms);
  if (plan.periods.includes(point)) startedAt(point);
}
function startedAt(point) {
  if (point in plan.waits) origin = Math.max(origin, Math.floor(now()) - plan.waits[point]);
}

// An I/O result that comes early waits in results. It is handed over in a later poll phase, when one
// of these reads of a byte completes. The byte also shows when the pool has got through its work.
const results = new Map();
let file = null, jobs = 0, carriers = 0, finished = Infinity;
function carry() {
  const byte = new root.Uint8Array(1);
  carriers++;
  fs.read(file, byte, 0, 1, 0, () => {
    carriers--;
    deliver();
  });
  return byte;
}
function awaitPool(count, grace) {
  const bytes = Array.from({ length: count }, carry), patience = now() + 500;
  while (bytes.some((byte) => byte[0] === 0) && now() < patience) sleep(0.01);
  if (grace > 0) sleep(grace);
}
function deliver() {
  const due = () => plan.order.length > 0 && plan.order[0][0] <= counts.turn && results.has(plan.order[0][1]);
  // Should the run stray from the plan, no result is kept for ever.
  const job = due() ? plan.order.shift()[1] : now() > finished + 500 ? results.keys().next().value : undefined;
  const result = results.get(job);
  results.delete(job);
  if (carriers === 0 && results.size > 0 && (due() || counts.turn >= plan.turns)) carry();
  if (result) result();
}

// preparePoll makes sure that the next poll phase finds all that it should.
function preparePoll() {
  const poll = plan.polls[counts.turn];
  if (!poll) return;
  awaitPool(1, poll.hurry ? 0.03 : 2);
  if (poll.results > 1) awaitPool(poll.results - 1, poll.hurry ? 0.01 : 1);
}

// An immediate that does nothing else is the place to wait in each turn of the loop.
const setImmediate = root.setImmediate;
let resting = false;
function turn() {
  const next = ++counts.turn;
  resting = plan.rests.includes(next) && results.size === 0;
  if (next < plan.turns && !resting) setImmediate(turn);
  if (next === plan.turns) {
    finished = now();
    if (results.size > 0) carry();
  }
  preparePoll();
  waitAt('turn' + next);
}

hookTimers((start) => {
  reach('timer');
  const timer = start();
  startedAt('timer' + counts.timer);
  reach('started');
  return timer;
});
if (plan.io) {
  file = fs.openSync(process.execPath, 'r');
  awaitPool(1, 0); // starts the pool's threads
  if (uses.includes('crypto')) builtin('crypto').pbkdf2Sync('', '', 1, 1, 'sha256');
  hookIO(() => {
    if (!begun) return (result) => result();
    const job = ++jobs, poll = plan.polls[counts.turn];
    if (poll && poll.last === job) preparePoll();
    return (result) => {
      results.set(job, result);
      deliver();
    };
  });
}
hookOutput(() => reach('line'));
if (plan.hold) holdOutput();

function begin() {
  begun = true;
  if (plan.turns === 0) return;
  resting = plan.rests.includes(0);
  if (!resting) setImmediate(turn);
  process.on('beforeExit', () => {
    if (resting && counts.turn < plan.turns) setImmediate(turn);
    resting = false;
  });
}
