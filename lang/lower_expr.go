package lang

import (
	"slices"
	"strings"
)

// bare reports whether an operand has no operator, member or call around it.
func (g *gOperand) bare() bool { return g.Prefixes == nil && g.Suffixes == nil && g.Postfix == "" }

func soleWord(r rule[gAssign]) (lexeme, bool) {
	if first := r.of.First.of; first != nil && r.of.Tail.of == nil && first.bare() && first.Word != nil {
		return last(first.Word), true
	}
	return lexeme{}, false
}

// filled returns the items without the empty one after a trailing comma.
func (g *gList) filled() []rule[gItem] {
	if n := len(g.Items) - 1; g.Items[n].of.Value.of == nil {
		return g.Items[:n]
	}
	return g.Items
}

// dense checks that a list has no holes.
func (g *gList) dense() *gList {
	for _, item := range g.filled() {
		if item.of.Value.of == nil {
			fail(head(item.Loc, ","), "unexpected `,`", "")
		}
	}
	return g
}

// expr returns nil for an absent expression, as assign does.
func (l *lowerer) expr(r rule[gExpr]) Expr {
	switch {
	case r.of == nil:
		return nil
	case len(r.of.List) == 1:
		return l.assign(r.of.List[0])
	}
	return &Sequence{Loc: r.Loc, Exprs: each(r.of.List, l.assign)}
}

func (l *lowerer) assign(r rule[gAssign]) Expr {
	g := r.of
	switch {
	case g == nil:
		return nil
	case g.Arrow.of != nil:
		return l.arrow(r.Loc, g.Arrow.of)
	case g.Yield.of != nil:
		l.refuseInParameters(head(r.Loc, "yield"), "yield")
		return &Yield{Loc: r.Loc, Arg: l.assign(g.Yield.of.Arg), Delegate: g.Yield.of.Delegate}
	case g.Tail.of == nil:
		return l.operand(g.First)
	}
	tail := g.Tail.of
	switch {
	case tail.Then.of != nil:
		return &Conditional{Loc: r.Loc, Test: l.binary(g.First, tail), Then: l.assign(tail.Then), Else: l.assign(tail.Value)}
	case tail.AssignOp == "":
		return l.binary(g.First, tail)
	case tail.Ops != nil:
		panic(badTarget(Span{r.Start, tail.Operands[len(tail.Operands)-1].End}, assigning))
	}
	e := &Assign{Loc: r.Loc, Op: tail.AssignOp}
	if e.Op == "=" {
		e.Target = l.operandTarget(g.First, assigning)
	} else {
		e.Target = l.simpleTarget(l.operand(g.First), g.First.Loc)
	}
	if id, ok := e.Target.(*Ident); ok {
		id.Parenthesized = id.Loc != g.First.Loc
	}
	e.Value = l.assign(tail.Value)
	return e
}

// A term is an operand of a binary operator, or several that are already folded.
type term struct {
	Loc  // with any parentheses
	expr Expr
	op   string // its outermost operator, unless that is in parentheses
}

// binary folds a flat list of operators by precedence.
func (l *lowerer) binary(first rule[gOperand], tail *gTail) Expr {
	terms := []term{l.term(first)}
	var ops []string
	foldWhile := func(binds int) {
		for n := len(ops); n > 0 && precedence(ops[n-1]) >= binds; n-- {
			terms[n-1] = fold(terms[n-1], ops[n-1], terms[n])
			terms, ops = terms[:n], ops[:n-1]
		}
	}
	for i, op := range tail.Ops {
		if op != "**" { // which groups from the right, and binds tightest
			foldWhile(precedence(op))
		}
		terms, ops = append(terms, l.term(tail.Operands[i])), append(ops, op)
	}
	foldWhile(0)
	return refusePrivate(terms[0].expr)
}

func (l *lowerer) term(r rule[gOperand]) term {
	if g := r.of; g.bare() && g.Word != nil && last(g.Word).typ == tPrivate {
		return term{Loc: r.Loc, expr: l.privateUse(last(g.Word))}
	}
	t := term{Loc: r.Loc, expr: l.operand(r)}
	switch t.expr.(type) {
	case *Unary, *Await:
		if r.of.Prefixes != nil {
			t.op = "unary"
		}
	}
	return t
}

func refusePrivate(e Expr) Expr {
	if name, ok := e.(*PrivateName); ok {
		fail(name.Span(), "a private name must follow a dot or come before `in`", "write this."+name.Name)
	}
	return e
}

func fold(left term, op string, right term) term {
	t := term{Loc: Loc{left.Start, right.End}, op: op}
	if op != "in" {
		refusePrivate(left.expr)
	}
	refusePrivate(right.expr)
	switch inner := []string{left.op, right.op}; {
	case op == "**" && left.op == "unary":
		fail(left.Span(), "a unary operator before `**` is ambiguous", "add parentheses")
	case op == "??" && (slices.Contains(inner, "||") || slices.Contains(inner, "&&")):
		fail(t.Span(), "`??` cannot be mixed with `||` or `&&`", "add parentheses")
	}
	if precedence(op) <= precAnd {
		t.expr = &Logical{Loc: t.Loc, Op: op, Left: left.expr, Right: right.expr}
	} else {
		t.expr = &Binary{Loc: t.Loc, Op: op, Left: left.expr, Right: right.expr}
	}
	return t
}

func (l *lowerer) operand(r rule[gOperand]) Expr {
	g := r.of
	prefixes := lexemes(g.Prefixes)
	unary := len(prefixes)
	for unary > 0 && prefixes[unary-1].text == "new" {
		unary--
	}
	e, loc := l.leftHandSide(g, prefixes[unary:])
	if g.Postfix != "" {
		l.simpleTarget(e, loc)
		loc.End = r.End
		e = &Update{Loc: loc, Op: g.Postfix, Arg: e}
	}
	for _, op := range slices.Backward(prefixes[:unary]) {
		e = l.prefixed(op, e, loc)
		loc.Start = op.Start
	}
	return e
}

func (l *lowerer) prefixed(op lexeme, arg Expr, argLoc Loc) Expr {
	loc := Loc{op.Start, argLoc.End}
	switch op.text {
	case "new":
		fail(argLoc.Span(), "`new` needs a constructor", "put this expression in parentheses")
	case "++", "--":
		l.simpleTarget(arg, argLoc)
		return &Update{Loc: loc, Op: op.text, Prefix: true, Arg: arg}
	case "await":
		l.checkAwait(op.Span())
		return &Await{Loc: loc, Arg: arg}
	case "delete":
		l.checkDelete(arg)
	}
	return &Unary{Loc: loc, Op: op.text, Arg: arg}
}

func (l *lowerer) checkAwait(span Span) {
	if l.refuseInParameters(span, "await"); !l.canAwait {
		panic(awaitOutsideAsync(span))
	}
}

func (l *lowerer) refuseInParameters(span Span, keyword string) {
	if l.inParameters {
		fail(span, quote(keyword)+" is not allowed in a parameter list", "move it into the function's body")
	}
}

func (l *lowerer) checkDelete(arg Expr) {
	switch arg := arg.(type) {
	case *Ident:
		if l.strict {
			fail(arg.Span(), "a variable cannot be deleted in strict mode", "")
		}
	case *Chain:
		l.checkDelete(arg.Expr)
	case *Member:
		if _, private := arg.Property.(*PrivateName); private {
			fail(arg.Span(), "a private member cannot be deleted", "")
		}
	}
}

// leftHandSide applies an operand's suffixes. Each pending new takes the next
// argument list. The Loc that it returns includes any parentheses.
func (l *lowerer) leftHandSide(g *gOperand, news []lexeme) (Expr, Loc) {
	e, loc, suffixes := l.start(g, len(news) > 0)
	construct := func(args []Expr) {
		loc.Start, news = news[len(news)-1].Start, news[:len(news)-1]
		e = &New{Loc: loc, Callee: e, Args: args}
	}
	chained := false
	for _, r := range suffixes {
		s := r.of
		loc.End, chained = r.End, chained || s.Optional
		switch {
		case chained && (len(news) > 0 || s.Template.of != nil):
			fail(r.Span(), "`?.` cannot be used with `new` or a tagged template", "")
		case s.Args.of != nil && len(news) > 0:
			construct(l.items(s.Args.of.dense()))
		case s.Args.of != nil:
			e = &Call{Loc: loc, Callee: e, Args: l.items(s.Args.of.dense()), Optional: s.Optional}
		case s.Template.of != nil:
			e = &TaggedTemplate{Loc: loc, Tag: e, Template: l.template(s.Template, true)}
		case s.Index.of != nil:
			e = &Member{Loc: loc, Object: e, Property: l.expr(s.Index), Computed: true, Optional: s.Optional}
		default:
			e = &Member{Loc: loc, Object: e, Property: l.wordKey(last(s.Name)), Optional: s.Optional}
		}
	}
	for len(news) > 0 {
		construct(nil)
	}
	if chained {
		e = &Chain{Loc: loc, Expr: e}
	}
	return e, loc
}

// start lowers the expression that an operand's suffixes apply to, and returns those it did not use.
func (l *lowerer) start(g *gOperand, constructed bool) (Expr, Loc, []rule[gSuffix]) {
	if g.Word == nil {
		return l.primary(g.Primary), g.Primary.Loc, g.Suffixes
	}
	w := last(g.Word)
	if w.typ != tAtom || w.text != "super" && w.text != "new" && w.text != "import" {
		return l.word(w), w.Loc, g.Suffixes
	}
	var next gSuffix
	loc := w.Loc
	if g.Suffixes != nil && !g.Suffixes[0].of.Optional {
		next, loc.End = *g.Suffixes[0].of, g.Suffixes[0].End
	}
	if constructed && next.Args.of != nil {
		fail(w.Span(), quote(w.text)+" cannot follow `new`", "")
	}
	if w.text == "super" {
		l.checkSuper(w.Span(), next)
		return &Super{Loc: w.Loc}, w.Loc, g.Suffixes
	}
	return l.metaExpr(w.text, loc, next), loc, g.Suffixes[1:]
}

func (l *lowerer) checkSuper(span Span, next gSuffix) {
	switch {
	case next.Args.of != nil:
		if !l.canSuperCall {
			fail(span, "`super()` works only in the constructor of a class that extends another", "")
		}
	case next.Index.of == nil && (next.Name == nil || last(next.Name).typ == tPrivate):
		fail(span, "`super` must be followed by arguments or a public property", "")
	case !l.canSuperMember:
		fail(span, "`super` works only in a method", "")
	}
}

// metaExpr lowers new.target, import.meta and import().
func (l *lowerer) metaExpr(keyword string, loc Loc, next gSuffix) Expr {
	if next.Args.of != nil {
		args := l.items(next.Args.of.dense())
		if len(args) == 0 || len(args) > 2 || slices.ContainsFunc(next.Args.of.Items, func(i rule[gItem]) bool { return i.of.Spread }) {
			fail(loc.Span(), "`import()` takes a specifier and, optionally, an object of options", "")
		}
		args = append(args, nil)
		return &ImportCall{Loc: loc, Source: args[0], Options: args[1]}
	}
	switch name := keyword + "." + last(next.Name).text; name {
	case "new.target":
		if !l.canNewTarget {
			fail(loc.Span(), "`new.target` is outside any function", "")
		}
		return &NewTarget{Loc: loc}
	case "import.meta":
		l.requireModule(loc.Span(), name)
		return &ImportMeta{Loc: loc}
	default:
		panic(syntaxError(loc.Span(), quote(name)+" does not exist", ""))
	}
}

func (l *lowerer) word(w lexeme) Expr {
	switch {
	case w.typ == tName:
		return l.reference(w)
	case w.typ == tString:
		return &StringLit{Loc: w.Loc, Value: l.stringValue(w)}
	case w.typ == tPrivate:
		return refusePrivate(&PrivateName{Loc: w.Loc, Name: w.text})
	case w.text == "this":
		return &This{Loc: w.Loc}
	case w.text == "null":
		return &NullLit{Loc: w.Loc}
	case w.text == "true" || w.text == "false":
		return &BoolLit{Loc: w.Loc, Value: w.text == "true"}
	case w.text[0] == '/':
		end := strings.LastIndexByte(w.text, '/')
		lit := &RegExpLit{Loc: w.Loc, Pattern: w.text[1:end], Flags: w.text[end+1:]}
		checkRegExp(lit)
		return lit
	}
	return l.numberLiteral(w)
}

// wordKey lowers a property name that is not computed.
func (l *lowerer) wordKey(w lexeme) Expr {
	switch w.typ {
	case tName:
		return &StringLit{Loc: w.Loc, Value: nameValue(w.text)}
	case tPrivate:
		return l.privateUse(w)
	}
	return l.word(w)
}

func (l *lowerer) key(r rule[gKey]) (key Expr, computed bool) {
	if r.of.Word == nil {
		return l.assign(r.of.Computed), true
	}
	return l.wordKey(last(r.of.Word)), false
}

func (l *lowerer) publicKey(r rule[gKey]) (key Expr, computed bool) {
	if r.of.Word != nil && last(r.of.Word).typ == tPrivate {
		fail(r.Span(), "only a class can have private members", "")
	}
	return l.key(r)
}

func (l *lowerer) primary(r rule[gPrimary]) Expr {
	switch g := r.of; {
	case g.Group.of != nil:
		return l.expr(g.Group)
	case g.Array.of != nil:
		return &ArrayLit{Loc: r.Loc, Elems: l.items(g.Array.of)}
	case g.Object.of != nil:
		return l.object(r.Loc, g.Object.of)
	case g.Template.of != nil:
		return l.template(g.Template, false)
	case g.Function.of != nil:
		return l.function(g.Function, false)
	default:
		return l.class(r.Loc, g.Class.of)
	}
}

func (l *lowerer) items(list *gList) []Expr {
	return each(list.filled(), func(item rule[gItem]) Expr {
		if item.of.Spread {
			return &Spread{Loc: item.Loc, Arg: l.assign(item.of.Value)}
		}
		return l.assign(item.of.Value)
	})
}

func (l *lowerer) template(r rule[gTemplate], tagged bool) *Template {
	t := &Template{Loc: r.Loc, Chunks: []TemplateChunk{l.templateChunk(last(r.of.Head), tagged)}}
	for _, s := range r.of.Rest {
		t.Exprs = append(t.Exprs, l.expr(s.of.Expr))
		t.Chunks = append(t.Chunks, l.templateChunk(last(s.of.Chunk), tagged))
	}
	return t
}

// isKey reports whether a key is the given name, written out.
func isKey(key Expr, computed bool, name string) bool {
	s, ok := key.(*StringLit)
	return ok && !computed && s.Value == name
}

func (l *lowerer) object(loc Loc, g *gObject) Expr {
	hasProto := false
	return &ObjectLit{Loc: loc, Props: each(g.Props, func(r rule[gProperty]) *Property {
		p := l.property(r)
		if p.Kind == Field && !p.Shorthand && isKey(p.Key, p.Computed, "__proto__") {
			if hasProto {
				fail(p.Key.Span(), "this object already sets `__proto__`", "")
			}
			hasProto = true
		}
		return p
	})}
}

func (l *lowerer) property(r rule[gProperty]) *Property {
	g, p := r.of, &Property{Loc: r.Loc}
	if g.Spread.of != nil {
		p.Kind, p.Value = SpreadProp, l.assign(g.Spread)
		return p
	}
	p.Key, p.Computed = l.publicKey(g.Key)
	switch p.Kind = memberKind(g.Key, g.Method); {
	case p.Kind != Field:
		p.Value = l.method(g.Key.of, g.Method, p.Kind, false)
	case g.Value.of != nil:
		p.Value = l.assign(g.Value)
	case g.Default.of != nil:
		fail(r.Span(), "a property cannot be set with `=`", "write `name: value`")
	default:
		p.Shorthand, p.Value = true, l.reference(shorthand(g.Key))
	}
	return p
}
