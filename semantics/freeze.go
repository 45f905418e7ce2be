package semantics

// Freezing turns the heap into cells and tasks of a [Store], so that two states
// with the same future have the same bytes.
//
// The roots are the pending tasks, the realm (the host's state and little else)
// and the cells of named objects. An object that only one root reaches is written
// inside that root, and has no name: it cannot matter which schedule made it, equal
// workers are interchangeable, and what nothing reaches is gone. An object that
// several roots reach gets a name, and cells of its own for its header and for
// each property and element, so that steps that touch different parts are independent.
//
// A step thaws a cell when it first touches it, and writes back every cell that it
// thawed. Cells that it did not touch cannot hold anything that it did, since an
// unnamed object is in exactly one root.

// A freezer moves one machine's objects in and out of a store.
type freezer struct {
	m     *Machine
	store Store

	named  []*Object // the named objects that this step has met, in order
	byName map[uint32]*Object

	realm  []Value // scratch for the realm's values
	thawed []*Object

	spareValues  slab[Value]
	spareObjects slab[Object]
	spareLinks   slab[link]
	read         int     // bytes thawed in this step
	joins        []*join // the calls of Promise.all in this step; see promise_unobserved.go

	tidying []func() // see BeforeFreeze

	encoder
}

// A fragment is one encoded root. Its bytes and references end where the next one's begin.
type fragment struct {
	owner, field uint32
	task         *task
	dataEnd      int
	refsEnd      int
}

func (f *freezer) open(m *Machine, store Store) {
	f.m, f.store, f.named, f.joins = m, store, f.named[:0], nil
	if f.byName == nil || len(f.byName) > 64 {
		f.byName = map[uint32]*Object{} // clearing a map costs as much as it ever held
	}
	clear(f.byName)
	f.spareValues.reset()
	f.spareObjects.reset()
	f.spareLinks.reset()
	f.read = 0
	f.tidying = f.tidying[:0]
}

func (f *freezer) freeze() {
	m := f.m
	for _, tidy := range f.tidying {
		tidy()
	}
	f.realm = m.Host.Save(m, f.realm[:0])
	jobs := m.jobs.save()
	f.dropUnobservedResults(jobs)
	// Naming an object makes new roots, which can reveal more sharing.
	for f.encodeRoots(jobs); len(f.shared) > 0; f.encodeRoots(jobs) {
		for _, o := range f.shared {
			f.promote(o)
		}
	}
	data, refs := 0, 0
	for _, root := range f.fragments {
		if root.task != nil {
			f.store.Spawn(f.data[data:root.dataEnd], f.refs[refs:root.refsEnd], root.task.pooled)
			if f.m.watch != nil {
				f.m.noteStored(f.data[data:root.dataEnd], root.task.value)
			}
		} else {
			f.store.Write(root.owner, root.field, f.data[data:root.dataEnd], f.refs[refs:root.refsEnd])
		}
		data, refs = root.dataEnd, root.refsEnd
	}
}

func (f *freezer) encodeRoots(jobs []Value) {
	m := f.m
	f.begin()
	for i := range m.tasks {
		f.value(m.tasks[i].value)
		f.end(fragment{task: &m.tasks[i]})
	}

	f.values(f.realm)
	f.values(jobs)
	m.Work(len(m.partialLine) / 2) // so that a line that never ends soon meets the horizon
	f.text(m.partialLine)
	f.count(m.serial)
	f.count(len(m.patched))
	for _, o := range m.patched {
		f.count(m.register(o.builtin))
		f.body(o)
	}
	f.end(fragment{})

	for _, o := range f.named {
		f.encodeCells(o)
	}
	for _, target := range f.weak {
		if target.visit.pass == f.pass {
			f.shared = append(f.shared, target)
		}
	}
}

// encodeCells encodes the cells of a named object that this step has thawed or made.
func (f *freezer) encodeCells(o *Object) {
	l := o.link
	cell := func(field uint32) { f.end(fragment{owner: l.name, field: field}) }
	if l.loaded {
		f.header(o)
		cell(headerField)
		props := o.properties()
		for i, p := range props {
			if p.Value.kind != kindFrozen {
				f.value(p.Value)
				cell(propertyField(i))
			}
		}
		for i := len(props); i < l.storedProps; i++ {
			cell(propertyField(i))
		}
	}
	if o.class != ClassArray {
		return
	}
	if l.whole || l.len != l.storedLen {
		f.count(o.Len())
		cell(lengthField)
	}
	if !l.whole {
		for _, e := range l.touched {
			f.value(e.value)
			cell(elementField(e.index))
		}
		return
	}
	for i, v := range o.elems {
		f.value(v)
		cell(elementField(i))
	}
	for i := len(o.elems); i < l.storedLen; i++ {
		cell(elementField(i))
	}
}

// promote names o. It names what o holds as well: left for later, those names would
// depend on which step happened to share them first. What waits on a promise is
// private to the waiter, and stays unnamed. So does a journal, which is replaced often.
func (f *freezer) promote(o *Object) {
	next := len(f.named)
	f.name(o)
	visit := func(v Value) {
		if v.obj != nil && v.obj.class != ClassReaction && v.obj.class != ClassWeak && v.obj.class != ClassJournal {
			f.name(v.obj)
		}
	}
	for ; next < len(f.named); next++ {
		o = f.named[next]
		visit(o.proto.Value())
		for _, v := range o.slots {
			visit(v)
		}
		if o.table != nil {
			for _, p := range o.props {
				visit(p.Value)
			}
			for _, v := range o.elems {
				visit(v)
			}
		}
	}
}

func (f *freezer) name(o *Object) {
	if o.link == nil && !o.IsIntrinsic() {
		f.m.Work(1)
		o.link = &link{heap: f, name: f.store.Name(uint32(o.class)), loaded: true, whole: true}
		f.named = append(f.named, o)
	}
}

func (o *Object) properties() []Property {
	if o.table == nil {
		return nil
	}
	return o.props
}
