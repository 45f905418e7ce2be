package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	mapPrototype.Add(pure(collectionMethod(mapBrand, "get", 1, collectionGet))...)
	mapPrototype.Add(collectionMethod(mapBrand, "set", 2, collectionPut))
	b := defineCollection(mapBrand, mapPrototype)
	defineIterable(mapBrand, mapPrototype, mapIteratorPrototype, listEntries)
	b.Add(species())
	b.Add(since(js.ES2024, js.Method("groupBy", 2, mapGroupBy))...)
}

func mapGroupBy(m *js.Machine, c js.Call) js.Value {
	groups := newCollection(mapBrand, m.Intrinsic(mapPrototype))
	groupBy(m, c, "Map", func(key js.Value) *js.Object {
		if !groups.has(m, key) {
			groups.put(m, key, m.NewArray().Value())
		}
		return groups.get(m, key).Object()
	})
	return groups.Value()
}
