package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The util module: lib/util.js, and promisify in lib/internal/util.js.

const promisifyCustom = semantics.RegisteredSymbol + "nodejs.util.promisify.custom"

var (
	// These two capture the original function.
	promisified   = &semantics.Builtin{Name: "fn", Call: callPromisified}
	callbackified = &semantics.Builtin{Name: "callbackified", Call: callCallbackified}

	// settleFromCallback captures a promise, and whether the results are an address and its family.
	settleFromCallback = &semantics.Builtin{Length: 1, Call: func(m *machine, c call) value {
		switch promise := m.Slot(c.Callee, 0); {
		case m.Truthy(c.Arg(0)):
			hosting.ReplyError(m, promise, c.Arg(0))
		case m.Slot(c.Callee, 1).Bool():
			replyAddress(m, promise, c.Arg(1), c.Arg(2))
		default:
			hosting.Reply(m, promise, c.Arg(1))
		}
		return semantics.Undefined
	}}

	// These capture a callback and its receiver.
	tickWithResult = &semantics.Builtin{Length: 1, Call: func(m *machine, c call) value {
		return callFromTick(m, c, semantics.Null, c.Arg(0))
	}}
	tickWithReason = &semantics.Builtin{Length: 1, Call: func(m *machine, c call) value {
		reason := c.Arg(0)
		if !m.Truthy(reason) {
			reason = nodeError(m, semantics.ErrorPrototype, "ERR_FALSY_VALUE_REJECTION", "Promise was rejected with falsy value")
			hosting.Assign(m, reason.Object(), "reason", c.Arg(0))
		}
		return callFromTick(m, c, reason)
	}}
	// callOn takes a function, its receiver and its arguments.
	callOn = &semantics.Builtin{Call: func(m *machine, c call) value { return m.Call(c.Arg(0), c.Arg(1), c.From(2)...) }}
)

func init() {
	promisify := semantics.Method("promisify", 1, utilPromisify)
	promisify.Object.Add(hosting.Field("custom", semantics.KeyValue(promisifyCustom)))
	types := &semantics.Builtin{Name: "util.types", Open: true}
	provide("util/types", types, semantics.Method("isPromise", 0, func(_ *machine, c call) value {
		return semantics.Bool(c.Arg(0).As(semantics.ClassPromise) != nil)
	}))
	provide("util", &semantics.Builtin{Name: "util", Open: true},
		promisify, semantics.Link("inspect", console.InspectFunction), semantics.Link("types", types),
		semantics.Method("callbackify", 1, utilCallbackify),
		semantics.Method("format", 0, func(m *machine, c call) value { return semantics.Text(console.Format(m, c.Args)) }),
		semantics.Method("inherits", 2, utilInherits),
		semantics.Method("isDeepStrictEqual", 2, func(m *machine, c call) value { return semantics.Bool(deepStrictEqual(m, c.Arg(0), c.Arg(1))) }),
	)
}

// imitate returns a function that captures original, and has its own properties.
func imitate(m *machine, template *semantics.Builtin, original value) *object {
	f := m.NewNative(template, original)
	for _, key := range m.OwnKeys(original.Object()) {
		p, _ := m.OwnProperty(original.Object(), key)
		m.Define(f, key, p.Value, p.Attrs)
	}
	return f
}

func utilPromisify(m *machine, c call) value {
	original := c.Arg(0)
	validateFunction(m, original, "original")
	if custom := m.Get(original, promisifyCustom); m.Truthy(custom) {
		validateFunction(m, custom, "util.promisify.custom")
		return custom
	}
	f := imitate(m, promisified, original)
	m.SetProto(f, original.Object().Proto())
	m.Define(f, promisifyCustom, f.Value(), semantics.Configurable)
	return f.Value()
}

func callPromisified(m *machine, c call) value {
	return hosting.Promising(m, func(promise *object) {
		original := m.Slot(c.Callee, 0)
		_, isLookup := m.OwnProperty(original.Object(), givesAddress)
		callback := hosting.Closure(m, settleFromCallback, promise.Value(), semantics.Bool(isLookup))
		result := m.Call(original, c.This, append(slices.Clone(c.Args), callback)...)
		if h := hostOf(m); result.As(semantics.ClassPromise) != nil && h.atLeast(m, 22) {
			warning := h.emitWarning(m, "DeprecationWarning", "Calling promisify on a function that returns a Promise is likely a mistake.")
			hosting.Assign(m, warning, "code", semantics.String("DEP0174"))
		}
	})
}

func utilCallbackify(m *machine, c call) value {
	validateFunction(m, c.Arg(0), "original")
	f := imitate(m, callbackified, c.Arg(0))
	if length := m.Get(f.Value(), "length"); length.Kind() == semantics.KindNumber {
		m.Define(f, "length", semantics.Number(length.Float()+1), semantics.Configurable)
	}
	if name := m.Get(f.Value(), "name"); name.Kind() == semantics.KindString {
		m.Define(f, "name", semantics.String(name.Str()+"Callbackified"), semantics.Configurable)
	}
	return f.Value()
}

func callCallbackified(m *machine, c call) value {
	last := max(0, len(c.Args)-1)
	callback := c.Arg(last)
	validateFunction(m, callback, "last argument")
	result := m.Call(m.Slot(c.Callee, 0), c.This, c.Args[:last]...)
	m.InvokeThen(result, hosting.Closure(m, tickWithResult, callback, c.This), hosting.Closure(m, tickWithReason, callback, c.This))
	return semantics.Undefined
}

func callFromTick(m *machine, c call, args ...value) value {
	hostOf(m).nextTick(m, m.Intrinsic(callOn).Value(), slices.Concat(c.Callee.Slots(), args)...)
	return semantics.Undefined
}

func utilInherits(m *machine, c call) value {
	child, parent := c.Arg(0), c.Arg(1)
	validateFunction(m, child, "ctor")
	validateFunction(m, parent, "superCtor")
	prototype, inherited := m.Get(child, "prototype").Object(), m.Get(parent, "prototype").Object()
	if prototype == nil || inherited == nil || !m.SetProto(prototype, inherited) {
		m.Refuse("util.inherits of functions whose prototypes cannot be linked")
	}
	m.Define(child.Object(), "super_", parent, semantics.Unlisted)
	return semantics.Undefined
}
