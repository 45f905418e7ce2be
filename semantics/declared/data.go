package declared

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Data is the result of declared I/O, a member of it, or parsed JSON. It can be of any type, so a
// test of it goes both ways. That it is missing where the program does not test it counts as failed I/O.

// DataRule is how a test of such data is decided.
var DataRule = &semantics.Rule{
	Name: "unknown-data", Source: "docs/node-api.md",
	Summary: "Data that comes from I/O can be anything, so a test of it can go either way.",
}

// What a run has learnt about data is kept in hidden properties, so that it stays the same.
const (
	memberKey = semantics.HiddenKey + "member:" // plus a key
	answerKey = semantics.HiddenKey + "answer:" // plus a question
	valueKey  = semantics.HiddenKey + "value"
	// presentKey is set once the data is known to be neither undefined nor null.
	presentKey = semantics.HiddenKey + "present"
)

var (
	data       = hosting.UnknownObjects("data")
	finishBody = &semantics.Builtin{Call: completeBody}
)

func init() {
	data.Untyped = &semantics.Untyped{OrNullish: orNullish, Truthy: isTruthy, Equals: equals}
	declaredResult.Untyped = data.Untyped
	data.Missing, declaredResult.Missing = readMember, readMember
	data.Add(semantics.Method(semantics.SymbolToPrimitive, 1, dataToPrimitive))
	for _, name := range []string{"json", "text"} {
		declaredResult.Add(semantics.Method(name, 0, func(m *machine, c call) value {
			promise := m.NewPromise().Value()
			startDeclared(m, c, finishBody, promise)
			return promise
		}))
	}
	builtin.ParseUnknownJSON = ParseJSON
}

// ParseJSON is JSON.parse of text of which nothing is known.
func ParseJSON(m *machine) value {
	if m.Host.(Host).Fails(m, "parsing the JSON") {
		if hosting.Either(m, DataRule, m.Span(), "the text is not JSON", "the text is null") {
			m.Throw(m.Errorf(semantics.SyntaxErrorPrototype, "%s", semantics.Passage("message")))
		}
		return semantics.Null
	}
	parsed := hosting.Instance(m, data)
	markPresent(m, parsed.Object())
	return parsed
}

// completeBody settles the promise of a result's json or text.
func completeBody(m *machine, c call) value {
	switch name, promise := c.Arg(0).Str(), c.Arg(1); {
	case m.Host.(Host).Fails(m, "reading the result as "+name):
		hosting.ReplyError(m, promise, declaredError(m))
	case name == "text":
		hosting.Reply(m, promise, hosting.UnknownLines("text"))
	default:
		hosting.Reply(m, promise, someData(m, "the result"))
	}
	return semantics.Undefined
}

func someData(m *machine, what string) value {
	if m.Host.(Host).Fails(m, "finding "+what) {
		return someNullish(m, what)
	}
	return hosting.Instance(m, data)
}

func someNullish(m *machine, what string) value {
	if hosting.Either(m, DataRule, m.Span(), what+" is undefined", what+" is null") {
		return semantics.Undefined
	}
	return semantics.Null
}

// settlePresence returns undefined or null if o stands for that, and otherwise o.
// It calls isMissing only if the run has not yet learnt which.
func settlePresence(m *machine, o *semantics.Object, isMissing func() bool) value {
	p, known := m.OwnProperty(o, valueKey)
	_, present := m.OwnProperty(o, presentKey)
	switch {
	case known && p.Value.IsNullish():
		return p.Value
	case known || present:
	case isMissing():
		return remembered(m, o, valueKey, func() value { return someNullish(m, "the data") })
	default:
		markPresent(m, o)
	}
	return o.Value()
}

func markPresent(m *machine, o *semantics.Object) { m.Define(o, presentKey, semantics.Bool(true), 0) }

func orNullish(m *machine, o *semantics.Object) value {
	return settlePresence(m, o, func() bool {
		return !hosting.Either(m, DataRule, m.Span(), "the data is there", "the data is missing")
	})
}

// remembered returns a hidden property of o, which learn gives the first time.
func remembered(m *machine, o *semantics.Object, key string, learn func() value) value {
	p, known := m.OwnProperty(o, key)
	if !known {
		p.Value = learn()
		m.Define(o, key, p.Value, 0)
	}
	return p.Value
}

func readMember(m *machine, o *semantics.Object, key string) value {
	// Other data had its chance to be missing when it was made.
	untested := func() bool { return o.Template() == declaredResult && m.Host.(Host).Fails(m, "finding the result") }
	if owner := settlePresence(m, o, untested); owner.IsNullish() {
		m.ThrowTypeError("%s", semantics.Passage("message"))
	}
	return remembered(m, o, memberKey+key, func() value { return someData(m, "the member "+key) })
}

func ask(m *machine, o *semantics.Object, question string) bool {
	return remembered(m, o, answerKey+question, func() value {
		return semantics.Bool(hosting.Either(m, DataRule, m.Span(), "the data is "+question, "the data is not "+question))
	}).Bool()
}

func isTruthy(m *machine, o *semantics.Object) bool {
	if p, known := m.OwnProperty(o, valueKey); known {
		return m.Truthy(p.Value)
	}
	truthy := ask(m, o, "truthy")
	if truthy {
		markPresent(m, o)
	}
	return truthy
}

func equals(m *machine, o *semantics.Object, other value, strict bool) bool {
	if kind := other.Kind(); kind != semantics.KindBool && kind != semantics.KindNumber && kind != semantics.KindString {
		m.RefuseIfUntyped(o.Value())
	}
	p, known := m.OwnProperty(o, valueKey)
	switch shown := "the " + other.TypeOf() + " " + m.ToString(other); {
	case known && strict:
		return m.StrictEquals(p.Value, other)
	case known:
		return m.LooseEquals(p.Value, other)
	case !strict:
		return ask(m, o, "loosely equal to "+shown)
	case !m.StrictEquals(other, other) || !ask(m, o, shown):
		return false
	}
	m.Define(o, valueKey, other, 0)
	return true
}

func dataToPrimitive(_ *machine, c call) value {
	if semantics.Hint(c.Arg(0).Str()) == semantics.HintNumber {
		return semantics.SomeNumber()
	}
	return hosting.UnknownLines("data")
}
