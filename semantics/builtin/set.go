package builtin

import (
	"math"

	js "github.com/orderchk/orderchk/semantics"
)

func init() {
	setPrototype.Add(collectionMethod(setBrand, "add", 1, collectionPut))
	defineCollection(setBrand, setPrototype).Add(species())
	defineIterable(setBrand, setPrototype, setIteratorPrototype, listValues)
	setPrototype.Add(since(js.ES2024,
		setOperation("difference", setDifference),
		setOperation("intersection", setIntersection),
		setOperation("isDisjointFrom", setIsDisjointFrom),
		setOperation("isSubsetOf", setIsSubsetOf),
		setOperation("isSupersetOf", setIsSupersetOf),
		setOperation("symmetricDifference", setSymmetricDifference),
		setOperation("union", setUnion),
	)...)
}

// A setLike is https://tc39.es/ecma262/#sec-set-records.
type setLike struct {
	m                 *js.Machine
	object, has, keys js.Value
	size              int
}

func setOperation(name string, operate func(*js.Machine, collection, setLike) js.Value) js.Member {
	return collectionMethod(setBrand, name, 1, func(m *js.Machine, this collection, c js.Call) js.Value {
		other := setLike{m: m, object: c.Arg(0)}
		require := func(ok bool) {
			if !ok {
				m.ThrowTypeError(anyWording)
			}
		}
		require(other.object.IsObject())
		size := m.ToNumber(m.Get(other.object, "size"))
		require(!math.IsNaN(size))
		if other.size = m.ToInteger(js.Number(size)); other.size < 0 {
			m.ThrowRangeError(anyWording)
		}
		other.has = m.Get(other.object, "has")
		require(other.has.IsCallable())
		other.keys = m.Get(other.object, "keys")
		require(other.keys.IsCallable())
		return operate(m, this, other)
	})
}

func (s setLike) contains(v js.Value) bool { return s.m.Truthy(s.m.Call(s.has, s.object, v)) }

// values starts an iteration over the keys of s.
func (s setLike) values() func(yield func(js.Value) bool) {
	return remaining(s.m, s.m.IteratorFrom(s.object, s.keys))
}

func newSet(m *js.Machine) collection { return newCollection(setBrand, m.Intrinsic(setPrototype)) }

func copySet(m *js.Machine, c collection) collection {
	m.Work(c.size())
	result := newSet(m)
	_, entries := Collection(c.Object)
	result.SetSlots(append(result.Slots(), entries...))
	return result
}

func setUnion(m *js.Machine, this collection, other setLike) js.Value {
	values, result := other.values(), copySet(m, this)
	for v := range values {
		result.put(m, v, v)
	}
	return result.Value()
}

func setIntersection(m *js.Machine, this collection, other setLike) js.Value {
	result := newSet(m)
	if this.size() <= other.size {
		for v := range this.all {
			if other.contains(v) {
				result.put(m, v, v)
			}
		}
		return result.Value()
	}
	for v := range other.values() {
		if this.has(m, v) {
			result.put(m, v, v)
		}
	}
	return result.Value()
}

func setDifference(m *js.Machine, this collection, other setLike) js.Value {
	result := copySet(m, this)
	if this.size() <= other.size {
		for v := range result.all {
			if other.contains(v) {
				result.remove(m, v)
			}
		}
		return result.Value()
	}
	for v := range other.values() {
		result.remove(m, v)
	}
	return result.Value()
}

func setSymmetricDifference(m *js.Machine, this collection, other setLike) js.Value {
	values, result := other.values(), copySet(m, this)
	for v := range values {
		if this.has(m, v) {
			result.remove(m, v)
		} else {
			result.put(m, v, v)
		}
	}
	return result.Value()
}

func setIsSubsetOf(_ *js.Machine, this collection, other setLike) js.Value {
	if this.size() > other.size {
		return js.False
	}
	for v := range this.all {
		if !other.contains(v) {
			return js.False
		}
	}
	return js.True
}

func setIsSupersetOf(m *js.Machine, this collection, other setLike) js.Value {
	if this.size() < other.size {
		return js.False
	}
	for v := range other.values() {
		if !this.has(m, v) {
			return js.False
		}
	}
	return js.True
}

func setIsDisjointFrom(m *js.Machine, this collection, other setLike) js.Value {
	if this.size() <= other.size {
		for v := range this.all {
			if other.contains(v) {
				return js.False
			}
		}
		return js.True
	}
	for v := range other.values() {
		if this.has(m, v) {
			return js.False
		}
	}
	return js.True
}
