package builtin

import js "github.com/orderchk/orderchk/semantics"

// The methods that search an array, or call a function for its elements.
func init() {
	js.ArrayPrototype.Add(pure(
		arrayMethod("forEach", 1, arrayForEach),
		arrayMethod("map", 1, arrayMap),
		arrayMethod("filter", 1, arrayFilter),
		arrayMethod("every", 1, arrayQuantifier(false)),
		arrayMethod("some", 1, arrayQuantifier(true)),
		arrayMethod("reduce", 1, arrayReducer(false)),
		arrayMethod("reduceRight", 1, arrayReducer(true)),
		arrayMethod("find", 1, arrayFinder(listValues, false)),
		arrayMethod("findIndex", 1, arrayFinder(listKeys, false)),
		arrayMethod("findLast", 1, arrayFinder(listValues, true)),
		arrayMethod("findLastIndex", 1, arrayFinder(listKeys, true)),
		arrayMethod("at", 1, arrayAt),
		arrayMethod("includes", 1, arrayIncludes),
		arrayMethod("indexOf", 1, arrayIndexOf),
		arrayMethod("lastIndexOf", 1, arrayLastIndexOf),
	)...)
}

// A callback is the function that a method calls for each element.
type callback struct {
	list
	f, this js.Value
}

func (l list) callback(c js.Call) callback { return callback{l, callable(l.m, c.Arg(0)), c.Arg(1)} }

func (c callback) call(i int, v js.Value) js.Value {
	return c.m.Call(c.f, c.this, v, js.Int(i), c.Value())
}

func (c callback) accepts(i int, v js.Value) bool { return c.m.Truthy(c.call(i, v)) }

func arrayForEach(_ *js.Machine, this list, c js.Call) js.Value {
	visit := this.callback(c)
	for i, v := range this.present {
		visit.call(i, v)
	}
	return js.Undefined
}

func arrayMap(_ *js.Machine, this list, c js.Call) js.Value {
	mapper, result := this.callback(c), this.derive(this.length)
	for i, v := range this.present {
		result.create(i, mapper.call(i, v))
	}
	return result.Value()
}

func arrayFilter(_ *js.Machine, this list, c js.Call) js.Value {
	test, result, n := this.callback(c), this.derive(0), 0
	for i, v := range this.present {
		if test.accepts(i, v) {
			result.create(n, v)
			n++
		}
	}
	return result.Value()
}

// arrayQuantifier returns every or some, which stop at the first answer that is decisive.
func arrayQuantifier(decisive bool) func(*js.Machine, list, js.Call) js.Value {
	return func(_ *js.Machine, this list, c js.Call) js.Value {
		test := this.callback(c)
		for i, v := range this.present {
			if test.accepts(i, v) == decisive {
				return js.Bool(decisive)
			}
		}
		return js.Bool(!decisive)
	}
}

func arrayReducer(backwards bool) func(*js.Machine, list, js.Call) js.Value {
	return func(m *js.Machine, this list, c js.Call) js.Value {
		reducer, total := callable(m, c.Arg(0)), argOr(c, 1, js.Hole)
		for step := range this.length {
			i := this.nth(step, backwards)
			if v, ok := this.lookup(i); ok && total.IsHole() {
				total = v
			} else if ok {
				total = m.Call(reducer, js.Undefined, total, v, js.Int(i), this.Value())
			}
		}
		if total.IsHole() {
			m.ThrowTypeError("Reduce of empty array with no initial value")
		}
		return total
	}
}

func arrayFinder(what listing, backwards bool) func(*js.Machine, list, js.Call) js.Value {
	return func(m *js.Machine, this list, c js.Call) js.Value {
		test := this.callback(c)
		for step := range this.length {
			i := this.nth(step, backwards)
			if v := this.get(i); test.accepts(i, v) {
				return what.of(m, js.Int(i), v)
			}
		}
		return what.of(m, js.Int(-1), js.Undefined)
	}
}

// relativeIndex converts an index that may count from the end, and reports whether it is in range.
func relativeIndex(m *js.Machine, v js.Value, length int) (i int, ok bool) {
	if i = m.ToInteger(v); i < 0 {
		i += length
	}
	return i, i >= 0 && i < length
}

func arrayAt(m *js.Machine, this list, c js.Call) js.Value {
	if i, ok := relativeIndex(m, c.Arg(0), this.length); ok {
		return this.get(i)
	}
	return js.Undefined
}

// searchStart converts the second argument of a forward search, which an empty list ignores.
func (l list) searchStart(c js.Call) int {
	if l.length == 0 {
		return 0
	}
	return position(l.m, c.Arg(1), l.length, 0)
}

func arrayIncludes(m *js.Machine, this list, c js.Call) js.Value {
	for i := this.searchStart(c); i < this.length; i++ {
		if m.SameValueZero(this.get(i), c.Arg(0)) {
			return js.True
		}
	}
	return js.False
}

func (l list) holds(i int, wanted js.Value) bool {
	v, ok := l.lookup(i)
	return ok && l.m.StrictEquals(v, wanted)
}

func arrayIndexOf(_ *js.Machine, this list, c js.Call) js.Value {
	for i := this.searchStart(c); i < this.length; i++ {
		if this.holds(i, c.Arg(0)) {
			return js.Int(i)
		}
	}
	return js.Int(-1)
}

func arrayLastIndexOf(m *js.Machine, this list, c js.Call) js.Value {
	i := this.length - 1
	if len(c.Args) > 1 && this.length > 0 {
		from, _ := relativeIndex(m, c.Arg(1), this.length)
		i = min(i, from)
	}
	for i >= 0 && !this.holds(i, c.Arg(0)) {
		i--
	}
	return js.Int(max(i, -1))
}
