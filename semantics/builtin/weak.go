package builtin

import (
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// Weak collections hold their keys strongly, which no program can tell.

func init() {
	weakMap := &js.Builtin{Name: "WeakMap.prototype", Unmodelled: mapPrototype.Unmodelled}
	defineCollection(weakMapBrand, weakMap)
	weakMap.Add(
		collectionMethod(weakMapBrand, "get", 1, collectionGet),
		collectionMethod(weakMapBrand, "set", 2, weakPut("Invalid value used as weak map key")),
	)
	weakSet := &js.Builtin{Name: "WeakSet.prototype"}
	defineCollection(weakSetBrand, weakSet)
	weakSet.Add(collectionMethod(weakSetBrand, "add", 1, weakPut("Invalid value used in weak set")))
}

// weakPut adds an entry whose key passes https://tc39.es/ecma262/#sec-canbeheldweakly.
func weakPut(complaint string) func(*js.Machine, collection, js.Call) js.Value {
	return func(m *js.Machine, this collection, c js.Call) js.Value {
		key := c.Arg(0)
		if !key.IsObject() && (key.Kind() != js.KindSymbol || strings.HasPrefix(key.Str(), js.RegisteredSymbol)) {
			m.ThrowTypeError("%s", complaint)
		}
		return collectionPut(m, this, c)
	}
}
