package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// What the DOM's tables are built from. Browsers word their errors differently, so messages are placeholders.

func throwTypeError(m *machine) { m.ThrowTypeError("%s", semantics.Placeholder("message")) }

func throwException(m *machine, name string) {
	m.Throw(web.Exception(m, name, semantics.Placeholder("message")))
}

// required throws a TypeError if a receiver or an argument was of the wrong interface, and so is nil.
func required(m *machine, o *object) *object {
	if o == nil {
		throwTypeError(m)
	}
	return o
}

func needArguments(m *machine, c call, n int) {
	if len(c.Args) < n {
		throwTypeError(m)
	}
}

// subclassed gives what a constructor made the prototype of new.target.
func subclassed(m *machine, c call, o *object) value {
	m.SetProto(o, m.ProtoFor(c.NewTarget, o.Proto().Template()))
	return o.Value()
}

func interfaceName(prototype *semantics.Builtin) string {
	return strings.TrimSuffix(prototype.Name, ".prototype")
}

// defineAbstract returns the constructor of an interface that programs cannot construct.
func defineAbstract(prototype *semantics.Builtin, members ...semantics.Member) *semantics.Builtin {
	class := &semantics.Builtin{Name: interfaceName(prototype), Construct: func(m *machine, _ call) value {
		m.Refuse("new " + interfaceName(prototype))
		return semantics.Undefined
	}}
	hosting.DefineClass(class, prototype, members...)
	return class
}

// An idl makes the members of an interface whose instances are event targets.
type idl struct{ prototype *semantics.Builtin }

func (i idl) getter(key string, get func(m *machine, this *object) value) semantics.Member {
	member := semantics.Getter(key, func(m *machine, c call) value { return get(m, thisAs(m, c, i.prototype)) })
	member.Get.Pure = true
	return member
}

func (i idl) slot(key string, slot int) semantics.Member {
	return i.getter(key, func(m *machine, this *object) value { return m.Slot(this, slot) })
}

func (i idl) accessor(key string, get func(m *machine, this *object) value, set func(m *machine, this *object, v value)) semantics.Member {
	member := i.getter(key, get)
	member.Set = i.action(key, 1, func(m *machine, this *object, c call) { set(m, this, c.Arg(0)) }).Object
	return member
}

// method makes an operation that needs at least length arguments.
func (i idl) method(key string, length int, f func(m *machine, this *object, c call) value) semantics.Member {
	return semantics.Method(key, length, func(m *machine, c call) value {
		this := thisAs(m, c, i.prototype)
		needArguments(m, c, length)
		return f(m, this, c)
	})
}

// action is method for an operation that returns undefined.
func (i idl) action(key string, length int, f func(m *machine, this *object, c call)) semantics.Member {
	return i.method(key, length, func(m *machine, this *object, c call) value {
		f(m, this, c)
		return semantics.Undefined
	})
}

func eventHandlers(names string) []semantics.Member {
	var members []semantics.Member
	for name := range strings.FieldsSeq(names) {
		members = append(members, eventHandler(name))
	}
	return members
}

// constants numbers the names in order.
func constants(first int, names ...string) []semantics.Member {
	members := make([]semantics.Member, len(names))
	for i, name := range names {
		members[i] = semantics.Constant(name, semantics.Int(first+i))
	}
	return hosting.Listed(members...)
}

func orNull(o *object) value {
	if o == nil {
		return semantics.Null
	}
	return o.Value()
}

// A list is a record that is replaced and never changed, or undefined if it is empty.

func listOf(m *machine, items []value) value {
	if m.Work(len(items) >> 4); len(items) == 0 {
		return semantics.Undefined
	}
	return semantics.NewRecord(semantics.ClassRecord, nil, items...).Value()
}

func itemsOf(list value) []value {
	if list.IsUndefined() {
		return nil
	}
	return list.Object().Slots()
}

func with(items []value, more ...value) []value { return slices.Concat(items, more) }

func without(items []value, item value) []value {
	return slices.DeleteFunc(slices.Clone(items), func(v value) bool { return v == item })
}

// The fields of the record that a loop keeps in Host.dom.
const (
	pageListeners = iota // of the global object
	pageEvent            // window.event
	pageDocument
	pageObservers        // how many have been made
	pagePendingObservers // a list; their microtask is queued unless it is empty
	pageKnownNames       // see assume.go
	pageUserEvents       // a list of the indices of those that the parser has let start
	pageFetches          // a list; see rememberFetch
	pageFields
)

func pageField(m *machine, field int) value {
	if fields := itemsOf(hostOf(m).dom); fields != nil {
		return fields[field]
	}
	return semantics.Undefined
}

func setPageField(m *machine, field int, v value) {
	h, fields := hostOf(m), make([]value, pageFields)
	copy(fields, itemsOf(h.dom))
	if fields[field] = v; !slices.ContainsFunc(fields, func(v value) bool { return !v.IsUndefined() }) {
		fields = nil
	}
	m.Effects++
	h.dom = listOf(m, fields)
}
