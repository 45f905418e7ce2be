package semantics

// A GlobalResolver is a [Host] that decides what reading an undeclared name does.
// For any other host it throws a ReferenceError.
type GlobalResolver interface {
	Undeclared(m *Machine, name string) Value
}

func newBox(v Value) Value {
	// One allocation holds the record and its slot.
	box := &struct {
		Object
		content [1]Value
	}{Object{class: ClassBox}, [1]Value{v}}
	box.slots = box.content[:]
	return box.Value()
}

func (m *Machine) throwReferenceError(message string) {
	m.Throw(m.Errorf(ReferenceErrorPrototype, "%s", message))
}

func (m *Machine) throwUninitialised(name string) {
	if name == "this" {
		m.throwReferenceError("Must call super constructor in derived class before accessing 'this' or returning from derived constructor")
	}
	m.throwReferenceError("Cannot access '" + name + "' before initialization")
}

// loadGlobal reads a name that no scope declares. If forTypeOf, it need not exist.
func (m *Machine) loadGlobal(name string, forTypeOf bool) Value {
	global := m.Global()
	p, found := m.Lookup(global, globalKey(global, name))
	if found && p.Value.As(ClassAccessor) == nil {
		return p.Value
	}
	if found || forTypeOf {
		return m.GetFrom(global, globalKey(global, name), global.Value())
	}
	if resolver, ok := m.Host.(GlobalResolver); ok {
		return resolver.Undeclared(m, name)
	}
	m.refuseIfOpen(global, name)
	m.throwReferenceError(name + " is not defined")
	return Undefined
}

// A GlobalDeclarer is a [Host] whose scripts may declare some of the globals that it does not model.
type GlobalDeclarer interface {
	// Replaceable reports whether name is such a global, which an assignment replaces.
	Replaceable(name string) bool
}

// These capture the name of a replaceable global, which is refused until it is assigned.
var readReplaceable, assignReplaceable = &Builtin{}, &Builtin{}

func init() {
	readReplaceable.Call = func(m *Machine, c Call) Value {
		m.Refuse(c.Callee.Slots()[0].str)
		return Undefined
	}
	assignReplaceable.Call = func(m *Machine, c Call) Value {
		m.putGlobal(Property{c.Callee.Slots()[0].str, c.Arg(0), Writable | Enumerable})
		return Undefined
	}
}

func (m *Machine) putGlobal(p Property) {
	m.change(m.Global())
	m.Global().store(p)
}

func (m *Machine) declareGlobal(name string) {
	m.refuseRedeclaration(name)
	global := m.Global()
	if host, ok := m.Host.(GlobalDeclarer); ok && global.find(name) < 0 && host.Replaceable(name) {
		get, set := m.NewNative(readReplaceable, String(name)), m.NewNative(assignReplaceable, String(name))
		m.putGlobal(Property{name, NewAccessor(get.Value(), set.Value()), Enumerable})
	} else if _, exists := m.OwnProperty(global, name); !exists {
		m.Define(global, name, Undefined, Writable|Enumerable)
	}
}

func (m *Machine) peekGlobal(name string) Value {
	if p, _ := m.OwnProperty(m.Global(), globalKey(m.Global(), name)); p.Attrs&Writable != 0 {
		return p.Value
	}
	return Hole
}

func (m *Machine) storeGlobal(name string, v Value, strict bool) {
	if name = globalKey(m.Global(), name); strict && !m.hasProperty(m.Global(), name) {
		m.throwReferenceError(name + " is not defined")
	}
	m.setProp(m.Global().Value(), name, v, strict)
}

func (m *Machine) importName(namespace Value, name, module string) Value {
	if !m.hasProperty(namespace.obj, name) {
		m.Throw(m.Errorf(SyntaxErrorPrototype, "The requested module '%s' does not provide an export named '%s'", module, name))
	}
	return m.Get(namespace, name)
}
