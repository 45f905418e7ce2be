package builtin

import (
	"math"

	js "github.com/orderchk/orderchk/semantics"
)

// Array is the Array constructor.
var Array = &js.Builtin{Name: "Array", Length: 1}

func init() {
	Array.Call, Array.Construct = constructArray, constructArray
	defineClass(Array, js.ArrayPrototype)
	Array.Add(js.Method("from", 1, arrayFrom), js.Method("of", 0, arrayOf), species())
	Array.Add(pure(js.Method("isArray", 1, func(m *js.Machine, c js.Call) js.Value {
		m.RefuseIfVague(c.Arg(0))
		return js.Bool(isArray(c.Arg(0)))
	}))...)
	js.ArrayPrototype.Add(js.Member{Key: "length", Attrs: js.Writable, Value: js.Int(0)})
	js.ArrayPrototype.Unmodelled = "toLocaleString " + js.SymbolUnscopables
}

func constructArray(m *js.Machine, c js.Call) js.Value {
	proto := m.ProtoFor(c.NewTarget, js.ArrayPrototype)
	o := m.NewArray()
	m.SetProto(o, proto)
	if len(c.Args) == 1 && c.Args[0].TypeOf() == "number" {
		resize(m, o, toArrayLength(m, c.Args[0]))
	} else {
		m.SetElems(o, append([]js.Value(nil), c.Args...))
	}
	return o.Value()
}

func resize(m *js.Machine, o *js.Object, length int) {
	if length > math.MaxUint32 {
		m.ThrowRangeError("Invalid array length")
	}
	m.Resize(o, length)
	m.Work(length >> 4)
}

// newList is https://tc39.es/ecma262/#sec-arraycreate.
func newList(m *js.Machine, length int) list {
	o := m.NewArray()
	resize(m, o, length)
	return list{m, o, length}
}

// constructList makes the result of Array.from or Array.of. args is a length, or nothing.
func constructList(m *js.Machine, constructor js.Value, args ...js.Value) list {
	if !constructor.IsConstructor() {
		constructor = m.Intrinsic(Array).Value()
	}
	return list{m: m, Object: m.Construct(constructor, nil, args...).Object()}
}

func arrayOf(m *js.Machine, c js.Call) js.Value {
	result := constructList(m, c.This, js.Int(len(c.Args)))
	for i, v := range c.Args {
		result.create(i, v)
	}
	return result.setLength(len(c.Args))
}

func arrayFrom(m *js.Machine, c js.Call) js.Value {
	items, mapper := c.Arg(0), c.Arg(1)
	if !mapper.IsUndefined() {
		callable(m, mapper)
	}
	if items.IsNullish() {
		m.GetIterator(items) // throws
	}
	var result list
	n := 0
	add := func(v js.Value) {
		if !mapper.IsUndefined() {
			v = m.Call(mapper, c.Arg(2), v, js.Int(n))
		}
		result.create(n, v)
		n++
	}
	switch method := m.Get(items, js.SymbolIterator); {
	case method.IsNullish():
		source := listOf(m, items)
		for result = constructList(m, c.This, js.Int(source.length)); n < source.length; {
			add(source.get(n))
		}
	case method.IsCallable():
		result = constructList(m, c.This)
		it := m.IteratorFrom(items, method)
		for v := range remaining(m, it) {
			closeIfThrown(m, it, func() { add(v) })
		}
	default:
		m.ThrowTypeError(anyWording)
	}
	return result.setLength(n)
}
