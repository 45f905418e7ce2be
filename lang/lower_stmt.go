package lang

// A lowerer turns the grammar's structs into the syntax tree, and reports with
// fail the early errors that need no scope analysis.
type lowerer struct {
	context
	text     string
	module   bool
	privates map[string]int  // how many enclosing classes declare each private name
	exported map[string]bool // the names that the module has exported so far
}

// A context says what the code being lowered may contain. Each function has its own.
type context struct {
	strict         bool
	canAwait       bool
	awaitReserved  bool
	generator      bool
	inParameters   bool
	canReturn      bool
	canNewTarget   bool
	canSuperMember bool
	canSuperCall   bool
	noArguments    bool
	inLoop         bool
	canBreak       bool
	labels         map[string]bool // whether each label in scope is on a loop
}

// A place says which declarations may stand where a statement does.
type place uint8

const (
	asBody       place = iota // of a loop or with: none
	asBranch                  // of an if: a sloppy plain function
	asLabelled                // under a label in a list: the same
	inList                    // any but import and export
	atTopLevel                // any
	afterDefault              // a function or class, perhaps anonymous
)

func lowerProgram(g *gProgram, lexed *tokenizer) *Program {
	module := lexed.module
	l := &lowerer{text: lexed.text, module: module, context: context{
		strict: module || hasUseStrict(g.Body), canAwait: module, awaitReserved: module,
		canReturn: !module, canNewTarget: !module, // a CommonJS script is the body of a function
	}}
	body := l.statements(g.Body, atTopLevel)
	markDirectives(g.Body, body)
	return &Program{Loc: Loc{End: int32(len(l.text))}, Body: body, Module: module, Strict: l.strict, Comments: lexed.comments}
}

// directive returns the text between the quotes of a statement that is just a string.
func directive(s rule[gStatement]) (text string, ok bool) {
	if e := s.of.Simple.of; e != nil && len(e.List) == 1 {
		if w, ok := soleWord(e.List[0]); ok && w.typ == tString {
			return w.text[1 : len(w.text)-1], true
		}
	}
	return "", false
}

func hasUseStrict(body []rule[gStatement]) bool {
	for _, s := range body {
		if text, ok := directive(s); !ok || text == "use strict" {
			return ok
		}
	}
	return false
}

func markDirectives(body []rule[gStatement], lowered []Stmt) {
	for i, s := range body {
		text, ok := directive(s)
		if !ok {
			return
		}
		lowered[i].(*ExprStmt).Directive = text
	}
}

// each maps a list, and keeps an empty one nil.
func each[G, N any](list []G, lower func(G) N) []N {
	if len(list) == 0 {
		return nil
	}
	out := make([]N, len(list))
	for i, g := range list {
		out[i] = lower(g)
	}
	return out
}

func (l *lowerer) statements(list []rule[gStatement], where place) []Stmt {
	return each(list, func(s rule[gStatement]) Stmt { return l.statement(s, where) })
}

func (l *lowerer) block(r rule[gBlock]) *Block {
	if r.of == nil {
		return nil
	}
	return &Block{Loc: r.Loc, Body: l.statements(r.of.Body, inList)}
}

// head returns the span of the keyword that starts a node.
func head(loc Loc, keyword string) Span { return Span{loc.Start, loc.Start + int32(len(keyword))} }

func requireList(span Span, where place) {
	if where < inList {
		fail(span, "this declaration cannot be the whole body of a statement", "put braces around it")
	}
}

func (l *lowerer) statement(r rule[gStatement], where place) Stmt {
	switch g := r.of; {
	case g.Simple.of != nil:
		return &ExprStmt{Loc: r.Loc, Expr: l.expr(g.Simple)}
	case g.Var.of != nil:
		decl := l.varDecl(g.Var, true)
		if decl.Loc = r.Loc; decl.Kind != Var {
			requireList(r.Span(), where)
		}
		return decl
	case g.Function.of != nil:
		return l.funcDecl(g.Function, where)
	}
	switch g := r.of.Other.of; {
	case g.Block.of != nil:
		return l.block(g.Block)
	case g.Return.of != nil:
		if !l.canReturn {
			fail(head(r.Loc, "return"), "`return` is outside any function", "")
		}
		return &Return{Loc: r.Loc, Arg: l.expr(g.Return.of.Arg)}
	case g.If.of != nil:
		then := g.If.of.Then.of
		s := &If{Loc: r.Loc, Test: l.expr(then.Test), Then: l.statement(then.Body, asBranch)}
		if g.If.of.Else.of != nil {
			s.Else = l.statement(g.If.of.Else, asBranch)
		}
		return s
	case g.For.of != nil:
		return l.forLoop(r.Loc, g.For.of)
	default:
		return l.rareStatement(r.Loc, g.Rare.of, where)
	}
}

func (l *lowerer) rareStatement(loc Loc, g *gRareStatement, where place) Stmt {
	switch {
	case g.Throw.of != nil:
		if g.Throw.of.Arg.of == nil {
			fail(head(loc, "throw"), "`throw` needs a value on the same line", "")
		}
		return &Throw{Loc: loc, Arg: l.expr(g.Throw.of.Arg)}
	case g.Try.of != nil:
		return l.try(loc, g.Try.of)
	case g.While.of != nil:
		return &While{Loc: loc, Test: l.expr(g.While.of.Test), Body: l.loopBody(g.While.of.Body)}
	case g.With.of != nil:
		if l.strict {
			fail(head(loc, "with"), "`with` is not allowed in strict mode", "")
		}
		return &With{Loc: loc, Object: l.expr(g.With.of.Test), Body: l.statement(g.With.of.Body, asBody)}
	case g.Do.of != nil:
		return &DoWhile{Loc: loc, Body: l.loopBody(g.Do.of.Body), Test: l.expr(g.Do.of.Test)}
	case g.Switch.of != nil:
		return l.switchStatement(loc, g.Switch.of)
	case g.Jump.of != nil:
		return l.jump(loc, g.Jump.of)
	case g.Class.of != nil:
		requireList(loc.Span(), where)
		requireName(g.Class.of.Name, head(loc, "class"), where)
		return &ClassDecl{Loc: loc, Class: l.class(loc, g.Class.of)}
	case g.Import.of != nil:
		l.requireModuleTop(loc, "import", where)
		return l.importDecl(loc, g.Import.of)
	case g.Export.of != nil:
		l.requireModuleTop(loc, "export", where)
		return l.exportDecl(loc, g.Export.of)
	case g.Label != nil:
		return l.labelled(loc, g, where)
	}
	return &Empty{Loc: loc}
}

func requireName(name capture, keyword Span, where place) {
	if name == nil && where != afterDefault {
		fail(keyword, "this declaration needs a name", "name it, or put it in parentheses to use it as a value")
	}
}

func (l *lowerer) funcDecl(r rule[gFunction], where place) Stmt {
	requireName(r.of.Name, Span{r.Start, last(r.of.Head).End}, where)
	decl := &FuncDecl{Loc: r.Loc, Func: l.function(r, true)}
	// https://tc39.es/ecma262/#sec-functiondeclarations-in-ifstatement-statement-clauses
	if where == asBody || l.strict || decl.Func.Async || decl.Func.Generator {
		requireList(r.Span(), where)
	}
	if where == asBranch {
		return &Block{Loc: r.Loc, Body: []Stmt{decl}}
	}
	return decl
}

func (l *lowerer) varDecl(r rule[gVar], needsInit bool) *VarDecl {
	kind := DeclKind(r.of.Kind)
	return &VarDecl{Loc: r.Loc, Kind: kind, Decls: each(r.of.Decls, func(d rule[gDeclarator]) *Declarator {
		target := l.declaredTarget(d.of)
		if kind != Var {
			BoundNames(target, func(id *Ident) {
				if id.Name == "let" {
					panic(reservedWord(id.Span(), id.Name, " in this declaration"))
				}
			})
		}
		if needsInit && d.of.Init.of == nil && (kind == Const || d.of.Name == nil) {
			fail(d.Span(), "this declaration needs a value", "add `= value` after it")
		}
		return &Declarator{Loc: d.Loc, Target: target, Init: l.assign(d.of.Init)}
	})}
}

func (l *lowerer) loopBody(r rule[gStatement]) Stmt {
	inLoop, canBreak := l.inLoop, l.canBreak
	l.inLoop, l.canBreak = true, true
	body := l.statement(r, asBody)
	l.inLoop, l.canBreak = inLoop, canBreak
	return body
}

func (l *lowerer) forLoop(loc Loc, g *gFor) Stmt {
	isOf := g.Over != nil && last(g.Over).text == "of"
	if g.Await != nil {
		if l.checkAwait(last(g.Await).Span()); !isOf {
			fail(last(g.Await).Span(), "`for await` works only with `of`", "")
		}
	}
	if g.Over == nil {
		var init Node = l.expr(g.Init)
		if g.Var.of != nil {
			init = l.varDecl(g.Var, true)
		}
		return &For{Loc: loc, Init: init, Test: l.expr(g.Test), Update: l.expr(g.Update), Body: l.loopBody(g.Body)}
	}
	left := l.loopVariable(g, isOf)
	if !isOf {
		return &ForIn{Loc: loc, Left: left, Right: l.expr(g.Right), Body: l.loopBody(g.Body)}
	}
	if list := g.Right.of.List; len(list) > 1 {
		fail(list[1].Span(), "`of` takes one expression", "put the values in an array")
	}
	return &ForOf{Loc: loc, Await: g.Await != nil, Left: left, Right: l.expr(g.Right), Body: l.loopBody(g.Body)}
}

func (l *lowerer) loopVariable(g *gFor, isOf bool) Node {
	const message = "this loop needs exactly one variable, without a value"
	if g.Var.of != nil {
		decl := l.varDecl(g.Var, false)
		if len(decl.Decls) == 1 && decl.Decls[0].Init == nil {
			return decl
		}
		if len(decl.Decls) == 1 && decl.Kind == Var && !isOf && !l.strict && g.Var.of.Decls[0].of.Name != nil {
			panic(unsupported(decl.Span(), "a value for the variable of a for-in loop is not modelled", "remove it"))
		}
		fail(decl.Span(), message, "")
	}
	if g.Init.of == nil || len(g.Init.of.List) > 1 {
		fail(last(g.Over).Span(), message, "")
	}
	target := l.target(g.Init.of.List[0], assigning)
	if first := g.Init.of.List[0].of.First.of; isOf && first.Word != nil {
		if w := last(first.Word); w.text == "let" || w.text == "async" && first.Suffixes == nil && g.Await == nil {
			fail(w.Span(), "the variable of a for-of loop cannot start with "+quote(w.text), "choose another name")
		}
	}
	return target
}

func (l *lowerer) try(loc Loc, g *gTry) Stmt {
	s := &Try{Loc: loc, Block: l.block(g.Block)}
	if param := g.Param.of; param != nil {
		if s.Param = l.declaredTarget(param); param.Init.of != nil {
			fail(param.Init.Span(), "a catch parameter cannot have a default", "")
		}
	}
	if s.Catch, s.Finally = l.block(g.Catch), l.block(g.Finally); s.Catch == nil && s.Finally == nil {
		fail(head(loc, "try"), "`try` needs a `catch` or a `finally`", "")
	}
	return s
}

func (l *lowerer) switchStatement(loc Loc, g *gSwitch) Stmt {
	s := &Switch{Loc: loc, Value: l.expr(g.Value)}
	canBreak, hasDefault := l.canBreak, false
	l.canBreak = true
	s.Cases = each(g.Cases, func(c rule[gCase]) *Case {
		if c.of.Test.of == nil {
			if hasDefault {
				fail(head(c.Loc, "default"), "this switch already has a `default`", "")
			}
			hasDefault = true
		}
		return &Case{Loc: c.Loc, Test: l.expr(c.of.Test), Body: l.statements(c.of.Body, inList)}
	})
	l.canBreak = canBreak
	return s
}

func (l *lowerer) jump(loc Loc, g *gJump) Stmt {
	const help = "it cannot leave a function; in a callback, use `return`"
	label, isBreak := "", g.Keyword == "break"
	switch {
	case g.Keyword == "debugger":
		return &Debugger{Loc: loc}
	case g.Label != nil:
		w := last(g.Label)
		label = l.name(w)
		if onLoop, found := l.labels[label]; !found {
			fail(w.Span(), "no enclosing statement has the label "+quote(label), "")
		} else if !isBreak && !onLoop {
			fail(w.Span(), "`continue` needs the label of a loop", "")
		}
	case isBreak && !l.canBreak:
		fail(head(loc, g.Keyword), "`break` is outside any loop or switch", help)
	case !isBreak && !l.inLoop:
		fail(head(loc, g.Keyword), "`continue` is outside any loop", help)
	}
	if isBreak {
		return &Break{Loc: loc, Label: label}
	}
	return &Continue{Loc: loc, Label: label}
}

func (l *lowerer) labelled(loc Loc, g *gRareStatement, where place) Stmt {
	w := last(g.Label)
	label := l.name(w)
	if _, found := l.labels[label]; found {
		fail(w.Span(), "an enclosing statement already has the label "+quote(label), "choose another name")
	}
	if l.labels == nil {
		l.labels = map[string]bool{}
	}
	l.labels[label] = isLoop(g.Labelled)
	defer delete(l.labels, label)
	inner := asBody
	if where >= asLabelled {
		inner = asLabelled
	}
	return &Labeled{Loc: loc, Label: label, Body: l.statement(g.Labelled, inner)}
}

// isLoop looks through any further labels.
func isLoop(s rule[gStatement]) bool {
	for s.of != nil && s.of.Other.of != nil {
		control := s.of.Other.of
		rare := control.Rare.of
		if rare == nil {
			return control.For.of != nil
		}
		if rare.While.of != nil || rare.Do.of != nil {
			return true
		}
		s = rare.Labelled
	}
	return false
}
