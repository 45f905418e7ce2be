package scope

import (
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/lang"
)

// newScope makes a scope inside the current one. It does not enter it.
func (r *resolver) newScope() *Scope {
	return &Scope{Func: r.fn, parent: r.scope}
}

func (s *Scope) add(name string, kind Kind, span lang.Span) *Binding {
	b := s.addAt(name, kind, span, s.Func.Slots)
	s.Func.Slots++
	return b
}

func (s *Scope) addAt(name string, kind Kind, span lang.Span, slot int) *Binding {
	b := &Binding{Name: name, Kind: kind, Scope: s, Slot: slot, span: span}
	if s.names == nil {
		s.names = map[string]*Binding{}
	}
	s.names[name] = b
	s.Bindings = append(s.Bindings, b)
	return b
}

// redeclared reports whichever of two declarations comes later.
func (r *resolver) redeclared(old *Binding, span lang.Span) {
	help := "rename one of them, or put each example in its own { block }"
	if old.span == (lang.Span{}) {
		help = "CommonJS declares this name; rename it, or make the file an ES module"
	}
	if old.span.Start > span.Start {
		span = old.span
	}
	r.fail(lang.Syntax, span, fmt.Sprintf("Identifier '%s' has already been declared", old.Name), help)
}

// declareLexical declares a name that nothing else in its scope may share.
func (r *resolver) declareLexical(s *Scope, id *lang.Ident, kind Kind) *Binding {
	old := s.names[id.Name]
	if old == nil && s.conflicts != nil {
		old = s.conflicts.names[id.Name]
	}
	if old != nil && old.Kind != Implicit {
		r.redeclared(old, id.Span())
	}
	return s.add(id.Name, kind, id.Span())
}

// varScope finds the scope that a var written in s belongs to, and the lexical names in its way.
func varScope(s *Scope, name string) (home *Scope, obstacles []*Binding) {
	for ; ; s = s.parent {
		// A var may repeat a plain catch parameter (Annex B.3.4).
		if b := s.names[name]; b != nil && (b.Kind == Let || b.Kind == Const || b.Kind == BlockFunction) {
			obstacles = append(obstacles, b)
		}
		if s.holdsVars {
			return s, obstacles
		}
	}
}

func (r *resolver) declareVar(s *Scope, id *lang.Ident) *Binding {
	home, obstacles := varScope(s, id.Name)
	if obstacles != nil {
		r.redeclared(obstacles[0], id.Span())
	}
	if id.Name == Arguments && home == r.fn.Body && r.hasArguments(r.fn) && r.fn.Params.names[Arguments] == nil {
		r.declareImplicit(r.fn, Arguments)
	}
	if b := home.names[id.Name]; b != nil {
		return b
	}
	b := home.add(id.Name, Var, id.Span())
	b.Global = r.script && home == r.info.Main.Body
	if home.conflicts != nil {
		if b.Shadows = home.conflicts.names[id.Name]; b.Shadows != nil {
			b.Shadows.Used = true
		}
	}
	return b
}

// declareBody declares the names of a statement list in s, hoists its vars, and
// makes the scopes of the statements inside it. It does not look into expressions.
func (r *resolver) declareBody(s *Scope, body []lang.Stmt) {
	for _, stmt := range body {
		r.declareDirect(s, stmt)
	}
	for _, stmt := range body {
		r.declareNested(s, stmt)
	}
}

// declaration returns the declaration under any labels or export keyword, or else stmt itself.
func declaration(stmt lang.Stmt) lang.Stmt {
	switch s := stmt.(type) {
	case *lang.Labeled:
		return declaration(s.Body)
	case *lang.ExportDecl:
		return s.Decl
	case *lang.ExportDefault:
		if decl, ok := s.Value.(lang.Stmt); ok {
			return decl
		}
	}
	return stmt
}

func (r *resolver) declareDirect(s *Scope, stmt lang.Stmt) {
	switch d := declaration(stmt).(type) {
	case *lang.VarDecl:
		if d.Kind == lang.Var {
			return
		}
		kind := Let
		if d.Kind == lang.Const {
			kind = Const
		}
		for _, decl := range d.Decls {
			lang.BoundNames(decl.Target, func(id *lang.Ident) { r.declareLexical(s, id, kind) })
		}
	case *lang.ClassDecl:
		if d.Class.Name != nil {
			r.declareLexical(s, d.Class.Name, Let)
		}
	case *lang.FuncDecl:
		r.declareFunction(s, d.Func)
	case *lang.Import:
		for _, id := range importedNames(d) {
			b := r.declareLexical(s, id, Const)
			r.initialise(b) // imports are linked before anything runs
		}
	}
}

// importedNames lists the names that an import declares.
func importedNames(d *lang.Import) []*lang.Ident {
	var ids []*lang.Ident
	for _, id := range []*lang.Ident{d.Default, d.Namespace} {
		if id != nil {
			ids = append(ids, id)
		}
	}
	for _, name := range d.Names {
		ids = append(ids, name.Local)
	}
	return ids
}

func (r *resolver) declareFunction(s *Scope, node *lang.Function) {
	f := r.newFunc(node, s)
	if node.Name == nil {
		return // export default function () {}, which nothing can reach
	}
	old := s.names[node.Name.Name]
	switch {
	case s.holdsVars && (!r.module || s != r.info.Main.Body):
		f.Declared = r.declareVar(s, node.Name)
	case old != nil && r.isSloppyFunction(old) && r.isSloppyPlain(node):
		f.Declared = old // Annex B.3.2.4
	default:
		f.Declared = r.declareLexical(s, node.Name, BlockFunction)
	}
	f.Declared.function = f
	s.functions = append(s.functions, f)
}

func (r *resolver) isSloppyPlain(node *lang.Function) bool {
	return !r.fn.Node.Strict && !node.Async && !node.Generator
}

func (r *resolver) isSloppyFunction(b *Binding) bool {
	return b.Kind == BlockFunction && r.isSloppyPlain(b.function.Node)
}

// hoistFromBlock gives a function in a sloppy block a var as well, unless that
// would be an error or would hide a parameter (Annex B.3.2.1). Unlike the standard,
// V8 lets it past other such functions: HoistSloppyBlockFunctions in src/ast/scopes.cc.
func (r *resolver) hoistFromBlock(s *Scope, d *lang.FuncDecl) {
	if s.holdsVars || !r.isSloppyPlain(d.Func) {
		return
	}
	name := d.Func.Name.Name
	home, obstacles := varScope(s, name)
	if slices.ContainsFunc(obstacles, func(b *Binding) bool { return !r.isSloppyFunction(b) }) {
		return
	}
	if p := r.fn.Params.names[name]; p == nil || p.Kind != Param {
		r.info.BlockVars[d] = r.declareVar(home, d.Func.Name)
	}
}

func (r *resolver) nestedScope(parent *Scope, node lang.Node) *Scope {
	s := &Scope{Func: r.fn, parent: parent}
	r.info.Scopes[node] = s
	return s
}

func (r *resolver) declareNested(s *Scope, stmt lang.Stmt) {
	switch n := declaration(stmt).(type) {
	case *lang.VarDecl:
		if n.Kind == lang.Var {
			for _, decl := range n.Decls {
				lang.BoundNames(decl.Target, func(id *lang.Ident) { r.declareVar(s, id) })
			}
		}
	case *lang.FuncDecl:
		r.hoistFromBlock(s, n)
	case *lang.Block:
		r.declareBody(r.nestedScope(s, n), n.Body)
	case *lang.For:
		r.declareLoop(s, n, n.Init, n.Body)
	case *lang.ForIn:
		r.declareLoop(s, n, n.Left, n.Body)
	case *lang.ForOf:
		r.declareLoop(s, n, n.Left, n.Body)
	case *lang.Switch:
		var body []lang.Stmt
		for _, c := range n.Cases {
			body = append(body, c.Body...)
		}
		inner := r.nestedScope(s, n)
		inner.isSwitch = true
		r.declareBody(inner, body)
	case *lang.Try:
		r.declareTry(s, n)
	case *lang.If, *lang.While, *lang.DoWhile, *lang.With:
		lang.Children(n, func(child lang.Node) {
			if inner, ok := child.(lang.Stmt); ok {
				r.declareNested(s, inner)
			}
		})
	}
}

func (r *resolver) declareLoop(s *Scope, loop, head lang.Node, body lang.Stmt) {
	inner := r.nestedScope(s, loop)
	if decl, ok := head.(*lang.VarDecl); ok {
		r.declareBody(inner, []lang.Stmt{decl})
	}
	r.declareNested(inner, body)
}

func (r *resolver) declareTry(s *Scope, n *lang.Try) {
	r.declareNested(s, n.Block)
	if n.Catch != nil {
		params := r.nestedScope(s, n)
		kind := Let
		if _, plain := n.Param.(*lang.Ident); plain {
			kind = CatchParam
		}
		lang.BoundNames(n.Param, func(id *lang.Ident) { r.declareLexical(params, id, kind) })
		body := r.nestedScope(params, n.Catch)
		body.conflicts = params
		r.declareBody(body, n.Catch.Body)
	}
	if n.Finally != nil {
		r.declareNested(s, n.Finally)
	}
}

// LexicalNames returns the names that let, const and class declare at the top level of a script.
func LexicalNames(script *lang.Program) []string {
	var names []string
	for _, stmt := range script.Body {
		if class, ok := stmt.(*lang.ClassDecl); ok {
			names = append(names, class.Class.Name.Name)
		} else if vars, ok := stmt.(*lang.VarDecl); ok && vars.Kind != lang.Var {
			for _, decl := range vars.Decls {
				lang.BoundNames(decl.Target, func(id *lang.Ident) { names = append(names, id.Name) })
			}
		}
	}
	return names
}
