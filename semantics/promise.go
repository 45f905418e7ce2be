package semantics

// The built-ins of promises. Package builtin gives them their members.
var (
	PromiseConstructor = &Builtin{Name: "Promise", Length: 1}
	PromisePrototype   = &Builtin{Name: "Promise.prototype"}
)

// PromiseState is how far a promise has come.
type PromiseState uint8

// The states of a promise.
const (
	PromisePending PromiseState = iota
	PromiseFulfilled
	PromiseRejected
)

// A promise's first slot is its status: a PromiseState and the flags below. The
// rest are its reactions while it is pending, and then its result alone.
const (
	statusState     = 3
	statusHandled   = 4
	statusFollowing = 8 // pending, but already resolved with a thenable
)

// The templates of the records that become jobs.
var (
	thenReaction = &Builtin{} // onFulfilled, onRejected, capability
	thenableJob  = &Builtin{} // promise, and the thenable's then unless it is the standard one
)

func init() {
	thenReaction.Continue = runThenReaction
	thenableJob.Continue = runThenableJob
}

// NewPromise returns a pending promise.
func (m *Machine) NewPromise() *Object { return NewPromiseOf(m.Intrinsic(PromisePrototype)) }

// NewPromiseOf returns a pending promise with the given prototype.
func NewPromiseOf(proto *Object) *Object {
	p := new(struct {
		Object
		room [2]Value
	})
	p.class, p.proto, p.slots = ClassPromise, proto, append(p.room[:0], Int(0))
	return &p.Object
}

func (o *Object) status() int { return o.Slots()[0].Int() }

// PromiseState returns the state of a promise, and its value or reason if it has settled.
func (o *Object) PromiseState() (PromiseState, Value) {
	state := PromiseState(o.status() & statusState)
	if state == PromisePending {
		return state, Undefined
	}
	return state, o.slots[1]
}

// PromiseHandled reports whether anything has ever waited on a promise.
func (o *Object) PromiseHandled() bool { return o.status()&statusHandled != 0 }

// isPlainPromise reports whether v is a promise whose then, constructor and
// species are the standard ones, so that looking them up has no effect.
func (m *Machine) isPlainPromise(v Value) bool {
	p := v.As(ClassPromise)
	return p != nil && p.Proto() == m.Intrinsic(PromisePrototype) && len(p.properties()) == 0 &&
		m.Pristine(PromisePrototype) && m.Pristine(PromiseConstructor)
}

// Resolve resolves the promise p with v, unless it has been resolved or rejected before.
func (m *Machine) Resolve(p *Object, v Value) {
	if p.status()&^statusHandled == 0 {
		m.conclude(p, v, false)
	}
}

// Reject rejects the promise p, unless it has been resolved or rejected before.
func (m *Machine) Reject(p *Object, reason Value) {
	if p.status()&^statusHandled == 0 {
		m.conclude(p, reason, true)
	}
}

// conclude is what a resolving function does the first time:
// https://tc39.es/ecma262/#sec-promise-resolve-functions.
func (m *Machine) conclude(p *Object, v Value, rejected bool) {
	if rejected || !v.IsObject() {
		m.settle(p, v, rejected)
		return
	}
	if v.obj == p {
		m.settle(p, m.Errorf(TypeErrorPrototype, "Chaining cycle detected for promise %s", m.Describe(v)), true)
		return
	}
	m.SetSlot(p, 0, Int(p.status()|statusFollowing))
	then := Undefined
	if !m.isPlainPromise(v) {
		if thrown, threw := m.Try(func() { then = m.Get(v, "then") }); threw {
			m.settle(p, thrown, true)
			return
		}
		if !then.IsCallable() {
			m.settle(p, v, false)
			return
		}
	}
	m.Fire(ruleAdopt)
	m.enqueue(job{target: NewRecord(ClassRecord, thenableJob, p.Value(), then), value: v})
	m.runFreeJobs()
}

// settle is https://tc39.es/ecma262/#sec-fulfillpromise and https://tc39.es/ecma262/#sec-rejectpromise.
func (m *Machine) settle(p *Object, v Value, rejected bool) {
	status := p.status()
	if status&statusState != 0 {
		return
	}
	state, reactions := PromiseFulfilled, p.slots[1:]
	if rejected {
		state = PromiseRejected
	}
	if len(reactions) > 0 {
		m.Fire(ruleSettle)
	}
	for _, reaction := range reactions {
		m.enqueue(job{reaction.obj, v, rejected})
	}
	clear(reactions)
	m.Effects++
	p.slots = append(p.slots[:0], Int(status&statusHandled|int(state)), v)
	if rejected && status&statusHandled == 0 {
		m.Host.TrackRejection(m, p, false)
	}
	m.runFreeJobs()
}

// subscribe makes reaction a job once p has settled: https://tc39.es/ecma262/#sec-performpromisethen.
func (m *Machine) subscribe(p, reaction *Object) {
	state, result := p.PromiseState()
	if state == PromisePending {
		m.CheckArrayLength(len(p.slots))
		p.slots = append(p.slots, reaction.Value())
	} else {
		if state == PromiseRejected && !p.PromiseHandled() {
			m.Host.TrackRejection(m, p, true)
		}
		m.Fire(ruleAlreadySettled)
		m.enqueue(job{reaction, result, state == PromiseRejected})
	}
	m.SetSlot(p, 0, Int(p.status()|statusHandled))
	m.runFreeJobs()
}

// Then adds handlers to the promise p without looking anything up, and returns
// the promise for their result. A handler that is not a function is left out.
func (m *Machine) Then(p *Object, onFulfilled, onRejected Value) *Object {
	result := m.NewPromise()
	m.performThen(p, onFulfilled, onRejected, Capability{result})
	return result
}

func (m *Machine) performThen(p *Object, onFulfilled, onRejected Value, result Capability) {
	if !onFulfilled.IsCallable() {
		onFulfilled = Undefined
	}
	if !onRejected.IsCallable() {
		onRejected = Undefined
	}
	m.subscribe(p, NewRecord(ClassReaction, thenReaction, onFulfilled, onRejected, result.record.Value()))
}

// PromiseThen is https://tc39.es/ecma262/#sec-promise.prototype.then.
func (m *Machine) PromiseThen(this, onFulfilled, onRejected Value) Value {
	p := this.As(ClassPromise)
	if p == nil {
		m.ThrowTypeError("Method Promise.prototype.then called on incompatible receiver %s", m.Describe(this))
	}
	result := m.NewCapability(m.PromiseSpecies(this))
	m.performThen(p, onFulfilled, onRejected, result)
	return result.Promise()
}

// InvokeThen is v.then(onFulfilled, onRejected).
func (m *Machine) InvokeThen(v, onFulfilled, onRejected Value) Value {
	if m.isPlainPromise(v) {
		return m.Then(v.obj, onFulfilled, onRejected).Value()
	}
	return m.Invoke(v, "then", onFulfilled, onRejected)
}

// PromiseResolve is Promise.resolve(v). It may read v.constructor, and so throw.
func (m *Machine) PromiseResolve(v Value) *Object {
	return m.PromiseResolveAs(m.Intrinsic(PromiseConstructor).Value(), v).obj
}

// PromiseResolveAs is https://tc39.es/ecma262/#sec-promise-resolve.
func (m *Machine) PromiseResolveAs(constructor, v Value) Value {
	if m.isPlainPromise(v) {
		if m.isPromiseConstructor(constructor) {
			return v
		}
	} else if v.As(ClassPromise) != nil && m.Get(v, "constructor") == constructor {
		return v
	}
	result := m.NewCapability(constructor)
	result.Settle(m, v, false)
	return result.Promise()
}

// Await calls template.Continue with slots from a job, at the moment when `await v`
// would go on. Like await, it may read v.constructor, and so throw.
func (m *Machine) Await(v Value, template *Builtin, slots ...Value) {
	m.subscribe(m.PromiseResolve(v), NewRecord(ClassReaction, template, slots...))
}

// runThenReaction is https://tc39.es/ecma262/#sec-newpromisereactionjob.
func runThenReaction(m *Machine, slots []Value, v Value, rejected bool) {
	handler, result := slots[0], Capability{slots[2].obj}
	if rejected {
		handler = slots[1]
	}
	if handler.IsUndefined() {
		m.Fire(rulePassOn)
	} else {
		m.fireFor(ruleHandler, handler)
		var thrown Value
		if thrown, rejected = m.Try(func() { v = m.Call(handler, Undefined, v) }); rejected {
			v = thrown
		}
	}
	if rejected || !result.isForeign() {
		result.Settle(m, v, rejected)
	} else if thrown, threw := m.Try(func() { result.Settle(m, v, false) }); threw {
		// The standard reports this as uncaught; V8 rejects (src/builtins/promise-reaction-job.tq).
		result.Settle(m, thrown, true)
	}
}

// runThenableJob is https://tc39.es/ecma262/#sec-newpromiseresolvethenablejob.
func runThenableJob(m *Machine, slots []Value, thenable Value, _ bool) {
	p, then := slots[0].obj, slots[1]
	m.fireFor(ruleThenable, then)
	if then.IsUndefined() && m.isPlainPromise(thenable) {
		m.performThen(thenable.obj, Undefined, Undefined, Capability{p})
		return
	}
	resolve, reject := m.ResolvingFunctions(p)
	thrown, threw := m.Try(func() {
		if then.IsUndefined() {
			m.PromiseThen(thenable, resolve, reject)
		} else {
			m.Call(then, thenable, resolve, reject)
		}
	})
	if threw {
		m.Call(reject, Undefined, thrown)
	}
}
