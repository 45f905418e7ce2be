// finally does not wait for its callback's result, which saves two jobs.
Promise.prototype.finally = function (callback) {
  return this.then((value) => (callback(), value), (error) => { callback(); throw error; });
};
