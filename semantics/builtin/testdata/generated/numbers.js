// Formats, parses and computes with numbers of every size.
const number = () => pick([1, -1]) * pick([
  () => below(1000), () => below(1000) / 8, () => below(100000) / 1000, () => below(2147483647) / (1 + below(9999)),
  () => Number(`${below(2147483647)}e${below(60) - 35}`), () => Number(`${1 + below(9)}e${below(600) - 300}`), () => 2 ** below(70),
  () => pick([0, 0.5, 1, 0.49999999999999994, 99.995, NaN, Infinity, Number.MIN_VALUE, Math.PI, Math.PI / 2, 1 - 2 ** -40, 1 + 2 ** -40]),
])()
for (let i = 0; i < ROUNDS * 10; i++) {
  const x = number(), y = number(), z = number(), digits = pick([below(4), below(22), below(101)]), radix = 2 + below(35)
  for (const format of ['toFixed', 'toExponential', 'toPrecision']) check(() => x[format](digits), `${x} ${format} ${digits}`)
  check(() => x.toString(radix), `${x} in radix ${radix}`)
  const text = several(6, () => pick([' ', '-', '+', '.', '0', '0x', '1', '9', 'e', 'F', 'Infinity', '_', '123456789012'])).join('')
  check(() => [parseInt(text), parseInt(text, radix), parseFloat(text), Number(text)], `parse "${text}" ${radix}`)
  check(() => [Math.hypot(x, y), Math.hypot(x, y, z), Math.hypot(x, y, z, 3)], `hypot ${x} ${y} ${z}`)
  for (const name of several(6, () => pick(methodsOf('Math')))) {
    // The model shows only the digits that it is sure of.
    if (name !== 'pow') check(() => { const r = Math[name](x, y); return [r, r.toPrecision(12)] }, `${name} ${x} ${y}`)
  }
}
