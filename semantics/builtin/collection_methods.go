package builtin

import js "github.com/orderchk/orderchk/semantics"

var (
	mapIteratorPrototype = &js.Builtin{Name: "Map Iterator", Proto: js.IteratorPrototype}
	setIteratorPrototype = &js.Builtin{Name: "Set Iterator", Proto: js.IteratorPrototype}
)

// defineCollection makes the global class for a brand, with the methods that all collections have.
func defineCollection(brand, prototype *js.Builtin) *js.Builtin {
	b := &js.Builtin{Name: brand.Name, Construct: func(m *js.Machine, c js.Call) js.Value {
		created := newCollection(brand, m.ProtoFor(c.NewTarget, prototype))
		if !c.Arg(0).IsNullish() {
			created.fill(m, c.Arg(0))
		}
		return created.Value()
	}}
	defineClass(b, prototype)
	has := collectionMethod(brand, "has", 1, func(m *js.Machine, this collection, c js.Call) js.Value {
		return js.Bool(this.has(m, c.Arg(0)))
	})
	has.Object.Pure = true
	prototype.Add(
		has,
		collectionMethod(brand, "delete", 1, func(m *js.Machine, this collection, c js.Call) js.Value {
			return js.Bool(this.remove(m, c.Arg(0)))
		}),
		js.Tag(brand.Name),
	)
	return b
}

// defineIterable adds the members that Map and Set share. preferred is what for-of lists.
func defineIterable(brand, prototype, iterator *js.Builtin, preferred listing) {
	iterator.Add(js.Method("next", 0, func(m *js.Machine, c js.Call) js.Value {
		return collectionIteratorNext(m, thisBranded(m, c, iterator))
	}), js.Tag(iterator.Name))
	var lists [3]js.Member
	for what, name := range [...]string{listKeys: "keys", listValues: "values", listEntries: "entries"} {
		lists[what] = collectionMethod(brand, name, 0, func(m *js.Machine, this collection, _ js.Call) js.Value {
			at := this.start()
			return newIterator(m, iterator, this.Value(), js.Int(at.position), js.Int(what), at.journal)
		})
	}
	if brand == setBrand {
		lists[listKeys] = alias("keys", lists[listValues])
	}
	prototype.Add(pure(js.Getter("size", func(m *js.Machine, c js.Call) js.Value {
		return js.Int(asCollection(thisBranded(m, c, brand)).size())
	}))...)
	prototype.Add(lists[:]...)
	prototype.Add(
		alias(js.SymbolIterator, lists[preferred]),
		collectionMethod(brand, "clear", 0, func(_ *js.Machine, this collection, _ js.Call) js.Value {
			this.clear()
			return js.Undefined
		}),
		collectionMethod(brand, "forEach", 1, func(m *js.Machine, this collection, c js.Call) js.Value {
			visit := callable(m, c.Arg(0))
			for key, value := range this.all {
				m.Call(visit, c.Arg(1), value, key, c.This)
			}
			return js.Undefined
		}),
	)
}

func collectionMethod(brand *js.Builtin, name string, length int, call func(*js.Machine, collection, js.Call) js.Value) js.Member {
	return js.Method(name, length, func(m *js.Machine, c js.Call) js.Value {
		return call(m, asCollection(thisBranded(m, c, brand)), c)
	})
}

func collectionGet(m *js.Machine, this collection, c js.Call) js.Value { return this.get(m, c.Arg(0)) }

func collectionPut(m *js.Machine, this collection, c js.Call) js.Value {
	this.put(m, c.Arg(0), c.Arg(1))
	return c.This
}

// fill adds the argument of a constructor through the set or add method, which a subclass may override.
func (c collection) fill(m *js.Machine, iterable js.Value) {
	name := [...]string{1: "add", 2: "set"}[c.width]
	add := m.Get(c.Value(), name)
	switch {
	case !add.IsCallable():
		m.ThrowTypeError("'%s' returned for property '%s' of object '%s' is not a function", m.Describe(add), name, m.Describe(c.Value()))
	case c.width == 1:
		m.Iterate(iterable, func(v js.Value) { m.Call(add, c.Value(), v) })
	default:
		eachPair(m, iterable, func(key, value js.Value) { m.Call(add, c.Value(), key, value) })
	}
}

// cursorOf returns the place of an iterator that has not finished.
func cursorOf(slots []js.Value) cursor {
	return cursor{asCollection(slots[iteratorTarget].Object()), slots[iteratorPosition].Int(), slots[iteratorJournal]}
}

func collectionIteratorNext(m *js.Machine, iterator *js.Object) js.Value {
	slots := iterator.Slots()
	if slots[iteratorTarget].IsUndefined() {
		return finish(m, iterator)
	}
	at := cursorOf(slots)
	key, value, ok := at.next()
	if !ok {
		return finish(m, iterator)
	}
	slots[iteratorPosition], slots[iteratorJournal] = js.Int(at.position), at.journal
	return m.IteratorResult(listing(slots[iteratorListing].Int()).of(m, key, value), false)
}

// CollectionIterator returns "Map" or "Set" if o iterates over one, with what it has yet to yield.
// If it yields pairs, rest holds their keys and values in turn.
func CollectionIterator(o *js.Object) (kind string, pairs bool, rest []js.Value) {
	if o.Value().Branded(mapIteratorPrototype) == nil && o.Value().Branded(setIteratorPrototype) == nil {
		return "", false, nil
	}
	slots := o.Slots()
	what := listing(slots[iteratorListing].Int())
	if !slots[iteratorTarget].IsUndefined() {
		at := cursorOf(slots)
		for key, value, ok := at.next(); ok; key, value, ok = at.next() {
			if what != listValues {
				rest = append(rest, key)
			}
			if what != listKeys {
				rest = append(rest, value)
			}
		}
	}
	return o.Template().Name[:len("Map")], what == listEntries, rest
}
