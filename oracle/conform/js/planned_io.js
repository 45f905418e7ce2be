// An I/O result that comes early waits in results. It is handed over in a later poll phase, when one
// of these reads of a byte completes. The byte also shows when the pool has got through its work.
const results = new Map(), postponed = [];
let file = null, jobs = 0, carriers = 0, finished = Infinity;
function carried() {
  carriers--;
  deliver();
}
function carry() {
  const byte = new root.Uint8Array(1);
  carriers++;
  fs.read(file, byte, 0, 1, 0, carried);
  return byte;
}
function awaitPool(count) {
  const since = now();
  for (const byte of Array.from({ length: count }, carry)) {
    // The pool's thread may be waiting for this core, so a long wait gives that up.
    while (byte[0] === 0 && now() < since + 5000) (now() < since + 0.1 ? pause : sleep)(0.01);
  }
}

const ready = (job) => (begun && job === 0) || results.has(job);
const due = () => plan.order.length > 0 && plan.order[0][0] <= counts.turn && ready(plan.order[0][1]);
function deliver() {
  // Should the run stray from the plan, no result is kept for ever.
  const job = due() ? plan.order.shift()[1] : now() > finished + 500 ? results.keys().next().value : undefined;
  const result = results.get(job);
  results.delete(job);
  if (carriers === 0 && results.size > 0 && (due() || counts.turn >= plan.turns)) carry();
  if (result) result();
}

// awaitsResult reports whether the latest poll phase lacked a result that is on its way. Then its turn does not count.
function awaitsResult() {
  if (due() && carriers === 0) carry();
  return plan.order.length > 0 && plan.order[0][0] <= counts.turn && plan.order[0][1] <= jobs;
}

// preparePoll makes sure that the next poll phase finds all that it should.
function preparePoll(turn) {
  for (const make of postponed[turn]?.splice(0) ?? []) make();
  const poll = plan.polls[turn];
  if (!poll || !plan.io) return;
  if (poll.bare) {
    // A spare callback would be seen, so there is one only for each result that brings none of its own.
    awaitPool(plan.order.filter(([at, job]) => at === turn && ready(job)).length);
    return blockUntil(now() + (plan.hurry ? 0.25 : 5));
  }
  awaitPool(Math.max(1, poll.results));
  blockUntil(now() + (plan.serial ? 0.01 : 2), stayAwake);
}

function planIO() {
  // With one thread, all earlier work is done when a byte has been read. The pool starts on first use.
  if (plan.serial) process.env.UV_THREADPOOL_SIZE = '1';
  file = fs.openSync(process.execPath, 'r');
  awaitPool(1);
  if (uses.includes('crypto')) builtin('crypto').pbkdf2Sync('', '', 1, 1, 'sha256');
  hookIO(() => {
    if (!begun) return (result) => result();
    const job = ++jobs, poll = plan.polls[counts.turn];
    if (poll && poll.last === job) preparePoll(counts.turn);
    return (result) => {
      results.set(job, result);
      deliver();
    };
  }, schedule);
}

// schedule makes a real call, unless its result could then come in a poll phase that must have no spare callback.
function schedule(make, promised) {
  const turn = begun && plan.postponed[jobs + 1];
  if (!(turn > counts.turn)) return make();
  const calls = (postponed[turn] ??= []);
  if (promised) return new Promise((resolve) => calls.push(() => resolve(make())));
  calls.push(make);
}
