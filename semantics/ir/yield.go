package ir

import "github.com/orderchk/orderchk/lang"

func (c *compiler) awaitInAsyncGenerator() {
	if c.fn.Async && c.fn.Generator {
		c.await()
	}
}

// yield is https://tc39.es/ecma262/#sec-yield. An async generator awaits the
// operand, and also the argument of a return() that resumes it:
// https://tc39.es/ecma262/#sec-asyncgeneratorunwrapyieldresumption.
func (c *compiler) yield(e *lang.Yield) {
	if e.Delegate {
		c.delegate(e)
		return
	}
	if e.Arg == nil {
		c.emit(Undefined)
	} else {
		c.expr(e.Arg)
	}
	c.at(e)
	c.awaitInAsyncGenerator()
	returning, end := &label{}, &label{}
	c.jumpWith(Yield, returning, c.point())
	c.jump(Jump, end)
	c.bind(returning)
	c.awaitInAsyncGenerator()
	c.returnTop()
	c.bind(end)
}

// delegate is yield*: https://tc39.es/ecma262/#sec-generator-function-definitions-runtime-semantics-evaluation.
func (c *compiler) delegate(e *lang.Yield) {
	iterator, received, mode := c.temps(2), c.temps(1), c.temps(1)
	var throwing, returning, send, done, finished label
	c.expr(e.Arg)
	c.at(e)
	if c.fn.Async {
		c.emit(IterateAsync, NoSite, iterator)
	} else {
		c.emit(IterateInner, NoSite, iterator)
	}
	c.emit(Undefined)
	c.number(ResumeNext)

	top := c.here()
	c.emit(Store, mode)
	c.emit(Store, received)
	c.jumpIfSlotIs(mode, ResumeThrow, &throwing)
	c.jumpIfSlotIs(mode, ResumeReturn, &returning)
	c.emit(Load, iterator)
	c.emit(Load, iterator+1)
	c.jump(Jump, &send)

	c.bind(&throwing)
	c.jumpIfMethod(iterator, "throw", &send)
	c.closeIterator(iterator, c.fn.Async, false)
	c.throwError(TypeError, "The iterator does not provide a 'throw' method.")

	c.bind(&returning)
	c.jumpIfMethod(iterator, "return", &send)
	c.emit(Load, received)
	c.awaitInAsyncGenerator()
	c.returnTop()

	c.bind(&send)
	c.emit(Load, received)
	c.emit(Call, 1, NoSite)
	c.awaitInAsyncGenerator()
	c.jumpIfDone(&done)
	if c.fn.Async {
		c.emit(GetProp, c.text("value"))
	}
	c.emit(Delegate, 0, c.point())
	if c.fn.Async {
		c.awaitReturnArgument(e)
	}
	c.loopBack(top)

	c.bind(&done)
	c.emit(GetProp, c.text("value"))
	c.jumpIfSlotIs(mode, ResumeNext, &finished)
	c.jumpIfSlotIs(mode, ResumeThrow, &finished)
	c.returnTop()
	c.bind(&finished)
}

// awaitReturnArgument takes a value and how it was sent. It awaits the value of a
// return(). The standard and Node 20 turn a rejection into a throw(), but Node 22 to 26
// carry on as for next().
func (c *compiler) awaitReturnArgument(e *lang.Yield) {
	other := &label{}
	c.dup()
	c.number(ResumeReturn)
	c.emit(StrictEqual)
	c.jump(JumpIfFalse, other)
	c.emit(Pop, 1)
	c.withCatch(c.depth-1, func() {
		c.await()
		c.number(ResumeReturn)
	}, func() {
		c.refuse(e, "a rejected return() that meets yield*", "engines disagree about it; call throw() instead")
	})
	c.bind(other)
}
