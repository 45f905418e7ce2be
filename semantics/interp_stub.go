package semantics

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/ir"
)

type interpreter struct{}

func (*interpreter) reset()     {}
func (*interpreter) mark() int  { return 0 }
func (*interpreter) unwind(int) {}

// Span returns the place of the code that is running, or zero between callbacks.
func (m *Machine) Span() lang.Span { return lang.Span{} }

// RunMain calls the program's top level. For a module it returns a promise.
func (m *Machine) RunMain(this Value, args ...Value) Value { panic("no interpreter") }

func (m *Machine) callClosure(Call) Value { panic("no interpreter") }

// constructible reports whether code can follow new.
func constructible(*ir.Function) bool { return false }

// prototypeParent returns what the automatic prototype property of code inherits from, or nil if it has none.
func prototypeParent(*ir.Function) *Builtin { return nil }
