package ir

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// A Site is the message of a TypeError that quotes the source, as in "a.b is
// not a function". The quotation is only put together if the error happens.
type Site struct {
	Before string
	Expr   lang.Expr // may be nil
	After  string
	// Key, if set, asks instead for the usual message about reading that property.
	Key *lang.StringLit
}

// NoSite asks for a message that describes the value instead of the source.
const NoSite = -1

const (
	notFunction      = " is not a function"
	notIterable      = " is not iterable"
	notAsyncIterable = " is not async iterable"
)

func (b *builder) site(s Site) int {
	if s == (Site{}) {
		return NoSite
	}
	b.program.Sites = append(b.program.Sites, s)
	return len(b.program.Sites) - 1
}

// Message returns the message. unknown stands for any part whose wording in V8 is not modelled.
func (s Site) Message(unknown string) string {
	q := quoter{unknown: unknown, iterated: strings.HasSuffix(s.After, notIterable)}
	q.WriteString(s.Before)
	q.expr(s.Expr)
	q.WriteString(s.After)
	return q.String()
}

// A quoter prints an expression as CallPrinter does in V8's src/ast/prettyprinter.cc.
type quoter struct {
	strings.Builder
	unknown  string
	iterated bool // V8 then leaves out the parentheses of calls
}

const intermediate = "(intermediate value)"

func (q *quoter) expr(expr lang.Expr) {
	switch e := expr.(type) {
	case nil:
	case *lang.Ident:
		q.WriteString(e.Name)
	case *lang.PrivateName:
		q.WriteString(e.Name)
	case *lang.This:
		q.WriteString("this")
	case *lang.NullLit:
		q.WriteString("null")
	case *lang.BoolLit:
		q.WriteString(strconv.FormatBool(e.Value))
	case *lang.StringLit:
		q.WriteString(`"` + e.Value + `"`)
	case *lang.NumberLit:
		if e.Value == math.Trunc(e.Value) && e.Value < 1e15 {
			q.WriteString(strconv.FormatFloat(e.Value, 'f', 0, 64))
		} else {
			q.WriteString(q.unknown)
		}
	case *lang.Member:
		q.member(e)
	case *lang.Call:
		q.expr(e.Callee)
		if !q.iterated {
			q.WriteString("(...)")
		}
	case *lang.ArrayLit:
		q.array(e)
	case *lang.ObjectLit:
		q.WriteString("{" + strings.Repeat(intermediate, len(e.Props)) + "}")
	case *lang.Function:
		q.function(e)
	case *lang.New:
		if q.iterated {
			q.expr(e.Callee)
		} else {
			q.WriteString(intermediate)
		}
	case *lang.Await, *lang.Super:
		q.WriteString(intermediate)
	default:
		q.WriteString(q.unknown)
	}
}

// function is quoted once for each of its statements.
func (q *quoter) function(e *lang.Function) {
	if e.Body != nil && len(e.Body.Body) > 1 {
		q.WriteString(q.unknown)
	} else {
		q.WriteString(intermediate)
	}
}

func (q *quoter) member(e *lang.Member) {
	q.expr(e.Object)
	name, named := plainName(e)
	if e.Optional {
		q.WriteString("?.")
	} else if named {
		q.WriteString(".")
	}
	if named {
		q.WriteString(name)
		return
	}
	q.WriteString("[")
	q.expr(e.Property)
	q.WriteString("]")
}

func (q *quoter) array(e *lang.ArrayLit) {
	q.WriteString("[")
	for i, elem := range e.Elems {
		if i > 0 {
			q.WriteString(",")
		}
		if elem == nil {
			q.WriteString(q.unknown)
		}
		q.expr(elem)
	}
	q.WriteString("]")
}

// unknownExpr stands in a Site for wording that is not modelled.
func unknownExpr() lang.Expr { return &lang.Spread{} }

// destructuringSite describes an object pattern that meets a nullish value. source
// is the declarator, expression, pattern or statement that supplies it, or nil for a
// parameter. A Site with no Expr is completed by a description of the value.
func destructuringSite(p *lang.ObjectPattern, source lang.Node) Site {
	site := Site{Before: "Cannot destructure '"}
	if len(p.Props) > 0 && !p.Props[0].Computed {
		name, named := p.Props[0].Key.(*lang.StringLit)
		_, inObject := source.(*lang.ObjectPattern)
		_, inArray := source.(*lang.ArrayPattern)
		_, toMember := p.Props[0].Value.(*lang.Member)
		switch {
		case !named:
			return Site{Expr: unknownExpr()}
		case inObject || inArray || toMember || hasDefault(p.Props[0].Value):
			return Site{Key: name}
		}
		site.Before = fmt.Sprintf("Cannot destructure property '%s' of '", name.Value)
	}
	switch s := source.(type) {
	case nil:
	case *lang.Declarator:
		site.Expr = s.Init
	case lang.Expr:
		site.Expr = s
	default:
		site.Expr = unknownExpr()
	}
	return site
}

// arrayPatternSite describes an array pattern that meets something that is not iterable.
func arrayPatternSite(source lang.Node) Site {
	switch s := source.(type) {
	case nil, *lang.ArrayPattern, *lang.Ident:
		return Site{}
	case *lang.Declarator:
		switch s.Init.(type) {
		case *lang.Ident, *lang.NullLit, *lang.NumberLit, *lang.BoolLit, *lang.ObjectLit:
			return Site{Expr: s.Init, After: notIterable}
		case *lang.Member, *lang.Call:
			return Site{}
		}
	}
	return Site{Expr: unknownExpr()}
}

// missingPrivate is the message for an object that lacks the private name b. action has a place for the name.
func missingPrivate(b *scope.Binding, action string) string {
	p, class := b.Private, "anonymous"
	if p.Class.Name != nil {
		class = p.Class.Name.Name
	}
	switch {
	case p.Field:
		return "Cannot " + fmt.Sprintf(action, b.Name) + " an object whose class did not declare it"
	case p.Static:
		return "Receiver must be class " + class
	default:
		return "Receiver must be an instance of class " + class
	}
}
