package quiz

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// An editor rewrites a program into the one that a mistaken reader thinks it is.
type editor struct {
	source  *lang.Source
	edits   []edit
	helpers []string
	path    []lang.Node // from the program down to the parent of the node in hand
}

type edit struct {
	lang.Span
	text string
}

// A rewrite is offered each node of a program.
type rewrite func(e *editor, n lang.Node)

// rewritten returns the program's text after some rewrites, or false if they change nothing or collide.
func rewritten(source *lang.Source, program *lang.Program, rewrites []rewrite) (string, bool) {
	e := &editor{source: source}
	for _, r := range rewrites {
		e.walk(program, r)
	}
	slices.SortStableFunc(e.edits, func(a, b edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var text strings.Builder
	var done int32
	for _, each := range e.edits {
		if each.Start < done {
			return "", false
		}
		text.WriteString(source.Text[done:each.Start] + each.text)
		done = each.End
	}
	return text.String() + source.Text[done:] + "\n;" + strings.Join(e.helpers, "\n"), len(e.edits) > 0
}

func (e *editor) walk(n lang.Node, r rewrite) {
	r(e, n)
	e.path = append(e.path, n)
	lang.Children(n, func(child lang.Node) { e.walk(child, r) })
	e.path = e.path[:len(e.path)-1]
}

func (e *editor) replace(start, end int32, text string) {
	e.edits = append(e.edits, edit{lang.Span{Start: start, End: end}, text})
}

func (e *editor) swap(n lang.Node, text string) { e.replace(n.Span().Start, n.Span().End, text) }

func (e *editor) wrap(n lang.Node, before, after string) {
	e.replace(n.Span().Start, n.Span().Start, before)
	e.replace(n.Span().End, n.Span().End, after)
}

// helper declares a function at the end of the program, and returns its name.
func (e *editor) helper(declaration string) string {
	if !slices.Contains(e.helpers, declaration) {
		e.helpers = append(e.helpers, declaration)
	}
	return declaration[strings.IndexByte(declaration, '$'):strings.IndexByte(declaration, '(')]
}

// function returns the innermost function around the node in hand, or nil.
func (e *editor) function() *lang.Function {
	for _, n := range slices.Backward(e.path) {
		if f, ok := n.(*lang.Function); ok {
			return f
		}
	}
	return nil
}

func (e *editor) inAsyncFunction() bool { f := e.function(); return f != nil && f.Async }

func (e *editor) parent() lang.Node { return e.path[len(e.path)-1] }

// declared returns the function that a call names, if the program declares it at its top level.
func (e *editor) declared(call *lang.Call) *lang.Function {
	for _, s := range e.path[0].(*lang.Program).Body {
		if d, ok := s.(*lang.FuncDecl); ok && d.Func.Name != nil && d.Func.Name.Name == nameOf(call.Callee) {
			return d.Func
		}
	}
	return nil
}

// nameOf returns an identifier's name, or a dot and a property's.
func nameOf(x lang.Expr) string {
	switch x := x.(type) {
	case *lang.Ident:
		return x.Name
	case *lang.Member:
		if property, ok := x.Property.(*lang.StringLit); ok {
			return "." + property.Value
		}
	}
	return ""
}

// calls makes a rewrite of the calls that have one of these names, and at least so many arguments.
func calls(names string, arguments int, change func(e *editor, call *lang.Call)) rewrite {
	wanted := strings.Fields(names)
	return func(e *editor, n lang.Node) {
		if call, ok := n.(*lang.Call); ok && len(call.Args) >= arguments && slices.Contains(wanted, nameOf(call.Callee)) {
			change(e, call)
		}
	}
}

// callsInstead makes a rewrite that calls a helper in place of the named functions.
func callsInstead(names, helper string) rewrite {
	return calls(names, 1, func(e *editor, call *lang.Call) {
		// A helper returns no handle, so it would add a second mistake to such a program.
		if !strings.Contains(e.source.Text, "clear"+strings.TrimPrefix(nameOf(call.Callee), "set")) {
			e.swap(call.Callee, e.helper(helper))
		}
	})
}

// wrapsArgument makes a rewrite that passes the one argument of the named methods through a helper.
func wrapsArgument(names, helper string) rewrite {
	return calls(names, 1, func(e *editor, call *lang.Call) {
		if len(call.Args) == 1 {
			e.wrap(call.Args[0], "..."+e.helper(helper)+"(", ")")
		}
	})
}

// loopKeyword makes a rewrite of the keyword that declares a loop's variable.
func loopKeyword(from, to lang.DeclKind) rewrite {
	return func(e *editor, n lang.Node) {
		if d, ok := n.(*lang.VarDecl); ok && (d.Kind == from || from == lang.Let && d.Kind == lang.Const) {
			switch e.parent().(type) {
			case *lang.For, *lang.ForOf:
				e.replace(d.Start, d.Start+int32(len(d.Kind)), string(to))
			}
		}
	}
}

// batchCallbacks runs the callbacks that fall due together from one, as Node did up to version 10.
func batchCallbacks(e *editor, call *lang.Call) {
	if name := nameOf(call.Callee); !strings.Contains(e.source.Text, "clearTimeout") {
		helper := e.helper(`function $batch(start, key, f, ms = 0, ...rest) {
			if (!$batch[key += ms]) start((due) => { due = $batch[key]; $batch[key] = null; for (f of due) f() }, ms);
			($batch[key] ||= []).push(((g) => () => g(...rest))(f)) }`)
		e.replace(call.Callee.Span().Start, call.Args[0].Span().Start, helper+"("+name+", '"+name+"', ")
	}
}

// awaitCalls waits for each async function that another calls for its effects.
func awaitCalls(e *editor, n lang.Node) {
	if s, ok := n.(*lang.ExprStmt); ok && e.inAsyncFunction() {
		if call, ok := s.Expr.(*lang.Call); ok && e.declared(call) != nil && e.declared(call).Async {
			e.wrap(call, "await ", "")
		}
	}
}

// awaitReturns waits for what an async function returns from inside a try.
func awaitReturns(e *editor, n lang.Node) {
	if r, ok := n.(*lang.Return); ok && r.Arg != nil && e.inAsyncFunction() && len(e.path) > 1 {
		if _, ok := e.path[len(e.path)-2].(*lang.Try); ok {
			e.wrap(r.Arg, "await (", ")")
		}
	}
}

// returnChains returns the chain with which a handler ends.
func returnChains(e *editor, call *lang.Call) {
	if handler, ok := call.Args[0].(*lang.Function); ok && handler.Body != nil && len(handler.Body.Body) > 0 {
		if last, ok := handler.Body.Body[len(handler.Body.Body)-1].(*lang.ExprStmt); ok {
			if inner, ok := last.Expr.(*lang.Call); ok && nameOf(inner.Callee) == ".then" {
				e.wrap(last, "return ", "")
			}
		}
	}
}

// returnAtCall leaves a function at a call that has more statements after it.
func returnAtCall(e *editor, _ *lang.Call) {
	if s, ok := e.parent().(*lang.ExprStmt); ok && e.function() != nil {
		if block, ok := e.path[len(e.path)-2].(*lang.Block); ok && block.Body[len(block.Body)-1] != s {
			e.wrap(s, "return ", "")
		}
	}
}

func awaitForEach(e *editor, call *lang.Call) {
	if f, ok := call.Args[0].(*lang.Function); ok && f.Async && e.inAsyncFunction() {
		helper := e.helper(`function $each(list) { return { async forEach(f) { for (const x of list) await f(x) } } }`)
		e.wrap(call.Callee.(*lang.Member).Object, "await "+helper+"(", ")")
	}
}

// primeGenerators runs each generator up to its first yield when it is made, or with all, to its end.
func primeGenerators(all bool) rewrite {
	return func(e *editor, n lang.Node) {
		call, ok := n.(*lang.Call)
		if !ok || e.declared(call) == nil || !e.declared(call).Generator {
			return
		}
		if !all {
			e.wrap(call, e.helper(`function $primed(g) { let first = g.next(); const next = g.next;
				g.next = () => { const step = first ?? next.call(g); first = null; return step }; return g }`)+"(", ")")
		} else if !e.declared(call).Async {
			e.wrap(call, "[...", "].values()")
		}
	}
}

// callLastArgument calls an I/O function's callback in its place.
func callLastArgument(e *editor, call *lang.Call) {
	if last, ok := call.Args[len(call.Args)-1].(*lang.Function); ok {
		e.replace(call.Start, last.Start, "void (")
		e.replace(last.End, call.End, ")()")
	}
}

// observerCallback makes a rewrite that passes a MutationObserver's callback through a function.
func observerCallback(through string) rewrite {
	return func(e *editor, n lang.Node) {
		if call, ok := n.(*lang.New); ok && nameOf(call.Callee) == "MutationObserver" && len(call.Args) == 1 {
			e.wrap(call.Args[0], "("+through+")(", ")")
		}
	}
}
