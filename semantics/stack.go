package semantics

import "github.com/orderchk/orderchk/lang"

// Frames is what follows the first line of a stack. It decides whether the console puts the error in brackets.
type Frames string

// What is known about the frames of a stack.
const (
	NoFrames    Frames = ""
	MaybeFrames Frames = PlaceholderOpen + "stack" + PlaceholderClose
	SomeFrames  Frames = "\n    at " + MaybeFrames
)

const (
	framesKey = HiddenKey + "frames" // until the stack is first read
	stackKey  = HiddenKey + "stack"
)

var getStack, setStack Builtin

func init() {
	getStack.Call = func(m *Machine, c Call) Value {
		o := m.stackHolder(c.This)
		if o == nil {
			return Undefined
		}
		stack, formatted := m.OwnProperty(o, stackKey)
		if !formatted {
			frames, _ := m.OwnProperty(o, framesKey)
			stack.Value = Text(m.ErrorHeader(o.Value()) + frames.Value.str)
			m.Define(o, stackKey, stack.Value, Unlisted)
		}
		return stack.Value
	}
	setStack.Length = 1
	setStack.Call = func(m *Machine, c Call) Value {
		if o := m.stackHolder(c.This); o != nil {
			m.Define(o, stackKey, c.Arg(0), Unlisted)
		}
		return Undefined
	}
}

func (m *Machine) stackHolder(v Value) *Object {
	for o := v.Object(); o != nil; o = o.Proto() {
		if _, ok := m.OwnProperty(o, framesKey); ok {
			return o
		}
	}
	return nil
}

// CaptureStack gives o a stack. Its first line shows the name and message that o
// has when the stack is first read, as in V8's ErrorUtils::GetFormattedStack (src/execution/messages.cc).
func (m *Machine) CaptureStack(o *Object, frames Frames) {
	m.Define(o, "stack", NewAccessor(m.Intrinsic(&getStack).Value(), m.Intrinsic(&setStack).Value()), Configurable)
	m.Define(o, framesKey, Text(string(frames)), Unlisted)
	m.Delete(o, stackKey)
}

// CurrentFrames tells of a stack captured now. Between callbacks only the runtime's own code can add frames.
func (m *Machine) CurrentFrames() Frames {
	if m.Span() == (lang.Span{}) {
		return MaybeFrames
	}
	return SomeFrames
}

// ErrorHeader is https://tc39.es/ecma262/#sec-error.prototype.tostring. The result may have placeholders.
func (m *Machine) ErrorHeader(err Value) string {
	name, message := "Error", ""
	if v := m.Get(err, "name"); !v.IsUndefined() {
		name = m.ToText(v)
	}
	if v := m.Get(err, "message"); !v.IsUndefined() {
		message = m.ToText(v)
	}
	if name == "" || message == "" {
		return name + message
	}
	return name + ": " + message
}
