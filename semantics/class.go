package semantics

import "github.com/orderchk/orderchk/semantics/ir"

// heritage returns what a class's constructor inherits from, and its new prototype
// object. parent is a hole if the class extends nothing.
func (m *Machine) heritage(parent Value) (constructorParent, prototype *Object) {
	switch {
	case parent.IsHole():
		return m.Intrinsic(FunctionPrototype), m.NewObject()
	case parent.kind == KindNull:
		return m.Intrinsic(FunctionPrototype), NewInstance(ClassObject, nil)
	case !parent.IsConstructor():
		m.ThrowTypeError("Class extends value %s is not a constructor or null", m.Describe(parent))
	}
	inherited := m.Get(parent, "prototype")
	if !inherited.IsObject() && inherited.kind != KindNull {
		m.ThrowTypeError("Class extends value does not have valid prototype property %s", m.Describe(inherited))
	}
	return parent.obj, NewInstance(ClassObject, inherited.obj)
}

func (m *Machine) makeClass(constructor, parent, prototype *Object) {
	constructor.proto = parent
	m.Define(constructor, "prototype", prototype.Value(), 0)
	m.Define(prototype, "constructor", constructor.Value(), Unlisted)
}

func (m *Machine) throwNeedsNew(class string) {
	if class == "" {
		m.ThrowTypeError("Class constructors cannot be invoked without 'new'")
	}
	m.ThrowTypeError("Class constructor %s cannot be invoked without 'new'", class)
}

// superConstructor is https://tc39.es/ecma262/#sec-getsuperconstructor.
func (m *Machine) superConstructor(class *Object) Value {
	if parent := class.Proto(); parent != nil {
		return parent.Value()
	}
	return Null
}

// notSuperConstructor is the message for a super() call that cannot construct parent.
func (m *Machine) notSuperConstructor(parent Value, class *Object) string {
	name := Placeholder("class")
	if parent.obj == m.Intrinsic(FunctionPrototype) {
		parent = Null
		if class.Proto() == m.Intrinsic(FunctionPrototype) && class.code != nil && class.code.Name != "" {
			name = class.code.Name
		}
	}
	return "Super constructor " + m.Describe(parent) + " of " + name + " is not a constructor"
}

// derivedResult is the end of https://tc39.es/ecma262/#sec-ecmascript-function-objects-construct-argumentslist-newtarget.
func (m *Machine) derivedResult(returned, this Value) Value {
	switch {
	case returned.IsObject():
		return returned
	case !returned.IsUndefined():
		m.ThrowTypeError("Derived constructors may only return object or undefined")
	case this.IsHole():
		m.throwUninitialised("this")
	}
	return this
}

func (m *Machine) getSuper(this, key Value, home *Object) Value {
	base := home.Proto()
	if base == nil {
		return m.getElem(Null, key)
	}
	return m.GetFrom(base, m.ToKey(key), this)
}

func (m *Machine) setSuper(this, key Value, home *Object, v Value, strict bool) {
	if base := home.Proto(); base == nil {
		m.setElem(Null, key, v, strict)
	} else if !m.SetFrom(base, m.ToKey(key), v, this) && strict {
		m.ThrowTypeError("%s", Placeholder("message"))
	}
}

// defineMember adds a field, a method or half of an accessor to an object, a class or an instance.
// A private member is a property whose key programs cannot name.
func (m *Machine) defineMember(o *Object, key string, v Value, kind ir.Definition, enumerable bool) {
	p := Property{key, v, Unlisted}
	old, exists := m.OwnProperty(o, key)
	get, set, wasAccessor := old.Accessor()
	switch kind {
	case ir.DefineGetter:
		p, exists = Property{key, NewAccessor(v, set), Configurable}, exists && (!wasAccessor || !get.IsUndefined())
	case ir.DefineSetter:
		p, exists = Property{key, NewAccessor(get, v), Configurable}, exists && (!wasAccessor || !set.IsUndefined())
	}
	if enumerable {
		p.Attrs |= Enumerable
	}
	switch private := IsPrivateKey(key); {
	case private && exists && kind == ir.DefineField:
		m.ThrowTypeError("Cannot initialize %s twice on the same object", KeyText(key))
	case private && exists:
		m.ThrowTypeError("Cannot initialize private methods of class %s twice on the same object", Placeholder("class"))
	case private:
		if kind == ir.DefineMethod {
			p.Attrs &^= Writable
		}
		m.Define(o, key, p.Value, p.Attrs)
	case key == "prototype" && o.code != nil && o.code.Class:
		m.ThrowTypeError("Classes may not have a static property named 'prototype'")
	case kind == ir.DefineField:
		m.CreateData(o, key, v)
	default:
		m.Define(o, key, p.Value, p.Attrs)
	}
}

// findPrivate returns a private member of object, or throws the message missing.
func (m *Machine) findPrivate(object Value, key, missing string) (p Property) {
	found := false
	if object.IsObject() {
		p, found = m.OwnProperty(object.obj, key)
	}
	if !found {
		m.ThrowTypeError("%s", missing)
	}
	return p
}

// getPrivate is https://tc39.es/ecma262/#sec-privateget.
func (m *Machine) getPrivate(object Value, key, missing string) Value {
	if object.IsNullish() {
		return m.Get(object, key)
	}
	p := m.findPrivate(object, key, missing)
	get, _, isAccessor := p.Accessor()
	if !isAccessor {
		return p.Value
	}
	if get.IsUndefined() {
		m.ThrowTypeError("'%s' was defined without a getter", KeyText(key))
	}
	return m.Call(get, object)
}

// setPrivate is https://tc39.es/ecma262/#sec-privateset.
func (m *Machine) setPrivate(object Value, key string, v Value, missing string) {
	if object.IsNullish() {
		m.Set(object, key, v, true)
	}
	p := m.findPrivate(object, key, missing)
	switch _, set, isAccessor := p.Accessor(); {
	case isAccessor && set.IsUndefined():
		m.ThrowTypeError("'%s' was defined without a setter", KeyText(key))
	case isAccessor:
		m.Call(set, object, v)
	case p.Attrs&Writable == 0:
		m.ThrowTypeError("Private method '%s' is not writable", KeyText(key))
	default:
		m.Define(object.obj, key, v, p.Attrs)
	}
}
