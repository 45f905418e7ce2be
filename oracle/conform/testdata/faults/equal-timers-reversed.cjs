// As with a heap that does not break ties: of two timers with one delay, the newer runs first.
const real = setTimeout, waiting = new Map();
globalThis.setTimeout = (callback, delay, ...args) => {
  const older = waiting.get(delay);
  const timer = real(callback, delay, ...args);
  if (older && !older._destroyed) older.refresh();
  waiting.set(delay, timer);
  return timer;
};
