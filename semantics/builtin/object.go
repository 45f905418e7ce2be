package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

var objectConstructor = &js.Builtin{Name: "Object", Length: 1}

func init() {
	b := objectConstructor
	b.Call, b.Construct = newObject, newObject
	defineClass(b, js.ObjectPrototype)
	b.Add(
		js.Method("assign", 2, objectAssign),
		js.Method("create", 2, objectCreate),
		js.Method("defineProperties", 2, objectDefineProperties),
		js.Method("defineProperty", 3, objectDefineProperty),
		js.Method("entries", 1, listProperties(listEntries)),
		js.Method("freeze", 1, locker(js.Frozen)),
		js.Method("fromEntries", 1, objectFromEntries),
		js.Method("getOwnPropertyDescriptor", 2, objectGetOwnPropertyDescriptor),
		js.Method("getOwnPropertyDescriptors", 1, objectGetOwnPropertyDescriptors),
		js.Method("getOwnPropertyNames", 1, listKeysOfKind(js.KindString)),
		js.Method("getOwnPropertySymbols", 1, listKeysOfKind(js.KindSymbol)),
		js.Method("getPrototypeOf", 1, func(m *js.Machine, c js.Call) js.Value { return prototypeOf(m, m.ToObject(c.Arg(0))) }),
		js.Method("hasOwn", 2, func(m *js.Machine, c js.Call) js.Value {
			return js.Bool(hasOwn(m, m.ToObject(c.Arg(0)), m.ToKey(c.Arg(1))))
		}),
		js.Method("is", 2, func(m *js.Machine, c js.Call) js.Value { return js.Bool(m.SameValue(c.Arg(0), c.Arg(1))) }),
		js.Method("isExtensible", 1, func(m *js.Machine, c js.Call) js.Value {
			return js.Bool(c.Arg(0).IsObject() && isExtensible(m, c.Arg(0).Object()))
		}),
		js.Method("isFrozen", 1, lockTest(js.Configurable|js.Writable)),
		js.Method("isSealed", 1, lockTest(js.Configurable)),
		js.Method("keys", 1, listProperties(listKeys)),
		js.Method("preventExtensions", 1, locker(js.Closed)),
		js.Method("seal", 1, locker(js.Sealed)),
		js.Method("setPrototypeOf", 2, objectSetPrototypeOf),
		js.Method("values", 1, listProperties(listValues)),
	)
	b.Add(since(js.ES2024, js.Method("groupBy", 2, objectGroupBy))...)
}

func newObject(m *js.Machine, c js.Call) js.Value {
	if c.NewTarget != nil && c.NewTarget != c.Callee || c.Arg(0).IsNullish() {
		return js.NewInstance(js.ClassObject, m.ProtoFor(c.NewTarget, js.ObjectPrototype)).Value()
	}
	return m.ToObject(c.Arg(0)).Value()
}

// listableKeys returns keys of o that include all its enumerable ones, or refuses.
func listableKeys(m *js.Machine, o *js.Object) []string {
	if o.IsIntrinsic() && o.Template().Partial() {
		refuseListing(m, o)
	}
	if proto := o.Proto(); proto != nil && proto.IsIntrinsic() && proto.Template().Open {
		refuseListing(m, proto)
	}
	keys := m.OwnKeys(o)
	m.Work(len(keys))
	return keys
}

// allKeys is [[OwnPropertyKeys]]. It refuses where versions of V8 differ in the keys or their order.
func allKeys(m *js.Machine, o *js.Object) []string {
	if o.IsIntrinsic() && len(o.Template().Members) > 0 {
		refuseListing(m, o)
	}
	if hasLegacyProperties(o) {
		m.Refuse("listing all properties of a sloppy-mode function")
	}
	return listableKeys(m, o)
}

func refuseListing(m *js.Machine, o *js.Object) {
	name := o.Template().Name
	if name == "" {
		name = "a built-in"
	}
	m.Refuse("listing the properties of " + name)
}

// eachEnumerable visits those of keys that are enumerable own properties of o when their turn comes.
func eachEnumerable(m *js.Machine, o *js.Object, keys []string, visit func(key string)) {
	for _, key := range keys {
		if p, ok := m.OwnProperty(o, key); ok && p.Attrs&js.Enumerable != 0 {
			visit(key)
		}
	}
}

// stringKeys is listableKeys without symbols.
func stringKeys(m *js.Machine, o *js.Object) []string {
	return slices.DeleteFunc(listableKeys(m, o), js.IsSymbolKey)
}

// A listing is what an iterator or a list holds for each entry.
type listing int

const (
	listKeys listing = iota
	listValues
	listEntries
)

func (l listing) of(m *js.Machine, key, value js.Value) js.Value {
	switch l {
	case listKeys:
		return key
	case listValues:
		return value
	default:
		return pairOf(m, key, value)
	}
}

// listProperties is https://tc39.es/ecma262/#sec-enumerableownproperties.
func listProperties(what listing) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		o := m.ToObject(c.Arg(0))
		var list []js.Value
		eachEnumerable(m, o, stringKeys(m, o), func(key string) {
			value := js.Undefined
			if what != listKeys {
				value = m.Get(o.Value(), key)
			}
			list = append(list, what.of(m, js.String(key), value))
		})
		return m.NewArray(list...).Value()
	}
}

func listKeysOfKind(kind js.Kind) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		var list []js.Value
		for _, key := range allKeys(m, m.ToObject(c.Arg(0))) {
			if v := js.KeyValue(key); v.Kind() == kind {
				list = append(list, v)
			}
		}
		return m.NewArray(list...).Value()
	}
}

func objectAssign(m *js.Machine, c js.Call) js.Value {
	target := m.ToObject(c.Arg(0)).Value()
	for _, source := range c.From(1) {
		if source.IsNullish() {
			continue
		}
		o := m.ToObject(source)
		eachEnumerable(m, o, listableKeys(m, o), func(key string) { m.Set(target, key, m.Get(o.Value(), key), true) })
	}
	return target
}

func objectCreate(m *js.Machine, c js.Call) js.Value {
	o := js.NewInstance(js.ClassObject, asPrototype(m, c.Arg(0)))
	if !c.Arg(1).IsUndefined() {
		defineProperties(m, o, c.Arg(1))
	}
	return o.Value()
}

func objectFromEntries(m *js.Machine, c js.Call) js.Value {
	if c.Arg(0).IsNullish() {
		m.ThrowTypeError("undefined is not iterable")
	}
	o := m.NewObject()
	eachPair(m, c.Arg(0), func(key, value js.Value) { m.Define(o, m.ToKey(key), value, js.Plain) })
	return o.Value()
}

// eachPair is https://tc39.es/ecma262/#sec-add-entries-from-iterable.
func eachPair(m *js.Machine, iterable js.Value, add func(key, value js.Value)) {
	m.Iterate(iterable, func(entry js.Value) {
		if !entry.IsObject() {
			m.ThrowTypeError("Iterator value %s is not an entry object", m.Describe(entry))
		}
		add(m.GetIndex(entry, 0), m.GetIndex(entry, 1))
	})
}

func objectGroupBy(m *js.Machine, c js.Call) js.Value {
	groups := js.NewInstance(js.ClassObject, nil)
	groupBy(m, c, "Object", func(name js.Value) *js.Object {
		key := m.ToKey(name)
		if !hasOwn(m, groups, key) {
			m.Define(groups, key, m.NewArray().Value(), js.Plain)
		}
		return m.Get(groups.Value(), key).Object()
	})
	return groups.Value()
}

// groupBy is https://tc39.es/ecma262/#sec-groupby. group finds or makes the array for a key.
func groupBy(m *js.Machine, c js.Call, owner string, group func(key js.Value) *js.Object) {
	if c.Arg(0).IsNullish() {
		m.ThrowTypeError("%s.groupBy called on null or undefined", owner)
	}
	classify, i := c.Arg(1), 0
	if !classify.IsCallable() {
		m.ThrowTypeError("%s is not a function", m.Describe(classify))
	}
	m.Iterate(c.Arg(0), func(v js.Value) {
		m.Push(group(m.Call(classify, js.Undefined, v, js.Int(i))), v)
		i++
	})
}

func hasOwn(m *js.Machine, o *js.Object, key string) bool {
	_, ok := ownProperty(m, o, key)
	return ok
}

// ownProperty is [[GetOwnProperty]] for a program that asks about the property itself.
func ownProperty(m *js.Machine, o *js.Object, key string) (js.Property, bool) {
	if (key == "arguments" || key == "caller") && hasLegacyProperties(o) {
		m.Refuse("a function's " + key + " property")
	}
	p, ok := m.OwnProperty(o, key)
	if !ok && o.IsIntrinsic() && o.Template().Open {
		m.Refuse(o.Template().Name + "." + js.KeyText(key))
	}
	return p, ok
}

func locker(level js.Integrity) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		if o := c.Arg(0).Object(); o != nil {
			m.Lock(o, level)
		}
		return c.Arg(0)
	}
}

// lockTest is https://tc39.es/ecma262/#sec-testintegritylevel for the level that removes these attributes.
func lockTest(forbidden js.Attrs) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		o := c.Arg(0).Object()
		if o == nil {
			return js.True
		}
		return js.Bool(!isExtensible(m, o) && !slices.ContainsFunc(listableKeys(m, o), func(key string) bool {
			p, _ := m.OwnProperty(o, key)
			return p.Attrs&forbidden != 0
		}))
	}
}

func isExtensible(m *js.Machine, o *js.Object) bool {
	m.RefuseIfVague(o.Value())
	return o.Extensible()
}

func prototypeOf(m *js.Machine, o *js.Object) js.Value {
	m.RefuseIfVague(o.Value())
	if o.Proto() == nil {
		return js.Null
	}
	return o.Proto().Value()
}

func isPrototypeValue(v js.Value) bool { return v.IsObject() || v == js.Null }

// asPrototype returns the object that v is, or nil for null.
func asPrototype(m *js.Machine, v js.Value) *js.Object {
	if !isPrototypeValue(v) {
		m.ThrowTypeError("Object prototype may only be an Object or null: %s", m.Describe(v))
	}
	return v.Object()
}

func objectSetPrototypeOf(m *js.Machine, c js.Call) js.Value {
	if c.Arg(0).IsNullish() {
		m.ThrowTypeError("Object.setPrototypeOf called on null or undefined")
	}
	changePrototype(m, c.Arg(0), asPrototype(m, c.Arg(1)))
	return c.Arg(0)
}

func changePrototype(m *js.Machine, v js.Value, proto *js.Object) {
	switch o := v.Object(); {
	case o == nil || m.SetProto(o, proto):
	case o == m.Intrinsic(js.ObjectPrototype):
		m.ThrowTypeError("Immutable prototype object 'Object.prototype' cannot have their prototype set")
	case !o.Extensible():
		m.ThrowTypeError("%s is not extensible", m.Describe(v))
	default:
		m.ThrowTypeError("Cyclic __proto__ value")
	}
}
