package lang

import "slices"

func (l *lowerer) function(r rule[gFunction], declared bool) *Function {
	g := r.of
	f := &Function{Loc: r.Loc, Async: lexemes(g.Head)[0].text == "async", Generator: last(g.Head).text == "*"}
	inner := l.functionContext(f, g.Callable.of.Body)
	if g.Name != nil {
		// A declaration's name belongs to the code around it, but obeys the function's "use strict".
		naming := inner
		if declared {
			naming.awaitReserved, naming.generator = l.awaitReserved, l.generator
		}
		l.within(naming, func() { f.Name = l.binding(last(g.Name)) })
	}
	l.callable(f, g.Callable.of, inner)
	return f
}

func (l *lowerer) within(inner context, lower func()) {
	outer := l.context
	l.context = inner
	lower()
	l.context = outer
}

// functionContext returns the context of f's body, and settles whether f is strict.
func (l *lowerer) functionContext(f *Function, body rule[gBlock]) context {
	f.Strict = l.strict || body.of != nil && hasUseStrict(body.of.Body)
	return context{
		strict: f.Strict, canAwait: f.Async, awaitReserved: f.Async || l.module, generator: f.Generator,
		canReturn: true, canNewTarget: true,
	}
}

func (l *lowerer) callable(f *Function, g *gCallable, inner context) {
	l.parameters(f, g.Params.of, inner)
	l.functionBody(f, g.Body, inner)
}

func (l *lowerer) parameters(f *Function, list *gList, inner context) {
	inner.inParameters = true
	l.within(inner, func() { f.Params, f.Rest = l.elements(list.dense(), declaring) })
}

func (l *lowerer) functionBody(f *Function, body rule[gBlock], inner context) {
	simple := f.Rest == nil && !slices.ContainsFunc(f.Params, func(p Pattern) bool {
		_, plain := p.(*Ident)
		return !plain
	})
	if !simple && hasUseStrict(body.of.Body) {
		fail(body.of.Body[0].Span(), `a function with default, rest or destructured parameters cannot have "use strict"`,
			"move the directive to the top of the file")
	}
	l.within(inner, func() { f.Body = l.block(body) })
	markDirectives(body.of.Body, f.Body.Body)
}

func (l *lowerer) arrow(loc Loc, g *gArrow) Expr {
	f := &Function{Loc: loc, Arrow: true, Async: g.Async}
	inner := l.functionContext(f, g.Body)
	inner.canNewTarget, inner.noArguments = l.canNewTarget, l.noArguments
	inner.canSuperMember, inner.canSuperCall = l.canSuperMember, l.canSuperCall
	params := inner
	params.awaitReserved, params.generator = l.awaitReserved || f.Async, l.generator
	if g.Param != nil {
		l.within(params, func() { f.Params = []Pattern{l.binding(last(g.Param))} })
	} else {
		l.parameters(f, g.Params.of, params)
	}
	if g.Body.of != nil {
		l.functionBody(f, g.Body, inner)
	} else {
		l.within(inner, func() { f.ExprBody = l.assign(g.Result) })
	}
	return f
}

func (g *gKey) has(modifier string) bool { return slices.Contains(g.Modifiers, modifier) }

func memberKind(key rule[gKey], method rule[gCallable]) MemberKind {
	switch g := key.of; {
	case method.of == nil:
		if slices.ContainsFunc(g.Modifiers, func(m string) bool { return m != "static" }) {
			fail(key.Span(), "this method needs a parameter list and a body", "")
		}
		return Field
	case g.has("get"):
		return Getter
	case g.has("set"):
		return Setter
	}
	return Method
}

func (l *lowerer) method(key *gKey, r rule[gCallable], kind MemberKind, derived bool) *Function {
	f := &Function{Loc: r.Loc, Async: key.has("async"), Generator: key.has("*")}
	inner := l.functionContext(f, r.of.Body)
	inner.canSuperMember, inner.canSuperCall = true, kind == Constructor && derived
	l.callable(f, r.of, inner)
	switch params := (Span{r.Start, r.of.Params.End}); {
	case kind == Getter && (f.Params != nil || f.Rest != nil):
		fail(params, "a getter takes no parameters", "")
	case kind == Setter && (len(f.Params) != 1 || f.Rest != nil):
		fail(params, "a setter takes exactly one parameter", "")
	}
	return f
}

func (l *lowerer) class(loc Loc, g *gClass) *Class {
	c := &Class{Loc: loc}
	inner := l.context
	inner.strict = true
	l.within(inner, func() {
		if g.Name != nil {
			c.Name = l.binding(last(g.Name))
		}
		if base := g.Extends.of; base != nil {
			if base.Postfix != "" || slices.ContainsFunc(lexemes(base.Prefixes), func(w lexeme) bool { return w.text != "new" }) {
				fail(g.Extends.Span(), "`extends` cannot be followed by an operator", "put this expression in parentheses")
			}
			c.Extends = l.operand(g.Extends)
		}
		privates := privateNames(g.Members)
		l.countPrivates(privates, +1)
		hasConstructor := false
		c.Members = each(g.Members, func(r rule[gClassMember]) *ClassMember {
			m := l.classMember(r, c.Extends != nil)
			if m.Kind == Constructor && hasConstructor {
				fail(m.Key.Span(), "this class already has a constructor", "")
			}
			hasConstructor = hasConstructor || m.Kind == Constructor
			return m
		})
		l.countPrivates(privates, -1)
	})
	return c
}

// privateNames returns a class's private names, each with its latest declaration.
// Only a getter and its setter may share one.
func privateNames(members []rule[gClassMember]) map[string]*gKey {
	names := map[string]*gKey{}
	for _, m := range members {
		key := m.of.Key.of
		if key == nil || key.Word == nil || last(key.Word).typ != tPrivate {
			continue
		}
		w := last(key.Word)
		name := nameValue(w.text)
		if name == "#constructor" {
			panic(reservedWord(w.Span(), name, ""))
		}
		if other, seen := names[name]; seen {
			if other.has("static") != key.has("static") || (!other.has("get") || !key.has("set")) && (!other.has("set") || !key.has("get")) {
				fail(w.Span(), "this class already declares "+quote(name), "")
			}
			key = &gKey{} // a whole pair, which nothing else can join
		}
		names[name] = key
	}
	return names
}

func (l *lowerer) countPrivates(names map[string]*gKey, change int) {
	if l.privates == nil {
		l.privates = map[string]int{}
	}
	for name := range names {
		l.privates[name] += change
	}
}

func (l *lowerer) privateUse(w lexeme) Expr {
	name := nameValue(w.text)
	if l.privates[name] == 0 {
		fail(w.Span(), "no enclosing class declares "+quote(name), "")
	}
	return &PrivateName{Loc: w.Loc, Name: name}
}

func (l *lowerer) classMember(r rule[gClassMember], derived bool) *ClassMember {
	g, m := r.of, &ClassMember{Loc: r.Loc}
	initialiser := context{strict: true, awaitReserved: true, canNewTarget: true, canSuperMember: true, noArguments: true}
	if g.Block.of != nil {
		m.Kind, m.Static = StaticBlock, true
		l.within(initialiser, func() { m.Block = l.block(g.Block) })
		return m
	}
	key := g.Key.of
	m.Key, m.Computed = l.key(g.Key)
	m.Kind, m.Static = memberKind(g.Key, g.Method), key.has("static")
	switch {
	case m.Static && isKey(m.Key, m.Computed, "prototype"):
		fail(m.Key.Span(), "a static member cannot be named `prototype`", "choose another name")
	case isKey(m.Key, m.Computed, "constructor") && (!m.Static || m.Kind == Field):
		if m.Kind != Method || key.Modifiers != nil {
			fail(g.Key.Span(), "a constructor must be a plain method", "it cannot be async, a generator, an accessor or a field")
		}
		m.Kind = Constructor
	}
	if m.Kind != Field {
		m.Value, m.End = l.method(key, g.Method, m.Kind, derived), g.Method.End
		return m
	}
	if !g.End.found {
		fail(r.Span(), "this field must end with a semicolon or a line break", "in a class, write members without `function`, `let` or commas")
	}
	initialiser.awaitReserved = l.module
	l.within(initialiser, func() { m.Value = l.assign(g.Init) })
	return m
}
