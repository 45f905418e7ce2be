package semantics

// A Store is one state of the search, as a step sees it: cells of bytes, each
// addressed by an owner and a field, and a set of pending tasks. Owner 0 always
// exists. Any other owner lasts while some cell or task refers to it.
//
// The store notes what a step reads, and reuses the step's effect in every state
// that agrees on those cells. So the machine reads as little as it can.
type Store interface {
	World
	// Read returns a cell that an earlier step wrote.
	Read(owner, field uint32) string
	// Write sets a cell, which refers to the owners in refs. Empty data removes it.
	Write(owner, field uint32, data []byte, refs []uint32)
	// Name returns an unused owner. Owners of different kinds never share a name.
	Name(kind uint32) uint32
	// Alive reports whether an owner exists.
	Alive(owner uint32) bool
	// Spawn adds a pending task.
	Spawn(data []byte, refs []uint32, pooled bool)
	// Pending reports whether the state has a task apart from the running one.
	Pending() bool
}

// The fields of a named object. Properties and elements alternate after these.
const (
	headerField = iota // flags, prototype, slots and property keys
	lengthField
)

func propertyField(i int) uint32 { return uint32(2 + 2*i) }
func elementField(i int) uint32  { return uint32(3 + 2*i) }

// Start runs the program's top level as the first step on an empty store.
// The error is a *lang.Diagnostic.
func (m *Machine) Start(store Store) (Ending, error) {
	m.open(store)
	return m.step(func() {
		m.Host.Start(m)
		m.notify(StepEnded)
		m.heap.freeze()
	})
}

// Resume runs a later step: the completion of a task, or the host's own move
// if task is empty. The error is [ErrBlocked] or a *lang.Diagnostic.
func (m *Machine) Resume(store Store, task string) (Ending, error) {
	if repeating, err := resumeRepeating(store, task); repeating {
		return Ending{}, err
	}
	m.open(store)
	possible := true
	ending, err := m.step(func() {
		m.heap.thawRealm()
		if m.watch != nil {
			m.noteResumed(task)
		}
		if task == "" {
			possible = m.Host.Advance(m)
		} else {
			possible = m.Host.Complete(m, m.heap.thaw(task))
		}
		if possible {
			m.notify(StepEnded)
			m.heap.freeze()
		}
	})
	if !possible {
		return Ending{}, ErrBlocked
	}
	return ending, err
}

func (m *Machine) open(store Store) {
	m.reset(store)
	m.heap.open(m, store)
}

// Thawed returns how many bytes of the state this step has read, which is about what ending it costs.
func (m *Machine) Thawed() int {
	if m.heap.store == nil {
		return 0
	}
	return m.heap.read
}

// NewWeak returns a reference that does not keep target alive, for a host to save.
// After the host's next Load, [Deref] gives undefined if the program has dropped target.
// target is an object or an unknown number.
func NewWeak(target Value) Value { return NewRecord(ClassWeak, nil, target).Value() }

// Deref returns the target of a weak reference, or undefined.
func Deref(weak Value) Value { return weak.obj.Slots()[0] }
