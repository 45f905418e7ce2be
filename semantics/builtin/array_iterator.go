package builtin

import js "github.com/orderchk/orderchk/semantics"

// The slots of an iterator over an array, a string or a collection.
const (
	iteratorTarget = iota // undefined once it has finished
	iteratorPosition
	iteratorListing
	iteratorJournal // only for collections
)

func init() {
	js.ArrayIteratorPrototype.Add(js.Method("next", 0, arrayIteratorNext), js.Tag("Array Iterator"))
	values := js.Method("values", 0, arrayIterator(listValues))
	js.ArrayPrototype.Add(
		alias(js.SymbolIterator, values),
		js.Method("entries", 0, arrayIterator(listEntries)),
		js.Method("keys", 0, arrayIterator(listKeys)),
		values,
	)
}

// newIterator returns a built-in iterator, whose prototype is also its brand.
func newIterator(m *js.Machine, prototype *js.Builtin, slots ...js.Value) js.Value {
	return js.NewBranded(prototype, m.Intrinsic(prototype), slots...).Value()
}

// finish ends an iterator, leaving nothing of it that could tell two states apart.
func finish(m *js.Machine, iterator *js.Object) js.Value {
	slots := iterator.Slots()
	for i := range slots {
		if i != iteratorListing {
			slots[i] = js.Undefined
		}
	}
	return m.IteratorResult(js.Undefined, true)
}

func arrayIterator(what listing) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		return newIterator(m, js.ArrayIteratorPrototype, m.ToObject(c.This).Value(), js.Int(0), js.Int(int(what)))
	}
}

func arrayIteratorNext(m *js.Machine, c js.Call) js.Value {
	iterator := thisBranded(m, c, js.ArrayIteratorPrototype)
	slots := iterator.Slots()
	target, i, what := slots[iteratorTarget], slots[iteratorPosition].Int(), listing(slots[iteratorListing].Int())
	if target.IsUndefined() || i >= lengthOf(m, target) {
		return finish(m, iterator)
	}
	slots[iteratorPosition] = js.Int(i + 1)
	value := js.Undefined
	if what != listKeys {
		value = m.GetIndex(target, i)
	}
	return m.IteratorResult(what.of(m, js.Int(i), value), false)
}

// lengthOf is LengthOfArrayLike, with a short cut for arrays.
func lengthOf(m *js.Machine, v js.Value) int {
	if o := v.As(js.ClassArray); o != nil {
		return o.Len()
	}
	return m.LengthOf(v)
}
