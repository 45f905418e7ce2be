// Each program starts when the loop has run dry, which is how a main script finds it.
function inTurn(programs) {
  let next = 0, lines = null;
  // This keeps the process alive if a program leaves the loop nothing to do. After an exception Node
  // sees to that itself, and the ticks that ran after this immediate would be out of place.
  let immediate = null;
  const idle = () => { immediate = root.setImmediate(() => {}); };
  process.on('uncaughtExceptionMonitor', () => root.clearImmediate(immediate));
  process.on('beforeExit', () => {
    if (lines) console.log([...lines, ''].map((line) => `#${next - 1} ${line}`).join('\n'));
    lines = null;
    for (const event of ['uncaughtException', 'unhandledRejection', 'rejectionHandled']) process.removeAllListeners(event);
    if (next === programs.length) return;
    const [settings, program] = programs[next++], printed = (lines = []);
    idle();
    begin(...settings);
    program({ log: (...args) => { printed.push(args.join(' ')); maybeStall(); } });
  });
  idle();
}
