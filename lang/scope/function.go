package scope

import (
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/lang"
)

func (r *resolver) newFunc(node *lang.Function, outer *Scope) *Func {
	f := &Func{Node: node, parent: r.fn, outer: outer, slots: map[*Binding]int{}, Slots: len(node.Params)}
	if node.Rest != nil {
		f.Slots++
	}
	r.info.Funcs[node] = f
	r.funcs = append(r.funcs, f)
	return f
}

// SimpleParams reports whether every parameter is a plain name.
func (f *Func) SimpleParams() bool {
	return f.Node.Rest == nil && !slices.ContainsFunc(f.Node.Params, func(p lang.Pattern) bool {
		_, plain := p.(*lang.Ident)
		return !plain
	})
}

func (r *resolver) hasArguments(f *Func) bool {
	return !f.Node.Arrow && (f != r.info.Main || !r.module && !r.script)
}

// mapsArguments reports whether f has an arguments object that aliases its parameters.
func (f *Func) mapsArguments() bool {
	b := f.Params.names[Arguments]
	return b != nil && b.Kind == Implicit && b.Used && !f.Node.Strict && f.SimpleParams()
}

func (r *resolver) declareImplicit(f *Func, name string) *Binding {
	b := f.Params.add(name, Implicit, lang.Span{})
	b.writes = 1
	return b
}

// closure walks a function that is created where it is written.
func (r *resolver) closure(node *lang.Function, home string) *Func {
	f := r.newFunc(node, r.scope)
	f.home, f.created = home, r.tick()
	r.function(f)
	return f
}

func (r *resolver) function(f *Func) {
	r.within(f, func() {
		if f.Node.Body == nil {
			r.node(f.Node.ExprBody)
			return
		}
		r.declareBody(f.Body, f.Node.Body.Body)
		r.body(f.Node.Body.Body)
	})
}

// within declares f's parameters and calls walk in the scope of its body.
func (r *resolver) within(f *Func, walk func()) {
	outerFn, outerScope := r.fn, r.scope
	r.fn, r.scope = f, f.outer
	if name := f.Node.Name; name != nil && f.Declared == nil {
		r.enter(r.newScope())
		f.Self = append(f.Self, r.scope.add(name.Name, OwnName, name.Span()))
	}
	f.Params = r.newScope()
	f.Body = f.Params
	r.enter(f.Params)
	r.parameters(f)
	if !f.SimpleParams() {
		f.Body = r.newScope()
		f.Body.conflicts = f.Params
		r.enter(f.Body)
	}
	f.Body.holdsVars = true
	walk()
	if f.mapsArguments() {
		for _, b := range f.Params.Bindings {
			b.Mapped = b.Kind == Param && (b.Used || b.function != nil)
		}
	}
	r.fn, r.scope = outerFn, outerScope
}

func (r *resolver) parameters(f *Func) {
	params := f.Node.Params
	if f.Node.Rest != nil {
		params = append(slices.Clone(params), f.Node.Rest)
	}
	simple := f.SimpleParams()
	mayRepeat := simple && !f.Node.Strict && !f.Node.Arrow && f.home == ""
	for i, param := range params {
		lang.BoundNames(param, func(id *lang.Ident) {
			if f.Params.names[id.Name] != nil && !mayRepeat {
				r.fail(lang.Syntax, id.Span(), "Duplicate parameter name not allowed in this context", "")
			}
			if simple {
				f.Params.addAt(id.Name, Param, id.Span(), i)
			} else {
				f.Params.add(id.Name, Param, id.Span())
			}
		})
	}
	for _, param := range params {
		r.pattern(param, r.bind)
	}
}

// method returns the nearest function that has a this of its own.
func (r *resolver) method() *Func {
	f := r.fn
	for f.Node.Arrow {
		f = f.parent
	}
	return f
}

func (r *resolver) superCall(super *lang.Super, args []lang.Expr) {
	r.use(super, Callee)
	r.use(super, NewTarget)
	for _, arg := range args {
		r.node(arg)
	}
	r.write(r.use(super, This))
	if constructor := r.method(); constructor.outer != nil {
		r.useBinding(super, Fields, constructor.outer.names[Fields])
	}
}

func (r *resolver) object(n *lang.ObjectLit) {
	s := r.nestedScope(r.scope, n)
	r.enter(s)
	for _, p := range n.Props {
		r.node(p.Key)
		if fn, ok := p.Value.(*lang.Function); ok && p.Kind != lang.Field && p.Kind != lang.SpreadProp {
			if s.names[Home] == nil {
				s.add(Home, Implicit, lang.Span{})
			}
			r.closure(fn, Home)
		} else {
			r.node(p.Value)
		}
	}
	r.leave()
}

// class walks a class in the order in which the compiler builds it: private
// names, heritage, prototype, field initialiser, constructor, members, own
// name, static initialiser.
func (r *resolver) class(n *lang.Class) {
	s := r.newScope()
	c := &Class{Scope: s, Saved: map[*lang.ClassMember]string{}}
	r.info.Classes[n] = c
	r.enter(s)
	if n.Name != nil {
		s.add(n.Name.Name, Const, n.Name.Span())
	}
	var instance, static []*lang.ClassMember
	for i, m := range n.Members {
		name, private := m.Key.(*lang.PrivateName)
		if private {
			r.declarePrivate(n, m, name)
		}
		if m.Kind == lang.Field && m.Computed || m.Kind != lang.Field && private && !m.Static {
			c.Saved[m] = "%" + strconv.Itoa(i)
			s.add(c.Saved[m], Implicit, lang.Span{})
		}
		switch {
		case m.Static && m.Kind == lang.Field, m.Kind == lang.StaticBlock:
			static = append(static, m)
		case !m.Static && (m.Kind == lang.Field || private):
			instance = append(instance, m)
		}
	}
	s.add(Home, Implicit, lang.Span{})
	s.add(Statics, Implicit, lang.Span{})

	r.node(n.Extends)
	r.initialise(s.names[Home])
	if instance != nil {
		c.Fields = r.initialiser(n, instance, Home)
		r.initialise(s.add(Fields, Implicit, lang.Span{}))
	}
	r.constructor(n, c)
	r.initialise(s.names[Statics])
	for _, m := range n.Members {
		r.member(c, m)
	}
	if n.Name != nil {
		r.initialise(s.names[n.Name.Name])
	}
	if static != nil {
		c.Statics = r.initialiser(n, static, Statics)
	}
	r.leave()
}

func (r *resolver) declarePrivate(n *lang.Class, m *lang.ClassMember, name *lang.PrivateName) {
	if r.scope.names[name.Name] == nil { // a getter and a setter share one
		b := r.scope.add(name.Name, Implicit, name.Span())
		b.Private = &Private{Class: n, Static: m.Static, Field: m.Kind == lang.Field}
	}
}

func (r *resolver) member(c *Class, m *lang.ClassMember) {
	if m.Kind == lang.Constructor || m.Kind == lang.StaticBlock {
		return
	}
	if m.Computed || m.Kind != lang.Field && m.Static {
		r.node(m.Key)
	}
	if fn, ok := m.Value.(*lang.Function); ok && m.Kind != lang.Field {
		home := Home
		if m.Static {
			home = Statics
		}
		r.closure(fn, home)
	}
	if name, ok := c.Saved[m]; ok {
		r.initialise(c.Scope.names[name])
	}
}

func (r *resolver) constructor(n *lang.Class, c *Class) {
	var node *lang.Function
	for _, m := range n.Members {
		if m.Kind == lang.Constructor {
			node, _ = m.Value.(*lang.Function)
		}
	}
	if c.Implicit = node == nil; c.Implicit {
		node = defaultConstructor(n)
	}
	f := r.newFunc(node, r.scope)
	f.home, f.created, f.Derived = Home, r.tick(), n.Extends != nil
	c.Constructor = f
	r.within(f, func() {
		r.use(node, This)
		if !f.Derived {
			r.useBinding(node, Fields, c.Scope.names[Fields])
		}
		r.declareBody(f.Body, node.Body.Body)
		r.body(node.Body.Body)
	})
}

// defaultConstructor is constructor() {} or constructor(...args) { super(...args) }.
func defaultConstructor(n *lang.Class) *lang.Function {
	node := &lang.Function{Loc: n.Loc, Body: &lang.Block{Loc: n.Loc}, Strict: true}
	if n.Extends != nil {
		node.Rest = &lang.Ident{Loc: n.Loc, Name: "args"}
		args := &lang.Spread{Loc: n.Loc, Arg: &lang.Ident{Loc: n.Loc, Name: "args"}}
		call := &lang.Call{Loc: n.Loc, Callee: &lang.Super{Loc: n.Loc}, Args: []lang.Expr{args}}
		node.Body.Body = []lang.Stmt{&lang.ExprStmt{Loc: n.Loc, Expr: call}}
	}
	return node
}

// initialiser makes the method that defines members on this.
func (r *resolver) initialiser(n *lang.Class, members []*lang.ClassMember, home string) *Func {
	f := r.newFunc(&lang.Function{Loc: n.Loc, Strict: true}, r.scope)
	f.home, f.created = home, r.tick()
	r.within(f, func() {
		r.use(f.Node, This)
		for _, m := range members {
			if name, ok := r.info.Classes[n].Saved[m]; ok {
				r.use(m, name)
			}
			if !m.Computed {
				r.node(m.Key)
			}
			switch m.Kind {
			case lang.Field:
				r.node(m.Value)
			case lang.StaticBlock:
				s := r.nestedScope(r.scope, m.Block)
				s.holdsVars = true
				r.declareBody(s, m.Block.Body)
				r.node(m.Block)
			}
		}
	})
	return f
}
