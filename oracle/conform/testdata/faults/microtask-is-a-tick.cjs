// queueMicrotask uses the tick queue.
globalThis.queueMicrotask = (callback) => process.nextTick(callback);
