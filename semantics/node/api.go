package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
)

// What the tables of Node's API are built from.

type call = semantics.Call

// listed makes members enumerable, as the exports of a module are.
func listed(members ...semantics.Member) []semantics.Member {
	for i := range members {
		members[i].Attrs |= semantics.Enumerable
	}
	return members
}

// field returns a member that is a primitive, and can be assigned to.
func field(key string, v value) semantics.Member {
	return semantics.Member{Key: key, Attrs: semantics.Plain, Value: v}
}

// accessor returns a member with a getter and a setter.
func accessor(key string, get, set semantics.Native) semantics.Member {
	member := semantics.Getter(key, get)
	member.Set = &semantics.Builtin{Name: "set " + key, Length: 1, Call: set}
	return member
}

// slotGetter returns a getter for one slot of the objects that have a brand.
func slotGetter(key string, brand *semantics.Builtin, slot int) semantics.Member {
	return semantics.Getter(key, func(m *machine, c call) value { return m.Slot(receiver(m, c, brand), slot) })
}

// returning returns a function whose result is always v.
func returning(v value) semantics.Native { return func(*machine, call) value { return v } }

// defineClass ties a constructor to its prototype, which gets the members and a tag.
func defineClass(constructor, prototype *semantics.Builtin, members ...semantics.Member) {
	constructor.Constructs(prototype)
	prototype.Add(listed(members...)...)
	prototype.Add(semantics.Tag(constructor.Name))
}

func illegalConstructor(m *machine, _ call) value {
	throwCoded(m, "ERR_ILLEGAL_CONSTRUCTOR", "Illegal constructor")
	return semantics.Undefined
}

func assign(m *machine, o *object, key string, v value) { m.Define(o, key, v, semantics.Plain) }

// closure returns a native function, which finds the captured values in the slots of its Callee.
func closure(m *machine, template *semantics.Builtin, captured ...value) value {
	return m.NewNative(template, captured...).Value()
}

// ignoresArguments reports whether it makes no difference what f is called with.
func ignoresArguments(f value) bool {
	return f.IsCallable() && f.Object().Code() != nil && f.Object().Code().IgnoresArguments
}

// unknownText is a string of which nothing is known.
func unknownText(label string) value { return semantics.Text(semantics.Placeholder(label)) }

// unknownLines is unknownText for a string that may have several lines.
func unknownLines(label string) value { return semantics.Text(semantics.Passage(label)) }

func getUnknownNumber(*machine, call) value { return semantics.SomeNumber() }

// unknownObjects returns the prototype of objects that print as a placeholder, and refuse to show anything else.
func unknownObjects(label string) *semantics.Builtin {
	prototype := &semantics.Builtin{Name: "<" + label + ">", Open: true, Vague: true}
	refuse := func(m *machine, _ call) value {
		m.RefuseUnknown(unknownText(label))
		return semantics.Undefined
	}
	prototype.Add(
		semantics.Method("toString", 0, returning(unknownLines(label))),
		semantics.Getter("toJSON", refuse),
		semantics.Getter(semantics.SymbolIterator, refuse),
		semantics.Getter(semantics.SymbolAsyncIterator, refuse),
		semantics.Getter(semantics.SymbolIsConcatSpreadable, refuse),
		semantics.Getter("constructor", refuse),
		semantics.Getter("hasOwnProperty", refuse),
	)
	console.Register(prototype, printsAs(label))
	return prototype
}

// printsAs shows objects as nothing but a placeholder.
func printsAs(label string) console.Shaper {
	return func(*machine, *object) console.Shape { return console.Shape{Whole: semantics.Passage(label)} }
}

// instance returns a new object that has prototype as its brand too.
func instance(m *machine, prototype *semantics.Builtin, slots ...value) value {
	return semantics.NewBranded(prototype, m.Intrinsic(prototype), slots...).Value()
}

// promising runs the body of a function that returns a promise, which an exception rejects.
func promising(m *machine, body func(promise *object)) value {
	promise := m.NewPromise()
	if thrown, threw := m.Try(func() { body(promise) }); threw {
		m.Reject(promise, thrown)
	}
	return promise.Value()
}

// reply hands the result of I/O to what waits for it: a promise, or an error-first callback.
func reply(m *machine, waiter value, results ...value) {
	switch promise := waiter.As(semantics.ClassPromise); {
	case promise == nil:
		m.Call(waiter, semantics.Undefined, append([]value{semantics.Null}, results...)...)
	case len(results) == 0:
		m.Resolve(promise, semantics.Undefined)
	default:
		m.Resolve(promise, results[0])
	}
}

// replyError is reply for I/O that failed.
func replyError(m *machine, waiter, err value) {
	if promise := waiter.As(semantics.ClassPromise); promise != nil {
		m.Reject(promise, err)
	} else {
		m.Call(waiter, semantics.Undefined, err)
	}
}

func settle(m *machine, promise *object, v value, rejected bool) {
	if rejected {
		m.Reject(promise, v)
	} else {
		m.Resolve(promise, v)
	}
}
