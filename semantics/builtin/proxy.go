package builtin

import js "github.com/orderchk/orderchk/semantics"

func init() {
	defineGlobal(&js.Builtin{Name: "Proxy", Length: 2, Unmodelled: "revocable", Construct: func(m *js.Machine, c js.Call) js.Value {
		return m.NewProxy(c.Arg(0), c.Arg(1))
	}})
}
