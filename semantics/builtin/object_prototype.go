package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	proto := js.Getter("__proto__", func(m *js.Machine, c js.Call) js.Value { return prototypeOf(m, m.ToObject(c.This)) })
	proto.Set = &js.Builtin{Name: "set __proto__", Length: 1, Call: setDunderProto}
	js.ObjectPrototype.Add(pure(
		js.Method("hasOwnProperty", 1, func(m *js.Machine, c js.Call) js.Value {
			key := m.ToKey(c.Arg(0))
			return js.Bool(hasOwn(m, m.ToObject(c.This), key))
		}),
		js.Method("isPrototypeOf", 1, objectIsPrototypeOf),
		js.Method("propertyIsEnumerable", 1, func(m *js.Machine, c js.Call) js.Value {
			key := m.ToKey(c.Arg(0))
			p, ok := ownProperty(m, m.ToObject(c.This), key)
			return js.Bool(ok && p.Attrs&js.Enumerable != 0)
		}),
		js.Method("toLocaleString", 0, func(m *js.Machine, c js.Call) js.Value {
			return m.Invoke(thisCoercible(m, c, "Object"), "toString")
		}),
		js.Method("toString", 0, objectToString),
		js.Method("valueOf", 0, func(m *js.Machine, c js.Call) js.Value { return m.ToObject(c.This).Value() }),
		proto,
	)...)
	js.ObjectPrototype.Unmodelled = "__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__"
}

func setDunderProto(m *js.Machine, c js.Call) js.Value {
	if c.This.IsNullish() {
		m.ThrowTypeError("set Object.prototype.__proto__ called on null or undefined")
	}
	if isPrototypeValue(c.Arg(0)) {
		changePrototype(m, c.This, c.Arg(0).Object())
	}
	return js.Undefined
}

func objectIsPrototypeOf(m *js.Machine, c js.Call) js.Value {
	o := c.Arg(0).Object()
	if o == nil {
		return js.False
	}
	this := m.ToObject(c.This)
	m.RefuseIfVague(o.Value())
	for o = o.Proto(); o != nil && o != this; o = o.Proto() {
		m.Work(1)
	}
	return js.Bool(o != nil)
}

func objectToString(m *js.Machine, c js.Call) js.Value {
	switch c.This {
	case js.Undefined:
		return js.String("[object Undefined]")
	case js.Null:
		return js.String("[object Null]")
	}
	o := m.ToObject(c.This).Value()
	m.RefuseIfVague(o)
	tag := m.Get(o, js.SymbolToStringTag)
	if tag.TypeOf() != "string" {
		tag = js.String(builtinTag(o))
	}
	return js.Text("[object " + tag.Str() + "]")
}

// builtinTag is the tag of an object that has no Symbol.toStringTag.
func builtinTag(v js.Value) string {
	o := v.Object()
	switch inner := unbox(v).TypeOf(); {
	case isArray(v):
		return "Array"
	case o.Class() == js.ClassArguments:
		return "Arguments"
	case o.Class() == js.ClassError:
		return "Error"
	case inner == "function", inner == "boolean", inner == "number", inner == "string":
		return string(inner[0]-'a'+'A') + inner[1:]
	case isBrandNamed(o, "Date"), isBrandNamed(o, "RegExp"):
		return o.Template().Name
	default:
		return "Object"
	}
}

// isBrandNamed recognises an instance by the name of its brand, which a host may own.
func isBrandNamed(o *js.Object, name string) bool {
	return o.Class() == js.ClassNative && o.Template().Name == name
}

// isArray is https://tc39.es/ecma262/#sec-isarray. Array.prototype is an array too.
func isArray(v js.Value) bool {
	o := v.Object()
	return o != nil && (o.Class() == js.ClassArray || o.IsIntrinsic() && o.Template() == js.ArrayPrototype)
}
