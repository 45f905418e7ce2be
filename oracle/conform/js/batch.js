// Each program starts when the loop has run dry, which is how a main script finds it.
function inTurn(programs) {
  let next = 0, lines = null;
  const idle = () => root.setImmediate(() => {});
  process.on('beforeExit', () => {
    if (lines) console.log([...lines, ''].map((line) => `#${next - 1} ${line}`).join('\n'));
    lines = null;
    for (const event of ['uncaughtException', 'unhandledRejection', 'rejectionHandled']) process.removeAllListeners(event);
    if (next === programs.length) return;
    const [timing, numbers, program] = programs[next++], printed = (lines = []);
    idle();
    begin(timing, numbers);
    program({ log: (...args) => { printed.push(args.join(' ')); maybeStall(); } });
  });
  idle();
}
