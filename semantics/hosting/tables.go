package hosting

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
)

// What the tables of a host's API are built from.

// Listed makes members enumerable, as the exports of a module are.
func Listed(members ...semantics.Member) []semantics.Member {
	for i := range members {
		members[i].Attrs |= semantics.Enumerable
	}
	return members
}

// Field returns a member that is a primitive, and can be assigned to.
func Field(key string, v value) semantics.Member {
	return semantics.Member{Key: key, Attrs: semantics.Plain, Value: v}
}

// Accessor returns a member with a getter and a setter.
func Accessor(key string, get, set semantics.Native) semantics.Member {
	member := semantics.Getter(key, get)
	member.Set = &semantics.Builtin{Name: "set " + key, Length: 1, Call: set}
	return member
}

// Returning returns a function whose result is always v.
func Returning(v value) semantics.Native { return func(*machine, call) value { return v } }

// DefineClass ties a constructor to its prototype, which gets the members and a tag.
func DefineClass(constructor, prototype *semantics.Builtin, members ...semantics.Member) {
	constructor.Constructs(prototype)
	prototype.Add(Listed(members...)...)
	prototype.Add(semantics.Tag(constructor.Name))
}

// Assign gives o an ordinary property.
func Assign(m *machine, o *object, key string, v value) { m.Define(o, key, v, semantics.Plain) }

// Closure returns a native function, which finds the captured values in the slots of its Callee.
func Closure(m *machine, template *semantics.Builtin, captured ...value) value {
	return m.NewNative(template, captured...).Value()
}

// IgnoresArguments reports whether it makes no difference what f is called with.
func IgnoresArguments(f value) bool {
	return f.IsCallable() && f.Object().Code() != nil && f.Object().Code().IgnoresArguments
}

// UnknownText is a string of which nothing is known.
func UnknownText(label string) value { return semantics.Text(semantics.Placeholder(label)) }

// UnknownLines is UnknownText for a string that may have several lines.
func UnknownLines(label string) value { return semantics.Text(semantics.Passage(label)) }

// GetUnknownNumber is a getter for a number of which nothing is known.
func GetUnknownNumber(*machine, call) value { return semantics.SomeNumber() }

// UnknownObjects returns the prototype of objects that print as a placeholder, and refuse to show anything else.
func UnknownObjects(label string) *semantics.Builtin {
	prototype := &semantics.Builtin{Name: "<" + label + ">", Open: true, Vague: true}
	refuse := func(m *machine, _ call) value {
		m.RefuseUnknown(UnknownText(label))
		return semantics.Undefined
	}
	prototype.Add(
		semantics.Method("toString", 0, Returning(UnknownLines(label))),
		semantics.Getter("toJSON", refuse),
		semantics.Getter(semantics.SymbolIterator, refuse),
		semantics.Getter(semantics.SymbolAsyncIterator, refuse),
		semantics.Getter(semantics.SymbolIsConcatSpreadable, refuse),
		semantics.Getter("constructor", refuse),
		semantics.Getter("hasOwnProperty", refuse),
	)
	console.Register(prototype, PrintsAs(label))
	return prototype
}

// PrintsAs shows objects as nothing but a placeholder.
func PrintsAs(label string) console.Shaper {
	return func(*machine, *object) console.Shape { return console.Shape{Whole: semantics.Passage(label)} }
}

// Instance returns a new object that has prototype as its brand too.
func Instance(m *machine, prototype *semantics.Builtin, slots ...value) value {
	return semantics.NewBranded(prototype, m.Intrinsic(prototype), slots...).Value()
}

// Promising runs the body of a function that returns a promise, which an exception rejects.
func Promising(m *machine, body func(promise *object)) value {
	promise := m.NewPromise()
	if thrown, threw := m.Try(func() { body(promise) }); threw {
		m.Reject(promise, thrown)
	}
	return promise.Value()
}

// Reply hands the result of I/O to what waits for it: a promise, or an error-first callback.
func Reply(m *machine, waiter value, results ...value) {
	switch promise := waiter.As(semantics.ClassPromise); {
	case promise == nil:
		m.Call(waiter, semantics.Undefined, append([]value{semantics.Null}, results...)...)
	case len(results) == 0:
		m.Resolve(promise, semantics.Undefined)
	default:
		m.Resolve(promise, results[0])
	}
}

// ReplyError is Reply for I/O that failed.
func ReplyError(m *machine, waiter, err value) {
	if promise := waiter.As(semantics.ClassPromise); promise != nil {
		m.Reject(promise, err)
	} else {
		m.Call(waiter, semantics.Undefined, err)
	}
}

// Settle rejects or resolves a promise.
func Settle(m *machine, promise *object, v value, rejected bool) {
	if rejected {
		m.Reject(promise, v)
	} else {
		m.Resolve(promise, v)
	}
}

// Option returns a member of options, or undefined if options is not an object.
func Option(m *machine, options value, key string) value {
	if !options.IsObject() {
		return semantics.Undefined
	}
	return m.Get(options, key)
}

// Pure returns a method that changes nothing.
func Pure(key string, length int, f semantics.Native) semantics.Member {
	member := semantics.Method(key, length, f)
	member.Object.Pure = true
	return member
}
