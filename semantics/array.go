package semantics

import "math"

// NewArray returns an array that keeps elems, in which [Hole] marks a missing element.
func (m *Machine) NewArray(elems ...Value) *Object {
	m.CheckArrayLength(len(elems))
	return &Object{class: ClassArray, proto: m.Intrinsic(ArrayPrototype), table: &table{elems: elems}}
}

// The methods below are for objects of ClassArray, and skip the checks of Get
// and Set. The search sees which elements a step touches, so prefer Len, At,
// Put and Push to Elems, which touches them all.

// Len returns the length of an array.
func (o *Object) Len() int {
	if o.link.sparse() {
		return o.link.length()
	}
	return len(o.elems)
}

// At returns an element of an array, or [Hole]. i is less than Len.
func (o *Object) At(i int) Value { return *o.element(i) }

// Put replaces an element of an array. i is less than Len.
func (o *Object) Put(i int, v Value) { *o.element(i) = v }

func (o *Object) element(i int) *Value {
	if o.link.sparse() {
		return o.link.element(o, i)
	}
	return &o.elems[i]
}

// Elems returns all elements of an array, to read or to change in place.
func (o *Object) Elems() []Value {
	if o.link.sparse() {
		o.link.loadElements(o)
	}
	return o.elems
}

// SetElems replaces all elements of an array.
func (m *Machine) SetElems(o *Object, elems []Value) {
	m.CheckArrayLength(len(elems))
	o.Elems()
	o.elems = elems
}

// Push adds an element to the end of an array.
func (m *Machine) Push(o *Object, v Value) {
	n := o.Len()
	m.Resize(o, n+1)
	o.Put(n, v)
}

// Resize sets the length of an array, dropping elements or adding holes.
func (m *Machine) Resize(o *Object, n int) {
	m.CheckArrayLength(n)
	if o.link.sparse() && o.link.resize(n) {
		return
	}
	elems := o.Elems()
	for len(elems) < n {
		elems = append(elems, Hole)
	}
	o.elems = elems[:n]
}

// IsOpenArray reports whether o is an array that is not frozen, sealed or closed to new elements.
func (o *Object) IsOpenArray() bool { return o.class == ClassArray && o.Extensible() }

func (o *Object) elementAttrs() Attrs {
	switch {
	case o.flags&flagFrozenElems != 0:
		return Enumerable
	case o.flags&flagSealedElems != 0:
		return Enumerable | Writable
	default:
		return Plain
	}
}

// storeInArray writes p if it is the length or an element of the array o.
func (m *Machine) storeInArray(o *Object, p Property) (handled, ok bool) {
	i, isIndex := ArrayIndex(p.Key)
	if !isIndex && p.Key != "length" {
		return false, false
	}
	if isIndex && p.Attrs != o.elementAttrs() || !isIndex && p.Attrs != o.elementAttrs()&Writable {
		m.Refuse("an array element or length with special attributes")
	}
	if isIndex {
		if i >= o.Len() {
			m.Resize(o, i+1)
		}
		o.Put(i, p.Value)
		return true, true
	}
	n := m.ToNumber(p.Value)
	if n != math.Trunc(n) || n < 0 || n > math.MaxUint32 {
		m.ThrowRangeError("Invalid array length")
	}
	if int(n) < o.Len() && o.flags&flagSealedElems != 0 {
		return true, false
	}
	m.Resize(o, int(n))
	return true, true
}
