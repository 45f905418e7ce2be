package semantics

// An adapter lets for await, yield* and Array.fromAsync use a synchronous iterator:
// https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects. Its slots are the
// iterator and its next method. Programs never see one.
var (
	adapterPrototype = &Builtin{Name: "Async-from-Sync Iterator", Proto: AsyncIteratorPrototype}
	adapterReaction  = &Builtin{} // promise, done, and the iterator to close if the value is rejected
)

func init() {
	for _, r := range [...]Request{RequestNext, RequestReturn, RequestThrow} {
		adapterPrototype.Add(Method(string(r), 1, func(m *Machine, c Call) Value {
			promise := m.NewPromise()
			if thrown, threw := m.Try(func() { m.forwardRequest(c, r, promise) }); threw {
				m.Reject(promise, thrown)
			}
			return promise.Value()
		}))
	}
	adapterReaction.Continue = func(m *Machine, slots []Value, v Value, rejected bool) {
		m.Fire(ruleAsyncFromSync)
		if rejected {
			m.closeAfterRejection(slots[2])
		} else {
			v = m.IteratorResult(v, slots[1].Bool())
		}
		m.conclude(slots[0].obj, v, rejected)
	}
}

// asyncFromSync is https://tc39.es/ecma262/#sec-createasyncfromsynciterator.
func (m *Machine) asyncFromSync(it Iterator) Iterator {
	adapter := NewBranded(adapterPrototype, m.Intrinsic(adapterPrototype), it.Object, it.Next).Value()
	return Iterator{adapter, m.Get(adapter, "next")}
}

// AsyncIteratorFrom is [Machine.IteratorFrom] for a Symbol.iterator method whose iterator is used asynchronously.
func (m *Machine) AsyncIteratorFrom(v, method Value) Iterator {
	return m.asyncFromSync(m.IteratorFrom(v, method))
}

// forwardRequest passes a call of the adapter on to its iterator.
func (m *Machine) forwardRequest(c Call, r Request, promise *Object) {
	iterator, method := m.Slot(c.This.obj, 0), m.Slot(c.This.obj, 1)
	if r != RequestNext {
		if method = m.GetMethod(iterator, string(r)); method.IsUndefined() {
			m.answerMissingMethod(iterator, r, c.Arg(0), promise)
			return
		}
	}
	result := m.CheckIteratorResult(m.Call(method, iterator, c.Args...))
	done := m.Truthy(m.Get(result, "done"))
	value := m.Get(result, "value")
	if done || r == RequestReturn {
		iterator = Undefined
	}
	if thrown, threw := m.Try(func() { m.Await(value, adapterReaction, promise.Value(), Bool(done), iterator) }); threw {
		m.closeAfterRejection(iterator)
		m.Reject(promise, thrown)
	}
}

func (m *Machine) answerMissingMethod(iterator Value, r Request, v Value, promise *Object) {
	switch {
	case r == RequestReturn:
		m.Resolve(promise, m.IteratorResult(v, true))
	case m.Supports(ClosesSyncIterator):
		m.CloseIterator(iterator)
		m.ThrowTypeError("The iterator does not provide a 'throw' method.")
	default:
		m.Reject(promise, v)
	}
}

func (m *Machine) closeAfterRejection(iterator Value) {
	if iterator.IsUndefined() {
		return
	}
	// Asking for the feature may branch on the version, which is pointless with nothing to close.
	if m.Has(iterator.obj, "return") && m.Supports(ClosesSyncIterator) {
		m.Try(func() { m.CloseIterator(iterator) })
	}
}
