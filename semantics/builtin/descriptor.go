package builtin

import js "github.com/orderchk/orderchk/semantics"

// A descriptor is https://tc39.es/ecma262/#sec-property-descriptor-specification-type.
type descriptor struct {
	value, get, set js.Value // Hole if absent
	given, attrs    js.Attrs // the attributes that it mentions, and those that are true
}

func (d descriptor) isAccessor() bool { return !d.get.IsHole() || !d.set.IsHole() }
func (d descriptor) isData() bool     { return !d.value.IsHole() || d.given&js.Writable != 0 }

// toDescriptor is https://tc39.es/ecma262/#sec-topropertydescriptor.
func toDescriptor(m *js.Machine, v js.Value) (d descriptor) {
	if !v.IsObject() {
		m.ThrowTypeError("Property description must be an object: %s", m.Describe(v))
	}
	field := func(key string) js.Value {
		if !m.Has(v.Object(), key) {
			return js.Hole
		}
		return m.Get(v, key)
	}
	attribute := func(key string, attr js.Attrs) {
		if flag := field(key); !flag.IsHole() {
			d.given |= attr
			if m.Truthy(flag) {
				d.attrs |= attr
			}
		}
	}
	function := func(key, role string) js.Value {
		f := field(key)
		if !f.IsHole() && !f.IsUndefined() && !f.IsCallable() {
			m.ThrowTypeError("%s must be a function: %s", role, m.Describe(f))
		}
		return f
	}
	attribute("enumerable", js.Enumerable)
	attribute("configurable", js.Configurable)
	d.value = field("value")
	attribute("writable", js.Writable)
	d.get, d.set = function("get", "Getter"), function("set", "Setter")
	if d.isAccessor() && d.isData() {
		m.ThrowTypeError("Invalid property descriptor. Cannot both specify accessors and a value or writable attribute%s", js.Placeholder("detail"))
	}
	return d
}

// apply is [[DefineOwnProperty]]. What d leaves out comes from the property that it replaces.
func (d descriptor) apply(m *js.Machine, o *js.Object, key string) bool {
	if o.Class() == js.ClassArguments {
		if _, isIndex := js.ArrayIndex(key); isIndex {
			m.Refuse("redefining an element of arguments")
		}
	}
	p, exists := ownProperty(m, o, key)
	if !exists {
		p = js.Property{Key: key}
	}
	get, set, wasAccessor := p.Accessor()
	p.Attrs = p.Attrs&^d.given | d.attrs
	switch {
	case d.isAccessor():
		p.Value, p.Attrs = js.NewAccessor(orElse(d.get, get), orElse(d.set, set)), p.Attrs&^js.Writable
	case d.isData() && wasAccessor:
		p.Value = orElse(d.value, js.Undefined)
	case o.Class() == js.ClassArray && key == "length" && !d.value.IsHole():
		p.Value = js.Int(toArrayLength(m, d.value))
	default:
		p.Value = orElse(d.value, p.Value)
	}
	return m.Redefine(o, p)
}

// toArrayLength converts twice, as https://tc39.es/ecma262/#sec-arraysetlength does.
func toArrayLength(m *js.Machine, v js.Value) int {
	n := uint32(m.ToInt32(v))
	if float64(n) != m.ToNumber(v) {
		m.ThrowRangeError("Invalid array length")
	}
	return int(n)
}

// orElse returns v, or fallback if v is a hole.
func orElse(v, fallback js.Value) js.Value {
	if v.IsHole() {
		return fallback
	}
	return v
}

// applyOrThrow is https://tc39.es/ecma262/#sec-definepropertyorthrow.
func (d descriptor) applyOrThrow(m *js.Machine, o *js.Object, key string) {
	switch {
	case d.apply(m, o, key):
	case o.Class() == js.ClassArray && key == "length":
		m.ThrowTypeError(anyWording)
	case hasOwn(m, o, key):
		m.ThrowTypeError("Cannot redefine property: %s", js.KeyText(key))
	default:
		m.ThrowTypeError("Cannot define property %s, object is not extensible", js.KeyText(key))
	}
}

// describeProperty is https://tc39.es/ecma262/#sec-frompropertydescriptor for an own property of o.
func describeProperty(m *js.Machine, o *js.Object, key string) js.Value {
	p, ok := ownProperty(m, o, key)
	if !ok {
		return js.Undefined
	}
	if _, _, isAccessor := p.Accessor(); isAccessor && key == "stack" && !m.Supports(js.ES2024) {
		m.Refuse("the descriptor of a stack before Node 22") // where it poses as a data property
	}
	d := m.NewObject()
	if get, set, isAccessor := p.Accessor(); isAccessor {
		m.Define(d, "get", get, js.Plain)
		m.Define(d, "set", set, js.Plain)
	} else {
		m.Define(d, "value", p.Value, js.Plain)
		m.Define(d, "writable", js.Bool(p.Attrs&js.Writable != 0), js.Plain)
	}
	m.Define(d, "enumerable", js.Bool(p.Attrs&js.Enumerable != 0), js.Plain)
	m.Define(d, "configurable", js.Bool(p.Attrs&js.Configurable != 0), js.Plain)
	return d.Value()
}

func objectGetOwnPropertyDescriptor(m *js.Machine, c js.Call) js.Value {
	return describeProperty(m, m.ToObject(c.Arg(0)), m.ToKey(c.Arg(1)))
}

func objectGetOwnPropertyDescriptors(m *js.Machine, c js.Call) js.Value {
	o, all := m.ToObject(c.Arg(0)), m.NewObject()
	for _, key := range allKeys(m, o) {
		m.Define(all, key, describeProperty(m, o, key), js.Plain)
	}
	return all.Value()
}

// targetOf returns the first argument of a function of owner, which must be an object.
func targetOf(m *js.Machine, c js.Call, owner string) *js.Object {
	if !c.Arg(0).IsObject() {
		m.ThrowTypeError("%s.%s called on non-object", owner, c.Callee.Template().Name)
	}
	return c.Arg(0).Object()
}

func objectDefineProperty(m *js.Machine, c js.Call) js.Value {
	o, key := targetOf(m, c, "Object"), m.ToKey(c.Arg(1))
	toDescriptor(m, c.Arg(2)).applyOrThrow(m, o, key)
	return o.Value()
}

func objectDefineProperties(m *js.Machine, c js.Call) js.Value {
	defineProperties(m, targetOf(m, c, "Object"), c.Arg(1))
	return c.Arg(0)
}

// defineProperties is https://tc39.es/ecma262/#sec-objectdefineproperties.
func defineProperties(m *js.Machine, o *js.Object, properties js.Value) {
	var keys []string
	var descriptors []descriptor
	source := m.ToObject(properties)
	eachEnumerable(m, source, listableKeys(m, source), func(key string) {
		keys, descriptors = append(keys, key), append(descriptors, toDescriptor(m, m.Get(source.Value(), key)))
	})
	for i, d := range descriptors {
		d.applyOrThrow(m, o, keys[i])
	}
}
