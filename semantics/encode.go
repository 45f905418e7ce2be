package semantics

import (
	"encoding/binary"
	"math"
)

// A tag starts each encoded value. Tags below tagFloat are the Kind of the value.
const (
	tagFloat     = byte(kindFrozen) + iota // KindNumber itself is for small whole numbers
	tagInline                              // an unnamed object, in full
	tagSeen                                // an unnamed object that this root already holds
	tagNamed                               // a named object
	tagWeak                                // a named object that may have gone
	tagIntrinsic                           // a built-in
)

// visit is where the encoder last met an unnamed object.
type visit struct {
	pass  uint32
	root  int32
	index int32 // in order of meeting within the root
}

// maxInlineDepth keeps a long chain of objects within Go's stack: one that lies deeper gets a name.
const maxInlineDepth = 100_000

// An encoder holds the output of one pass over the roots.
type encoder struct {
	pass      uint32
	met       int32 // objects written in the current root
	depth     int
	cutShort  bool // the pass met an object that lay too deep
	data      []byte
	refs      []uint32
	fragments []fragment
	shared    []*Object // unnamed, yet met from two roots or too deep
	weak      []*Object // unnamed targets of weak references
}

func (e *encoder) begin() {
	*e = encoder{pass: e.pass + 1, data: e.data[:0], refs: e.refs[:0], fragments: e.fragments[:0]}
}

func (e *encoder) end(root fragment) {
	root.dataEnd, root.refsEnd = len(e.data), len(e.refs)
	e.fragments, e.met = append(e.fragments, root), 0
}

func (e *encoder) tag(tag byte) { e.data = append(e.data, tag) }
func (e *encoder) count(n int)  { e.data = binary.AppendUvarint(e.data, uint64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	e.data = append(e.data, s...)
}

func (f *freezer) values(values []Value) {
	f.count(len(values))
	for _, v := range values {
		f.value(v)
	}
}

func (f *freezer) value(v Value) {
	switch v.kind {
	case KindObject, KindUnknown:
		f.object(v.obj)
	case KindBool, KindNumber:
		if n := uint32(v.num); math.Float64bits(float64(n)) == math.Float64bits(v.num) {
			f.tag(byte(v.kind))
			f.count(int(n))
		} else {
			f.data = binary.LittleEndian.AppendUint64(append(f.data, tagFloat), math.Float64bits(v.num))
		}
	case KindString, KindSymbol, KindOpaque:
		f.m.Work(len(v.str) >> 8)
		f.tag(byte(v.kind))
		f.text(v.str)
	default:
		f.tag(byte(v.kind))
	}
}

func (f *freezer) object(o *Object) {
	root := int32(len(f.fragments))
	switch {
	case o.IsIntrinsic():
		f.tag(tagIntrinsic)
		f.count(int(o.builtin.id.Load()))
	case o.link != nil:
		f.reference(tagNamed, o)
		f.refs = append(f.refs, o.link.name)
	case o.visit.pass != f.pass && f.depth == maxInlineDepth:
		f.shared, f.cutShort = append(f.shared, o), true
	case o.visit.pass != f.pass:
		f.m.Work(1)
		o.visit = visit{pass: f.pass, root: root, index: f.met}
		f.met++
		f.tag(tagInline)
		f.identity(o)
		f.depth++
		f.body(o)
		f.depth--
	case o.visit.root == root:
		f.tag(tagSeen)
		f.count(int(o.visit.index))
	default:
		f.shared = append(f.shared, o)
	}
}

// reference repeats what never changes about a named object, so that knowing it costs no read.
func (f *freezer) reference(tag byte, o *Object) {
	f.tag(tag)
	f.count(int(o.link.name))
	f.identity(o)
}

func (f *freezer) identity(o *Object) {
	f.tag(byte(o.class))
	switch {
	case o.code != nil:
		f.count(o.code.Index<<1 | 1)
	case o.builtin != nil:
		f.count(f.m.register(o.builtin) << 1)
	default:
		f.count(0)
	}
}

func (f *freezer) header(o *Object) {
	if f.m.Anonymous != nil && o.code != nil {
		f.m.Anonymous.apply(o)
	}
	f.tag(byte(o.flags))
	f.value(o.proto.Value())
	if o.class == ClassWeak {
		f.weakTarget(o.slots[0].obj)
	} else {
		f.values(o.slots)
	}
	props := o.properties()
	f.count(len(props))
	for _, p := range props {
		f.text(p.Key)
		f.tag(byte(p.Attrs))
	}
}

// weakTarget writes the one slot of a weak reference. An unnamed target is dropped,
// unless the pass ends up meeting it elsewhere, which names it for the next pass.
func (f *freezer) weakTarget(target *Object) {
	f.count(1)
	if target != nil && target.link != nil {
		f.reference(tagWeak, target)
		return
	}
	if target != nil {
		f.weak = append(f.weak, target)
	}
	f.value(Undefined)
}

func (f *freezer) body(o *Object) {
	f.header(o)
	for _, p := range o.properties() {
		f.value(p.Value)
	}
	if o.class == ClassArray {
		f.values(o.elems)
	}
}
