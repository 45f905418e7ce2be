package builtin

import (
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

func init() {
	b := &js.Builtin{Name: "Symbol", Call: newSymbol, Unmodelled: "asyncDispose dispose"}
	b.Construct = func(m *js.Machine, _ js.Call) js.Value {
		m.ThrowTypeError("Symbol is not a constructor")
		return js.Undefined
	}
	defineClass(b, js.SymbolPrototype)
	b.Add(
		js.Method("for", 1, func(m *js.Machine, c js.Call) js.Value {
			return js.KeyValue(js.RegisteredSymbol + m.ToString(c.Arg(0)))
		}),
		js.Method("keyFor", 1, symbolKeyFor),
	)
	for _, key := range [...]string{
		js.SymbolAsyncIterator, js.SymbolHasInstance, js.SymbolIsConcatSpreadable, js.SymbolIterator,
		js.SymbolMatch, js.SymbolMatchAll, js.SymbolReplace, js.SymbolSearch, js.SymbolSpecies,
		js.SymbolSplit, js.SymbolToPrimitive, js.SymbolToStringTag, js.SymbolUnscopables,
	} {
		_, name, _ := strings.Cut(key, ".")
		b.Add(js.Constant(name, js.KeyValue(key)))
	}

	toPrimitive := js.Method(js.SymbolToPrimitive, 1, thisSymbol)
	toPrimitive.Attrs = js.Configurable
	js.SymbolPrototype.Add(
		js.Getter("description", func(m *js.Machine, c js.Call) js.Value {
			if description, ok := js.SymbolDescription(thisSymbol(m, c).Str()); ok {
				return js.Text(description)
			}
			return js.Undefined
		}),
		js.Method("toString", 0, func(m *js.Machine, c js.Call) js.Value { return js.Text(js.KeyText(thisSymbol(m, c).Str())) }),
		js.Method("valueOf", 0, thisSymbol),
		toPrimitive,
		js.Tag("Symbol"),
	)
}

func newSymbol(m *js.Machine, c js.Call) js.Value {
	if c.Arg(0).IsUndefined() {
		return m.NewSymbol(js.Undefined)
	}
	return m.NewSymbol(js.String(m.ToString(c.Arg(0))))
}

func thisSymbol(m *js.Machine, c js.Call) js.Value {
	v := unbox(c.This)
	if v.Kind() != js.KindSymbol {
		m.ThrowTypeError("%s requires that 'this' be a Symbol", js.Placeholder("method"))
	}
	return v
}

func symbolKeyFor(m *js.Machine, c js.Call) js.Value {
	if c.Arg(0).Kind() != js.KindSymbol {
		m.ThrowTypeError("%s is not a symbol", m.Describe(c.Arg(0)))
	}
	if key, ok := strings.CutPrefix(c.Arg(0).Str(), js.RegisteredSymbol); ok {
		return js.String(key)
	}
	return js.Undefined
}
