// Node compiles its own timers and I/O when they are first used, which takes longer than this order
// has. So they are tried out first. The program starts once the loop is dry, as a main script finds it.
function rehearse(program) {
  const nothing = () => {}, empty = builtin('os').devNull;
  const timers = uses.includes('promises') && builtin('timers/promises');
  function round() {
    if (uses.includes('AbortSignal')) root.AbortSignal.timeout(1).addEventListener('abort', nothing);
    const interval = root.setInterval(() => root.clearInterval(interval), 1);
    root.clearTimeout(root.setTimeout(nothing, 2).refresh());
    root.setTimeout(() => root.setImmediate(() => process.nextTick(() => root.queueMicrotask(nothing))), 1);
    root.setImmediate(nothing);
    root.setImmediate(nothing);
    if (timers) timers.setTimeout(1, 1, { signal: new root.AbortController().signal }).then(() => timers.setImmediate());
    if (uses.includes('EventTarget')) {
      const target = new root.EventTarget();
      target.addEventListener('x', nothing);
      target.dispatchEvent(new root.Event('x'));
    }
    if (uses.includes('AbortController')) new root.AbortController().abort();
    if (uses.includes('dns')) builtin('dns').lookup('127.0.0.1', nothing);
    if (uses.includes('uncaughtException')) {
      root.setImmediate(() => {
        process.once('unhandledRejection', nothing);
        Promise.reject(new root.Error());
      });
      root.setImmediate(() => {
        process.once('uncaughtException', nothing);
        throw new root.Error();
      });
    }
    if (uses.includes('MessageChannel')) {
      const { port1, port2 } = new root.MessageChannel();
      port1.onmessage = () => port1.close();
      port2.addEventListener('close', nothing);
      port2.postMessage(1);
    }
    if (!plan.io) return;
    awaitPool(1);
    fs.statSync(empty);
    fs.writeFile(empty, 'x', nothing);
    for (const name of ['stat', 'access', 'readFile']) {
      for (const path of [empty, empty + '/none']) {
        fs[name](path, nothing);
        if (uses.includes('promises')) fs.promises[name](path).then(nothing, nothing);
      }
    }
    if (uses.includes('crypto')) builtin('crypto').pbkdf2('', '', 1, 1, 'sha256', nothing);
  }
  return new Promise((resolve) => {
    round();
    round();
    // A collection leaves tasks for V8, which one more turn gets out of the way.
    root.setTimeout(() => {
      collectGarbage();
      root.setImmediate(nothing);
    }, 5);
    process.once('beforeExit', () => {
      begin();
      resolve(program && program());
    });
  });
}

// collectGarbage fills the young generation until V8 has emptied it, so that it need not during the run.
// What is alive takes two collections to leave it.
function collectGarbage() {
  const { getHeapStatistics } = builtin('v8');
  for (let collections = 0, before = 0, tries = 0; collections < 3 && tries < 1000; tries++) {
    const used = getHeapStatistics().used_heap_size;
    if (used < before) collections++;
    before = used;
    Array(8192).fill(0);
  }
}
