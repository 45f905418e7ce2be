package builtin

import (
	"math"
	"sort"

	js "github.com/orderchk/orderchk/semantics"
)

// A collection is the storage of a Map, a Set or a weak one. Its slots are a journal and
// then the entries, in order of insertion.
//
// Deleting an entry leaves a hole, so iterators keep their places. Holes are closed before
// the heap is frozen, so that collections with equal entries have equal slots. To tell
// iterators how entries moved, compacting fills in the journal and starts an empty one.
// Only iterators refer to old journals, which vanish with them.
type collection struct {
	*js.Object
	width int // slots per entry: a key, and in a map its value
}

// The slots of a collection.
const (
	collectionJournal = iota
	firstEntry
)

// A collectionIndex is what a collection keeps within one step.
type collectionIndex struct {
	positions map[js.Value]int // nil while the collection is small
	holes     int
	skipped   int  // slots of holes before the first entry, which a queue or a cache would scan again and again
	tidying   bool // compaction is due before the heap freezes
}

// indexedFrom is the number of slots at which a scan loses to a map.
const indexedFrom = 32

var (
	mapPrototype = &js.Builtin{Name: "Map.prototype", Unmodelled: "getOrInsert getOrInsertComputed"}
	setPrototype = &js.Builtin{Name: "Set.prototype"}

	mapBrand     = &js.Builtin{Name: "Map"}
	setBrand     = &js.Builtin{Name: "Set"}
	weakMapBrand = &js.Builtin{Name: "WeakMap"}
	weakSetBrand = &js.Builtin{Name: "WeakSet"}
)

func newJournal() js.Value { return js.NewRecord(js.ClassJournal, nil).Value() }

func newCollection(brand *js.Builtin, proto *js.Object) collection {
	return asCollection(js.NewBranded(brand, proto, newJournal()))
}

// asCollection views o as a collection. Its width is 0 if it is none.
func asCollection(o *js.Object) collection {
	switch o.Template() {
	case mapBrand, weakMapBrand:
		return collection{o, 2}
	case setBrand, weakSetBrand:
		return collection{o, 1}
	default:
		return collection{}
	}
}

// Collection returns "Map", "Set", "WeakMap" or "WeakSet" if o is one, with its
// entries: the values of a set, or the keys and values of a map in turn.
func Collection(o *js.Object) (kind string, entries []js.Value) {
	c := asCollection(o)
	if c.width == 0 {
		return "", nil
	}
	for _, v := range c.Slots()[firstEntry:] {
		if !v.IsHole() {
			entries = append(entries, v)
		}
	}
	return o.Template().Name, entries
}

func (c collection) index() *collectionIndex { return js.Scratch[collectionIndex](c.Object) }

func (c collection) size() int { return (len(c.Slots())-firstEntry)/c.width - c.index().holes }

// entryKey returns v as a collection stores it. It refuses a key whose value is not known.
func entryKey(m *js.Machine, v js.Value) js.Value {
	m.RefuseIfUntyped(v)
	switch v.Kind() {
	case js.KindOpaque:
		m.RefuseUnknown(v)
	case js.KindNumber, js.KindUnknown:
		if n := m.ToNumber(v); n != 0 {
			return js.Number(n)
		}
		return js.Int(0)
	}
	return v
}

// hashable returns a stand-in for key that equals itself, as NaN does not.
func hashable(key js.Value) js.Value {
	if math.IsNaN(key.Float()) {
		return js.KeyValue(js.HiddenKey + "NaN")
	}
	return key
}

// find returns the position in slots of a key from entryKey, or 0.
func (c collection) find(key js.Value) int {
	slots := c.Slots()
	key = hashable(key)
	if len(slots) < indexedFrom {
		for i := firstEntry; i < len(slots); i += c.width {
			if hashable(slots[i]) == key {
				return i
			}
		}
		return 0
	}
	index := c.index()
	if index.positions == nil {
		index.positions = make(map[js.Value]int, len(slots)/c.width)
		for i := firstEntry; i < len(slots); i += c.width {
			index.positions[hashable(slots[i])] = i
		}
	}
	return index.positions[key]
}

func (c collection) has(m *js.Machine, key js.Value) bool { return c.find(entryKey(m, key)) != 0 }

// get returns the value under a key of a map, or undefined.
func (c collection) get(m *js.Machine, key js.Value) js.Value {
	if i := c.find(entryKey(m, key)); i != 0 {
		return c.Slots()[i+1]
	}
	return js.Undefined
}

// put adds or replaces an entry. A set ignores value.
func (c collection) put(m *js.Machine, key, value js.Value) {
	key = entryKey(m, key)
	i := c.find(key)
	if i == 0 {
		i = len(c.Slots())
		m.CheckArrayLength(i / c.width)
		c.SetSlots(append(c.Slots(), []js.Value{key, value}[:c.width]...))
		if i >= indexedFrom {
			c.index().positions[hashable(key)] = i
		}
	} else if c.width == 2 {
		c.Slots()[i+1] = value
	}
}

// remove deletes an entry, and reports whether there was one.
func (c collection) remove(m *js.Machine, key js.Value) bool {
	key = entryKey(m, key)
	i := c.find(key)
	if i == 0 {
		return false
	}
	slots, index := c.Slots(), c.index()
	slots[i], slots[i+c.width-1] = js.Hole, js.Hole
	delete(index.positions, hashable(key))
	for firstEntry+index.skipped < len(slots) && slots[firstEntry+index.skipped].IsHole() {
		index.skipped += c.width
	}
	if index.holes++; index.holes > indexedFrom && index.holes > c.size() {
		c.compact()
	} else if !index.tidying {
		index.tidying = true
		m.BeforeFreeze(c.compact)
	}
	return true
}

// compact closes the holes.
func (c collection) compact() {
	if c.index().holes == 0 {
		return
	}
	var closed []js.Value
	slots := c.Slots()
	kept := slots[:firstEntry]
	for i := firstEntry; i < len(slots); i += c.width {
		if slots[i].IsHole() {
			closed = append(closed, js.Int(i))
		} else {
			kept = append(kept, slots[i:i+c.width]...)
		}
	}
	clear(slots[len(kept):])
	c.replaceEntries(kept, closed)
}

func (c collection) clear() {
	if len(c.Slots()) > firstEntry {
		c.replaceEntries([]js.Value{c.Slots()[collectionJournal]}, nil)
	}
}

// replaceEntries installs slots that have no holes. It fills in the journal with its
// successor and the positions that were closed, or with no positions if all were.
func (c collection) replaceEntries(slots, closed []js.Value) {
	next := newJournal()
	slots[collectionJournal].Object().SetSlots(append(closed, next))
	slots[collectionJournal] = next
	c.SetSlots(slots)
	index := c.index()
	index.positions, index.holes, index.skipped = nil, 0, 0
}

// A cursor is a place among the entries of a collection, which may change under it.
type cursor struct {
	collection
	position int
	journal  js.Value
}

func (c collection) start() cursor {
	return cursor{c, firstEntry + c.index().skipped, c.Slots()[collectionJournal]}
}

// next returns the next entry. In a set, the value is the key.
func (c *cursor) next() (key, value js.Value, ok bool) {
	for record := c.journal.Object().Slots(); len(record) > 0; record = c.journal.Object().Slots() {
		closed := record[:len(record)-1]
		c.position -= c.width * sort.Search(len(closed), func(i int) bool { return closed[i].Int() >= c.position })
		if len(closed) == 0 {
			c.position = firstEntry
		}
		c.journal = record[len(closed)]
	}
	for slots := c.Slots(); c.position < len(slots); {
		key, value = slots[c.position], slots[c.position+c.width-1]
		if c.position += c.width; !key.IsHole() {
			return key, value, true
		}
	}
	return js.Undefined, js.Undefined, false
}

// all yields each entry, including those that are added meanwhile.
func (c collection) all(yield func(key, value js.Value) bool) {
	for at := c.start(); ; {
		if key, value, ok := at.next(); !ok || !yield(key, value) {
			return
		}
	}
}
