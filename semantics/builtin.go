package semantics

import (
	"slices"
	"strings"
	"sync/atomic"
)

// A Native implements a built-in function. It must copy c.Args to keep them.
type Native func(m *Machine, c Call) Value

// A Builtin describes a built-in object or function. It is constant and shared
// by all machines, each of which makes the object on first use. A Builtin also
// serves as the template of native closures and the brand of native instances.
type Builtin struct {
	Name      string // a function's name, or how messages refer to an object
	Length    int
	Call      Native   // makes it a function
	Construct Native   // makes it a constructor
	Proto     *Builtin // nil for Function.prototype or Object.prototype, whichever fits
	Members   []Member
	// Unmodelled lists, between spaces, the members that really exist but are refused.
	Unmodelled string
	// Open refuses every missing member, for a host's objects that have too many to list.
	// It applies to whatever inherits from this, too.
	Open bool
	// Vague says that objects with this brand stand for any sort of object, so asking which is refused.
	Vague bool
	// JobLabel is what explanations call a function that the host queues as a microtask.
	JobLabel string
	// Untyped is set for the brands of objects that may stand for a primitive too.
	Untyped *Untyped
	// Missing, if set, gives the properties that objects with this brand seem not to have.
	Missing func(m *Machine, o *Object, key string) Value
	// Pure says that a call changes nothing, so a loop around it may be a busy-wait.
	Pure   bool
	Domain *Domain // for the templates of unknown numbers
	// Continue is for the templates of records that run as jobs; see [Machine.Await].
	Continue Continuation
	Exotic   *Exotic

	proxy bool
	id    atomic.Int32 // assigned on first use
}

// A Member is a property of a built-in.
type Member struct {
	Key      string
	Attrs    Attrs
	Value    Value    // a primitive, unless one of the next fields is set
	Object   *Builtin // a method, or another built-in
	Get, Set *Builtin
	Needs    Feature // the member is missing where the host lacks this
}

// Method returns a member that is a function.
func Method(key string, length int, call Native) Member {
	return Link(key, &Builtin{Name: FunctionName(key), Length: length, Call: call})
}

// Link returns a writable member that is another built-in.
func Link(key string, b *Builtin) Member { return Member{Key: key, Attrs: Unlisted, Object: b} }

// Constant returns a read-only member that is a primitive.
func Constant(key string, v Value) Member { return Member{Key: key, Value: v} }

// Getter returns a read-only accessor.
func Getter(key string, get Native) Member {
	return Member{Key: key, Attrs: Configurable, Get: &Builtin{Name: "get " + FunctionName(key), Call: get}}
}

// Tag returns the member Symbol.toStringTag.
func Tag(name string) Member {
	return Member{Key: SymbolToStringTag, Attrs: Configurable, Value: String(name)}
}

// FunctionName returns the name of a method with this key: https://tc39.es/ecma262/#sec-setfunctionname.
func FunctionName(key string) string {
	if !IsSymbolKey(key) {
		return KeyText(key)
	}
	if description, ok := SymbolDescription(key); ok {
		return "[" + description + "]"
	}
	return ""
}

// Add appends members. Like all changes to a Builtin, it belongs in an init function.
func (b *Builtin) Add(members ...Member) { b.Members = append(b.Members, members...) }

// Constructs gives the constructor b its prototype, and the prototype its constructor.
func (b *Builtin) Constructs(prototype *Builtin) {
	b.Add(Member{Key: "prototype", Object: prototype})
	prototype.Add(Link("constructor", b))
}

// Has reports whether the real object has a member of its own with this key, whether or not it is modelled.
func (b *Builtin) Has(key string) bool {
	return slices.ContainsFunc(b.Members, func(member Member) bool { return member.Key == key }) || HasWord(b.Unmodelled, key)
}

// Partial reports whether the real object has members that b lacks, so that a list of its keys would be wrong.
func (b *Builtin) Partial() bool { return b.Open || b.Unmodelled != "" }

// The built-ins that the machine itself refers to. Package builtin gives them their members.
var (
	// Globals holds the standard's global names. A host's global object inherits its members by copying.
	Globals = &Builtin{Name: "globalThis"}

	ObjectPrototype         = &Builtin{Name: "Object.prototype"}
	FunctionPrototype       = &Builtin{Proto: ObjectPrototype, Call: func(*Machine, Call) Value { return Undefined }}
	ArrayPrototype          = &Builtin{Name: "Array.prototype"}
	StringPrototype         = &Builtin{Name: "String.prototype"}
	NumberPrototype         = &Builtin{Name: "Number.prototype"}
	BooleanPrototype        = &Builtin{Name: "Boolean.prototype"}
	SymbolPrototype         = &Builtin{Name: "Symbol.prototype"}
	IteratorPrototype       = &Builtin{Name: "Iterator.prototype"}
	ErrorPrototype          = &Builtin{Name: "Error.prototype"}
	TypeErrorPrototype      = &Builtin{Name: "TypeError.prototype", Proto: ErrorPrototype}
	RangeErrorPrototype     = &Builtin{Name: "RangeError.prototype", Proto: ErrorPrototype}
	ReferenceErrorPrototype = &Builtin{Name: "ReferenceError.prototype", Proto: ErrorPrototype}
	SyntaxErrorPrototype    = &Builtin{Name: "SyntaxError.prototype", Proto: ErrorPrototype}
	AggregateErrorPrototype = &Builtin{Name: "AggregateError.prototype", Proto: ErrorPrototype}

	AsyncFunctionPrototype          = &Builtin{Name: "AsyncFunction.prototype", Proto: FunctionPrototype}
	GeneratorFunctionPrototype      = &Builtin{Name: "GeneratorFunction.prototype", Proto: FunctionPrototype}
	AsyncGeneratorFunctionPrototype = &Builtin{Name: "AsyncGeneratorFunction.prototype", Proto: FunctionPrototype}
	GeneratorPrototype              = &Builtin{Name: "Generator.prototype", Proto: IteratorPrototype}
	AsyncIteratorPrototype          = &Builtin{Name: "AsyncIterator.prototype"}
	AsyncGeneratorPrototype         = &Builtin{Name: "AsyncGenerator.prototype", Proto: AsyncIteratorPrototype}
)

var lastBuiltinID atomic.Int32

// An intrinsic is what one machine knows of a Builtin.
type intrinsic struct {
	builtin *Builtin
	object  *Object
}

// register returns the number by which frozen states refer to b.
func (m *Machine) register(b *Builtin) int {
	if b.id.Load() == 0 {
		b.id.CompareAndSwap(0, lastBuiltinID.Add(1))
	}
	id := int(b.id.Load())
	for len(m.intrinsics) <= id {
		m.intrinsics = append(m.intrinsics, intrinsic{})
	}
	m.intrinsics[id].builtin = b
	return id
}

// Intrinsic returns this machine's one instance of b.
func (m *Machine) Intrinsic(b *Builtin) *Object {
	if id := int(b.id.Load()); id < len(m.intrinsics) && m.intrinsics[id].object != nil {
		return m.intrinsics[id].object
	}
	o := &Object{builtin: b}
	id := m.register(b)
	m.intrinsics[id].object = o
	m.resetIntrinsic(o)
	return o
}

// Pristine reports whether the program has left the built-in b as it was, so that a fast path may skip lookups in it.
func (m *Machine) Pristine(b *Builtin) bool { return m.Intrinsic(b).flags&flagPatched == 0 }

// Patched reports whether the program has changed any built-in that is wanted.
func (m *Machine) Patched(wanted func(*Builtin) bool) bool {
	return slices.ContainsFunc(m.patched, func(o *Object) bool { return wanted(o.builtin) })
}

func (m *Machine) resetIntrinsic(o *Object) {
	b := o.builtin
	*o = Object{builtin: b, flags: flagIntrinsic}
	proto := ObjectPrototype
	if b.Call != nil || b.Construct != nil {
		o.class, proto = ClassFunction, FunctionPrototype
	}
	if b.Proto != nil {
		proto = b.Proto
	}
	if b != ObjectPrototype {
		o.proto = m.Intrinsic(proto)
	}
}

// member looks key up in the table of the intrinsic o.
func (m *Machine) member(o *Object, key string) (Property, bool) {
	b := o.builtin
	for i := range b.Members {
		member := &b.Members[i]
		if member.Key != key || !m.Supports(member.Needs) {
			continue
		}
		p := Property{key, member.Value, member.Attrs}
		if member.Object != nil {
			p.Value = m.Intrinsic(member.Object).Value()
		} else if member.Get != nil {
			set := Undefined
			if member.Set != nil {
				set = m.Intrinsic(member.Set).Value()
			}
			p.Value = NewAccessor(m.Intrinsic(member.Get).Value(), set)
		}
		return p, true
	}
	if HasWord(b.Unmodelled, key) {
		m.refuseMember(b, key)
	}
	if o.class == ClassFunction {
		return m.lazyProperty(o, key)
	}
	return Property{}, false
}

// HasWord reports whether word is one of those that spaces separate in list.
func HasWord(list, word string) bool {
	if word == "" || !strings.Contains(list, word) || strings.Contains(word, " ") {
		return false
	}
	return list == word || strings.HasPrefix(list, word+" ") || strings.HasSuffix(list, " "+word) || strings.Contains(list, " "+word+" ")
}

func (m *Machine) memberKeys(o *Object) []string {
	var keys []string
	if o.class == ClassFunction {
		keys = lazyKeys(o)
	}
	for _, member := range o.builtin.Members {
		if m.Supports(member.Needs) {
			keys = append(keys, member.Key)
		}
	}
	return keys
}

// refuseIfOpen refuses a missing property of o unless the model knows that it is missing.
func (m *Machine) refuseIfOpen(o *Object, key string) {
	for ; o != nil; o = o.proto {
		if o.IsIntrinsic() && o.builtin.Open && hostsMayHave(key) {
			m.refuseMember(o.builtin, key)
		}
	}
}

// hostsMayHave leaves out the keys that promises and serialisers probe every object for.
func hostsMayHave(key string) bool {
	return key != "then" && key != "toJSON" && KeyValue(key).kind == KindString
}

// RefuseIfVague stops before a test of what sort of object v is, if that cannot be known.
func (m *Machine) RefuseIfVague(v Value) {
	if o := v.Object(); o != nil && o.builtin != nil && o.builtin.Vague && !o.IsIntrinsic() {
		m.refuseIfProxy(o)
		m.Refuse("the class of " + o.builtin.Name)
	}
}

func (m *Machine) refuseMember(b *Builtin, key string) {
	if b == m.Host.Global() {
		m.Refuse(key)
	}
	if b == FunctionPrototype { // whose name is empty
		m.Refuse("Function.prototype." + key)
	}
	if IsSymbolKey(key) {
		m.Refuse(b.Name + FunctionName(key))
	}
	m.Refuse(b.Name + "." + key)
}
