package conform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// A reduction is a program with one part cut out.
type reduction struct {
	source string
	cut    string // equal for the same cut in another version of the program
}

// reductions returns the programs that one cut makes of a program, the shortest first. Some are not valid.
// They are cut from the text, so they keep its layout.
func reductions(tree *lang.Program, source string) []reduction {
	var results []reduction
	var unused lang.Node // the expression of the latest statement that is one
	text := func(n lang.Node) string { return source[n.Span().Start:n.Span().End] }
	replace := func(n lang.Node, with string) {
		if span := n.Span(); len(with) < int(span.End-span.Start) {
			results = append(results, reduction{tidy(source[:span.Start] + with + source[span.End:]), text(n) + "\n" + with})
		}
	}
	lang.Inspect(tree, func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Block:
		case lang.Stmt:
			if statement, ok := n.(*lang.ExprStmt); ok {
				unused = statement.Expr
			}
			replace(n, "")
			for _, inner := range parts(n) {
				if block, ok := inner.(*lang.Block); ok {
					replace(n, strings.Trim(text(block), "{} "))
				} else if _, ok := inner.(*lang.Call); ok {
					replace(n, text(inner)+";")
				}
			}
		case *lang.Function:
			replace(n, "() => {}")
			if n.Arrow && n.Body != nil && len(n.Body.Body) == 1 {
				if only, ok := n.Body.Body[0].(*lang.ExprStmt); ok {
					replace(n.Body, text(only.Expr))
				}
			}
		case *lang.Call, *lang.New, *lang.ObjectLit:
			for _, inner := range parts(n) {
				if _, ok := inner.(*lang.Call); ok {
					replace(n, text(inner))
				}
			}
			if !isLog(n) && n != unused {
				replace(n, "Promise.resolve()")
				replace(n, "1")
			}
			if call, ok := n.(*lang.Call); ok && len(call.Args) > 1 && !isLog(n) {
				last := len(call.Args) - 1
				replace(lang.Loc{Start: call.Args[last-1].Span().End, End: call.Args[last].Span().End}, "")
			}
		}
		return true
	})
	slices.SortStableFunc(results, func(a, b reduction) int {
		return cmp.Or(cmp.Compare(len(a.source), len(b.source)), cmp.Compare(a.source, b.source))
	})
	return slices.CompactFunc(results, func(a, b reduction) bool { return a.source == b.source })
}

// losesDeclaration reports whether a reduction uses a name that only the original declares.
// The error that follows may be caught, and the program then looks like nonsense.
func losesDeclaration(original, reduced *lang.Program) bool {
	before, after, lost := declared(original), declared(reduced), false
	lang.Inspect(reduced, func(n lang.Node) bool {
		if name, ok := n.(*lang.Ident); ok && before[name.Name] && !after[name.Name] {
			lost = true
		}
		return !lost
	})
	return lost
}

func declared(tree *lang.Program) map[string]bool {
	names := map[string]bool{}
	declare := func(target lang.Node) {
		lang.Inspect(target, func(n lang.Node) bool {
			if name, ok := n.(*lang.Ident); ok {
				names[name.Name] = true
			}
			return true
		})
	}
	lang.Inspect(tree, func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Declarator:
			declare(n.Target)
		case *lang.Import:
			declare(n)
		case *lang.Function:
			if n.Name != nil {
				declare(n.Name)
			}
			for _, parameter := range n.Params {
				declare(parameter)
			}
		}
		return true
	})
	return names
}

// parts returns the nodes inside n, down to the statements of its blocks but not into them.
func parts(n lang.Node) []lang.Node {
	var nodes []lang.Node
	lang.Children(n, func(child lang.Node) {
		lang.Inspect(child, func(inner lang.Node) bool {
			nodes = append(nodes, inner)
			_, block := inner.(*lang.Block)
			return !block
		})
	})
	return nodes
}

func isLog(n lang.Node) bool {
	call, ok := n.(*lang.Call)
	return ok && lang.Print(call.Callee) == "console.log"
}

// tidy removes the space that a cut leaves. Generated programs have none in their strings.
func tidy(source string) string {
	var b strings.Builder
	for line := range strings.Lines(source) {
		if words := strings.Fields(line); len(words) > 0 {
			b.WriteString(strings.ReplaceAll(strings.Join(words, " "), "{ }", "{}") + "\n")
		}
	}
	return b.String()
}
