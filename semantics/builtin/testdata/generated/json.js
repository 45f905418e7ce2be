// Parses JSON with and without damage, and writes it back.
const value = (depth) => pick([
  () => pick([0, -1.5, 1e21, 10, true, false, null, '', 'a"b', 'é\n😀\ud800', '\u0001/']),
  () => several(depth, () => value(depth - 1)),
  () => Object.fromEntries(several(depth, () => [pick(['a', 'b', '1', '0', '__proto__', 'é']), value(depth - 1)])),
])()
for (let i = 0; i < ROUNDS * 25; i++) {
  const text = JSON.stringify(value(3), null, pick([0, 0, 2, '\r\n']))
  const at = below(text.length + 1)
  const damaged = text.slice(0, at) + pick(['', ...'"\\,:[]{}0-.eux\' \né中']) + text.slice(at + pick([0, 1, 1, 99]))
  check(() => JSON.stringify(JSON.parse(damaged)), show(damaged))
}
