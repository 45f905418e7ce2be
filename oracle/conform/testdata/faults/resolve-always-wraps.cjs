// Promise.resolve makes a new promise even of a promise, which costs two jobs.
Promise.resolve = function (value) {
  return new this((resolve) => resolve(value));
};
