// Re-runs a program once for every order in which its fs.stat calls can complete.
// It handles promises and fs.stat only: no timers, no process.nextTick.
// Resolves to the distinct outputs, each a list of lines.
async function outputsOf(source) {
  const program = new Function('require', 'console', '__filename', source);
  const outputs = new Map();
  const choices = []; // the current schedule: the index taken and the number on offer, per step
  do {
    const pending = [];
    const lines = [];
    const stat = (path, callback) => { pending.push(callback); };
    const promises = { stat: (path) => new Promise((resolve) => stat(path, resolve)) };
    program(() => ({ stat, promises }), { log: (...words) => { lines.push(words.join(' ')); } }, 'main.js');
    for (let depth = 0; ; depth++) {
      // A tick queued from a microtask runs only once the microtask queue is empty.
      await new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));
      if (pending.length === 0) break;
      choices[depth] ??= { taken: 0, offered: pending.length };
      pending.splice(choices[depth].taken, 1)[0](null, {});
    }
    outputs.set(lines.join('\n'), lines);
    while (choices.length > 0 && ++choices.at(-1).taken === choices.at(-1).offered) choices.pop();
  } while (choices.length > 0);
  return [...outputs.values()];
}

// Prints one line of JSON for each program.
async function report(programs) {
  for (const { source, first, second } of programs) {
    const outputs = await outputsOf(source);
    const having = (a, b) => outputs.filter((lines) => lines.includes(a) && lines.includes(b, lines.indexOf(a) + 1));
    console.log(JSON.stringify({
      outputs: outputs.length,
      inOrder: having(first, second).length,
      swapped: having(second, first).length,
    }));
  }
}
