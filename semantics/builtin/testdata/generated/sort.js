// A comparator sees the same pairs in the same order, even an inconsistent one.
const comparators = [(a, b) => a - b, (a, b) => (a >> 4) - (b >> 4), (a, b) => a > b, (a, b) => ((a * 31 + b) % 7) - 3, () => -1]
for (let i = 0; i < ROUNDS * 4; i++) {
  const values = []
  for (const length = below(pick([9, 9, 70, 300, 1200])); values.length < length; ) {
    const step = pick([0, 1, -1, 5, null])
    for (let n = below(1 + length / 2 | 0), v = 2000 + below(500); n >= 0; n--) values.push(step === null ? 2000 + below(500) : (v += step))
  }
  const which = below(comparators.length)
  let digest = 0
  const mix = (n) => (digest = (digest * 31 + n) % 1000003)
  check(() => {
    values.sort((a, b) => (mix(a), mix(b), comparators[which](a, b))).forEach(mix)
    return digest
  }, `${values.length} values, comparator ${which}`)
}
