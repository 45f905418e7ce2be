package builtin

import js "github.com/orderchk/orderchk/semantics"

var (
	errorConstructor  = &js.Builtin{Name: "Error", Length: 1, Unmodelled: "prepareStackTrace stackTraceLimit"}
	uriErrorPrototype = &js.Builtin{Name: "URIError.prototype", Proto: js.ErrorPrototype}
)

func init() {
	defineError(errorConstructor, js.ErrorPrototype)
	errorConstructor.Add(js.Method("captureStackTrace", 2, captureStackTrace))
	errorConstructor.Add(since(js.ES2025, js.Method("isError", 1, func(_ *js.Machine, c js.Call) js.Value {
		return js.Bool(c.Arg(0).As(js.ClassError) != nil)
	}))...)
	js.ErrorPrototype.Add(js.Method("toString", 0, func(m *js.Machine, c js.Call) js.Value {
		if !c.This.IsObject() {
			throwIncompatible(m, c, "Error")
		}
		return js.Text(m.ErrorHeader(c.This))
	}))

	for _, prototype := range [...]*js.Builtin{
		js.AggregateErrorPrototype,
		{Name: "EvalError.prototype", Proto: js.ErrorPrototype},
		js.RangeErrorPrototype,
		js.ReferenceErrorPrototype,
		js.SyntaxErrorPrototype,
		js.TypeErrorPrototype,
		uriErrorPrototype,
	} {
		name := prototype.Name[:len(prototype.Name)-len(".prototype")]
		defineError(&js.Builtin{Name: name, Length: 1, Proto: errorConstructor}, prototype)
	}
}

func defineError(b, prototype *js.Builtin) {
	b.Call = func(m *js.Machine, c js.Call) js.Value {
		return constructError(m, m.ProtoFor(c.NewTarget, prototype), c.Arg(0), c.Arg(1)).Value()
	}
	if prototype == js.AggregateErrorPrototype {
		b.Call, b.Length = constructAggregateError, 2
	}
	b.Construct = b.Call
	defineClass(b, prototype)
	prototype.Add(
		js.Member{Key: "name", Attrs: js.Unlisted, Value: js.String(b.Name)},
		js.Member{Key: "message", Attrs: js.Unlisted, Value: js.String("")},
	)
}

// constructError is https://tc39.es/ecma262/#sec-error-message.
func constructError(m *js.Machine, proto *js.Object, message, options js.Value) *js.Object {
	if !message.IsUndefined() {
		message = js.Text(m.ToText(message))
	}
	o := m.NewError(proto, message)
	if options.IsObject() && m.Has(options.Object(), "cause") {
		m.Define(o, "cause", m.Get(options, "cause"), js.Unlisted)
	}
	return o
}

func constructAggregateError(m *js.Machine, c js.Call) js.Value {
	o := constructError(m, m.ProtoFor(c.NewTarget, js.AggregateErrorPrototype), c.Arg(1), c.Arg(2))
	m.Define(o, "errors", collect(m, c.Arg(0)).Value(), js.Unlisted)
	return o.Value()
}

// collect returns an array of the values of an iterable.
func collect(m *js.Machine, iterable js.Value) *js.Object {
	list := m.NewArray()
	m.Iterate(iterable, func(v js.Value) { m.Push(list, v) })
	return list
}

func captureStackTrace(m *js.Machine, c js.Call) js.Value {
	o := c.Arg(0).Object()
	if o == nil {
		m.ThrowTypeError(anyWording)
	}
	if p, exists := m.OwnProperty(o, "stack"); !o.Extensible() || exists && p.Attrs&js.Configurable == 0 {
		m.ThrowTypeError(anyWording)
	}
	frames := m.CurrentFrames()
	if c.Arg(1).IsCallable() {
		frames = js.MaybeFrames // all are dropped unless that function is running
	}
	m.CaptureStack(o, frames)
	return js.Undefined
}
