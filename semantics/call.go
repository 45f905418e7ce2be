package semantics

// A Call is what a native function receives.
type Call struct {
	This      Value
	Args      []Value
	Callee    *Object
	NewTarget *Object // nil unless it is called as a constructor
}

// Arg returns an argument, or undefined.
func (c Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return Undefined
}

// From returns the arguments from position i on.
func (c Call) From(i int) []Value { return c.Args[min(i, len(c.Args)):] }

// Call calls f, which need not be callable: https://tc39.es/ecma262/#sec-call.
func (m *Machine) Call(f, this Value, args ...Value) Value {
	if !f.IsCallable() {
		m.ThrowTypeError("%s is not a function", m.describeTyped(f))
	}
	return m.invoke(Call{This: this, Args: args, Callee: f.obj})
}

// Invoke calls a method of v.
func (m *Machine) Invoke(v Value, key string, args ...Value) Value {
	return m.Call(m.Get(v, key), v, args...)
}

// Construct is new f(...args). newTarget is nil unless it differs from f.
func (m *Machine) Construct(f Value, newTarget *Object, args ...Value) Value {
	if !f.IsConstructor() {
		m.ThrowTypeError("%s is not a constructor", m.Describe(f))
	}
	if newTarget == nil {
		newTarget = f.obj
	}
	return m.invoke(Call{Args: args, Callee: f.obj, NewTarget: newTarget})
}

// IsConstructor reports whether v can follow new.
func (v Value) IsConstructor() bool {
	switch {
	case !v.IsCallable():
		return false
	case v.obj.code != nil:
		return constructible(v.obj.code)
	default:
		return v.obj.builtin.Construct != nil
	}
}

func (m *Machine) invoke(c Call) (result Value) {
	if m.depth++; m.depth > MaxCallDepth {
		m.ThrowRangeError("Maximum call stack size exceeded")
	}
	m.Work(1)
	b := c.Callee.builtin
	if b != nil && !b.Pure {
		m.Effects++
	}
	switch {
	case b == nil:
		result = m.callClosure(c)
	case c.NewTarget != nil:
		result = b.Construct(m, c)
	case b.Call == nil:
		m.ThrowTypeError("Constructor %s requires 'new'", b.Name)
	default:
		result = b.Call(m, c)
	}
	if m.watch != nil && b != nil && !b.Pure {
		m.report(Changed)
	}
	m.depth--
	return result
}

// ProtoFor is the prototype of what a constructor makes: https://tc39.es/ecma262/#sec-getprototypefromconstructor.
// newTarget may be nil.
func (m *Machine) ProtoFor(newTarget *Object, fallback *Builtin) *Object {
	if newTarget != nil {
		if proto := m.Get(newTarget.Value(), "prototype"); proto.IsObject() {
			return proto.obj
		}
	}
	return m.Intrinsic(fallback)
}

// GetMethod is https://tc39.es/ecma262/#sec-getmethod.
func (m *Machine) GetMethod(v Value, key string) Value {
	f := m.Get(v, key)
	if f.IsNullish() {
		return Undefined
	}
	if !f.IsCallable() {
		m.ThrowTypeError("%s is not a function", m.describeTyped(f))
	}
	return f
}

// Most functions are only ever called, so their own properties are made on demand.

func lazyKeys(f *Object) []string {
	if f.code != nil && prototypeParent(f.code) != nil {
		return []string{"length", "name", "prototype"}
	}
	return []string{"length", "name"}
}

func (m *Machine) lazyProperty(f *Object, key string) (Property, bool) {
	switch {
	case key == "length" && f.code != nil:
		return Property{key, Int(f.code.Length), Configurable}, true
	case key == "length":
		return Property{key, Int(f.builtin.Length), Configurable}, true
	case key == "name" && f.code != nil:
		return Property{key, String(f.code.Name), Configurable}, true
	case key == "name":
		return Property{key, String(f.builtin.Name), Configurable}, true
	case key == "prototype" && f.code != nil && prototypeParent(f.code) != nil:
		m.change(f)
		return m.OwnProperty(f, key)
	}
	return Property{}, false
}

func (m *Machine) materialise(f *Object) {
	f.flags &^= flagLazyProps
	for _, key := range lazyKeys(f) {
		if key != "prototype" {
			p, _ := m.lazyProperty(f, key)
			f.store(p)
			continue
		}
		parent := prototypeParent(f.code)
		prototype := NewInstance(ClassObject, m.Intrinsic(parent))
		if parent == ObjectPrototype {
			m.Define(prototype, "constructor", f.Value(), Unlisted)
		}
		f.store(Property{key, prototype.Value(), Writable})
	}
}
