package semantics

// A Request is a method by which a generator or an iterator is driven.
type Request string

// The requests, by the name of their method.
const (
	RequestNext   Request = "next"
	RequestThrow  Request = "throw"
	RequestReturn Request = "return"
)

func (r Request) mode() resumeMode {
	switch r {
	case RequestThrow:
		return resumeThrow
	case RequestReturn:
		return resumeReturn
	default:
		return resumeNext
	}
}

// The slots of a generator. In an async generator, its queue of requests follows.
const (
	generatorState = iota
	generatorFrame // undefined once the body has ended
	generatorSlots
)

// The states of a generator.
const (
	generatorNew = iota
	generatorSuspended
	generatorBusy // running, or waiting at an await
	generatorDone
)

func (m *Machine) newGenerator(class Class, fallback *Builtin, callee, frame *Object) *Object {
	return NewInstance(class, m.ProtoFor(callee, fallback), Int(generatorNew), frame.Value())
}

func (m *Machine) startGenerator(callee, frame *Object) Value {
	return m.newGenerator(ClassGenerator, GeneratorPrototype, callee, frame).Value()
}

func (m *Machine) finishGenerator(g *Object) {
	m.SetSlot(g, generatorState, Int(generatorDone))
	m.SetSlot(g, generatorFrame, Undefined)
}

// stateFor returns the state in which a request finds g. Only next can start a generator; the others end it.
func (m *Machine) stateFor(g *Object, r Request) int {
	if m.Slot(g, generatorState).Int() == generatorNew && r != RequestNext {
		m.finishGenerator(g)
	}
	return m.Slot(g, generatorState).Int()
}

// ResumeGenerator is a method of Generator.prototype: https://tc39.es/ecma262/#sec-generatorresume
// and https://tc39.es/ecma262/#sec-generatorresumeabrupt.
func (m *Machine) ResumeGenerator(this Value, r Request, v Value) Value {
	g := this.As(ClassGenerator)
	if g == nil {
		m.ThrowTypeError("Method [Generator].prototype.%s called on incompatible receiver %s", r, m.Describe(this))
	}
	switch state := m.stateFor(g, r); {
	case state == generatorBusy:
		m.ThrowTypeError("Generator is already running")
	case state != generatorDone:
		return m.runGenerator(g, r.mode(), v)
	case r == RequestThrow:
		m.Throw(v)
	case r == RequestNext:
		v = Undefined
	}
	return m.IteratorResult(v, true)
}

func (m *Machine) runGenerator(g *Object, mode resumeMode, v Value) Value {
	m.SetSlot(g, generatorState, Int(generatorBusy))
	var out frameOutcome
	if thrown, threw := m.Try(func() { out, v = m.resume(m.Slot(g, generatorFrame).obj, mode, v) }); threw {
		m.finishGenerator(g)
		m.Throw(thrown)
	}
	if out == frameReturns {
		m.finishGenerator(g)
		return m.IteratorResult(v, true)
	}
	m.SetSlot(g, generatorState, Int(generatorSuspended))
	if out == frameDelegates {
		return v
	}
	return m.IteratorResult(v, false)
}
