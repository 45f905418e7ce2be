package ir

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// expr pushes the value of an expression.
func (c *compiler) expr(expr lang.Expr) {
	c.at(expr)
	switch e := expr.(type) {
	case *lang.Ident:
		c.load(e, e.Name)
	case *lang.PrivateName:
		c.load(e, e.Name)
	case *lang.This:
		c.load(e, scope.This)
	case *lang.NewTarget:
		c.load(e, scope.NewTarget)
	case *lang.ImportMeta:
		c.emit(ImportMeta)
	case *lang.NullLit:
		c.emit(Null)
	case *lang.BoolLit:
		c.emit(Bool, flag(e.Value))
	case *lang.NumberLit:
		c.number(e.Value)
	case *lang.StringLit:
		c.emit(String, c.text(e.Value))
	case *lang.RegExpLit:
		c.emit(RegExp, c.text(e.Pattern), c.text(e.Flags))
	case *lang.Template:
		c.template(e)
	case *lang.TaggedTemplate:
		c.taggedTemplate(e)
	case *lang.ArrayLit:
		c.array(e.Elems, false)
	case *lang.ObjectLit:
		c.object(e)
	case *lang.Function, *lang.Class:
		c.named(e, "")
	case *lang.Unary:
		c.unary(e)
	case *lang.Update:
		c.update(e, true)
	case *lang.Binary:
		c.binary(e)
	case *lang.Logical:
		c.expr(e.Left)
		end := c.shortCircuit(e.Op)
		c.expr(e.Right)
		c.bind(end)
	case *lang.Assign:
		c.assignment(e, true)
	case *lang.Conditional:
		c.branch(e.Test, func() { c.expr(e.Then) }, func() { c.expr(e.Else) })
	case *lang.Sequence:
		for _, part := range e.Exprs[:len(e.Exprs)-1] {
			c.effect(part)
		}
		c.expr(e.Exprs[len(e.Exprs)-1])
	case *lang.Member:
		c.operands(e)
		c.get(e)
	case *lang.Call:
		c.call(e, notFunction)
	case *lang.Chain:
		c.optionalChain(func() { c.expr(e.Expr) }, func() { c.emit(Undefined) })
	case *lang.New:
		c.emit(Undefined)
		c.expr(e.Callee)
		count := c.arguments(e.Args)
		c.at(e)
		c.emit(New, count, c.site(Site{Expr: e.Callee, After: " is not a constructor"}))
	case *lang.Await:
		c.expr(e.Arg)
		c.at(e)
		c.await()
	case *lang.Yield:
		c.yield(e)
	case *lang.BigIntLit:
		c.refuse(e, "BigInt", "use an ordinary number")
	case *lang.ImportCall:
		c.refuse(e, "import()", "use require or an import declaration")
	default:
		c.refuse(e, "this expression", "")
	}
}

// effect evaluates an expression and drops its value.
func (c *compiler) effect(expr lang.Expr) {
	switch e := expr.(type) {
	case *lang.Assign:
		c.assignment(e, false)
	case *lang.Update:
		c.update(e, false)
	default:
		c.expr(e)
		c.emit(Pop, 1)
	}
}

// named is https://tc39.es/ecma262/#sec-runtime-semantics-namedevaluation.
func (c *compiler) named(expr lang.Expr, name string) {
	switch e := expr.(type) {
	case *lang.Function:
		c.closure(e, name)
	case *lang.Class:
		c.class(e, name, false)
	default:
		c.expr(e)
	}
}

// jumpUnless evaluates test, and jumps if it is falsy.
func (c *compiler) jumpUnless(test lang.Expr, to *label) {
	if both, ok := test.(*lang.Logical); ok && both.Op == "&&" {
		c.jumpUnless(both.Left, to)
		c.jumpUnless(both.Right, to)
		return
	}
	if literal, ok := test.(*lang.BoolLit); ok && literal.Value {
		return // so that what follows while (true) does not look reachable
	}
	c.expr(test)
	c.at(test)
	c.jump(JumpIfFalse, to)
}

// branch compiles an if statement or a conditional. otherwise may be nil.
func (c *compiler) branch(test lang.Expr, then, otherwise func()) {
	depth, skip, end := c.depth, &label{}, &label{}
	c.jumpUnless(test, skip)
	then()
	if otherwise != nil {
		c.jump(Jump, end)
	}
	c.bind(skip)
	if otherwise != nil {
		c.depth = depth
		otherwise()
		c.bind(end)
	}
}

// shortCircuit jumps to the label that it returns if the top value decides op, and otherwise drops the value.
func (c *compiler) shortCircuit(op string) *label {
	decided, jump := &label{}, JumpIfPresent
	switch op {
	case "&&":
		jump = JumpIfFalse
	case "||":
		jump = JumpIfTrue
	}
	c.dup()
	c.jump(jump, decided)
	c.emit(Pop, 1)
	return decided
}

func binaryOp(symbol string) Op { return Add + Op(slices.Index(binarySymbols[:], symbol)) }

func (c *compiler) binary(e *lang.Binary) {
	c.expr(e.Left)
	c.expr(e.Right)
	c.at(e)
	if _, private := e.Left.(*lang.PrivateName); private {
		c.emit(HasPrivate)
	} else {
		c.emit(binaryOp(e.Op))
	}
}

func (c *compiler) unary(e *lang.Unary) {
	if e.Op == "delete" {
		c.deletion(e.Arg)
		return
	}
	if id, ok := e.Arg.(*lang.Ident); ok && e.Op == "typeof" && c.info.Ref(id, id.Name) == nil {
		c.at(id)
		c.emit(LoadGlobal, c.text(id.Name), 1)
	} else {
		c.expr(e.Arg)
	}
	c.at(e)
	switch e.Op {
	case "!":
		c.emit(Not)
	case "~":
		c.emit(BitNot)
	case "+":
		c.emit(ToNumeric)
	case "-":
		c.emit(Negate)
	case "typeof":
		c.emit(TypeOf)
	case "void":
		c.emit(Pop, 1)
		c.emit(Undefined)
	}
}

func (c *compiler) deletion(arg lang.Expr) {
	switch e := arg.(type) {
	case *lang.Chain:
		c.optionalChain(func() { c.deletion(e.Expr) }, func() { c.emit(Bool, 1) })
	case *lang.Ident:
		if c.info.Ref(e, e.Name) == nil {
			c.emit(DeleteGlobal, c.text(e.Name))
		} else {
			c.emit(Bool, 0)
		}
	case *lang.Member:
		n := c.operands(e)
		c.at(e)
		if _, super := e.Object.(*lang.Super); super {
			c.emit(Pop, n-1)
			c.throwError(ReferenceError, "Unsupported reference to 'super'")
			return
		}
		if name, named := plainName(e); named {
			c.emit(String, c.text(name))
		}
		c.emit(Delete)
	default:
		c.effect(e)
		c.emit(Bool, 1)
	}
}

func (c *compiler) template(e *lang.Template) {
	c.emit(String, c.text(e.Chunks[0].Cooked))
	for i, part := range e.Exprs {
		c.expr(part)
		c.at(part)
		c.emit(ToText)
		c.emit(Add)
		if chunk := e.Chunks[i+1].Cooked; chunk != "" {
			c.emit(String, c.text(chunk))
			c.emit(Add)
		}
	}
}

// maxPushed is how many elements of an array literal wait on the stack. The rest are appended.
const maxPushed = 32

// array pushes an array of elems, which are a call's arguments if inCall.
func (c *compiler) array(elems []lang.Expr, inCall bool) {
	pushed := 0
	for ; pushed < min(len(elems), maxPushed) && !isSpread(elems[pushed]); pushed++ {
		c.elementOrHole(elems[pushed])
	}
	c.emit(NewArray, pushed)
	for _, elem := range elems[pushed:] {
		spread, ok := elem.(*lang.Spread)
		switch {
		case !ok:
			c.elementOrHole(elem)
			c.emit(Append)
		case inCall:
			c.expr(spread.Arg)
			c.at(spread)
			c.emit(AppendAll, c.site(Site{Expr: spread.Arg, After: notIterable}), 1)
		default:
			c.emit(AppendAll, c.iterable(spread.Arg, notIterable))
		}
	}
}

func isSpread(e lang.Expr) bool {
	_, ok := e.(*lang.Spread)
	return ok
}

func (c *compiler) elementOrHole(e lang.Expr) {
	if e == nil {
		c.emit(Hole)
	} else {
		c.expr(e)
	}
}

func (c *compiler) object(e *lang.ObjectLit) {
	c.emit(NewObject)
	if home := c.info.Scopes[e].Lookup(scope.Home); home != nil && home.Used {
		c.dup()
		c.storeUnchecked(home)
	}
	for _, p := range e.Props {
		name, named := p.Key.(*lang.StringLit)
		switch {
		case p.Kind == lang.SpreadProp:
			c.expr(p.Value)
			c.emit(Undefined)
			c.emit(CopyProps)
		case p.Kind == lang.Field && named && name.Value == "__proto__" && !p.Computed && !p.Shorthand:
			c.expr(p.Value)
			c.emit(InitProto)
		case p.Kind == lang.Field && named:
			c.named(p.Value, name.Value)
			c.emit(InitProp, c.text(name.Value))
		default:
			c.propertyKey(p.Key)
			c.memberValue(p.Kind, p.Key, p.Value, p.Span())
			c.emit(Define, int(definitionOf(p.Kind)), 1)
		}
	}
}

// propertyKey pushes a key of a literal, a class or a pattern, already converted.
func (c *compiler) propertyKey(key lang.Expr) {
	switch k := key.(type) {
	case *lang.BigIntLit:
		c.emit(String, c.text(k.Value.String()))
	case *lang.StringLit, *lang.PrivateName:
		c.expr(k)
	default:
		c.expr(k)
		c.emit(ToKey)
	}
}
