// A message to a port that has an onmessage handler arrives as a microtask.
const Real = MessageChannel;
globalThis.MessageChannel = function () {
  const channel = new Real();
  for (const [from, to] of [[channel.port1, channel.port2], [channel.port2, channel.port1]]) {
    from.postMessage = (data) => queueMicrotask(() => to.onmessage({ data }));
  }
  return channel;
};
