// Package ir compiles a syntax tree to instructions for a stack machine.
//
// A call has numbered slots for its variables and an operand stack above them.
// A closure's captured values are copied into slots when the call starts, and
// try statements are a static table. So a suspended call is only a function, a
// [Point] in it, and the values that are live there.
//
// Whatever takes several promise jobs, such as for await and yield*, is spelled
// out here in terms of [Await], so the interpreter never schedules anything.
package ir

import "github.com/orderchk/orderchk/lang"

// A Program is a compiled script or module. Only [Program.AddScript] changes it.
type Program struct {
	Main      *Function // for CommonJS it takes exports, require, module, __filename and __dirname
	Module    bool      // Main is async
	Functions []*Function
	Numbers   []float64
	Strings   []string
	Templates []*lang.Template
	Sites     []Site
	Delays    []Delay
	// OutOfScope lists the names that are used where their declarations do not reach.
	OutOfScope []string
}

// NoSlot marks something that a function does not use.
const NoSlot = -1

// A Function is the code of a function, of a class's initialiser, or of the top level.
type Function struct {
	Index  int // in Program.Functions
	Name   string
	Length int
	Span   lang.Span
	// Elsewhere says that the text is in another file, and Span is only where that is named.
	Elsewhere bool

	Arrow, Async, Generator bool
	Method                  bool // also a getter, a setter or an initialiser
	Class                   bool // a class's constructor
	Derived                 bool // of a class that extends something
	Strict                  bool
	// IgnoresArguments says that a call cannot tell what it was passed.
	IgnoresArguments bool

	Code     []Instr
	Spans    []lang.Span // one for each instruction
	Handlers []Handler   // inner ones first
	Points   []Point     // the first is the function's entry

	Slots    int // variables and temporaries
	MaxStack int
	MaxSaved int // the most values that a suspended call holds
	// Params is the number of leading slots that receive arguments.
	Params int
	// These slots are filled as a call starts, unless they are NoSlot.
	Rest, This, NewTarget, Arguments int
	// Callee lists the slots that receive the closure itself.
	Callee []int
	// MapsArguments says that the arguments object is the sloppy kind.
	MapsArguments bool
	// Captures lists the slots of the enclosing function that make up a closure.
	// A call receives them in consecutive slots from FirstCapture.
	Captures     []int
	FirstCapture int
}

// An Instr is one instruction. Each [Op] says what its operands mean.
type Instr struct {
	Op   Op
	A, B int32
}

// A Handler catches what the instructions from Start up to End throw. It cuts
// the stack to Depth, pushes the exception and goes to Target.
type Handler struct{ Start, End, Target, Depth int }

// HandlerAt returns the innermost handler around an instruction, or nil.
func (f *Function) HandlerAt(pc int) *Handler {
	for i := range f.Handlers {
		if h := &f.Handlers[i]; h.Start <= pc && pc < h.End {
			return h
		}
	}
	return nil
}

// A Point is an instruction at which a call's state is looked at: its entry, a
// suspension, or the back edge of a loop.
type Point struct {
	PC    int
	Depth int   // of the stack, before the instruction
	Live  []int // the slots that may be read before they are next written, in order
	// Discards marks an await whose result is not used.
	Discards bool
}

// The ways to resume a generator, as [Delegate] pushes them.
const (
	ResumeNext = iota
	ResumeThrow
	ResumeReturn
)
