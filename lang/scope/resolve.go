package scope

import (
	"fmt"

	"github.com/orderchk/orderchk/lang"
)

// Resolve resolves a module, or a script that Node wraps in a function of
// exports, require, module, __filename and __dirname. Any error is a *lang.Diagnostic.
func Resolve(prog *lang.Program) (*Info, error) { return resolve(prog, false) }

// ResolveScript is like Resolve, but a script has no wrapper, and its top-level
// vars and functions are properties of the global object, as on a web page.
func ResolveScript(prog *lang.Program) (*Info, error) { return resolve(prog, !prog.Module) }

type resolver struct {
	globals        map[string]bool // the names that are used as globals
	info           *Info
	module, script bool
	fn             *Func
	scope          *Scope
	funcs          []*Func
	scopes         []*Scope
	now            moment
	err            *lang.Diagnostic
}

func resolve(prog *lang.Program, script bool) (*Info, error) {
	r := &resolver{module: prog.Module, script: script, globals: map[string]bool{}, info: &Info{
		Funcs:     map[*lang.Function]*Func{},
		Classes:   map[*lang.Class]*Class{},
		Scopes:    map[lang.Node]*Scope{},
		Before:    map[lang.Stmt][]*Func{},
		BlockVars: map[*lang.FuncDecl]*Binding{},
		refs:      map[refKey]*Ref{},
	}}
	main := &lang.Function{Loc: prog.Loc, Body: &lang.Block{Loc: prog.Loc, Body: prog.Body}, Strict: prog.Strict, Async: prog.Module}
	if !prog.Module && !script {
		for _, name := range []string{"exports", "require", "module", "__filename", "__dirname"} {
			main.Params = append(main.Params, &lang.Ident{Name: name})
		}
	}
	r.info.Main = r.newFunc(main, nil)
	r.function(r.info.Main)
	if r.err != nil {
		return nil, r.err
	}
	for _, s := range r.scopes {
		for _, b := range s.Bindings {
			b.settle()
			if r.globals[b.Name] {
				r.info.OutOfScope = append(r.info.OutOfScope, b.Name)
			}
		}
	}
	for _, f := range r.funcs {
		f.layOut()
	}
	return r.info, nil
}

// fail keeps the first error in the source. Invalid code outranks unmodelled code.
func (r *resolver) fail(kind lang.Kind, span lang.Span, message, help string) {
	if old := r.err; old == nil || old.Kind == kind && span.Start < old.Span.Start || old.Kind != kind && kind == lang.Syntax {
		r.err = &lang.Diagnostic{Kind: kind, Span: span, Message: message, Help: help}
	}
}

func (r *resolver) enter(s *Scope) {
	s.loopDepth = len(r.fn.loops)
	r.scope = s
	r.scopes = append(r.scopes, s)
}

func (r *resolver) leave() { r.scope = r.scope.parent }

// lookup finds name from s outwards. Functions get this and the like on first use.
func (r *resolver) lookup(s *Scope, name string) *Binding {
	for ; s != nil; s = s.parent {
		if b := s.names[name]; b != nil {
			return b
		}
		if f := s.Func; s == f.Params && !f.Node.Arrow {
			if name == This || name == NewTarget || name == Callee || name == Arguments && r.hasArguments(f) {
				return r.declareImplicit(f, name)
			}
		}
	}
	return nil
}

// use records that node mentions name. It returns nil for a global.
func (r *resolver) use(node lang.Node, name string) *Binding {
	return r.useBinding(node, name, r.lookup(r.scope, name))
}

func (r *resolver) useBinding(node lang.Node, name string, b *Binding) *Binding {
	if b == nil || b.Global {
		r.globals[name] = true
		return nil
	}
	ref := &Ref{Binding: b, at: r.tick()}
	for f := r.fn; f != b.Scope.Func; f = f.parent {
		if _, seen := f.slots[b]; !seen {
			f.slots[b] = 0
			f.free = append(f.free, b)
		}
		ref.from = f
	}
	b.Used = true
	b.refs = append(b.refs, ref)
	r.info.refs[refKey{node, name}] = ref
	return b
}

// body walks the statements of the current scope and places its functions.
func (r *resolver) body(stmts []lang.Stmt) {
	entry := r.tick()
	var steps []step
	for _, stmt := range stmts {
		steps = append(steps, step{stmt, r.tick()})
		r.node(stmt)
	}
	r.placeFunctions(r.scope, entry, steps)
}

// node walks a statement or an expression in evaluation order.
func (r *resolver) node(node lang.Node) {
	if node != nil && !r.statement(node) && !r.expression(node) {
		lang.Children(node, r.node)
	}
}

func (r *resolver) statement(node lang.Node) (handled bool) {
	switch n := node.(type) {
	case *lang.Block:
		r.enter(r.info.Scopes[n])
		r.body(n.Body)
		r.leave()
	case *lang.VarDecl:
		for _, d := range n.Decls {
			r.declarator(n.Kind, d)
		}
	case *lang.FuncDecl:
		r.function(r.info.Funcs[n.Func])
		if v := r.info.BlockVars[n]; v != nil {
			r.use(n, v.Name)
			if r.useBinding(n.Func, v.Name, v) != nil {
				r.write(v)
			}
		}
	case *lang.ClassDecl:
		r.class(n.Class)
		if n.Class.Name != nil {
			r.bind(n.Class.Name)
		}
	case *lang.For:
		// Each iteration has fresh copies of the head's variables, on which Update runs first.
		r.loop(n, func() { r.nodes(n.Init, n.Update, n.Test, n.Body) })
	case *lang.ForIn:
		r.forEach(n, n.Left, n.Right, n.Body)
	case *lang.ForOf:
		r.forEach(n, n.Left, n.Right, n.Body)
	case *lang.While, *lang.DoWhile:
		r.loop(n, func() { lang.Children(n, r.node) })
	case *lang.Switch:
		r.switchStmt(n)
	case *lang.Try:
		r.tryStmt(n)
	case *lang.With:
		keyword := lang.Span{Start: n.Start, End: n.Start + int32(len("with"))}
		r.fail(lang.Unsupported, keyword, "the with statement is not modelled", "name the object at each use")
		r.nodes(n.Object, n.Body)
	case *lang.Import:
	case *lang.ExportNames:
		for _, name := range n.Names {
			if id, ok := name.Local.(*lang.Ident); ok && n.From == nil && r.scope.names[id.Name] == nil {
				r.fail(lang.Syntax, id.Span(), fmt.Sprintf("Export '%s' is not defined in module", id.Name), "")
			}
		}
	default:
		return false
	}
	return true
}

func (r *resolver) nodes(nodes ...lang.Node) {
	for _, n := range nodes {
		r.node(n)
	}
}

func (r *resolver) declarator(kind lang.DeclKind, d *lang.Declarator) {
	r.node(d.Init)
	if d.Init != nil || kind != lang.Var {
		r.pattern(d.Target, r.binder(kind))
	}
	id, named := d.Target.(*lang.Ident)
	if fn, ok := d.Init.(*lang.Function); ok && named && kind != lang.Var {
		r.scope.names[id.Name].function = r.info.Funcs[fn]
	}
}

func (r *resolver) binder(kind lang.DeclKind) func(*lang.Ident) {
	if kind == lang.Var {
		return r.assign
	}
	return r.bind
}

// bind initialises a name that the current scope declares.
func (r *resolver) bind(id *lang.Ident) {
	b := r.scope.names[id.Name]
	r.initialise(b)
	r.info.refs[refKey{id, id.Name}] = &Ref{Binding: b}
}

func (r *resolver) assign(id *lang.Ident) {
	if b := r.use(id, id.Name); b != nil && b.Kind != Const && b.Kind != OwnName {
		r.write(b)
	}
}

// pattern walks a target that may be nil, and calls store for each name in it.
func (r *resolver) pattern(target lang.Node, store func(*lang.Ident)) {
	switch p := target.(type) {
	case *lang.Ident:
		store(p)
	case *lang.DefaultPattern:
		r.node(p.Default)
		r.pattern(p.Target, store)
	case *lang.PatternProp:
		r.node(p.Key)
		r.pattern(p.Value, store)
	case *lang.ArrayPattern, *lang.ObjectPattern:
		lang.Children(p, func(child lang.Node) { r.pattern(child, store) })
	default:
		r.node(p)
	}
}

func (r *resolver) loop(node lang.Node, walk func()) {
	l := &loop{}
	r.fn.loops = append(r.fn.loops, l)
	outer := r.scope
	if s := r.info.Scopes[node]; s != nil {
		r.enter(s)
	}
	walk()
	r.scope = outer
	r.fn.loops = r.fn.loops[:len(r.fn.loops)-1]
	l.end = r.tick()
}

func (r *resolver) forEach(node, left lang.Node, right lang.Expr, body lang.Stmt) {
	r.loop(node, func() {
		r.node(right)
		if decl, ok := left.(*lang.VarDecl); ok {
			r.pattern(decl.Decls[0].Target, r.binder(decl.Kind))
		} else {
			r.pattern(left, r.assign)
		}
		r.node(body)
	})
}

func (r *resolver) switchStmt(n *lang.Switch) {
	r.node(n.Value)
	r.enter(r.info.Scopes[n])
	entry := r.tick()
	for _, c := range n.Cases {
		r.node(c.Test)
	}
	for _, c := range n.Cases {
		for _, stmt := range c.Body {
			r.node(stmt)
		}
	}
	r.placeFunctions(r.scope, entry, nil)
	r.leave()
}

func (r *resolver) tryStmt(n *lang.Try) {
	r.node(n.Block)
	if n.Catch != nil {
		r.enter(r.info.Scopes[n])
		r.pattern(n.Param, r.bind)
		r.node(n.Catch)
		r.leave()
	}
	if n.Finally != nil {
		r.node(n.Finally)
	}
}

func (r *resolver) expression(node lang.Node) (handled bool) {
	switch n := node.(type) {
	case *lang.Ident:
		if r.use(n, n.Name) == nil && n.Name == "eval" {
			r.fail(lang.Unsupported, n.Span(), "eval is not modelled", "write the code in place")
		}
	case *lang.PrivateName:
		r.use(n, n.Name)
	case *lang.This:
		r.use(n, This)
	case *lang.NewTarget:
		r.use(n, NewTarget)
	case *lang.Super:
		r.use(n, This)
		method := r.method()
		r.useBinding(n, Home, r.lookup(method.outer, method.home))
	case *lang.Call:
		super, ok := n.Callee.(*lang.Super)
		if ok {
			r.superCall(super, n.Args)
		}
		return ok
	case *lang.Assign:
		r.assignment(n)
	case *lang.Update:
		r.pattern(n.Arg, r.assign)
	case *lang.Function:
		r.closure(n, "")
	case *lang.Class:
		r.class(n)
	case *lang.ObjectLit:
		r.object(n)
	default:
		return false
	}
	return true
}

func (r *resolver) assignment(n *lang.Assign) {
	if member, ok := n.Target.(*lang.Member); ok {
		r.nodes(member, n.Value)
		return
	}
	// One Ref serves both the read and the write of x += y. Nothing in y can
	// initialise x, so the same check suits both.
	r.node(n.Value)
	r.pattern(n.Target, r.assign)
}
