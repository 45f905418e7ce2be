package semantics

import (
	"fmt"

	"github.com/orderchk/orderchk/lang"
)

// exception is the panic that carries Machine.thrown up the Go stack.
type exception struct{}

// Throw throws v as a JavaScript exception. It does not return.
func (m *Machine) Throw(v Value) {
	m.thrown, m.throwing = v, true
	panic(exception{})
}

// Try runs body, and returns what it threw, if anything.
func (m *Machine) Try(body func()) (thrown Value, threw bool) {
	depth, mark := m.depth, m.vm.mark()
	defer func() {
		// Any other panic passes through untouched, which keeps its unwinding linear.
		if m.throwing {
			_ = recover()
			thrown, threw = m.thrown, true
			m.throwing, m.depth = false, depth
			m.vm.unwind(mark)
		}
	}()
	body()
	return Undefined, false
}

// NewError returns an error that inherits from proto. message is a string, an opaque string or undefined.
func (m *Machine) NewError(proto *Object, message Value) *Object {
	o := NewInstance(ClassError, proto)
	m.CaptureStack(o, m.CurrentFrames())
	if !message.IsUndefined() {
		m.Define(o, "message", message, Unlisted)
	}
	return o
}

// Errorf returns an error of a built-in type. The message may have placeholders.
func (m *Machine) Errorf(prototype *Builtin, format string, args ...any) Value {
	return m.NewError(m.Intrinsic(prototype), Text(fmt.Sprintf(format, args...))).Value()
}

// ThrowTypeError throws a TypeError. Use V8's wording, or a [Placeholder] where that is not known.
func (m *Machine) ThrowTypeError(format string, args ...any) {
	m.Throw(m.Errorf(TypeErrorPrototype, format, args...))
}

// ThrowRangeError throws a RangeError.
func (m *Machine) ThrowRangeError(format string, args ...any) {
	m.Throw(m.Errorf(RangeErrorPrototype, format, args...))
}

// Describe shows v in an error message without running any of the program, as
// V8's Object::NoSideEffectsToString (src/objects/objects.cc) does.
func (m *Machine) Describe(v Value) string {
	m.RefuseIfUntyped(v)
	switch {
	case v.kind == KindSymbol:
		return KeyText(v.str)
	case v.kind != KindObject:
		return m.ToText(v)
	case v.obj.class == ClassArray:
		return "[object Array]"
	case v.obj.class == ClassFunction || v.obj.class == ClassError:
		return Passage(v.TypeOf())
	}
	toString, _ := m.Lookup(v.obj, "toString")
	standard, _ := m.OwnProperty(m.Intrinsic(ObjectPrototype), "toString")
	if constructor, _ := m.Lookup(v.obj, "constructor"); constructor.Value.IsCallable() && toString == standard {
		if name, _ := m.Lookup(constructor.Value.obj, "name"); name.Value.str != "" {
			return "#<" + name.Value.str + ">"
		}
	}
	return Placeholder("object")
}

// Refuse stops the search, because what the running code uses is not modelled. It does not return.
func (m *Machine) Refuse(what string) { m.RefuseWithHelp(what+" is not modelled", "") }

// RefuseWithHelp is Refuse with a whole message, and advice on what to do instead.
func (m *Machine) RefuseWithHelp(message, help string) {
	panic(&lang.Diagnostic{Kind: lang.Unsupported, Span: m.Span(), Message: message, Help: help})
}
