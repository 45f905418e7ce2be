package lang

// A targetUse says whether a pattern declares its names or assigns to them.
type targetUse bool

const (
	declaring targetUse = true
	assigning targetUse = false
)

// name checks that a word may name a variable or a label here
// (https://tc39.es/ecma262/#sec-identifiers-static-semantics-early-errors).
func (l *lowerer) name(w lexeme) string {
	if w.typ != tName && w.typ != tLabel {
		fail(w.Span(), "expected a name, found "+quote(w.text), "")
	}
	name := nameValue(w.text)
	switch {
	case wordType(name) != tName:
		panic(reservedWord(w.Span(), name, ""))
	case l.strict && reservedInStrictMode(name):
		panic(reservedWord(w.Span(), name, " in strict mode"))
	case name == "await" && l.awaitReserved, name == "yield" && l.generator:
		panic(reservedWord(w.Span(), name, " here"))
	}
	return name
}

func (l *lowerer) reference(w lexeme) *Ident {
	id := &Ident{Loc: w.Loc, Name: l.name(w)}
	if l.noArguments && id.Name == "arguments" {
		fail(w.Span(), "`arguments` is not available in a field or a static block", "")
	}
	return id
}

func (l *lowerer) binding(w lexeme) *Ident { return l.writable(l.reference(w)) }

func (l *lowerer) writable(id *Ident) *Ident {
	if l.strict && (id.Name == "eval" || id.Name == "arguments") {
		fail(id.Span(), quote(id.Name)+" cannot be declared or assigned in strict mode", "choose another name")
	}
	return id
}

func (l *lowerer) declaredTarget(g *gDeclarator) Pattern {
	if g.Name != nil {
		return l.binding(last(g.Name))
	}
	return l.destructuring(g.Pattern, declaring)
}

func badTarget(span Span, use targetUse) *Diagnostic {
	if use == declaring {
		return syntaxError(span, "expected a name or a destructuring pattern", "")
	}
	return syntaxError(span, "this cannot be assigned to", "only a variable or a property can; to compare, write ===")
}

// target lowers an expression that must be a pattern without a default.
func (l *lowerer) target(r rule[gAssign], use targetUse) Pattern {
	if r.of.First.of == nil || r.of.Tail.of != nil {
		panic(badTarget(r.Span(), use))
	}
	return l.operandTarget(r.of.First, use)
}

// element lowers a pattern that may have a default.
func (l *lowerer) element(r rule[gAssign], use targetUse) Pattern {
	if tail := r.of.Tail.of; tail != nil && tail.Ops == nil && tail.AssignOp == "=" {
		return &DefaultPattern{Loc: r.Loc, Target: l.operandTarget(r.of.First, use), Default: l.assign(tail.Value)}
	}
	return l.target(r, use)
}

func (l *lowerer) operandTarget(r rule[gOperand], use targetUse) Pattern {
	g := r.of
	switch primary := g.Primary.of; {
	case g.bare() && primary != nil && (primary.Array.of != nil || primary.Object.of != nil):
		return l.destructuring(g.Primary, use)
	case use == assigning:
		return l.simpleTarget(l.operand(r), r.Loc)
	case g.bare() && primary == nil:
		return l.binding(last(g.Word))
	}
	panic(badTarget(r.Span(), use))
}

// simpleTarget checks that e, written at loc, is a variable or a property.
func (l *lowerer) simpleTarget(e Expr, loc Loc) Pattern {
	switch e := e.(type) {
	case *Ident:
		return l.writable(e)
	case *Member:
		return e
	case *Call: // which V8 compiles, and rejects only when it runs
		panic(unsupported(loc.Span(), "a call cannot be assigned to", "to compare, write ==="))
	}
	panic(badTarget(loc.Span(), assigning))
}

func (l *lowerer) destructuring(r rule[gPrimary], use targetUse) Pattern {
	if list := r.of.Array.of; list != nil {
		p := &ArrayPattern{Loc: r.Loc}
		p.Elems, p.Rest = l.elements(list, use)
		return p
	}
	p, object := &ObjectPattern{Loc: r.Loc}, r.of.Object.of
	for i, prop := range object.Props {
		if prop.of.Spread.of == nil {
			p.Props = append(p.Props, l.patternProp(prop, use))
			continue
		}
		requireLast(prop.Span(), i == len(object.Props)-1 && !object.Comma)
		switch p.Rest = l.target(prop.of.Spread, use); p.Rest.(type) {
		case *ArrayPattern, *ObjectPattern:
			fail(p.Rest.Span(), "the rest of an object cannot be destructured", "")
		}
	}
	return p
}

func requireLast(rest Span, isLast bool) {
	if !isLast {
		fail(rest, "a rest element must come last, with no comma after it", "")
	}
}

// elements lowers an array pattern or a parameter list.
func (l *lowerer) elements(list *gList, use targetUse) (elems []Pattern, rest Pattern) {
	for i, item := range list.filled() {
		switch {
		case item.of.Spread:
			requireLast(item.Span(), i == len(list.Items)-1)
			rest = l.target(item.of.Value, use)
		case item.of.Value.of == nil:
			elems = append(elems, nil)
		default:
			elems = append(elems, l.element(item.of.Value, use))
		}
	}
	return elems, rest
}

func (l *lowerer) patternProp(r rule[gProperty], use targetUse) *PatternProp {
	g := r.of
	if g.Method.of != nil || g.Key.of.Modifiers != nil {
		panic(badTarget(r.Span(), use))
	}
	p := &PatternProp{Loc: r.Loc}
	if p.Key, p.Computed = l.publicKey(g.Key); g.Value.of != nil {
		p.Value = l.element(g.Value, use)
		return p
	}
	p.Shorthand, p.Value = true, l.binding(shorthand(g.Key))
	if g.Default.of != nil {
		p.Value = &DefaultPattern{Loc: r.Loc, Target: p.Value, Default: l.assign(g.Default)}
	}
	return p
}

// shorthand returns the variable in a property that has no colon.
func shorthand(key rule[gKey]) lexeme {
	if key.of.Word == nil || last(key.of.Word).typ != tName {
		fail(key.Span(), "this property needs a value", "add `: value` after it")
	}
	return last(key.of.Word)
}
