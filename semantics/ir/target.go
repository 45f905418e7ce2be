package ir

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// A target is used in two stages, as the standard's references are. First
// operands pushes what locates it. Then get or put consumes those values.

// operands pushes what locates target, and returns how many values that is.
func (c *compiler) operands(target lang.Node) int {
	m, ok := target.(*lang.Member)
	if !ok {
		return 0
	}
	if super, ok := m.Object.(*lang.Super); ok {
		c.load(super, scope.This)
		c.expr(m.Property)
		c.load(super, scope.Home)
		return 3
	}
	c.expr(m.Object)
	return 1 + c.memberKey(m)
}

// memberKey follows the object of m with its key, unless that is a plain name.
func (c *compiler) memberKey(m *lang.Member) int {
	if m.Optional {
		c.skipIfNullish()
	}
	if _, named := plainName(m); named {
		return 0
	}
	c.expr(m.Property)
	return 1
}

func plainName(m *lang.Member) (string, bool) {
	if name, ok := m.Property.(*lang.StringLit); ok {
		return name.Value, true
	}
	return "", false
}

func (c *compiler) get(target lang.Node) {
	switch t := target.(type) {
	case *lang.Ident:
		c.load(t, t.Name)
	case *lang.Member:
		c.accessMember(t, GetProp, GetElem, GetSuper, GetPrivate, "read private member %s from")
	}
}

// put consumes the operands of target and a value above them. source, if known, is where the value came from.
func (c *compiler) put(target lang.Node, mode storeMode, source lang.Node) {
	switch t := target.(type) {
	case *lang.Ident:
		c.store(t, mode)
	case *lang.Member:
		c.accessMember(t, SetProp, SetElem, SetSuper, SetPrivate, "write private member %s to")
	case *lang.ArrayPattern:
		c.arrayPattern(t, mode, source)
	case *lang.ObjectPattern:
		c.objectPattern(t, mode, source)
	}
}

func (c *compiler) accessMember(m *lang.Member, prop, elem, super, private Op, action string) {
	c.span = memberSpan(m, m.End)
	name, named := plainName(m)
	if _, ok := m.Object.(*lang.Super); ok {
		c.emit(super)
	} else if key, ok := m.Property.(*lang.PrivateName); ok {
		c.emit(private, c.text(missingPrivate(c.info.Ref(key, key.Name).Binding, action)))
	} else if named {
		c.emit(prop, c.text(name))
	} else {
		c.emit(elem)
	}
}

// memberSpan runs from m up to end. In a chain such as f().then(g) it starts at
// the last name, so that each link is reported on its own line.
func memberSpan(m *lang.Member, end int32) lang.Span {
	if _, chained := m.Object.(*lang.Call); chained && !m.Computed {
		return lang.Span{Start: m.Property.Span().Start, End: end}
	}
	return lang.Span{Start: m.Start, End: end}
}

// getKeeping pushes the value of target above its n operands.
func (c *compiler) getKeeping(target lang.Node, n int) {
	for range n {
		c.emit(Pick, n-1)
	}
	c.get(target)
}

// keepCopy slips a copy of the top value under it and the n operands below it.
func (c *compiler) keepCopy(n int) {
	c.dup()
	if n > 0 {
		c.emit(Bury, n+1)
	}
}

// assignment compiles e, and leaves its value only if wanted.
func (c *compiler) assignment(e *lang.Assign, wanted bool) {
	n := c.operands(e.Target)
	op := e.Op[:len(e.Op)-1]
	var unchanged *label
	switch op {
	case "":
		c.valueFor(e.Target, e.Value)
	case "&&", "||", "??":
		c.getKeeping(e.Target, n)
		unchanged = c.shortCircuit(op)
		c.valueFor(e.Target, e.Value)
	default:
		c.getKeeping(e.Target, n)
		c.expr(e.Value)
		c.at(e)
		c.emit(binaryOp(op))
	}
	if wanted || unchanged != nil {
		c.keepCopy(n)
	}
	c.put(e.Target, assign, e.Value)
	if unchanged != nil {
		end := &label{}
		c.jump(Jump, end)
		c.bind(unchanged)
		c.emit(Nip, n)
		c.bind(end)
		c.emit(Pop, flag(!wanted))
	}
}

func (c *compiler) update(e *lang.Update, wanted bool) {
	n := c.operands(e.Arg)
	c.getKeeping(e.Arg, n)
	c.at(e)
	if wanted && !e.Prefix {
		c.emit(ToNumeric)
		c.keepCopy(n)
	}
	c.emit(Increment, updateStep(e))
	if wanted && e.Prefix {
		c.keepCopy(n)
	}
	c.put(e.Arg, assign, nil)
}

func updateStep(e *lang.Update) int {
	if e.Op == "++" {
		return 1
	}
	return -1
}

// valueFor pushes value, which takes its name from target if it is an anonymous function.
func (c *compiler) valueFor(target lang.Node, value lang.Expr) {
	if id, ok := target.(*lang.Ident); ok && !id.Parenthesized {
		c.named(value, id.Name)
	} else if _, iterates := target.(*lang.ArrayPattern); iterates {
		c.iterable(value, notIterable)
	} else {
		c.expr(value)
	}
}

// element stores what fetch pushes into a target that may have a default.
// source is the pattern around it, or nil for a parameter.
func (c *compiler) element(target lang.Node, mode storeMode, source lang.Node, fetch func()) {
	withDefault, _ := target.(*lang.DefaultPattern)
	if withDefault != nil {
		target = withDefault.Target
		if source == nil {
			source = withDefault
		}
	}
	c.operands(target)
	fetch()
	if withDefault != nil {
		given := &label{}
		c.dup()
		c.jump(JumpIfDefined, given)
		c.emit(Pop, 1)
		c.valueFor(target, withDefault.Default)
		c.bind(given)
	}
	c.put(target, mode, source)
}

// objectPattern is https://tc39.es/ecma262/#sec-runtime-semantics-destructuringassignmentevaluation.
func (c *compiler) objectPattern(p *lang.ObjectPattern, mode storeMode, source lang.Node) {
	c.at(p)
	c.emit(CheckObject, c.site(destructuringSite(p, source)))
	object, seen := c.stash(), NoSlot
	if p.Rest != nil {
		c.emit(NewArray, 0)
		seen = c.stash()
	}
	for _, prop := range p.Props {
		name, named := prop.Key.(*lang.StringLit)
		key := NoSlot
		if !named || p.Rest != nil {
			c.propertyKey(prop.Key)
			key = c.stash()
		}
		if p.Rest != nil {
			c.emit(Load, seen)
			c.emit(Load, key)
			c.emit(Append)
			c.emit(Pop, 1)
		}
		c.element(prop.Value, mode, p, func() {
			c.at(prop)
			c.emit(Load, object)
			if named {
				c.emit(GetProp, c.text(name.Value))
			} else {
				c.emit(Load, key)
				c.emit(GetElem)
			}
		})
	}
	if p.Rest != nil {
		c.element(p.Rest, mode, p, func() {
			c.emit(NewObject)
			c.emit(Load, object)
			c.emit(Load, seen)
			c.emit(CopyProps)
		})
	}
}

// arrayPattern is https://tc39.es/ecma262/#sec-runtime-semantics-iteratordestructuringassignmentevaluation.
func (c *compiler) arrayPattern(p *lang.ArrayPattern, mode storeMode, source lang.Node) {
	iterator := c.temps(2)
	c.at(p)
	c.emit(Iterate, c.site(arrayPatternSite(source)), iterator)
	next := func() {
		over, end := &label{}, &label{}
		c.at(p)
		c.jumpWith(Step, over, iterator)
		c.jump(Jump, end)
		c.bind(over)
		c.emit(Undefined)
		c.bind(end)
	}
	region := c.protect()
	for _, elem := range p.Elems {
		if elem == nil {
			next()
			c.emit(Pop, 1)
		} else {
			c.element(elem, mode, p, next)
		}
	}
	if p.Rest != nil {
		c.element(p.Rest, mode, p, func() {
			c.emit(NewArray, 0)
			top, over := c.here(), &label{}
			c.jumpWith(Step, over, iterator)
			c.emit(Append)
			c.loopBack(top)
			c.bind(over)
		})
	}
	end := &label{}
	c.jump(Jump, end)
	c.at(p)
	c.closeOnExits(region, func(throwing bool) { c.emit(Close, flag(throwing), iterator) })
	c.bind(end)
	c.emit(Close, 0, iterator)
}
