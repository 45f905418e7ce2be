package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

// CloneCollection copies o for structuredClone if it is a Map or a Set, and returns nil otherwise.
// It gives remember the copy before it calls clone for any entry, since an entry may refer back to o.
func CloneCollection(m *js.Machine, o *js.Object, remember func(*js.Object), clone func(js.Value) js.Value) *js.Object {
	var made collection
	switch o.Template() {
	case mapBrand:
		made = newCollection(mapBrand, m.Intrinsic(mapPrototype))
	case setBrand:
		made = newSet(m)
	default:
		return nil
	}
	remember(made.Object)
	_, entries := Collection(o)
	for entry := range slices.Chunk(entries, made.width) {
		made.put(m, clone(entry[0]), clone(entry[made.width-1]))
	}
	return made.Object
}
