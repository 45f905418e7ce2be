// As in browser shims of process: a tick takes its turn among the promise jobs.
process.nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));
