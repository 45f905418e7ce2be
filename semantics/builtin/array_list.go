package builtin

import (
	"strconv"

	js "github.com/orderchk/orderchk/semantics"
)

// A list is an array or an array-like object, as the methods of Array.prototype see it.
type list struct {
	m *js.Machine
	*js.Object
	length int // as it was when the method started
}

const maxSafeInteger = 1<<53 - 1

func listOf(m *js.Machine, v js.Value) list {
	o := m.ToObject(v)
	return list{m, o, lengthOf(m, o.Value())}
}

// arrayMethod returns a method of Array.prototype.
func arrayMethod(name string, length int, call func(m *js.Machine, this list, c js.Call) js.Value) js.Member {
	return js.Method(name, length, func(m *js.Machine, c js.Call) js.Value {
		if c.This.IsNullish() {
			m.ThrowTypeError(anyWording)
		}
		return call(m, listOf(m, c.This), c)
	})
}

// isPlain reports whether l is an array whose elements can be changed directly: nothing is
// locked, and no prototype has an element that would show through a hole.
func (l list) isPlain() bool {
	return l.IsOpenArray() && l.Proto() == l.m.Intrinsic(js.ArrayPrototype) &&
		l.m.Pristine(js.ArrayPrototype) && l.m.Pristine(js.ObjectPrototype)
}

func (l list) get(i int) js.Value {
	l.m.Work(1)
	return l.m.GetIndex(l.Value(), i)
}

// lookup is HasProperty and then Get.
func (l list) lookup(i int) (v js.Value, ok bool) {
	l.m.Work(1)
	if l.Class() == js.ClassArray && i < l.Len() {
		if v = l.At(i); !v.IsHole() {
			return v, true
		}
	}
	if key := strconv.Itoa(i); l.m.Has(l.Object, key) {
		return l.m.Get(l.Value(), key), true
	}
	return js.Undefined, false
}

func (l list) set(i int, v js.Value) {
	l.m.Work(1)
	if l.isPlain() {
		l.create(i, v)
	} else {
		l.m.SetIndex(l.Value(), i, v, true)
	}
}

// create is CreateDataPropertyOrThrow.
func (l list) create(i int, v js.Value) {
	if !l.IsOpenArray() {
		l.m.CreateData(l.Object, strconv.Itoa(i), v)
		return
	}
	if i >= l.Len() {
		l.m.Resize(l.Object, i+1)
	}
	l.m.Effects++
	l.Put(i, v)
}

// remove is DeletePropertyOrThrow.
func (l list) remove(i int) {
	l.m.Work(1)
	if !l.m.Delete(l.Object, strconv.Itoa(i)) {
		l.m.ThrowTypeError("Cannot delete property '%d' of %s", i, l.m.Describe(l.Value()))
	}
}

// restore sets an element to what lookup gave.
func (l list) restore(i int, v js.Value, present bool) {
	if present {
		l.set(i, v)
	} else {
		l.remove(i)
	}
}

// move copies count elements, holes included, starting from the last if backwards.
func (l list) move(from, to, count int, backwards bool) {
	for i := range count {
		if backwards {
			i = count - 1 - i
		}
		v, ok := l.lookup(from + i)
		l.restore(to+i, v, ok)
	}
}

// setLength assigns to the length, and returns the object.
func (l list) setLength(n int) js.Value {
	l.m.Set(l.Value(), "length", js.Int(n), true)
	return l.Value()
}

// checkLength throws if a list would grow past the safe integers.
func checkLength(m *js.Machine, n int) {
	if n > maxSafeInteger {
		m.ThrowTypeError(anyWording)
	}
}

// derive is https://tc39.es/ecma262/#sec-arrayspeciescreate.
func (l list) derive(length int) list {
	m, constructor := l.m, js.Undefined
	if isArray(l.Value()) {
		constructor = m.Get(l.Value(), "constructor")
	}
	if constructor.Object() == m.Intrinsic(Array) && m.Pristine(Array) {
		return newList(m, length)
	}
	if constructor.IsObject() {
		if constructor = m.Get(constructor, js.SymbolSpecies); constructor == js.Null {
			constructor = js.Undefined
		}
	}
	if constructor.IsUndefined() {
		return newList(m, length)
	}
	if !constructor.IsConstructor() {
		m.ThrowTypeError("object.constructor[Symbol.species] is not a constructor")
	}
	return constructList(m, constructor, js.Int(length))
}

// present yields the elements that exist, by rising index.
func (l list) present(yield func(int, js.Value) bool) {
	for i := range l.length {
		if v, ok := l.lookup(i); ok && !yield(i, v) {
			return
		}
	}
}

// nth returns the index at which a scan in one direction stands after i steps.
func (l list) nth(i int, backwards bool) int {
	if backwards {
		return l.length - 1 - i
	}
	return i
}
