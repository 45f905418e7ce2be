package semantics

// awaitReaction is the template of the reaction whose one slot is a parked frame.
var awaitReaction = &Builtin{}

func init() {
	awaitReaction.Continue = func(m *Machine, slots []Value, v Value, rejected bool) {
		m.resumeAwait(slots[0].obj, v, rejected)
	}
}

// startAsync runs an async function up to its first await, and returns its promise:
// https://tc39.es/ecma262/#sec-async-functions-abstract-operations-async-function-start.
func (m *Machine) startAsync(frame *Object) Value {
	promise := m.NewPromise().Value()
	frame.Slots()[frameOwner] = promise
	if m.Mistaken(LateAsyncBody) {
		m.enqueue(job{target: frame})
	} else {
		m.runAsync(promise.obj, frame, resumeNext, Undefined)
	}
	return promise
}

func (m *Machine) runAsync(promise, frame *Object, mode resumeMode, v Value) {
	if out, v, threw := m.runUntilParked(frame, mode, v); threw || out == frameReturns {
		if m.Trace != nil {
			m.Trace(Event{Rule: ruleAsyncReturn, Span: frame.code.Span})
		}
		m.conclude(promise, v, threw)
	}
}

// runUntilParked resumes a frame until it awaits, yields or ends. A frame that awaits is left waiting.
func (m *Machine) runUntilParked(frame *Object, mode resumeMode, v Value) (out frameOutcome, result Value, threw bool) {
	for {
		if thrown, threw := m.Try(func() { out, result = m.resume(frame, mode, v) }); threw {
			return frameReturns, thrown, true
		}
		if out != frameAwaits {
			return out, result, false
		}
		if v, threw = m.Try(func() { m.park(frame, result) }); !threw {
			return out, Undefined, false
		}
		mode = resumeThrow
	}
}

// park is https://tc39.es/ecma262/#await. It throws if reading v.constructor does.
func (m *Machine) park(frame *Object, v Value) {
	m.fireFor(ruleAwait, frame.Value())
	if !v.IsObject() {
		// Nothing could see the promise that the standard wraps v in.
		m.enqueue(job{target: frame, value: v})
		m.runFreeJobs()
		return
	}
	if m.Mistaken(SlowAwait) {
		wrapper := m.NewPromise()
		m.Resolve(wrapper, v)
		v = wrapper.Value()
	}
	m.Await(v, awaitReaction, frame.Value())
}

func (m *Machine) resumeAwait(frame *Object, v Value, rejected bool) {
	m.fireFor(ruleResume, frame.Value())
	mode := resumeNext
	if rejected {
		mode = resumeThrow
	}
	owner := frame.Slots()[frameOwner].obj
	if owner.class == ClassPromise {
		m.runAsync(owner, frame, mode, v)
		return
	}
	m.runAsyncGenerator(owner, mode, v)
	m.serveRequests(owner)
}
