package semantics

import (
	"encoding/binary"
	"math"
)

// A decoder reads back what the encoder wrote for one root.
type decoder struct {
	*freezer
	rest string
}

func (f *freezer) decode(data string) decoder {
	f.thawed = f.thawed[:0]
	f.read += len(data)
	return decoder{f, data}
}

// thaw returns the value in a task or a cell.
func (f *freezer) thaw(data string) Value {
	d := f.decode(data)
	return d.value()
}

func (f *freezer) thawRealm() {
	m, d := f.m, f.decode(f.store.Read(0, 0))
	host, jobs := d.values(), d.values()
	m.partialLine, m.serial = d.text(), d.count()
	for range d.count() {
		o := m.Intrinsic(m.intrinsics[d.count()].builtin)
		d.body(o)
		m.patched = append(m.patched, o)
	}
	m.jobs.load(jobs)
	m.Host.Load(m, host)
}

func (d *decoder) tag() byte {
	tag := d.rest[0]
	d.rest = d.rest[1:]
	return tag
}

func (d *decoder) count() int {
	for n, shift := 0, 0; ; shift += 7 {
		b := d.tag()
		if n |= int(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (d *decoder) take(n int) string {
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) text() string { return d.take(d.count()) }

func (d *decoder) values() []Value {
	n := d.count()
	if n == 0 {
		return nil
	}
	values := d.spareValues.take(n)
	for i := range values {
		values[i] = d.value()
	}
	return values
}

func (d *decoder) value() Value {
	var o *Object
	switch tag := d.tag(); tag {
	case byte(KindBool), byte(KindNumber):
		return Value{kind: Kind(tag), num: float64(d.count())}
	case byte(KindString), byte(KindSymbol), byte(KindOpaque):
		return Value{kind: Kind(tag), str: d.text()}
	case tagFloat:
		return Number(math.Float64frombits(binary.LittleEndian.Uint64([]byte(d.take(8)))))
	case tagIntrinsic:
		o = d.m.Intrinsic(d.m.intrinsics[d.count()].builtin)
	case tagSeen:
		o = d.thawed[d.count()]
	case tagInline:
		o = &d.spareObjects.take(1)[0]
		d.thawed = append(d.thawed, o)
		d.identity(o)
		d.body(o)
	case tagNamed, tagWeak:
		if o = d.reference(); tag == tagWeak && !d.store.Alive(o.link.name) {
			return Undefined
		}
	default:
		return Value{kind: Kind(tag)}
	}
	if o.class == ClassUnknown {
		return Value{kind: KindUnknown, obj: o}
	}
	return Value{kind: KindObject, obj: o}
}

// reference returns the one object that stands for a name in this step. Its cells stay frozen.
func (d *decoder) reference() *Object {
	name := uint32(d.count())
	if o := d.byName[name]; o != nil {
		d.identity(o)
		return o
	}
	o := &d.spareObjects.take(1)[0]
	o.link = &d.spareLinks.take(1)[0]
	*o.link = link{heap: d.freezer, name: name, len: unread, storedLen: unread}
	d.identity(o)
	d.byName[name], d.named = o, append(d.named, o)
	return o
}

func (d *decoder) identity(o *Object) {
	o.class = Class(d.tag())
	if n := d.count(); n&1 == 1 {
		o.code = d.m.Program.Functions[n>>1]
	} else if n != 0 {
		o.builtin = d.m.intrinsics[n>>1].builtin
	}
}

func (d *decoder) header(o *Object) {
	o.flags = objectFlags(d.tag())
	o.proto = d.value().obj
	o.slots = d.values()
	n := d.count()
	if o.table == nil && (n > 0 || o.class == ClassArray) {
		o.table = &table{}
	}
	if n > 0 {
		o.props = make([]Property, n)
	}
	for i := range n {
		o.props[i] = Property{Key: d.text(), Value: Value{kind: kindFrozen}, Attrs: Attrs(d.tag())}
	}
}

func (d *decoder) body(o *Object) {
	d.header(o)
	for i := range o.properties() {
		o.props[i].Value = d.value()
	}
	if o.class == ClassArray {
		o.elems = d.values()
	}
}

// A slab hands out memory for one step, and the same memory for the next: nothing that
// a step thaws outlives it. That spares the allocator most of the work of a small step.
type slab[T any] struct {
	items []T
	used  int
}

const slabSize = 128

func (s *slab[T]) take(n int) []T {
	if s.used+n > slabSize {
		return make([]T, n)
	}
	if s.items == nil {
		s.items = make([]T, slabSize)
	}
	s.used += n
	return s.items[s.used-n : s.used : s.used]
}

func (s *slab[T]) reset() {
	clear(s.items[:s.used])
	s.used = 0
}
