package ir

import "github.com/orderchk/orderchk/lang"

func (c *compiler) stmts(stmts []lang.Stmt) {
	for _, stmt := range stmts {
		c.createFunctions(c.info.Before[stmt])
		c.stmt(stmt)
	}
}

func (c *compiler) stmt(stmt lang.Stmt) { c.labelled(stmt, nil) }

// labelled compiles a statement that has the given labels.
func (c *compiler) labelled(stmt lang.Stmt, labels []string) {
	c.at(stmt)
	switch s := stmt.(type) {
	case *lang.Labeled:
		c.labelled(s.Body, append(labels, s.Label))
	case *lang.For, *lang.While, *lang.DoWhile, *lang.ForIn, *lang.ForOf, *lang.Switch:
		c.breakable(&control{labels: labels, breakable: true}, s)
	default:
		if labels != nil {
			c.breakable(&control{labels: labels}, s)
		} else {
			c.plainStmt(s)
		}
	}
}

func (c *compiler) breakable(ctl *control, stmt lang.Stmt) {
	ctl.breakTo = &label{}
	c.push(ctl)
	switch s := stmt.(type) {
	case *lang.For:
		c.forLoop(ctl, s)
	case *lang.While:
		c.forLoop(ctl, &lang.For{Loc: s.Loc, Test: s.Test, Body: s.Body})
	case *lang.DoWhile:
		c.doWhile(ctl, s)
	case *lang.ForIn:
		c.forIn(ctl, s)
	case *lang.ForOf:
		c.forOf(ctl, s)
	case *lang.Switch:
		c.switchStmt(ctl, s)
	default:
		c.plainStmt(s)
	}
	c.pop()
	c.bind(ctl.breakTo)
	c.depth = ctl.depth
}

func (c *compiler) plainStmt(stmt lang.Stmt) {
	switch s := stmt.(type) {
	case *lang.ExprStmt:
		c.effect(s.Expr)
	case *lang.VarDecl:
		c.varDecl(s)
	case *lang.FuncDecl:
		if v := c.info.BlockVars[s]; v != nil {
			c.load(s, v.Name)
			c.storeUnchecked(v)
		}
	case *lang.ClassDecl:
		c.class(s.Class, "default", false)
		if s.Class.Name == nil {
			c.emit(Pop, 1)
		} else {
			c.store(s.Class.Name, initialise)
		}
	case *lang.Block:
		c.enterScope(c.info.Scopes[s], nil)
		c.stmts(s.Body)
	case *lang.If:
		var otherwise func()
		if s.Else != nil {
			otherwise = func() { c.stmt(s.Else) }
		}
		c.branch(s.Test, func() { c.stmt(s.Then) }, otherwise)
	case *lang.Break:
		c.jumpOut(s.Label, false)
	case *lang.Continue:
		c.jumpOut(s.Label, true)
	case *lang.Return:
		c.returnStmt(s)
	case *lang.Throw:
		c.expr(s.Arg)
		c.at(s)
		c.emit(Throw)
	case *lang.Try:
		c.tryStmt(s)
	case *lang.ExportDecl:
		c.stmt(s.Decl)
	case *lang.ExportDefault:
		switch value := s.Value.(type) {
		case lang.Stmt:
			c.stmt(value)
		case lang.Expr:
			c.named(value, "default")
			c.emit(Pop, 1)
		}
	case *lang.Empty, *lang.Debugger, *lang.Import, *lang.ExportNames, *lang.ExportAll:
	default:
		c.refuse(s, "this statement", "")
		c.emit(Pop, 1)
	}
}

func (c *compiler) varDecl(s *lang.VarDecl) {
	for _, d := range s.Decls {
		switch {
		case d.Init != nil:
			c.valueFor(d.Target, d.Init)
		case s.Kind == lang.Var:
			continue
		default:
			c.emit(Undefined)
		}
		c.put(d.Target, modeOf(s.Kind), d)
	}
}

// returnStmt is https://tc39.es/ecma262/#sec-return-statement-runtime-semantics-evaluation.
func (c *compiler) returnStmt(s *lang.Return) {
	if s.Arg == nil {
		c.emit(Undefined)
	} else {
		c.expr(s.Arg)
		c.at(s)
		c.awaitInAsyncGenerator()
	}
	c.returnTop()
}

func (c *compiler) tryStmt(s *lang.Try) {
	block := func() { c.stmt(s.Block) }
	body := block
	if s.Catch != nil {
		body = func() { c.withCatch(c.depth, block, func() { c.catchClause(s) }) }
	}
	if s.Finally == nil {
		body()
	} else {
		c.withFinally(body, func() { c.stmt(s.Finally) })
	}
}

func (c *compiler) catchClause(s *lang.Try) {
	c.enterScope(c.info.Scopes[s], nil)
	if s.Param == nil {
		c.emit(Pop, 1)
	} else {
		c.put(s.Param, initialise, s)
	}
	c.stmt(s.Catch)
}

func (c *compiler) switchStmt(ctl *control, s *lang.Switch) {
	c.expr(s.Value)
	value := c.stash()
	c.enterScope(c.info.Scopes[s], nil)
	bodies, fallback := make([]label, len(s.Cases)), ctl.breakTo
	for i, clause := range s.Cases {
		if clause.Test == nil {
			fallback = &bodies[i]
			continue
		}
		c.emit(Load, value)
		c.expr(clause.Test)
		c.emit(StrictEqual)
		c.jump(JumpIfTrue, &bodies[i])
	}
	c.jump(Jump, fallback)
	for i, clause := range s.Cases {
		c.bind(&bodies[i])
		c.stmts(clause.Body)
	}
}
