package builtin

import (
	"math"
	"slices"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// The slots of a bound function.
const (
	boundTarget = iota
	boundThis
	boundArgs // and those after it
)

var (
	boundFunction    = &js.Builtin{Call: callBound, Pure: true}
	boundConstructor = &js.Builtin{Call: callBound, Construct: callBound, Pure: true}
)

var functionConstructor = &js.Builtin{Name: "Function", Length: 1}

// maxArguments is how many arguments fit on Node's stack for certain. It overflows at about 120,000.
const maxArguments = 100_000

func init() {
	compile := func(m *js.Machine, _ js.Call) js.Value {
		m.Refuse("the Function constructor")
		return js.Undefined
	}
	functionConstructor.Call, functionConstructor.Construct = compile, compile
	defineClass(functionConstructor, js.FunctionPrototype)
	hasInstance := js.Method(js.SymbolHasInstance, 1, functionHasInstance)
	hasInstance.Attrs = 0
	js.FunctionPrototype.Add(pure(
		js.Method("apply", 2, functionApply),
		js.Method("bind", 1, functionBind),
		js.Method("call", 1, func(m *js.Machine, c js.Call) js.Value {
			return m.Call(applicable(m, c.This), c.Arg(0), c.From(1)...)
		}),
		js.Method("toString", 0, functionToString),
		hasInstance,
	)...)
	js.FunctionPrototype.Unmodelled = "arguments caller"
}

// BoundTarget returns the function that o calls if o is a bound function, or nil.
func BoundTarget(o *js.Object) *js.Object {
	if o.Template() != boundFunction && o.Template() != boundConstructor {
		return nil
	}
	return o.Slots()[boundTarget].Object()
}

// applicable returns f if call or apply can call it.
func applicable(m *js.Machine, f js.Value) js.Value {
	if !f.IsCallable() {
		m.ThrowTypeError(anyWording)
	}
	return f
}

func argumentsFrom(m *js.Machine, list js.Value) []js.Value {
	args := listFrom(m, list)
	if len(args) > maxArguments {
		m.Refuse("a call with enough arguments to overflow the stack")
	}
	return args
}

func functionApply(m *js.Machine, c js.Call) js.Value {
	f := applicable(m, c.This)
	if c.Arg(1).IsNullish() {
		return m.Call(f, c.Arg(0))
	}
	return m.Call(f, c.Arg(0), argumentsFrom(m, c.Arg(1))...)
}

func functionBind(m *js.Machine, c js.Call) js.Value {
	if !c.This.IsCallable() {
		m.ThrowTypeError("Bind must be called on a function")
	}
	template := boundFunction
	if c.This.IsConstructor() {
		template = boundConstructor
	}
	bound := m.NewNative(template, append([]js.Value{c.This, c.Arg(0)}, c.From(1)...)...)
	m.SetProto(bound, c.This.Object().Proto())
	length := 0.0
	if hasOwn(m, c.This.Object(), "length") {
		if n := m.Get(c.This, "length"); n.TypeOf() == "number" {
			if left := math.Trunc(m.ToNumber(n)) - float64(len(c.From(1))); left > 0 {
				length = left
			}
		}
	}
	m.Define(bound, "length", js.Number(length), js.Configurable)
	name := m.Get(c.This, "name")
	if name.TypeOf() != "string" {
		name = js.String("")
	}
	m.Define(bound, "name", m.Concat(js.String("bound "), name), js.Configurable)
	return bound.Value()
}

func callBound(m *js.Machine, c js.Call) js.Value {
	slots := c.Callee.Slots()
	args := slices.Concat(slots[boundArgs:], c.Args)
	switch c.NewTarget {
	case nil:
		return m.Call(slots[boundTarget], slots[boundThis], args...)
	case c.Callee:
		return m.Construct(slots[boundTarget], nil, args...)
	default:
		return m.Construct(slots[boundTarget], c.NewTarget, args...)
	}
}

func functionHasInstance(m *js.Machine, c js.Call) js.Value {
	if !c.This.IsCallable() {
		return js.False
	}
	if target := BoundTarget(c.This.Object()); target != nil {
		return js.Bool(m.InstanceOf(c.Arg(0), target.Value()))
	}
	return js.Bool(m.OrdinaryHasInstance(c.This, c.Arg(0)))
}

func functionToString(m *js.Machine, c js.Call) js.Value {
	f := c.This.Object()
	switch {
	case !c.This.IsCallable():
		m.ThrowTypeError("Function.prototype.toString requires that 'this' be a Function")
	case f.Code() != nil && f.Code().Elsewhere:
		return js.Text(js.Passage("source"))
	case f.Code() != nil:
		return js.String(withoutStatic(m.Source.Slice(f.Code().Span), f.Code().Method))
	case BoundTarget(f) != nil:
		return js.String("function () { [native code] }")
	}
	// Many of a host's functions are written in JavaScript, and show their source.
	return js.Text("function " + js.Passage("source"))
}

// withoutStatic drops the keyword static, which is not part of a method's source text.
// V8 drops it even where it is the method's name.
func withoutStatic(source string, isMethod bool) string {
	rest, found := strings.CutPrefix(source, "static")
	if !isMethod || !found || rest == strings.TrimLeft(rest, js.Spaces+"(/*[#'\"") {
		return source
	}
	for {
		switch rest = strings.TrimLeft(rest, js.Spaces); {
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		case strings.HasPrefix(rest, "//"):
			rest = rest[strings.IndexAny(rest, "\r\n\u2028\u2029"):]
		default:
			return rest
		}
	}
}

// hasLegacyProperties reports whether some versions of V8 give o own properties named arguments and caller.
func hasLegacyProperties(o *js.Object) bool {
	code := o.Code()
	return code != nil && !code.Strict && !code.Arrow && !code.Async && !code.Generator && !code.Method
}
