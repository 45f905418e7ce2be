// Shared by every test program. The host provides print, and attempt(f), which gives f()
// or, where the model refuses it, a placeholder.

// show describes a value on one line without the console, which has tests of its own.
function show(v, open = []) {
  if (typeof v === 'string') return JSON.stringify(v)
  if (typeof v === 'symbol') return `Symbol(${show(v.description)})`
  if (typeof v === 'function') return 'function'
  if (Object(v) !== v) return v === 0 && 1 / v < 0 ? '-0' : String(v)
  if (open.includes(v) || v === globalThis || v === Object.prototype) return '*'
  const inner = (x) => show(x, [...open, v])
  if (v instanceof Error) return `${v.name}(${inner(v.message)})`
  const tag = Object.prototype.toString.call(v).slice(8, -1)
  const parts = Object.keys(v).map((key) => `${JSON.stringify(key).slice(1, -1)}:${inner(v[key])}`)
  if (Array.isArray(v)) return `[${parts}]${v.length}`
  if (['Number', 'String', 'Boolean', 'Symbol'].includes(tag) && v.valueOf) parts.unshift(inner(v.valueOf() === v ? 0 : v.valueOf()))
  if (v instanceof RegExp) parts.unshift(inner(String(v)), v.lastIndex)
  if (tag === 'Map' || tag === 'Set' || tag.endsWith(' Iterator')) parts.unshift(...Array.from(v, inner))
  return `${tag === 'Object' ? '' : tag}{${parts}}`
}

function outcome(f) {
  return attempt(() => {
    try {
      return show(f())
    } catch (error) {
      return 'throws ' + show(error)
    }
  })
}

// check prints what f gives, after a label or else f's source.
function check(f, label = String(f).replace('() => ', '').replace(/\s+/g, ' ')) {
  print(label + ' → ' + outcome(f))
}

let seed = 1
const below = (n) => (seed = (seed * 48271) % 2147483647) % n
const pick = (options) => options[below(options.length)]
const several = (most, make) => Array.from({ length: below(most + 1) }, make)
