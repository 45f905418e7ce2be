// Loaded before the program: moves its standard error onto standard output, between markers.
// It queues no work of its own, so the order of the program's callbacks is untouched.
'use strict';
const { writeSync } = require('fs');
const { stdout, stderr } = process;

const marked = (print) => (...args) => {
  writeSync(1, '\0<stderr>\0');
  try {
    return print(...args);
  } finally {
    writeSync(1, '\0</stderr>\0');
  }
};

stderr.write = marked(stdout.write.bind(stdout));

// Only Node's console writes through process.stderr.
if (process.versions.deno || process.versions.bun) {
  console.error = console.warn = marked(console.log);
}
