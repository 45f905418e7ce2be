package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	construct := func(m *js.Machine, c js.Call) js.Value {
		return boxed(m, c, js.BooleanPrototype, js.Bool(m.Truthy(c.Arg(0))))
	}
	defineClass(&js.Builtin{Name: "Boolean", Length: 1, Call: construct, Construct: construct, Pure: true}, js.BooleanPrototype)
	js.BooleanPrototype.Add(pure(
		js.Method("toString", 0, func(m *js.Machine, c js.Call) js.Value { return js.String(m.ToString(thisBoolean(m, c))) }),
		js.Method("valueOf", 0, thisBoolean),
	)...)
}

func thisBoolean(m *js.Machine, c js.Call) js.Value { return thisPrimitive(m, c, "Boolean", "boolean") }
