package semantics

// An Iterator is https://tc39.es/ecma262/#sec-iterator-records.
type Iterator struct {
	Object Value
	Next   Value
}

// GetIterator starts a synchronous iteration over v.
func (m *Machine) GetIterator(v Value) Iterator {
	method := Undefined
	if !v.IsNullish() {
		method = m.Get(v, SymbolIterator)
	}
	if !method.IsCallable() {
		m.ThrowTypeError("%s is not iterable (cannot read property Symbol(Symbol.iterator))", m.describeTyped(v))
	}
	return m.IteratorFrom(v, method)
}

// IteratorFrom is https://tc39.es/ecma262/#sec-getiteratorfrommethod.
func (m *Machine) IteratorFrom(v, method Value) Iterator {
	object := m.Call(method, v)
	if !object.IsObject() {
		m.ThrowTypeError("Result of the Symbol.iterator method is not an object")
	}
	return Iterator{object, m.Get(object, "next")}
}

// IteratorStep is https://tc39.es/ecma262/#sec-iteratorstepvalue.
func (m *Machine) IteratorStep(it Iterator) (v Value, ok bool) {
	result := m.CheckIteratorResult(m.Call(it.Next, it.Object))
	if m.Truthy(m.Get(result, "done")) {
		return Undefined, false
	}
	return m.Get(result, "value"), true
}

// CheckIteratorResult returns result if it is an object, and throws otherwise.
func (m *Machine) CheckIteratorResult(result Value) Value {
	if !result.IsObject() {
		m.ThrowTypeError("Iterator result %s is not an object", m.Describe(result))
	}
	return result
}

// CloseIterator is https://tc39.es/ecma262/#sec-iteratorclose when nothing was thrown.
func (m *Machine) CloseIterator(iterator Value) {
	if method := m.GetMethod(iterator, "return"); !method.IsUndefined() {
		m.CheckIteratorResult(m.Call(method, iterator))
	}
}

// Iterate calls visit for each value of an iterable, and closes the iterator if visit throws.
func (m *Machine) Iterate(iterable Value, visit func(Value)) {
	it := m.GetIterator(iterable)
	for {
		v, ok := m.IteratorStep(it)
		if !ok {
			return
		}
		if thrown, threw := m.Try(func() { visit(v) }); threw {
			m.Try(func() { m.CloseIterator(it.Object) })
			m.Throw(thrown)
		}
	}
}

// IteratorResult returns {value, done}.
func (m *Machine) IteratorResult(value Value, done bool) Value {
	o := m.NewObject()
	o.table = &table{props: []Property{{"value", value, Plain}, {"done", Bool(done), Plain}}}
	return o.Value()
}
