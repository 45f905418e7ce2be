// Changes the case of every character in the blocks that have cased letters.
const blocks = [[0x20, 0x5ff], [0x10a0, 0x13ff], [0x1c80, 0x2dff], [0xa640, 0xabff], [0xfb00, 0xffff], [0x10400, 0x10dff], [0x118a0, 0x118ff], [0x16e40, 0x16eff], [0x1e900, 0x1e95f]]
for (const [from, to] of blocks) {
  for (let point = from; point <= to; point++) {
    const c = String.fromCodePoint(point)
    print(point + ' → ' + attempt(() => encodeURI(c.toUpperCase() + c.toLowerCase())))
  }
}
