// Runs random patterns on random subjects.
const atom = (depth) => pick([
  () => pick([...'aabbAk.-,é😀', '\\d', '\\W', '\\s', '\\S', '\\n', '\\x61', '\\.', '\\ud83d', '/']),
  () => pick([...'abc']),
  () => `[${pick(['', '^'])}${several(3, () => pick(['a', 'B', 'a-c', '\\w', '\\D', '\\s', '\\b', '\\]', '😀', '/', '\\d-'])).join('')}]`,
  () => (depth ? `(${pick(['', '', '?:', `?<n${below(99)}>`])}${disjunction(depth - 1)})` : 'b'),
])()
const term = (depth) => (below(9) ? atom(depth) + pick(['', '', '', '', '*', '+', '+', '?', '+?', '*?', '{2}', '{1,2}']) : pick(['^', '$', '\\b', '\\B']))
const alternative = (depth) => term(depth) + several(2, () => term(depth)).join('')
const disjunction = (depth) => [alternative(depth), ...(below(3) ? [] : [below(6) ? alternative(depth) : ''])].join('|')
for (let i = 0; i < ROUNDS * 25; i++) {
  const source = disjunction(2), flags = [...'gimsuy'].filter(() => !below(4)).join('')
  const s = several(9, () => pick([...'aaabbbcAB1 \n,.Ké😀'])).join(''), template = pick(['-', '$1|$2', "$`$&$'", '$<n1>$01$10$$'])
  check(() => {
    const re = new RegExp(source, flags)
    return [re.exec(s), re.lastIndex, s.match(re), s.search(re), s.split(re), s.replace(re, template), re.global && s.matchAll(re), re]
  }, `/${source}/${flags} on ${show(s)}`)
}
