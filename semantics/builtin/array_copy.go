package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

// The methods that make a new array or a string from an array.
func init() {
	js.ArrayPrototype.Add(pure(
		arrayMethod("slice", 2, arraySlice),
		arrayMethod("join", 1, arrayJoin),
		js.Method("concat", 1, arrayConcat),
		arrayMethod("flat", 0, arrayFlat),
		arrayMethod("flatMap", 1, arrayFlatMap),
		arrayMethod("toReversed", 0, func(m *js.Machine, this list, _ js.Call) js.Value {
			return tabulate(m, this.length, func(i int) js.Value { return this.get(this.nth(i, true)) })
		}),
		arrayMethod("toSpliced", 2, arrayToSpliced),
		arrayMethod("with", 2, arrayWith),
		js.Method("toString", 0, arrayToString),
	)...)
}

// maxNesting is how deep the library follows nested data. Somewhere beyond it V8's stack overflows.
const maxNesting = 1000

func checkNesting(m *js.Machine, depth int) {
	if depth > maxNesting {
		m.Refuse("data nested more than 1000 deep")
	}
}

// tabulate returns an array of what element gives for each index.
func tabulate(m *js.Machine, length int, element func(int) js.Value) js.Value {
	result := newList(m, length)
	for i := range length {
		result.Put(i, element(i))
	}
	return result.Value()
}

func (l list) slice(start, count int) js.Value {
	result := l.derive(count)
	for i := range count {
		if v, ok := l.lookup(start + i); ok {
			result.create(i, v)
		}
	}
	return result.setLength(count)
}

func arraySlice(m *js.Machine, this list, c js.Call) js.Value {
	start, end := position(m, c.Arg(0), this.length, 0), position(m, c.Arg(1), this.length, this.length)
	return this.slice(start, max(end-start, 0))
}

func arrayConcat(m *js.Machine, c js.Call) js.Value {
	this := list{m: m, Object: m.ToObject(thisCoercible(m, c, "Array"))}
	result, n := this.derive(0), 0
	for _, item := range append([]js.Value{this.Value()}, c.Args...) {
		if !isSpreadable(m, item) {
			result.create(n, item)
			n++
			continue
		}
		source := listOf(m, item)
		m.CheckArrayLength(n + source.length)
		for i, v := range source.present {
			result.create(n+i, v)
		}
		n += source.length
	}
	return result.setLength(n)
}

// isSpreadable is https://tc39.es/ecma262/#sec-isconcatspreadable.
func isSpreadable(m *js.Machine, v js.Value) bool {
	if !v.IsObject() {
		return false
	}
	if choice := m.Get(v, js.SymbolIsConcatSpreadable); !choice.IsUndefined() {
		return m.Truthy(choice)
	}
	return isArray(v)
}

// A flattener is https://tc39.es/ecma262/#sec-flattenintoarray.
type flattener struct {
	list
	next, levels int
}

func (f *flattener) add(v js.Value, depth int) {
	if depth >= f.levels || !isArray(v) {
		f.create(f.next, v)
		f.next++
		return
	}
	checkNesting(f.m, depth)
	for _, inner := range listOf(f.m, v).present {
		f.add(inner, depth+1)
	}
}

func arrayFlat(m *js.Machine, this list, c js.Call) js.Value {
	result := flattener{levels: 1}
	if !c.Arg(0).IsUndefined() {
		result.levels = m.ToInteger(c.Arg(0))
	}
	result.list = this.derive(0)
	for _, v := range this.present {
		result.add(v, 0)
	}
	return result.Value()
}

func arrayFlatMap(_ *js.Machine, this list, c js.Call) js.Value {
	mapper, result := this.callback(c), flattener{list: this.derive(0), levels: 1}
	for i, v := range this.present {
		result.add(mapper.call(i, v), 0)
	}
	return result.Value()
}

func arrayToSpliced(m *js.Machine, this list, c js.Call) js.Value {
	start, count := spliceRange(m, this.length, c)
	items := c.From(2)
	return tabulate(m, this.length-count+len(items), func(i int) js.Value {
		switch {
		case i < start:
			return this.get(i)
		case i < start+len(items):
			return items[i-start]
		default:
			return this.get(i + count - len(items))
		}
	})
}

func arrayWith(m *js.Machine, this list, c js.Call) js.Value {
	at, ok := relativeIndex(m, c.Arg(0), this.length)
	if !ok {
		m.ThrowRangeError("Invalid index : %s", m.Describe(c.Arg(0)))
	}
	return tabulate(m, this.length, func(i int) js.Value {
		if i == at {
			return c.Arg(1)
		}
		return this.get(i)
	})
}

func arrayJoin(m *js.Machine, this list, c js.Call) js.Value {
	separator := ","
	if !c.Arg(0).IsUndefined() {
		separator = m.ToText(c.Arg(0))
	}
	// An array inside itself gives an empty string: CycleProtectedArrayJoin in V8's src/builtins/array-join.tq.
	joining := js.Scratch[[]*js.Object](c.Callee)
	if slices.Contains(*joining, this.Object) {
		return js.String("")
	}
	checkNesting(m, len(*joining))
	*joining = append(*joining, this.Object)
	defer func() { *joining = (*joining)[:len(*joining)-1] }()

	text := textBuilder{m: m}
	for i := range this.length {
		if i > 0 {
			text.add(separator)
		}
		if v := this.get(i); !v.IsNullish() {
			text.add(m.ToText(v))
		}
	}
	return text.value()
}

func arrayToString(m *js.Machine, c js.Call) js.Value {
	this := m.ToObject(c.This).Value()
	if join := m.Get(this, "join"); join.IsCallable() {
		return m.Call(join, this)
	}
	return objectToString(m, js.Call{This: this})
}
