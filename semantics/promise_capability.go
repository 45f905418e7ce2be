package semantics

// A Capability is a promise and the means to settle it:
// https://tc39.es/ecma262/#sec-promisecapability-records.
type Capability struct {
	// record has one of three classes:
	//   - ClassPromise: a standard promise that only one party can settle;
	//   - ClassBox: a standard promise that several can, until the first empties the box;
	//   - ClassRecord: the promise, resolve and reject of any other constructor.
	record *Object
}

// The templates of the functions that programs are handed.
var (
	resolveFunction    = &Builtin{Length: 1} // box
	rejectFunction     = &Builtin{Length: 1} // box
	capabilityExecutor = &Builtin{Length: 2} // resolve, reject
)

func init() {
	resolveFunction.Call = callResolvingFunction
	rejectFunction.Call = callResolvingFunction
	capabilityExecutor.Call = callCapabilityExecutor
}

// NewCapability is https://tc39.es/ecma262/#sec-newpromisecapability.
func (m *Machine) NewCapability(constructor Value) Capability {
	if m.isPromiseConstructor(constructor) {
		return Capability{m.NewPromise()}
	}
	executor := m.NewNative(capabilityExecutor, Undefined, Undefined)
	promise := m.Construct(constructor, nil, executor.Value())
	resolve, reject := executor.slots[0], executor.slots[1]
	if !resolve.IsCallable() || !reject.IsCallable() {
		m.ThrowTypeError("Promise resolve or reject function is not callable")
	}
	return Capability{NewRecord(ClassRecord, nil, promise, resolve, reject)}
}

func callCapabilityExecutor(m *Machine, c Call) Value {
	functions := c.Callee.Slots()
	if !functions[0].IsUndefined() || !functions[1].IsUndefined() {
		m.ThrowTypeError("Promise executor has already been invoked with non-undefined arguments")
	}
	functions[0], functions[1] = c.Arg(0), c.Arg(1)
	return Undefined
}

func (m *Machine) isPromiseConstructor(v Value) bool {
	return v.Object() == m.Intrinsic(PromiseConstructor)
}

// PromiseSpecies is https://tc39.es/ecma262/#sec-speciesconstructor with Promise as the default.
func (m *Machine) PromiseSpecies(promise Value) Value {
	standard := m.Intrinsic(PromiseConstructor).Value()
	if m.isPlainPromise(promise) {
		return standard
	}
	constructor := m.Get(promise, "constructor")
	if constructor.IsUndefined() {
		return standard
	}
	if !constructor.IsObject() {
		m.ThrowTypeError("The .constructor property is not an object")
	}
	species := m.Get(constructor, SymbolSpecies)
	if species.IsNullish() {
		return standard
	}
	if !species.IsConstructor() {
		m.ThrowTypeError("object.constructor[Symbol.species] is not a constructor")
	}
	return species
}

func (c Capability) isForeign() bool { return c.record.class == ClassRecord }

// shared returns c in a form that several parties may try to settle.
func (c Capability) shared() Capability {
	if c.record.class != ClassPromise {
		return c
	}
	return Capability{NewRecord(ClassBox, nil, c.record.Value())}
}

// Promise returns the promise of c.
func (c Capability) Promise() Value {
	if c.record.class == ClassPromise {
		return c.record.Value()
	}
	return c.record.Slots()[0]
}

// Settle calls the resolve or the reject function of c. Only those of a subclass can throw.
func (c Capability) Settle(m *Machine, v Value, rejected bool) {
	switch {
	case c.record.class == ClassPromise:
		m.conclude(c.record, v, rejected)
	case c.record.class == ClassBox:
		if p := c.Promise().Object(); p != nil {
			m.SetSlot(c.record, 0, Undefined)
			m.conclude(p, v, rejected)
		}
	case rejected:
		m.Call(m.Slot(c.record, 2), Undefined, v)
	default:
		m.Call(m.Slot(c.record, 1), Undefined, v)
	}
}

// Functions returns the resolve and reject functions of c, to use in place of Settle.
func (c Capability) Functions(m *Machine) (resolve, reject Value) {
	if c.isForeign() {
		return m.Slot(c.record, 1), m.Slot(c.record, 2)
	}
	box := c.shared().record.Value()
	return m.NewNative(resolveFunction, box).Value(), m.NewNative(rejectFunction, box).Value()
}

// ResolvingFunctions is https://tc39.es/ecma262/#sec-createresolvingfunctions.
func (m *Machine) ResolvingFunctions(p *Object) (resolve, reject Value) {
	return Capability{p}.Functions(m)
}

func callResolvingFunction(m *Machine, c Call) Value {
	Capability{m.Slot(c.Callee, 0).obj}.Settle(m, c.Arg(0), c.Callee.builtin == rejectFunction)
	return Undefined
}
