package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	js.ArrayPrototype.Add(sortMethod("sort", arraySort), sortMethod("toSorted", arrayToSorted))
}

// sortMethod returns a method that checks its comparator before it looks at its receiver.
func sortMethod(name string, call func(*js.Machine, list, js.Call) js.Value) js.Member {
	member := arrayMethod(name, 1, call)
	sort := member.Object.Call
	member.Object.Call = func(m *js.Machine, c js.Call) js.Value {
		if !c.Arg(0).IsUndefined() && !c.Arg(0).IsCallable() {
			m.ThrowTypeError("The comparison function must be either a function or undefined%s", js.Placeholder("detail"))
		}
		return sort(m, c)
	}
	return member
}

func arraySort(m *js.Machine, this list, c js.Call) js.Value {
	if this.length < 2 {
		return this.Value()
	}
	var values []js.Value
	for _, v := range this.present {
		values = append(values, v)
	}
	sortValues(m, values, c.Arg(0))
	for i, v := range values {
		this.set(i, v)
	}
	for i := len(values); i < this.length; i++ {
		this.remove(i)
	}
	return this.Value()
}

func arrayToSorted(m *js.Machine, this list, c js.Call) js.Value {
	result := tabulate(m, this.length, this.get)
	sortValues(m, result.Object().Elems(), c.Arg(0))
	return result
}

// sortValues is https://tc39.es/ecma262/#sec-sortindexedproperties. Undefined goes last, uncompared.
func sortValues(m *js.Machine, values []js.Value, comparator js.Value) {
	defined, observable := values[:0], !comparator.IsUndefined()
	for _, v := range values {
		if !v.IsUndefined() {
			defined = append(defined, v)
			observable = observable || v.IsObject()
		}
	}
	clear(values[len(defined):])

	s := sorter{values: defined, minGallop: gallopFrom, less: func(a, b js.Value) bool {
		m.Work(1)
		if comparator.IsUndefined() {
			return js.CompareStrings(m.ToString(a), m.ToString(b)) < 0
		}
		return isLess(m, m.ToNumeric(m.Call(comparator, js.Undefined, a, b)), js.Int(0))
	}}
	const short = 8
	if n := len(defined); n > 2 && n < short && observable && m.Supports(js.SortsShortByInsertion) {
		s.insert(defined, 1)
		return
	}
	s.sort()
}

// isLess is a < b for numbers that may be unknown.
func isLess(m *js.Machine, a, b js.Value) bool {
	if a.Kind() == js.KindUnknown || b.Kind() == js.KindUnknown {
		return m.ApplyUnknown("<", a, b).Bool()
	}
	return a.Float() < b.Float()
}
