package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	js.IteratorPrototype.Add(js.Method(js.SymbolIterator, 0, returnThis))
	js.IteratorPrototype.Unmodelled = js.SymbolDispose

	b := &js.Builtin{Name: "Iterator", Unmodelled: "concat from"}
	b.Construct = func(m *js.Machine, c js.Call) js.Value {
		if c.NewTarget == c.Callee {
			m.ThrowTypeError("Abstract class Iterator not directly constructable")
		}
		return js.NewInstance(js.ClassObject, m.ProtoFor(c.NewTarget, js.IteratorPrototype)).Value()
	}
	b.Add(js.Member{Key: "prototype", Object: js.IteratorPrototype})
	js.Globals.Add(since(js.ES2024, js.Link("Iterator", b))...)
	js.IteratorPrototype.Add(since(js.ES2024,
		overridable("constructor", func(m *js.Machine, _ js.Call) js.Value { return m.Intrinsic(b).Value() }),
		overridable(js.SymbolToStringTag, func(*js.Machine, js.Call) js.Value { return js.String("Iterator") }),
		iteratorSearch("every", false, js.True),
		iteratorSearch("find", true, js.Undefined),
		iteratorSearch("some", true, js.False),
		js.Method("forEach", 1, func(m *js.Machine, c js.Call) js.Value {
			visitRemaining(m, c, func(v, i js.Value) bool {
				m.Call(c.Arg(0), js.Undefined, v, i)
				return true
			})
			return js.Undefined
		}),
		js.Method("reduce", 1, iteratorReduce),
		js.Method("toArray", 0, func(m *js.Machine, c js.Call) js.Value {
			result := m.NewArray()
			for v := range remaining(m, directIterator(m, thisIterator(m, c))) {
				m.Push(result, v)
			}
			return result.Value()
		}),
	)...)
}

// overridable returns a getter whose setter is https://tc39.es/ecma262/#sec-SetterThatIgnoresPrototypeProperties.
func overridable(key string, get js.Native) js.Member {
	member := js.Getter(key, get)
	member.Set = &js.Builtin{Name: "set " + js.FunctionName(key), Length: 1, Call: func(m *js.Machine, c js.Call) js.Value {
		switch o := c.This.Object(); {
		case o == nil, o == m.Intrinsic(js.IteratorPrototype):
			m.ThrowTypeError(anyWording)
		case hasOwn(m, o, key):
			m.Set(c.This, key, c.Arg(0), true)
		default:
			m.CreateData(o, key, c.Arg(0))
		}
		return js.Undefined
	}}
	return member
}

// remaining yields the values of an iterator, and closes it if the loop is left without an exception.
func remaining(m *js.Machine, it js.Iterator) func(yield func(js.Value) bool) {
	return func(yield func(js.Value) bool) {
		for v, ok := m.IteratorStep(it); ok; v, ok = m.IteratorStep(it) {
			if !yield(v) {
				m.CloseIterator(it.Object)
				return
			}
		}
	}
}

// closeIfThrown is https://tc39.es/ecma262/#sec-ifabruptcloseiterator.
func closeIfThrown(m *js.Machine, it js.Iterator, body func()) {
	if thrown, threw := m.Try(body); threw {
		m.Try(func() { m.CloseIterator(it.Object) })
		m.Throw(thrown)
	}
}

func thisIterator(m *js.Machine, c js.Call) js.Value {
	if !c.This.IsObject() {
		m.ThrowTypeError("Iterator.prototype.%s called on non-object", c.Callee.Template().Name)
	}
	return c.This
}

// directIterator is https://tc39.es/ecma262/#sec-getiteratordirect.
func directIterator(m *js.Machine, o js.Value) js.Iterator {
	return js.Iterator{Object: o, Next: m.Get(o, "next")}
}

// refuseArgument stops at a bad argument, after which only some versions of V8 close the iterator.
func refuseArgument(m *js.Machine, c js.Call) {
	m.Refuse("an invalid argument to Iterator.prototype." + c.Callee.Template().Name)
}

// iteratorWithCallback starts a method of Iterator.prototype whose argument is a function.
func iteratorWithCallback(m *js.Machine, c js.Call) js.Iterator {
	this := thisIterator(m, c)
	if !c.Arg(0).IsCallable() {
		refuseArgument(m, c)
	}
	return directIterator(m, this)
}

// visitRemaining calls visit with each value of the receiver and its index, while visit reports true.
func visitRemaining(m *js.Machine, c js.Call, visit func(v, i js.Value) bool) {
	it, i, more := iteratorWithCallback(m, c), 0, true
	for v := range remaining(m, it) {
		if closeIfThrown(m, it, func() { more = visit(v, js.Int(i)) }); !more {
			return
		}
		i++
	}
}

// iteratorSearch returns a method that stops when its callback's answer is decisive, and else gives exhausted.
func iteratorSearch(name string, decisive bool, exhausted js.Value) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		result := exhausted
		visitRemaining(m, c, func(v, i js.Value) bool {
			if m.Truthy(m.Call(c.Arg(0), js.Undefined, v, i)) != decisive {
				return true
			}
			if result = js.Bool(decisive); name == "find" {
				result = v
			}
			return false
		})
		return result
	})
}

func iteratorReduce(m *js.Machine, c js.Call) js.Value {
	total := argOr(c, 1, js.Hole)
	visitRemaining(m, c, func(v, i js.Value) bool {
		if total.IsHole() {
			total = v
		} else {
			total = m.Call(c.Arg(0), js.Undefined, total, v, i)
		}
		return true
	})
	if total.IsHole() {
		m.ThrowTypeError("Reduce of a done iterator with no initial value")
	}
	return total
}
