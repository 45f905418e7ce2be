package ir

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// call compiles e. problem ends the message for a callee that is not a function.
func (c *compiler) call(e *lang.Call, problem string) {
	if super, ok := e.Callee.(*lang.Super); ok {
		c.superCall(e, super)
		return
	}
	c.callee(e.Callee)
	if e.Optional {
		c.skipIfNullish()
	}
	count := c.arguments(e.Args)
	c.at(e)
	if m, ok := e.Callee.(*lang.Member); ok {
		c.span = memberSpan(m, e.End)
	}
	c.emit(Call, count, c.site(Site{Expr: e.Callee, After: problem}))
}

// callee pushes this and the function to call.
func (c *compiler) callee(callee lang.Expr) {
	switch e := callee.(type) {
	case *lang.Member:
		if super, ok := e.Object.(*lang.Super); ok {
			c.load(super, scope.This)
			c.operands(e)
		} else {
			c.expr(e.Object)
			c.dup()
			c.memberKey(e)
		}
		c.get(e)
	case *lang.Chain:
		c.optionalChain(func() { c.callee(e.Expr) }, func() {
			c.emit(Undefined)
			c.emit(Undefined)
		})
	default:
		c.emit(Undefined)
		c.expr(e)
	}
}

// arguments pushes args, and returns the count for Call or New.
func (c *compiler) arguments(args []lang.Expr) int {
	if slices.ContainsFunc(args, isSpread) {
		c.array(args, true)
		return Spread
	}
	for _, arg := range args {
		c.expr(arg)
	}
	return len(args)
}

// superCall is https://tc39.es/ecma262/#sec-super-keyword-runtime-semantics-evaluation.
func (c *compiler) superCall(e *lang.Call, super *lang.Super) {
	c.load(super, scope.NewTarget)
	c.load(super, scope.Callee)
	c.emit(SuperOf)
	count := Spread
	if c.forwards {
		c.emit(Load, c.fn.Rest)
	} else {
		count = c.arguments(e.Args)
	}
	c.at(e)
	c.emit(New, count, NoSite)
	this := c.info.Ref(super, scope.This).Binding
	c.loadUnchecked(this)
	c.emit(CheckNoThis)
	c.dup()
	c.storeUnchecked(this)
	c.addFields(super)
}

func (c *compiler) taggedTemplate(e *lang.TaggedTemplate) {
	c.callee(e.Tag)
	c.emit(Template, len(c.program.Templates))
	c.program.Templates = append(c.program.Templates, e.Template)
	count := 1 + c.arguments(e.Template.Exprs)
	c.at(e)
	c.emit(Call, count, c.site(Site{Expr: e.Tag, After: notFunction}))
}

// A chain is where ?. goes at a nullish value, and how deep the stack is there.
type chain struct {
	skipped label
	depth   int
}

// optionalChain compiles whole, and skipped for when a ?. inside it cuts it short.
func (c *compiler) optionalChain(whole, skipped func()) {
	outer, inner, end := c.chain, &chain{depth: c.depth}, &label{}
	c.chain = inner
	whole()
	c.chain = outer
	c.jump(Jump, end)
	c.bind(&inner.skipped)
	skipped()
	c.bind(end)
}

func (c *compiler) skipIfNullish() {
	present := &label{}
	c.dup()
	c.jump(JumpIfPresent, present)
	c.emit(Pop, c.depth-c.chain.depth)
	c.jump(Jump, &c.chain.skipped)
	c.bind(present)
}

// iterable pushes a value that is about to be iterated, and returns the Site
// that says it cannot be. V8 gives a call there one message for both its failures.
func (c *compiler) iterable(e lang.Expr, problem string) int {
	site := Site{Expr: e, After: problem}
	switch e := e.(type) {
	case *lang.Call:
		site.After = notFunction + " or its return value" + problem
		c.call(e, site.After)
	case *lang.Ident, *lang.Member, *lang.ObjectLit, *lang.NumberLit, *lang.NullLit, *lang.This:
		c.expr(e)
	default:
		site = Site{Expr: unknownExpr()}
		c.expr(e)
	}
	c.at(e)
	return c.site(site)
}
