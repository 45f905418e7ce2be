package node

import (
	"math"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Node's errors and argument checks: lib/internal/errors.js and lib/internal/validators.js.

// codedErrorText is toString for an error with a code, which shows between the name and the message.
var codedErrorText = &semantics.Builtin{Name: "toString", Call: func(m *machine, c call) value {
	return semantics.Text(codedHeader(m, c.This))
}}

func codedHeader(m *machine, err value) string {
	text := func(key string) string { return m.ToText(m.Get(err, key)) }
	return text("name") + " [" + text("code") + "]: " + text("message")
}

// nodeError returns an error with a code, such as ERR_INVALID_ARG_TYPE.
func nodeError(m *machine, prototype *semantics.Builtin, code, message string) value {
	err := m.Errorf(prototype, "%s", message)
	hosting.Assign(m, err.Object(), "code", semantics.String(code))
	showCode(m, err)
	return err
}

// showCode puts the code of err into its stack and its text.
func showCode(m *machine, err value) {
	m.Define(err.Object(), "toString", m.Intrinsic(codedErrorText).Value(), semantics.Unlisted)
	m.Set(err, "stack", semantics.Text(codedHeader(m, err)+string(semantics.SomeFrames)), true)
}

func throwCoded(m *machine, code, message string) {
	m.Throw(nodeError(m, semantics.TypeErrorPrototype, code, message))
}

// throwArgType throws ERR_INVALID_ARG_TYPE. expected reads like "of type string".
func throwArgType(m *machine, name, expected string, got value) {
	subject := `"` + name + `" argument`
	if strings.HasSuffix(name, " argument") {
		subject = name
	} else if strings.Contains(name, ".") {
		subject = `"` + name + `" property`
	}
	throwCoded(m, "ERR_INVALID_ARG_TYPE", "The "+subject+" must be "+expected+". Received "+specificType(m, got))
}

// specificType is determineSpecificType.
func specificType(m *machine, v value) string {
	m.RefuseIfUntyped(v)
	const longest, cut = 28, 25
	switch text := v.Str(); {
	case v.IsNullish():
		return m.ToText(v)
	case v.IsCallable():
		return "function " + m.ToText(m.Get(v, "name"))
	case v.IsObject():
		if constructor := m.Get(v, "constructor"); constructor.IsCallable() {
			return "an instance of " + m.ToText(m.Get(constructor, "name"))
		}
		return semantics.Placeholder("object")
	case v.TypeOf() != "string":
		return "type " + v.TypeOf() + " (" + inspect(m, v) + ")"
	case v.Kind() == semantics.KindOpaque || strings.Contains(text, "'"):
		return "type string (" + semantics.Placeholder("text") + ")"
	case semantics.UnitCount(text) > longest:
		return "type string ('" + semantics.Substring(text, 0, cut) + "...')"
	default:
		return "type string ('" + text + "')"
	}
}

func inspect(m *machine, v value) string { return console.Inspect(m, v, console.Defaults()) }

func validateType(m *machine, v value, name, typeOf string) {
	if v.TypeOf() != typeOf {
		throwArgType(m, name, "of type "+typeOf, v)
	}
}

func validateFunction(m *machine, v value, name string) { validateType(m, v, name, "function") }

// validateCount returns v, which must be a whole number from least to most.
func validateCount(m *machine, v value, name string, least, most float64) int {
	validateType(m, v, name, "number")
	n := m.ToNumber(v)
	if n != math.Trunc(n) || n < least || n > most {
		m.Throw(nodeError(m, semantics.RangeErrorPrototype, "ERR_OUT_OF_RANGE",
			`The value of "`+name+`" is out of range. It must be `+semantics.Placeholder("range")))
	}
	return int(n)
}

// validateOptions accepts an options object, or undefined.
func validateOptions(m *machine, options value) {
	if !options.IsUndefined() && (!options.IsObject() || options.IsCallable() || options.As(semantics.ClassArray) != nil) {
		throwArgType(m, "options", "of type object", options)
	}
}

// refuseOptions refuses a call of api that sets any of the named options.
func refuseOptions(m *machine, api string, options value, keys ...string) {
	for _, key := range keys {
		if m.Truthy(hosting.Option(m, options, key)) {
			m.Refuse("the " + key + " option of " + api)
		}
	}
}

// receiver returns the object that a method was called on, which must have the brand.
func receiver(m *machine, c call, brand *semantics.Builtin) *object {
	o := c.This.Branded(brand)
	if o == nil {
		throwCoded(m, "ERR_INVALID_THIS", `Value of "this" must be of type `+brand.Name)
	}
	return o
}

// inheritsError is v instanceof Error.
func inheritsError(m *machine, v value) bool {
	for o := v.Object(); o != nil; {
		if o = o.Proto(); o == m.Intrinsic(semantics.ErrorPrototype) {
			return true
		}
	}
	return false
}

// slotGetter returns a getter for one slot of the objects that have a brand.
func slotGetter(key string, brand *semantics.Builtin, slot int) semantics.Member {
	return semantics.Getter(key, func(m *machine, c call) value { return m.Slot(receiver(m, c, brand), slot) })
}

func illegalConstructor(m *machine, _ call) value {
	throwCoded(m, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor")
	return semantics.Undefined
}
