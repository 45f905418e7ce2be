package semantics

// An Untyped gives meaning to objects that stand for a value of any type,
// such as a member of a server's reply. Its functions may branch.
type Untyped struct {
	// OrNullish returns undefined or null if o stands for that, and otherwise o.
	OrNullish func(m *Machine, o *Object) Value
	Truthy    func(m *Machine, o *Object) bool
	// Equals compares o with another value that is not undefined or null, as == or === does.
	Equals func(m *Machine, o *Object, other Value, strict bool) bool
}

// untyped returns what gives meaning to v, or nil if its type is known.
func (v Value) untyped() *Untyped {
	if v.kind != KindObject || v.obj.builtin == nil {
		return nil
	}
	return v.obj.builtin.Untyped
}

// IsUntyped reports whether v stands for a value of unknown type.
func (v Value) IsUntyped() bool { return v.untyped() != nil }

// RefuseIfUntyped stops before something that depends on the type of v, if that cannot be known.
func (m *Machine) RefuseIfUntyped(v Value) {
	if v.IsUntyped() {
		m.RefuseUnknown(v)
	}
}

// untypedEquals compares two values, of which at least one is untyped.
func (m *Machine) untypedEquals(a, b Value, strict bool) bool {
	if !a.IsUntyped() {
		a, b = b, a
	}
	if b.IsNullish() {
		a = m.orNullish(a)
		return a == b || !strict && a.IsNullish()
	}
	return a == b || a.untyped().Equals(m, a.obj, b, strict)
}

// orNullish returns v as a program finds it when it tests for undefined or null.
func (m *Machine) orNullish(v Value) Value {
	if u := v.untyped(); u != nil {
		return u.OrNullish(m, v.obj)
	}
	return v
}
