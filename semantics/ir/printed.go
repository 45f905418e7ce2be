package ir

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// PrintMethods are the methods of console that [Program.OnlyPrinted] takes to print their arguments and no more.
var PrintMethods = []string{"log", "info", "warn", "error", "debug"}

// OnlyPrinted reports, for each slot of each function, whether all that happens to a string
// or a number in it is that the console prints it word for word. It returns nil if no
// slot that is read is like that. syntax is the tree that p was compiled from.
func (p *Program) OnlyPrinted(syntax *lang.Program) [][]bool {
	printed := printedNames(syntax)
	if len(printed) == 0 {
		return nil
	}
	only := make([][]bool, len(p.Functions))
	// A function comes after the one that contains it, which needs its answers.
	for _, f := range slices.Backward(p.Functions) {
		slots := slices.Repeat([]bool{true}, f.Slots)
		for pc, in := range f.Code {
			for i, slot := range p.slotsRead(in) {
				switch {
				case in.Op == Load && printed[f.Spans[pc]]:
				case in.Op == Closure && only[in.A] != nil && only[in.A][p.Functions[in.A].FirstCapture+i]:
				default:
					slots[slot] = false
				}
			}
		}
		only[f.Index] = slots
	}
	return only
}

// printedNames returns the places of the names whose values go straight into a line of
// the console. It returns nil if the program may have a console of its own.
func printedNames(syntax *lang.Program) map[lang.Span]bool {
	printed := map[lang.Span]bool{}
	bareConsoles := 0
	lang.Inspect(syntax, func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Ident:
			if n.Name == "console" {
				bareConsoles++
			}
		case *lang.Member:
			if isConsole(n.Object) {
				bareConsoles--
			}
		case *lang.Call:
			if printsVerbatim(n) {
				for _, arg := range n.Args {
					markPrinted(arg, printed)
				}
			}
		}
		return true
	})
	if bareConsoles > 0 {
		return nil
	}
	return printed
}

func isConsole(e lang.Expr) bool {
	id, ok := e.(*lang.Ident)
	return ok && id.Name == "console"
}

// printsVerbatim reports whether call is a console method to which no % format can apply.
func printsVerbatim(call *lang.Call) bool {
	method, ok := call.Callee.(*lang.Member)
	if !ok || !isConsole(method.Object) || len(call.Args) == 0 {
		return false
	}
	name, ok := method.Property.(*lang.StringLit)
	if !ok || !slices.Contains(PrintMethods, name.Value) {
		return false
	}
	format, ok := call.Args[0].(*lang.StringLit)
	return len(call.Args) == 1 || ok && !strings.Contains(format.Value, "%")
}

func markPrinted(e lang.Expr, printed map[lang.Span]bool) {
	switch e := e.(type) {
	case *lang.Ident:
		printed[e.Span()] = true
	case *lang.Template:
		for _, hole := range e.Exprs {
			markPrinted(hole, printed)
		}
	case *lang.Binary:
		if joinsStrings(e) {
			markPrinted(e.Left, printed)
			markPrinted(e.Right, printed)
		}
	}
}

// joinsStrings reports whether e is sure to be a string, made of the text of its parts.
func joinsStrings(e lang.Expr) bool {
	switch e := e.(type) {
	case *lang.StringLit, *lang.Template:
		return true
	case *lang.Binary:
		return e.Op == "+" && (joinsStrings(e.Right) || joinsStrings(e.Left))
	default:
		return false
	}
}
