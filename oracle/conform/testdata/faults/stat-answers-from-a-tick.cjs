// As from a cache: fs.stat and fs.access call back without a turn of the loop.
const fs = require('fs');
for (const name of ['stat', 'access']) {
  fs[name] = (path, callback) => process.nextTick(callback, null, fs[name + 'Sync'](path));
}
