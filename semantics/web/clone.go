package web

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Clone copies primitives, arrays, maps, sets and ordinary objects as
// https://html.spec.whatwg.org/multipage/structured-data.html#structuredserializeinternal does.
func Clone(m *machine, v value) value { return cloner{m, map[*object]*object{}, false}.copy(v, 0) }

// CloneAcross is Clone for another thread, whose clock says nothing about the times that this one has read.
func CloneAcross(m *machine, v value) value { return cloner{m, map[*object]*object{}, true}.copy(v, 0) }

type cloner struct {
	m      *machine
	copies map[*object]*object
	across bool
}

func (c cloner) copy(v value, depth int) value {
	const deepest = 1000 // V8 runs out of stack at a few thousand
	m, o := c.m, v.Object()
	if v.IsCallable() || v.Kind() == semantics.KindSymbol {
		m.Throw(Exception(m, "DataCloneError", m.Describe(v)+" could not be cloned."))
	}
	if c.across && timing.IsReading(v) {
		return timing.SomeTime()
	}
	if o == nil {
		return v
	}
	if made, ok := c.copies[o]; ok {
		return made.Value()
	}
	if depth > deepest {
		m.Refuse("cloning so deep an object")
	}
	remember := func(made *object) { c.copies[o] = made }
	inner := func(v value) value { return c.copy(v, depth+1) }
	if made := builtin.CloneCollection(m, o, remember, inner); made != nil {
		return made.Value()
	}
	made := m.NewObject()
	switch {
	case o.Class() == semantics.ClassArray:
		made = m.NewArray()
		m.Resize(made, o.Len())
	case o.Class() != semantics.ClassObject || o.IsIntrinsic():
		m.Refuse("cloning anything but primitives, arrays, maps, sets and ordinary objects")
	}
	remember(made)
	for _, key := range m.EnumerableKeys(o) {
		m.Work(1)
		hosting.Assign(m, made, key, inner(m.Get(v, key)))
	}
	return made.Value()
}
