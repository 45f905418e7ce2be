// Calls every function of the library with receivers and arguments of every sort.
const makers = [
  () => undefined, () => null, () => true, () => 0, () => -0, () => 1, () => 2, () => -1, () => -2.5, () => 17, () => NaN,
  () => -Infinity, () => '', () => 'a', () => '1', () => ' a,b,a ', () => 'é😀\ud83d', () => 'length', () => '$&$1',
  () => Symbol('s'), () => ({}), () => ({ a: 1, b: [2] }), () => ({ 0: 'x', 2: 'z', length: 3 }), () => Object.create(null),
  () => ({ value: 1, enumerable: true }), () => ({ get: 1 }), () => Object.freeze({ a: 1 }), () => [], () => [3, 1, 2],
  () => [, 'a', undefined, , [1, [2]]], () => [['k', 1], ['a', 2]], () => Object.freeze([2, 1]), () => Object.seal([2, 1, 3]),
  () => Object.preventExtensions([1, , 2]), () => (x) => x, () => (x, i) => [x, i], () => (x) => x === 1, () => () => { throw 1 },
  () => new Map([[1, 2], ['a', 3]]), () => new Set([1, 'a', 2]), () => new Number(2), () => new String('ab'),
  () => new RangeError('r'), () => /a/, () => /(,)|b/g, () => [1, 2, 3].values(), () => class A {},
]
const anything = () => pick(makers)
const only = (test) => makers.filter((make) => test(make()))
const owners = {
  globalThis: null, Object: null, Array: null, String: null, Number: null, Symbol: null, Map: null, JSON: null, Reflect: null,
  Error: null, Math: null,
  'Object.prototype': makers,
  'Function.prototype': only((v) => typeof v === 'function'),
  'Error.prototype': only((v) => v instanceof Object),
  'Array.prototype': only((v) => typeof v === 'object' && v && 'length' in v),
  'String.prototype': only((v) => typeof v === 'string'),
  'Number.prototype': only((v) => typeof v === 'number'),
  'Boolean.prototype': [() => false],
  'Symbol.prototype': [() => Symbol('t')],
  'Map.prototype': only((v) => v instanceof Map),
  'Set.prototype': only((v) => v instanceof Set),
  'WeakMap.prototype': [() => new WeakMap()],
  'WeakSet.prototype': [() => new WeakSet()],
  'RegExp.prototype': only((v) => v instanceof RegExp),
  'Iterator.prototype': [() => [1, 2, 3].values()],
}
const source = (make) => String(make).slice('() => '.length)

for (const [path, receivers] of Object.entries(owners)) {
  const owner = path.split('.').reduce((o, key) => o?.[key], globalThis)
  for (const name of methodsOf(path)) {
    for (let i = 0; i < ROUNDS; i++) {
      const receiver = !receivers ? () => undefined : i % 8 ? pick(receivers) : anything()
      const args = several(3, anything)
      const isNew = !receivers && /^[A-Z]/.test(name) && i % 2
      check(() => {
        const self = receiver(), values = args.map((make) => make())
        const result = isNew ? new owner[name](...values) : owner[name].apply(self, values)
        return [result, self, values[0]]
      }, `${isNew ? 'new ' : ''}${path}.${name} on ${source(receiver)} with ${args.map(source).join(', ')}`)
    }
  }
}
