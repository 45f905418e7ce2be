package semantics

// A link ties a named object to its cells, and thaws each on first use.
type link struct {
	heap        *freezer
	name        uint32
	loaded      bool // the header is thawed
	whole       bool // all elements are in elems
	storedProps int

	// Until an array is whole:
	len, storedLen int
	touched        []touchedElement
}

type touchedElement struct {
	index int
	value Value
}

const (
	unread = -1
	// maxTouched is how many elements a step may touch one by one before it thaws them all.
	maxTouched = 32
)

func (l *link) read(field uint32) string { return l.heap.store.Read(l.name, field) }

// load thaws the header of o, if need be.
func (o *Object) load() {
	if o.link != nil && !o.link.loaded {
		o.link.loadHeader(o)
	}
}

func (l *link) loadHeader(o *Object) {
	d := l.heap.decode(l.read(headerField))
	d.header(o)
	l.loaded, l.storedProps = true, len(o.properties())
}

func (l *link) loadProperty(o *Object, i int) {
	o.props[i].Value = l.heap.thaw(l.read(propertyField(i)))
}

// sparse reports whether l belongs to an array whose elements are thawed one by one.
func (l *link) sparse() bool { return l != nil && !l.whole }

func (l *link) length() int {
	if l.len == unread {
		d := l.heap.decode(l.read(lengthField))
		l.len = d.count()
		l.storedLen = l.len
	}
	return l.len
}

func (l *link) element(o *Object, i int) *Value {
	for j := range l.touched {
		if l.touched[j].index == i {
			return &l.touched[j].value
		}
	}
	if len(l.touched) >= maxTouched {
		return &o.Elems()[i]
	}
	l.touched = append(l.touched, touchedElement{i, l.heap.thaw(l.read(elementField(i)))})
	return &l.touched[len(l.touched)-1].value
}

// resize grows the array by a little without thawing it, and reports whether it could.
func (l *link) resize(n int) bool {
	if added := n - l.length(); added < 0 || len(l.touched)+added > maxTouched {
		return false
	}
	for ; l.len < n; l.len++ {
		l.touched = append(l.touched, touchedElement{l.len, Hole})
	}
	return true
}

func (l *link) loadElements(o *Object) {
	o.load()
	o.elems = make([]Value, l.length())
	for i := range o.elems {
		o.elems[i].kind = kindFrozen
	}
	for _, e := range l.touched {
		o.elems[e.index] = e.value
	}
	for i, v := range o.elems {
		if v.kind == kindFrozen {
			o.elems[i] = l.heap.thaw(l.read(elementField(i)))
		}
	}
	l.whole, l.touched = true, nil
}
