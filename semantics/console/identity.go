package console

import (
	"slices"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
)

// An identity is what an object is called.
type identity struct {
	constructor   string
	nullPrototype bool   // then constructor is empty
	tag           string // its Symbol.toStringTag, unless that is shown as a property
}

func (p *printer) identify(o *semantics.Object) identity {
	m := p.m
	id := identity{constructor: p.constructorName(o)}
	id.nullPrototype = id.constructor == ""
	var tag semantics.Value
	thrown, threw := m.Try(func() { tag = m.Get(o.Value(), semantics.SymbolToStringTag) })
	// Node 24 began to swallow this exception in the same release series.
	if threw && !m.Supports(semantics.BareSymbolKeys) {
		m.Throw(thrown)
	}
	if isString(tag) {
		if own, ok := m.OwnProperty(o, semantics.SymbolToStringTag); !ok || !p.ShowHidden && own.Attrs&semantics.Enumerable == 0 {
			id.tag = m.ToString(tag)
		}
	}
	return id
}

// constructorName follows getConstructorName. It returns "" for an object that has no prototype.
func (p *printer) constructorName(o *semantics.Object) string {
	m := p.m
	for holder := o; holder != nil; holder = holder.Proto() {
		m.Work(1)
		if name := wellKnownName(holder); name != "" && holder != o {
			return name
		}
		if holder.IsIntrinsic() && !isStandard(holder.Template()) && !hasMember(holder.Template(), "constructor") {
			continue // a host's object, whose table may refuse the question
		}
		own, _ := m.OwnProperty(holder, "constructor")
		if !own.Value.IsCallable() {
			continue
		}
		name, isInstance := m.Get(own.Value, "name"), false
		if name != semantics.String("") {
			m.Try(func() { isInstance = m.InstanceOf(o.Value(), own.Value) })
		}
		if isInstance {
			return m.Describe(m.ToPrimitive(name, semantics.HintString))
		}
	}
	if o.Proto() == nil {
		return ""
	}
	return semantics.Placeholder("class")
}

// wellKnownName names the prototypes that Node knows without asking for their constructor.
func wellKnownName(o *semantics.Object) string {
	if !o.IsIntrinsic() || o.Class() == semantics.ClassFunction {
		return ""
	}
	switch name := strings.TrimSuffix(o.Template().Name, ".prototype"); name {
	case "Object", "Array", "Map", "Set", "RegExp", "Date", "Error", "AggregateError", "RangeError", "TypeError",
		"Boolean", "Number", "String", "Promise", "WeakMap", "WeakSet":
		return name
	default:
		return ""
	}
}

func (id identity) tagSuffix() string {
	if id.tag == "" || id.tag == id.constructor {
		return ""
	}
	return " [" + id.tag + "]"
}

// prefix follows getPrefix, and ends in a space. kind names an object that has no prototype; size is "(2)" or empty.
func (p *printer) prefix(id identity, kind, size string) string {
	if id.nullPrototype {
		id.constructor = kind
		return "[" + kind + size + ": null prototype]" + id.tagSuffix() + " "
	}
	plain := id.constructor + size + " "
	tagged := id.constructor + size + id.tagSuffix() + " "
	if plain == tagged {
		return plain
	}
	older, newer := tagged, tagged
	// Nodes 22 and 24 leave out a tag that is a word of the name, as in MyPromise.
	if _, rest, found := strings.Cut(id.constructor, id.tag); found && p.m.Supports(semantics.ES2024) {
		if next, _ := semantics.DecodeRune(rest); rest == "" || unicode.ToLower(next) != next {
			older = plain
		}
	}
	if len(id.tag) > len(id.constructor)+1 && strings.HasSuffix(id.tag, "."+id.constructor) && !strings.Contains(id.constructor, ".") {
		newer = id.tag + size + " "
	}
	if newer != older && p.m.Supports(semantics.ExactTags) {
		return newer
	}
	return older
}

// className follows getCtxStyle.
func (p *printer) className(o *semantics.Object, id identity) string {
	kind := "Object"
	if id.nullPrototype && o.Class() == semantics.ClassArray {
		kind = "Array"
	} else if id.nullPrototype && (o.Class() != semantics.ClassObject || p.m.Has(o, semantics.ReparentedKey)) {
		// V8 remembers what constructed the object.
		kind = semantics.Placeholder("class")
	}
	if kind == id.tag {
		kind = "Object"
	}
	return p.prefix(id, kind, "")
}

// summary stands for an object that is nested too deeply to open.
func (p *printer) summary(o *semantics.Object, id identity) string {
	name := strings.TrimSuffix(p.className(o, id), " ")
	if id.nullPrototype {
		return name
	}
	return "[" + name + "]"
}

// unmodelled returns a label for o if the model does not know which properties Node would show, or "".
func (p *printer) unmodelled(o *semantics.Object) string {
	b := o.Template()
	isFunction := o.Class() == semantics.ClassFunction
	switch {
	case p.ShowHidden && !p.knowsHidden(o):
		return "hidden properties"
	case isFunction && !o.IsIntrinsic() && b != nil && b.Name != "" && builtin.BoundTarget(o) == nil:
		// A host made it, perhaps with properties that the model lacks.
	case !o.IsIntrinsic() || ownShaper(o) != nil:
		return ""
	case b == semantics.ArrayPrototype:
		// It is an array in Node.
	case isStandard(b):
		// The standard's members are not enumerable, but V8 adds one that is.
		if b.Name != "Error" || hasMember(b, "stackTraceLimit") {
			return ""
		}
	case isFunction && (holds(Object, b, 0) || holds(semantics.Globals, b, 2)):
		return ""
	}
	if isFunction {
		return strings.TrimSpace("function " + b.Name)
	}
	if b.Name == "" {
		return "object"
	}
	return b.Name
}

// knowsHidden reports whether the model has all that showHidden reveals of o, and its prototypes add nothing.
func (p *printer) knowsHidden(o *semantics.Object) bool {
	m := p.m
	switch class := o.Class(); {
	case o.IsIntrinsic() || class == semantics.ClassArguments || class == semantics.ClassPrimitive:
		return false
	case class == semantics.ClassNative:
		if kind := o.Template().Name; kind != "Map" && kind != "Set" {
			return false
		}
	case class == semantics.ClassFunction:
		if o.Code() == nil || slices.Contains(m.OwnKeys(o), "prototype") {
			return false
		}
	}
	proto := o.Proto()
	for ; proto != nil && !proto.IsIntrinsic(); proto = proto.Proto() {
		for _, key := range m.OwnKeys(proto) {
			if property, _ := m.OwnProperty(proto, key); !property.Value.IsCallable() {
				return false
			}
		}
	}
	return proto == nil || isStandard(proto.Template()) || proto.Template() == semantics.FunctionPrototype
}

// isStandard reports whether b is a global of the language, or the prototype of one.
func isStandard(b *semantics.Builtin) bool {
	name, _ := strings.CutSuffix(b.Name, ".prototype")
	global := memberOf(semantics.Globals, name)
	return global != nil && (b == global || b == memberOf(global, "prototype"))
}

// holds reports whether b is a member of owner, or of its members down to the given depth.
func holds(owner, b *semantics.Builtin, depth int) bool {
	return slices.ContainsFunc(owner.Members, func(member semantics.Member) bool {
		return member.Object == b || member.Object != nil && depth > 0 && holds(member.Object, b, depth-1)
	})
}

func hasMember(b *semantics.Builtin, key string) bool {
	return slices.ContainsFunc(b.Members, func(member semantics.Member) bool { return member.Key == key })
}

// memberOf returns a built-in as it was before the program could replace it, or nil.
func memberOf(b *semantics.Builtin, key string) *semantics.Builtin {
	for i := range b.Members {
		if b.Members[i].Key == key {
			return b.Members[i].Object
		}
	}
	return nil
}
