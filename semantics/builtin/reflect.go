package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	b := &js.Builtin{Name: "Reflect"}
	defineGlobal(b)
	b.Add(
		js.Method("apply", 3, func(m *js.Machine, c js.Call) js.Value {
			return m.Call(applicable(m, c.Arg(0)), c.Arg(1), argumentsFrom(m, c.Arg(2))...)
		}),
		js.Method("construct", 2, reflectConstruct),
		reflection("defineProperty", 3, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			key := m.ToKey(c.Arg(1))
			return js.Bool(toDescriptor(m, c.Arg(2)).apply(m, o, key))
		}),
		reflection("deleteProperty", 2, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			return js.Bool(m.Delete(o, m.ToKey(c.Arg(1))))
		}),
		reflection("get", 2, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			return m.GetFrom(o, m.ToKey(c.Arg(1)), argOr(c, 2, o.Value()))
		}),
		reflection("getOwnPropertyDescriptor", 2, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			return describeProperty(m, o, m.ToKey(c.Arg(1)))
		}),
		reflection("getPrototypeOf", 1, func(m *js.Machine, o *js.Object, _ js.Call) js.Value { return prototypeOf(m, o) }),
		reflection("has", 2, func(m *js.Machine, o *js.Object, c js.Call) js.Value { return js.Bool(m.Has(o, m.ToKey(c.Arg(1)))) }),
		reflection("isExtensible", 1, func(m *js.Machine, o *js.Object, _ js.Call) js.Value { return js.Bool(isExtensible(m, o)) }),
		reflection("ownKeys", 1, func(m *js.Machine, o *js.Object, _ js.Call) js.Value {
			keys := m.NewArray()
			for _, key := range allKeys(m, o) {
				m.Push(keys, js.KeyValue(key))
			}
			return keys.Value()
		}),
		reflection("preventExtensions", 1, func(m *js.Machine, o *js.Object, _ js.Call) js.Value {
			m.Lock(o, js.Closed)
			return js.True
		}),
		reflection("set", 3, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			return js.Bool(m.SetFrom(o, m.ToKey(c.Arg(1)), c.Arg(2), argOr(c, 3, o.Value())))
		}),
		reflection("setPrototypeOf", 2, func(m *js.Machine, o *js.Object, c js.Call) js.Value {
			return js.Bool(m.SetProto(o, asPrototype(m, c.Arg(1))))
		}),
		js.Tag("Reflect"),
	)
}

// reflection returns a function of Reflect whose first argument must be an object.
func reflection(name string, length int, call func(*js.Machine, *js.Object, js.Call) js.Value) js.Member {
	return js.Method(name, length, func(m *js.Machine, c js.Call) js.Value { return call(m, targetOf(m, c, "Reflect"), c) })
}

// argOr returns an argument if it was passed, even as undefined.
func argOr(c js.Call, i int, fallback js.Value) js.Value {
	if i < len(c.Args) {
		return c.Args[i]
	}
	return fallback
}

func reflectConstruct(m *js.Machine, c js.Call) js.Value {
	target, newTarget := c.Arg(0), argOr(c, 2, c.Arg(0))
	if !target.IsConstructor() || !newTarget.IsConstructor() {
		m.ThrowTypeError(anyWording)
	}
	return m.Construct(target, newTarget.Object(), argumentsFrom(m, c.Arg(1))...)
}
