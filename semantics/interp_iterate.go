package semantics

import (
	"slices"

	"github.com/orderchk/orderchk/semantics/ir"
)

// ArrayIteratorPrototype is the prototype of what Array.prototype.values returns. Package builtin gives it its members.
var ArrayIteratorPrototype = &Builtin{Name: "Array Iterator", Proto: IteratorPrototype}

// An iteration is the two slots of a loop or a pattern: an iterator and its next
// method, or an ordinary array and the index to read. It is all undefined once it is over.
type iteration [2]Value

func (m *Machine) performOnIterator(a *activation, in ir.Instr) {
	if in.Op == ir.CheckResult {
		m.CheckIteratorResult(*a.top())
		return
	}
	it := (*iteration)(a.values[in.B:])
	switch in.Op {
	case ir.Iterate:
		*it = m.startIteration(a.pop(), in.A)
	case ir.IterateInner:
		inner := m.GetIterator(a.pop())
		*it = iteration{inner.Object, inner.Next}
	case ir.IterateAsync:
		inner := m.getAsyncIterator(a.pop(), in.A)
		*it = iteration{inner.Object, inner.Next}
	case ir.Step, ir.NextKey:
		step := m.stepIteration
		if in.Op == ir.NextKey {
			step = m.nextKey
		}
		if v, ok := step(it); ok {
			a.push(v)
		} else {
			a.pc = int(in.A)
		}
	case ir.Close:
		if it[0].IsUndefined() || it[1].kind == KindNumber {
			return
		}
		if in.A == 0 {
			m.CloseIterator(it[0])
		} else {
			m.Try(func() { m.CloseIterator(it[0]) })
		}
	case ir.Enumerate:
		*it = m.enumerate(a.pop())
	}
}

// iteratesPlainly reports whether iterating v is sure to do no more than read its length and its elements.
func (m *Machine) iteratesPlainly(v Value) bool {
	array := v.As(ClassArray)
	return array != nil && array.Proto() == m.Intrinsic(ArrayPrototype) && array.find(SymbolIterator) < 0 &&
		m.Pristine(ArrayPrototype) && m.Pristine(ArrayIteratorPrototype) && m.Pristine(IteratorPrototype) && m.Pristine(ObjectPrototype)
}

func (m *Machine) startIteration(v Value, site int32) iteration {
	if m.iteratesPlainly(v) {
		return iteration{v, Int(0)}
	}
	var it Iterator
	if site == ir.NoSite {
		it = m.GetIterator(v)
	} else {
		it = m.IteratorFrom(v, m.iteratorMethod(v, site))
	}
	if it.Next.kind == KindNumber {
		// It would be mistaken for an index. Calling it fails in any case.
		m.Refuse("an iterator whose next is a number")
	}
	return iteration{it.Object, it.Next}
}

func (m *Machine) iteratorMethod(v Value, site int32) (method Value) {
	if !v.IsNullish() {
		method = m.Get(v, SymbolIterator)
	}
	if !method.IsCallable() {
		m.throwAtSite(site, Placeholder("message"))
	}
	return method
}

// stepIteration takes the next value. An iterator that throws or ends is over, so it will not be closed.
func (m *Machine) stepIteration(it *iteration) (v Value, ok bool) {
	source, next := it[0], it[1]
	*it = iteration{}
	switch {
	case source.IsUndefined():
	case next.kind != KindNumber:
		v, ok = m.IteratorStep(Iterator{source, next})
	case next.Int() < source.obj.Len():
		v, ok = m.GetIndex(source, next.Int()), true
		next.num++
	}
	if ok {
		*it = iteration{source, next}
	}
	return v, ok
}

// getAsyncIterator is https://tc39.es/ecma262/#sec-getiterator with the kind async.
func (m *Machine) getAsyncIterator(v Value, site int32) Iterator {
	method := m.Get(v, SymbolAsyncIterator)
	if method.IsNullish() {
		return m.asyncFromSync(m.IteratorFrom(v, m.iteratorMethod(v, site)))
	}
	if !method.IsCallable() {
		m.throwAtSite(site, Placeholder("message"))
	}
	object := m.Call(method, v)
	if !object.IsObject() {
		m.ThrowTypeError("Result of the Symbol.asyncIterator method is not an object")
	}
	return Iterator{object, m.Get(object, "next")}
}

// appendAll spreads iterable onto the end of array.
func (m *Machine) appendAll(array *Object, iterable Value, in ir.Instr) {
	if inCall := in.B != 0; inCall && iterable.IsNullish() {
		m.ThrowTypeError("%s (cannot read property %s)", m.Program.Sites[in.A].Message(Placeholder("expression")), m.Describe(iterable))
	} else if inCall {
		if p, _ := m.Lookup(m.ToObject(iterable), SymbolIterator); !p.Value.IsObject() {
			m.ThrowTypeError("Spread syntax requires ...iterable[Symbol.iterator] to be a function")
		}
	}
	it := m.startIteration(iterable, in.A)
	for v, ok := m.stepIteration(&it); ok; v, ok = m.stepIteration(&it) {
		m.Work(1)
		m.Push(array, v)
	}
}

// enumerate starts a for-in loop, whose slots hold the object and the keys still to come, last first:
// https://tc39.es/ecma262/#sec-enumerate-object-properties.
func (m *Machine) enumerate(v Value) iteration {
	if v.IsNullish() {
		return iteration{v, m.NewArray().Value()}
	}
	object := m.ToObject(v)
	m.refuseIfPartial(object)
	var keys []Value
	for o := object; o != nil; o = o.Proto() {
		for _, key := range m.EnumerableKeys(o) {
			if !m.shadowed(object, o, key) {
				keys = append(keys, String(key))
			}
		}
	}
	slices.Reverse(keys)
	return iteration{object.Value(), m.NewArray(keys...).Value()}
}

// shadowed reports whether key is an own property of object or of a prototype of it before holder.
func (m *Machine) shadowed(object, holder *Object, key string) bool {
	for o := object; o != holder; o = o.Proto() {
		if _, found := m.OwnProperty(o, key); found {
			return true
		}
	}
	return false
}

// nextKey takes the next key of a for-in loop that has not been deleted meanwhile.
func (m *Machine) nextKey(it *iteration) (Value, bool) {
	keys := it[1].obj
	for n := keys.Len() - 1; n >= 0; n-- {
		key := keys.At(n)
		m.Resize(keys, n)
		m.Effects++
		if m.Has(it[0].obj, key.str) {
			return key, true
		}
	}
	return Undefined, false
}
