package semantics

// An async generator keeps its requests after its own slots, oldest first. It is
// arranged as in V8 (src/builtins/builtins-async-generator-gen.cc): one loop serves
// the queue whenever the generator is not busy.

// The slots of one request.
const (
	requestKind = iota
	requestValue
	requestPromise
	requestSlots
)

// returnReaction is the template of the reaction by which a finished generator, its one slot, awaits the x of return(x).
var returnReaction = &Builtin{}

func init() {
	returnReaction.Continue = func(m *Machine, slots []Value, v Value, rejected bool) {
		g := slots[0].obj
		m.finishGenerator(g)
		m.answerRequest(g, v, true, rejected)
		m.serveRequests(g)
	}
}

func (m *Machine) startAsyncGenerator(callee, frame *Object) Value {
	g := m.newGenerator(ClassAsyncGenerator, AsyncGeneratorPrototype, callee, frame).Value()
	frame.Slots()[frameOwner] = g
	return g
}

// ResumeAsyncGenerator is a method of AsyncGenerator.prototype: https://tc39.es/ecma262/#sec-asyncgeneratorenqueue.
func (m *Machine) ResumeAsyncGenerator(this Value, r Request, v Value) Value {
	promise, g := m.NewPromise(), this.As(ClassAsyncGenerator)
	if g == nil {
		m.Reject(promise, m.Errorf(TypeErrorPrototype,
			"Method [AsyncGenerator].prototype.%s called on incompatible receiver %s", r, m.Describe(this)))
		return promise.Value()
	}
	m.Effects++
	m.CheckArrayLength(len(g.Slots()) / requestSlots)
	g.slots = append(g.slots, String(string(r)), v, promise.Value())
	if g.slots[generatorState].Int() == generatorBusy {
		m.Fire(ruleGeneratorQueue)
	}
	m.serveRequests(g)
	return promise.Value()
}

// serveRequests takes requests until there are none or g has to wait.
func (m *Machine) serveRequests(g *Object) {
	for len(g.Slots()) > generatorSlots {
		m.Work(1)
		request := g.slots[generatorSlots:]
		r, v := Request(request[requestKind].str), request[requestValue]
		switch state := m.stateFor(g, r); {
		case state == generatorBusy:
			return
		case state != generatorDone:
			m.runAsyncGenerator(g, r.mode(), v)
		case r == RequestReturn:
			m.awaitReturn(g, v)
		case r == RequestThrow:
			m.answerRequest(g, v, true, true)
		default:
			m.answerRequest(g, Undefined, true, false)
		}
	}
}

// runAsyncGenerator resumes the body, which does its own awaiting of what it yields and returns.
func (m *Machine) runAsyncGenerator(g *Object, mode resumeMode, v Value) {
	m.SetSlot(g, generatorState, Int(generatorBusy))
	switch out, v, threw := m.runUntilParked(m.Slot(g, generatorFrame).obj, mode, v); out {
	case frameYields:
		m.SetSlot(g, generatorState, Int(generatorSuspended))
		m.answerRequest(g, v, false, false)
	case frameReturns:
		m.finishGenerator(g)
		m.answerRequest(g, v, true, threw)
	}
}

// awaitReturn is https://tc39.es/ecma262/#sec-asyncgeneratorawaitreturn.
func (m *Machine) awaitReturn(g *Object, v Value) {
	m.Fire(ruleGeneratorReturn)
	m.SetSlot(g, generatorState, Int(generatorBusy))
	if thrown, threw := m.Try(func() { m.Await(v, returnReaction, g.Value()) }); threw {
		m.finishGenerator(g)
		m.answerRequest(g, thrown, true, true)
	}
}

// answerRequest is https://tc39.es/ecma262/#sec-asyncgeneratorcompletestep.
func (m *Machine) answerRequest(g *Object, v Value, done, rejected bool) {
	slots := g.Slots()
	promise := slots[generatorSlots+requestPromise].obj
	// Moving the generator's own slots over the request keeps a long queue linear.
	copy(slots[requestSlots:], slots[:generatorSlots])
	clear(slots[:requestSlots])
	g.slots = slots[requestSlots:]

	m.fireFor(ruleGeneratorStep, m.Slot(g, generatorFrame))
	if !rejected {
		v = m.IteratorResult(v, done)
	}
	m.conclude(promise, v, rejected)
}
