package lang

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// tightness returns how tightly a node holds together.
func tightness(n Node) int {
	switch n := n.(type) {
	case *Sequence:
		return precSequence
	case *Assign, *Yield:
		return precAssign
	case *Function:
		if n.Arrow {
			return precAssign
		}
	case *Conditional:
		return precConditional
	case *Logical:
		return precedence(n.Op)
	case *Binary:
		return precedence(n.Op)
	case *Unary, *Await:
		return precUnary
	case *Update:
		return precUpdate
	}
	return precCall
}

// alwaysWrap is a precedence that no expression has.
const alwaysWrap = precCall + 1

// operand prints n, in parentheses if it binds less tightly than least.
func (p *printer) operand(n Node, least int) {
	binary, _ := n.(*Binary)
	wrap := tightness(n) < least || p.inFor && binary != nil && binary.Op == "in"
	if n == p.guarded {
		wrap, p.guarded = true, nil
	}
	p.when(wrap, "(")
	p.node(n)
	p.when(wrap, ")")
}

// leftmost returns the innermost node that starts where n does, and its parent.
func leftmost(n Node) (first, parent Node) {
	for {
		switch e := n.(type) {
		case *Sequence, *Assign, *Conditional, *Logical, *Binary, *Member, *Call, *Chain, *TaggedTemplate:
		case *Update:
			if e.Prefix {
				return n, parent
			}
		default:
			return n, parent
		}
		parent, n = n, nil
		Children(parent, func(child Node) {
			if n == nil {
				n = child
			}
		})
	}
}

func isIdent(n Node, name string) bool {
	id, ok := n.(*Ident)
	return ok && id.Name == name
}

func isLetIndex(first, parent Node) bool {
	member, ok := parent.(*Member)
	return ok && member.Computed && isIdent(first, "let")
}

// guard asks for parentheses if n starts like a block or a declaration.
func (p *printer) guard(n Node) {
	first, parent := leftmost(n)
	switch e := first.(type) {
	case *ObjectPattern:
		p.guarded = parent
	case *ObjectLit, *Class:
		p.guarded = first
	case *Function:
		if !e.Arrow {
			p.guarded = first
		}
	case *Ident:
		if isLetIndex(first, parent) {
			p.guarded = first
		}
	}
}

func (p *printer) expression(e Expr) {
	switch e := e.(type) {
	case *Template:
		p.emit("`", e.Chunks[0].Raw)
		for i, substitution := range e.Exprs {
			p.emit("${", substitution, "}", e.Chunks[i+1].Raw)
		}
		p.emit("`")
	case *TaggedTemplate:
		p.base(e.Tag)
		p.emit(e.Template)
	case *ArrayLit:
		enclose(p, "[", e.Elems, nil, "]")
	case *ObjectLit:
		inlineBraces(p, e.Props, nil)
	case *Function:
		p.function(e)
	case *Class:
		p.class(e)
	case *Spread:
		p.emit("...", e.Arg)
	case *Member:
		p.base(e.Object)
		p.when(e.Optional, "?.")
		p.when(!e.Optional && !e.Computed, ".")
		p.key(e.Property, e.Computed)
	case *Call:
		p.base(e.Callee)
		p.when(e.Optional, "?.")
		enclose(p, "(", e.Args, nil, ")")
	case *Chain:
		p.emit(e.Expr)
	case *New:
		p.emit("new ")
		if holdsCall(e.Callee) {
			p.operand(e.Callee, alwaysWrap)
		} else {
			p.base(e.Callee)
		}
		enclose(p, "(", e.Args, nil, ")")
	case *ImportCall:
		p.emit("import(", e.Source)
		p.when(e.Options != nil, ", ", e.Options)
		p.emit(")")
	default:
		p.operation(e)
	}
}

func (p *printer) operation(e Expr) {
	switch e := e.(type) {
	case *Unary:
		p.emit(e.Op)
		p.when(isNameStart(rune(e.Op[0])) || startsWithSign(e.Arg, e.Op), " ")
		p.operand(e.Arg, precUnary)
	case *Await:
		p.emit("await ")
		p.operand(e.Arg, precUnary)
	case *Update:
		p.when(e.Prefix, e.Op, e.Arg)
		p.when(!e.Prefix, e.Arg, e.Op)
	case *Binary:
		p.infix(e.Left, e.Op, e.Right)
	case *Logical:
		p.infix(e.Left, e.Op, e.Right)
	case *Assign:
		if id, ok := e.Target.(*Ident); ok && id.Parenthesized {
			p.guarded = id
		}
		p.emit(e.Target, " ", e.Op, " ", e.Value)
	case *Conditional:
		p.operand(e.Test, precCoalesce)
		p.emit(" ? ", e.Then, " : ", e.Else)
	case *Sequence:
		commas(p, e.Exprs)
	case *Yield:
		p.emit("yield")
		p.when(e.Delegate, "*")
		p.when(e.Arg != nil, " ", e.Arg)
	default:
		p.emit(atomText(e))
	}
}

// startsWithSign reports whether e would fuse with a + or - before it.
func startsWithSign(e Expr, sign string) bool {
	switch e := e.(type) {
	case *Unary:
		return e.Op == sign && precedence(sign) > 0
	case *Update:
		return e.Prefix && e.Op[:1] == sign
	}
	return false
}

func (p *printer) infix(left Expr, op string, right Expr) {
	leastLeft, leastRight := precedence(op), precedence(op)+1
	switch op {
	case "**":
		leastLeft, leastRight = precUpdate, precExponent
	case "??":
		if leastRight = precBitOr; tightness(left) != precCoalesce {
			leastLeft = precBitOr
		}
	}
	p.operand(left, leastLeft)
	p.emit(" ", op, " ")
	p.operand(right, leastRight)
}

// base prints what a member, a call or a tagged template applies to.
func (p *printer) base(e Expr) {
	least := precCall
	switch e := e.(type) {
	case *Chain, *NumberLit:
		least = alwaysWrap
	case *Template:
		if len(e.Exprs) == 0 && e.Chunks[0].Raw == "" { // as a tag, it would look like a Markdown fence
			least = alwaysWrap
		}
	}
	p.operand(e, least)
}

// holdsCall reports whether a new before e would take arguments from inside it.
func holdsCall(e Expr) bool {
	switch e := e.(type) {
	case *Call, *ImportCall:
		return true
	case *Member:
		return holdsCall(e.Object)
	case *TaggedTemplate:
		return holdsCall(e.Tag)
	}
	return false
}

func enclose[N Node](p *printer, opener string, list []N, rest Pattern, closer string) {
	p.emit(opener)
	commas(p, list)
	if rest != nil && len(list) > 0 {
		p.when(Node(list[len(list)-1]) != nil, ",")
		p.emit(" ")
	}
	p.when(rest != nil, "...", rest)
	p.emit(closer)
}

func inlineBraces[N Node](p *printer, list []N, rest Pattern) {
	if len(list) == 0 && rest == nil {
		p.emit("{}")
	} else {
		enclose(p, "{ ", list, rest, " }")
	}
}

func (p *printer) function(f *Function) {
	p.when(f.Async, "async ")
	if !f.Arrow {
		p.emit("function")
		p.when(f.Generator, "*")
		p.emit(" ", optional(f.Name))
	}
	p.callable(f)
}

func (p *printer) callable(f *Function) {
	enclose(p, "(", f.Params, f.Rest, ") ")
	p.when(f.Arrow, "=> ")
	if f.Body != nil {
		p.emit(f.Body)
		return
	}
	p.guard(f.ExprBody)
	p.emit(f.ExprBody)
}

func (p *printer) class(c *Class) {
	p.emit("class ")
	p.when(c.Name != nil, c.Name, " ")
	if c.Extends != nil {
		p.emit("extends ")
		p.operand(c.Extends, precCall)
		p.emit(" ")
	}
	braces(p, c.Members)
}

// part prints members, properties and patterns.
func (p *printer) part(n Node) {
	switch n := n.(type) {
	case *ClassMember:
		p.when(n.Static, "static ")
		if n.Kind == StaticBlock {
			p.emit(n.Block)
			return
		}
		p.member(n.Kind, n.Key, n.Computed, " = ", n.Value)
		p.when(n.Kind == Field, ";")
	case *Property:
		p.when(n.Kind == SpreadProp, "...")
		if n.Kind == SpreadProp || n.Shorthand {
			p.emit(n.Value)
			return
		}
		p.member(n.Kind, n.Key, n.Computed, ": ", n.Value)
	case *PatternProp:
		if n.Shorthand {
			p.emit(n.Value)
			return
		}
		p.member(Field, n.Key, n.Computed, ": ", n.Value)
	case *ArrayPattern:
		enclose(p, "[", n.Elems, n.Rest, "]")
	case *ObjectPattern:
		inlineBraces(p, n.Props, n.Rest)
	case *DefaultPattern:
		p.emit(n.Target, " = ", n.Default)
	}
}

func (p *printer) member(kind MemberKind, key Expr, computed bool, separator string, value Node) {
	if kind == Field {
		p.key(key, computed)
		p.when(value != nil, separator, value)
		return
	}
	method := value.(*Function)
	p.when(kind == Getter, "get ")
	p.when(kind == Setter, "set ")
	p.when(method.Async, "async ")
	p.when(method.Generator, "*")
	p.key(key, computed)
	p.callable(method)
}

func (p *printer) key(key Expr, computed bool) {
	switch name, isString := key.(*StringLit); {
	case computed:
		p.emit("[", key, "]")
	case isString:
		p.emit(keyText(name.Value))
	default:
		p.emit(key)
	}
}

// nameOf returns the text of an *Ident or the value of a *StringLit.
func nameOf(e Expr) string {
	if s, ok := e.(*StringLit); ok {
		return s.Value
	}
	return atomText(e)
}

func atomText(e Expr) string {
	switch e := e.(type) {
	case *Ident:
		return e.Name
	case *PrivateName:
		return e.Name
	case *This:
		return "this"
	case *Super:
		return "super"
	case *NewTarget:
		return "new.target"
	case *ImportMeta:
		return "import.meta"
	case *NullLit:
		return "null"
	case *BoolLit:
		return strconv.FormatBool(e.Value)
	case *NumberLit:
		return numberText(e.Value)
	case *BigIntLit:
		if digits := e.Value.String(); len(digits) <= maxIntegerDigits {
			return digits + "n"
		}
		return "0x" + e.Value.Text(16) + "n"
	case *StringLit:
		return stringText(e.Value)
	case *RegExpLit:
		return "/" + e.Pattern + "/" + e.Flags
	}
	panic(fmt.Sprintf("lang: cannot print a %T", e))
}

func numberText(value float64) string {
	switch {
	case math.IsInf(value, 1):
		return "1e999"
	case value >= 1e21 || value < 1e-6:
		return strconv.FormatFloat(value, 'g', -1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

// keyText writes a property name bare if it can.
func keyText(name string) string {
	for i, r := range name {
		if !isNamePart(r) || i == 0 && !isNameStart(r) {
			return stringText(name)
		}
	}
	if name == "" {
		return "''"
	}
	return name
}

// stringText quotes a value, escaping whatever a reader could not see.
func stringText(value string) string {
	out := []byte{'\''}
	for len(value) > 0 {
		r, size := DecodeRune(value)
		switch i := strings.IndexRune("'\\\n\r\t", r); {
		case i >= 0:
			out = append(out, '\\', `'\nrt`[i])
		case unicode.IsPrint(r):
			out = append(out, value[:size]...)
		case r <= 0xffff:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\u{%x}`, r)
		}
		value = value[size:]
	}
	return string(append(out, '\''))
}
