package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The basics of lib/assert.js. Generated messages differ by version, so they are placeholders.

var assertionErrorPrototype = &semantics.Builtin{Name: "AssertionError.prototype", Proto: semantics.ErrorPrototype, Open: true}

func init() {
	errorClass := &semantics.Builtin{Name: "AssertionError", Length: 1, Construct: func(m *machine, _ call) value {
		m.Refuse("the AssertionError constructor")
		return semantics.Undefined
	}}
	errorClass.Constructs(assertionErrorPrototype)
	console.Register(assertionErrorPrototype, func(m *machine, o *object) console.Shape {
		return console.Shape{Whole: codedHeader(m, o.Value()) + semantics.Passage("stack")}
	})

	ok := func(m *machine, c call) value {
		if !m.Truthy(c.Arg(0)) {
			failAssertion(m, c.Arg(1), c.Arg(0), semantics.True)
		}
		return semantics.Undefined
	}
	comparison := func(name string, equal func(*machine, value, value) bool, wanted bool) semantics.Member {
		return semantics.Method(name, 3, func(m *machine, c call) value {
			if len(c.Args) < 2 {
				throwCoded(m, "ERR_MISSING_ARGS", `The "actual" and "expected" arguments must be specified`)
			}
			if equal(m, c.Arg(0), c.Arg(1)) != wanted {
				failAssertion(m, c.Arg(2), c.Arg(0), c.Arg(1))
			}
			return semantics.Undefined
		})
	}
	loose := func(m *machine, a, b value) bool { return m.LooseEquals(a, b) || m.SameValue(a, b) }
	lax := &semantics.Builtin{Name: "assert", Open: true, Call: ok}
	strict := &semantics.Builtin{Name: "strict", Open: true, Call: ok}
	same, notSame := comparison("strictEqual", (*machine).SameValue, true), comparison("notStrictEqual", (*machine).SameValue, false)
	alike, notAlike := comparison("deepStrictEqual", deepStrictEqual, true), comparison("notDeepStrictEqual", deepStrictEqual, false)
	shared := []semantics.Member{
		same, notSame, alike, notAlike, semantics.Link("ok", lax), semantics.Link("strict", strict), semantics.Link("AssertionError", errorClass),
		semantics.Method("fail", 1, func(m *machine, c call) value {
			if len(c.Args) > 1 {
				m.Refuse("assert.fail with several arguments")
			}
			failAssertion(m, c.Arg(0), semantics.Undefined, semantics.Undefined)
			return semantics.Undefined
		}),
	}
	provide("assert", lax, append(slices.Clone(shared), comparison("equal", loose, true), comparison("notEqual", loose, false))...)
	provide("assert/strict", strict, append(shared, semantics.Link("equal", same.Object), semantics.Link("notEqual", notSame.Object),
		semantics.Link("deepEqual", alike.Object), semantics.Link("notDeepEqual", notAlike.Object))...)
}

func failAssertion(m *machine, message, actual, expected value) {
	switch {
	case inheritsError(m, message):
		m.Throw(message)
	case message.IsNullish():
		message = hosting.UnknownLines("message")
	case message.TypeOf() != "string":
		m.Refuse("an assertion whose message is not a string")
	case !expected.Bool() && !expected.IsUndefined(): // newer versions add a diff
		message = m.Concat(message, hosting.UnknownLines("diff"))
	}
	err := m.NewError(m.Intrinsic(assertionErrorPrototype), message)
	m.Define(err, "name", semantics.String("AssertionError"), semantics.Unlisted)
	hosting.Assign(m, err, "code", semantics.String("ERR_ASSERTION"))
	hosting.Assign(m, err, "actual", actual)
	hosting.Assign(m, err, "expected", expected)
	showCode(m, err.Value())
	m.Throw(err.Value())
}

// deepStrictEqual compares primitives, arrays and ordinary objects: lib/internal/util/comparisons.js.
func deepStrictEqual(m *machine, a, b value) bool { return deepEqualAt(m, a, b, 0) }

func deepEqualAt(m *machine, a, b value, depth int) bool {
	const deepest = 200
	if m.Work(1); !a.IsObject() || !b.IsObject() || a.IsCallable() || a == b {
		return m.SameValue(a, b)
	}
	x, y := a.Object(), b.Object()
	if x.Class() > semantics.ClassArray || y.Class() > semantics.ClassArray || x.IsIntrinsic() || y.IsIntrinsic() || depth > deepest {
		m.Refuse("a deep comparison of anything but arrays and ordinary objects without cycles")
	}
	keys, others := comparedKeys(m, x), comparedKeys(m, y)
	return x.Class() == y.Class() && x.Proto() == y.Proto() && slices.Equal(keys, others) &&
		!slices.ContainsFunc(keys, func(key string) bool { return !deepEqualAt(m, m.Get(a, key), m.Get(b, key), depth+1) })
}

func comparedKeys(m *machine, o *object) []string {
	keys := slices.DeleteFunc(m.OwnKeys(o), func(key string) bool {
		p, _ := m.OwnProperty(o, key)
		return p.Attrs&semantics.Enumerable == 0 && (key != "length" || o.Class() != semantics.ClassArray)
	})
	slices.Sort(keys)
	return keys
}
