// As in many polyfills: setImmediate is a 0 ms timer.
globalThis.setImmediate = (callback, ...args) => setTimeout(callback, 0, ...args);
globalThis.clearImmediate = clearTimeout;
