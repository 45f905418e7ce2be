// An interval's callback is put off to the check phase.
const real = setInterval;
globalThis.setInterval = (callback, delay, ...args) => {
  const timer = real(() => setImmediate(() => timer._destroyed || callback(...args)), delay);
  return timer;
};
