package builtin

import (
	"math"

	js "github.com/orderchk/orderchk/semantics"
)

// The lazy methods of Iterator.prototype: https://tc39.es/ecma262/#sec-iterator-helper-objects.

var helperPrototype = &js.Builtin{Name: "Iterator Helper", Proto: js.IteratorPrototype}

// The slots of a helper.
const (
	helperSource = iota // undefined once it has finished
	helperSourceNext
	helperKind     // the name of the method that made it
	helperArgument // a function, or how many values are left to take or drop
	helperCounter
	helperInner // the iterator that flatMap is in, or undefined
	helperInnerNext
	helperRunning
	helperSlots
)

func init() {
	helperPrototype.Add(helperMethod("next", helper.next), helperMethod("return", helper.close), js.Tag("Iterator Helper"))
	js.IteratorPrototype.Add(since(js.ES2024,
		js.Method("drop", 1, newCountingHelper),
		js.Method("take", 1, newCountingHelper),
		js.Method("filter", 1, newCallingHelper),
		js.Method("flatMap", 1, newCallingHelper),
		js.Method("map", 1, newCallingHelper),
	)...)
}

func newHelper(m *js.Machine, c js.Call, source js.Iterator, argument js.Value) js.Value {
	slots := make([]js.Value, helperSlots)
	slots[helperSource], slots[helperSourceNext] = source.Object, source.Next
	slots[helperKind], slots[helperArgument] = js.String(c.Callee.Template().Name), argument
	return newIterator(m, helperPrototype, slots...)
}

func newCallingHelper(m *js.Machine, c js.Call) js.Value {
	return newHelper(m, c, iteratorWithCallback(m, c), c.Arg(0))
}

func newCountingHelper(m *js.Machine, c js.Call) js.Value {
	this, count := thisIterator(m, c), math.NaN()
	m.Try(func() { count = math.Trunc(m.ToNumber(c.Arg(0))) })
	if math.IsNaN(count) || count < 0 {
		refuseArgument(m, c)
	}
	return newHelper(m, c, directIterator(m, this), js.Number(count))
}

// A helper is a helper object that is running and has not finished.
type helper struct {
	m     *js.Machine
	slots []js.Value
}

// helperMethod returns a method that resumes a helper, which finishes unless resume gives a value.
func helperMethod(name string, resume func(helper) (js.Value, bool)) js.Member {
	return js.Method(name, 0, func(m *js.Machine, c js.Call) js.Value {
		h := helper{m, thisBranded(m, c, helperPrototype).Slots()}
		if h.slots[helperRunning].Bool() {
			m.Refuse("resuming an iterator helper from inside itself")
		}
		v, ok := js.Undefined, false
		defer func() {
			if h.slots[helperRunning] = js.Undefined; !ok {
				clear(h.slots)
			}
		}()
		if !h.slots[helperSource].IsUndefined() {
			h.slots[helperRunning] = js.True
			v, ok = resume(h)
		}
		return m.IteratorResult(v, !ok)
	})
}

// iterator returns the iterator in a slot, whose next method is in the slot after.
func (h helper) iterator(slot int) js.Iterator {
	return js.Iterator{Object: h.slots[slot], Next: h.slots[slot+1]}
}

func (h helper) close() (js.Value, bool) {
	if inner := h.slots[helperInner]; !inner.IsUndefined() {
		closeIfThrown(h.m, h.iterator(helperSource), func() { h.m.CloseIterator(inner) })
	}
	h.m.CloseIterator(h.slots[helperSource])
	return js.Undefined, false
}

// countDown uses up one of the values to take or drop, and reports whether there was one.
func (h helper) countDown() bool {
	left := h.slots[helperArgument].Float()
	h.slots[helperArgument] = js.Number(max(0, left-1))
	return left > 0
}

func (h helper) next() (js.Value, bool) {
	m, source := h.m, h.iterator(helperSource)
	switch h.slots[helperKind].Str() {
	case "take":
		if !h.countDown() {
			return h.close()
		}
		return m.IteratorStep(source)
	case "drop":
		for h.countDown() {
			if m.Truthy(m.Get(m.CheckIteratorResult(m.Call(source.Next, source.Object)), "done")) {
				return js.Undefined, false
			}
		}
		return m.IteratorStep(source)
	case "filter":
		for {
			if v, answer, ok := h.pull(); !ok || m.Truthy(answer) {
				return v, ok
			}
		}
	case "flatMap":
		return h.nextFlattened()
	default:
		_, mapped, ok := h.pull()
		return mapped, ok
	}
}

// pull returns the next value of the source, and what the callback makes of it.
func (h helper) pull() (v, answer js.Value, ok bool) {
	source := h.iterator(helperSource)
	if v, ok = h.m.IteratorStep(source); ok {
		i := h.slots[helperCounter].Int()
		h.slots[helperCounter] = js.Int(i + 1)
		closeIfThrown(h.m, source, func() { answer = h.m.Call(h.slots[helperArgument], js.Undefined, v, js.Int(i)) })
	}
	return v, answer, ok
}

func (h helper) nextFlattened() (v js.Value, ok bool) {
	m, source := h.m, h.iterator(helperSource)
	for !ok {
		if h.slots[helperInner].IsUndefined() {
			_, mapped, more := h.pull()
			if !more {
				break
			}
			closeIfThrown(m, source, func() {
				inner := flattenable(m, mapped)
				h.slots[helperInner], h.slots[helperInnerNext] = inner.Object, inner.Next
			})
		}
		if closeIfThrown(m, source, func() { v, ok = m.IteratorStep(h.iterator(helperInner)) }); !ok {
			h.slots[helperInner], h.slots[helperInnerNext] = js.Undefined, js.Undefined
		}
	}
	return v, ok
}

// flattenable is https://tc39.es/ecma262/#sec-getiteratorflattenable, rejecting primitives.
func flattenable(m *js.Machine, v js.Value) js.Iterator {
	if !v.IsObject() {
		m.ThrowTypeError("Iterator.prototype.flatMap called on non-object")
	}
	if method := m.GetMethod(v, js.SymbolIterator); !method.IsUndefined() {
		return m.IteratorFrom(v, method)
	}
	return directIterator(m, v)
}
