package semantics

// A Combinator is a method of Promise that joins several promises.
type Combinator string

// The combinators, by the name of their method.
const (
	PromiseAll        Combinator = "all"
	PromiseAllSettled Combinator = "allSettled"
	PromiseAny        Combinator = "any"
	PromiseRace       Combinator = "race"
)

// The slots of the reaction to one element. An element that settles touches only the
// count and its own result, unless it decides the outcome. race needs the first slot alone.
const (
	elementCapability = iota
	elementRemaining  // a box
	elementResults    // an array; undefined if nothing can see it (promise_unobserved.go)
	elementIndex
)

// The templates of those reactions, and of the functions that wrap one for a then that is not the standard one.
var (
	allElement        = &Builtin{}
	allSettledElement = &Builtin{}
	anyElement        = &Builtin{}
	raceElement       = &Builtin{}
	elementFunction   = &Builtin{Length: 1} // a box with the reaction until the first call; whether it rejects
)

func init() {
	for _, kind := range [...]Combinator{PromiseAll, PromiseAllSettled, PromiseAny, PromiseRace} {
		kind.template().Continue = kind.hear
	}
	elementFunction.Call = func(m *Machine, c Call) Value {
		box := m.Slot(c.Callee, 0).obj
		if element := m.Slot(box, 0).Object(); element != nil {
			m.SetSlot(box, 0, Undefined)
			element.builtin.Continue(m, element.Slots(), c.Arg(0), m.Slot(c.Callee, 1).Bool())
		}
		return Undefined
	}
}

func (kind Combinator) template() *Builtin {
	switch kind {
	case PromiseAll:
		return allElement
	case PromiseAllSettled:
		return allSettledElement
	case PromiseAny:
		return anyElement
	default:
		return raceElement
	}
}

// collects reports whether an outcome is kept as a result. The first that is not decides at once.
func (kind Combinator) collects(rejected bool) bool {
	return kind == PromiseAllSettled || kind == PromiseAll && !rejected || kind == PromiseAny && rejected
}

// A join is one call of a combinator.
type join struct {
	kind               Combinator
	result             Capability
	remaining, results *Object
	resolve, reject    Value     // those of result, once some then has needed them
	elements           []*Object // the reactions
}

// Combine is https://tc39.es/ecma262/#sec-promise.all and its three siblings.
func (m *Machine) Combine(kind Combinator, constructor, iterable Value) Value {
	j := join{kind: kind, result: m.NewCapability(constructor).shared()}
	promise := j.result.Promise()
	if thrown, threw := m.Try(func() { m.joinAll(&j, constructor, iterable) }); threw {
		j.result.Settle(m, thrown, true)
	}
	m.heap.noteJoin(&j)
	return promise
}

func (m *Machine) joinAll(j *join, constructor, iterable Value) {
	promiseResolve := Undefined // stands for the standard one
	if !m.isPromiseConstructor(constructor) || !m.Pristine(PromiseConstructor) {
		if promiseResolve = m.Get(constructor, "resolve"); !promiseResolve.IsCallable() {
			m.ThrowTypeError("resolve is not a function")
		}
	}
	if j.kind != PromiseRace {
		j.remaining, j.results = NewRecord(ClassBox, nil, Int(1)), m.NewArray()
	}
	m.Iterate(iterable, func(v Value) {
		if promiseResolve.IsUndefined() {
			m.joinOne(j, m.PromiseResolve(v).Value())
		} else {
			m.joinOne(j, m.Call(promiseResolve, constructor, v))
		}
	})
	if j.kind != PromiseRace {
		j.kind.countDown(m, j.result, j.remaining, j.results)
	}
}

func (m *Machine) joinOne(j *join, promise Value) {
	element := NewRecord(ClassReaction, j.kind.template())
	if j.kind == PromiseRace {
		element.slots = []Value{j.result.record.Value()}
	} else {
		element.slots = []Value{j.result.record.Value(), j.remaining.Value(), j.results.Value(), Int(j.results.Len())}
		m.Push(j.results, Undefined)
		j.remaining.slots[0].num++
	}
	j.elements = append(j.elements, element)
	if m.isPlainPromise(promise) && !j.result.isForeign() {
		// Nothing could see the handlers, nor the promise that then returns.
		m.subscribe(promise.obj, element)
		return
	}
	if j.resolve.IsUndefined() {
		j.resolve, j.reject = j.result.Functions(m)
	}
	box := NewRecord(ClassBox, nil, element.Value()).Value()
	onFulfilled, onRejected := j.resolve, j.reject
	if j.kind.collects(false) {
		onFulfilled = m.NewNative(elementFunction, box, False).Value()
	}
	if j.kind.collects(true) {
		onRejected = m.NewNative(elementFunction, box, True).Value()
	}
	m.InvokeThen(promise, onFulfilled, onRejected)
}

// hear takes the outcome of one element.
func (kind Combinator) hear(m *Machine, element []Value, v Value, rejected bool) {
	m.Fire(ruleCombinator)
	result := Capability{element[elementCapability].obj}
	if !kind.collects(rejected) {
		result.Settle(m, v, rejected)
		return
	}
	results := element[elementResults].Object()
	if results != nil {
		if kind == PromiseAllSettled {
			v = m.settledEntry(v, rejected)
		}
		results.Put(element[elementIndex].Int(), v)
	}
	kind.countDown(m, result, element[elementRemaining].obj, results)
}

func (kind Combinator) countDown(m *Machine, result Capability, remaining, results *Object) {
	left := m.Slot(remaining, 0).Int() - 1
	m.SetSlot(remaining, 0, Int(left))
	switch {
	case left > 0:
	case kind == PromiseAny:
		err := m.Errorf(AggregateErrorPrototype, "All promises were rejected")
		m.CaptureStack(err.obj, NoFrames)
		m.Define(err.obj, "errors", results.Value(), Unlisted)
		result.Settle(m, err, true)
	default:
		if results == nil {
			m.requireNoArrayThen()
		}
		result.Settle(m, results.Value(), false)
	}
}

func (m *Machine) settledEntry(v Value, rejected bool) Value {
	status, key := "fulfilled", "value"
	if rejected {
		status, key = "rejected", "reason"
	}
	entry := m.NewObject()
	entry.table = &table{props: []Property{{"status", String(status), Plain}, {key, v, Plain}}}
	return entry.Value()
}
