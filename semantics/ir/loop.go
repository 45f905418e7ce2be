package ir

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// forLoop is https://tc39.es/ecma262/#sec-forbodyevaluation. It serves while loops too.
func (c *compiler) forLoop(ctl *control, s *lang.For) {
	head := c.info.Scopes[s]
	if head != nil {
		c.enterScope(head, nil)
	}
	switch init := s.Init.(type) {
	case *lang.VarDecl:
		c.varDecl(init)
	case lang.Expr:
		c.effect(init)
	}
	c.freshIteration(head)
	c.skipEndless(s)
	c.skipDelay(s, ctl.breakTo, s.Test, s.Test, s.Body, s.Update)
	top := c.here()
	if s.Test != nil {
		c.jumpUnless(s.Test, ctl.breakTo)
	}
	c.loopBody(ctl, s.Body)
	c.freshIteration(head)
	if s.Update != nil {
		c.effect(s.Update)
	}
	c.at(s)
	c.loopBack(top)
}

// freshIteration is https://tc39.es/ecma262/#sec-createperiterationenvironment. Only boxes have an identity to renew.
func (c *compiler) freshIteration(head *scope.Scope) {
	if head == nil {
		return
	}
	for _, b := range head.Bindings {
		if b.Boxed && b.Kind == scope.Let {
			c.rebox(b, LoadBox)
		}
	}
}

func (c *compiler) loopBody(ctl *control, body lang.Stmt) {
	ctl.repeatAt = &label{}
	c.stmt(body)
	c.bind(ctl.repeatAt)
}

func (c *compiler) doWhile(ctl *control, s *lang.DoWhile) {
	c.skipDelay(s, ctl.breakTo, s.Test, s.Body, s.Test)
	top := c.here()
	c.loopBody(ctl, s.Body)
	c.jumpUnless(s.Test, ctl.breakTo)
	c.at(s)
	c.loopBack(top)
}

// bindEach stores the top value in the left side of a for-in or for-of loop, whose variables are new each time.
func (c *compiler) bindEach(loop lang.Stmt, left lang.Node) {
	c.enterScope(c.info.Scopes[loop], nil)
	if decl, ok := left.(*lang.VarDecl); ok {
		c.put(decl.Decls[0].Target, modeOf(decl.Kind), loop)
		return
	}
	value := c.stash()
	c.element(left, assign, loop, func() { c.emit(Load, value) })
}

func (c *compiler) forIn(ctl *control, s *lang.ForIn) {
	c.enterScope(c.info.Scopes[s], nil)
	c.expr(s.Right)
	state := c.temps(2)
	c.emit(Enumerate, 0, state)
	top := c.here()
	c.jumpWith(NextKey, ctl.breakTo, state)
	c.bindEach(s, s.Left)
	c.loopBody(ctl, s.Body)
	c.at(s)
	c.loopBack(top)
}

// forOf is https://tc39.es/ecma262/#sec-runtime-semantics-forin-div-ofbodyevaluation-lhs-stmt-iterator-lhskind-labelset.
func (c *compiler) forOf(ctl *control, s *lang.ForOf) {
	c.enterScope(c.info.Scopes[s], nil)
	iterator, over := c.temps(2), &label{}
	head := lang.Span{Start: s.Start, End: s.Right.Span().End}
	if s.Await {
		c.emit(IterateAsync, c.iterable(s.Right, notAsyncIterable), iterator)
	} else {
		c.emit(Iterate, c.iterable(s.Right, notIterable), iterator)
	}
	top := c.here()
	c.span = head
	if s.Await {
		c.emit(Load, iterator)
		c.emit(Load, iterator+1)
		c.emit(Call, 0, NoSite)
		c.await()
		c.jumpIfDone(over)
		c.emit(GetProp, c.text("value"))
	} else {
		c.jumpWith(Step, ctl.breakTo, iterator)
	}

	// A break passes through the region and closes the iterator. A continue stays inside it.
	region := c.protect()
	region.depth = ctl.depth
	c.bindEach(s, s.Left)
	c.loopBody(c.push(&control{labels: ctl.labels}), s.Body)
	c.pop()
	c.span = head
	c.loopBack(top)
	c.closeOnExits(region, func(throwing bool) { c.closeIterator(iterator, s.Await, throwing) })
	if s.Await {
		c.bind(over)
		c.emit(Pop, 1)
	}
}

// jumpIfDone looks at the iterator result on top of the stack, and leaves it there.
func (c *compiler) jumpIfDone(to *label) {
	c.emit(CheckResult)
	c.dup()
	c.emit(GetProp, c.text("done"))
	c.jump(JumpIfTrue, to)
}

// jumpIfMethod pushes the iterator and its method and jumps, or does neither if it has no such method.
func (c *compiler) jumpIfMethod(iterator int, name string, to *label) {
	c.emit(Load, iterator)
	c.dup()
	c.emit(GetMethod, c.text(name))
	c.dup()
	c.jump(JumpIfDefined, to)
	c.emit(Pop, 2)
}

// closeIterator is IteratorClose, or https://tc39.es/ecma262/#sec-asynciteratorclose.
func (c *compiler) closeIterator(iterator int, async, throwing bool) {
	switch {
	case !async:
		c.emit(Close, flag(throwing), iterator)
	case throwing:
		c.withCatch(c.depth, func() { c.closeIterator(iterator, true, false) }, func() { c.emit(Pop, 1) })
	default:
		found, end := &label{}, &label{}
		c.jumpIfMethod(iterator, "return", found)
		c.jump(Jump, end)
		c.bind(found)
		c.emit(Call, 0, NoSite)
		c.await()
		c.emit(CheckResult)
		c.emit(Pop, 1)
		c.bind(end)
	}
}
