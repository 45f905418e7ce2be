package semantics

// Scratch returns working memory of type T for o, such as an index of its slots.
// It is never frozen, so it is zero again in the next step of a stored run.
func Scratch[T any](o *Object) *T {
	o.load()
	if o.table == nil {
		o.table = &table{}
	}
	scratch, ok := o.scratch.(*T)
	if !ok {
		scratch = new(T)
		o.scratch = scratch
	}
	return scratch
}

// BeforeFreeze has tidy called if this step's heap is frozen, to bring an object into
// the one form in which equal states merge. It must change nothing that a program can see.
func (m *Machine) BeforeFreeze(tidy func()) {
	if m.heap.store != nil {
		m.heap.tidying = append(m.heap.tidying, tidy)
	}
}
