// All the immediates of a check phase run before any of their ticks or microtasks.
const real = setImmediate;
let queue = [];
globalThis.setImmediate = (callback, ...args) => {
  const handle = real(() => {
    const batch = queue;
    queue = [];
    for (const other of batch) clearImmediate(other, true);
    for (const other of batch) if (!other.cleared) other.run();
  });
  handle.run = () => callback(...args);
  queue.push(handle);
  return handle;
};
const clear = clearImmediate;
globalThis.clearImmediate = (handle, taken) => {
  if (handle && !taken) handle.cleared = true;
  clear(handle);
};
