package console

import (
	"cmp"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
)

// A Shape says how an object with internal state prints. Set at most one field;
// the zero Shape prints the object as an ordinary one.
type Shape struct {
	// Whole is the entire text, as a Buffer has it: <Buffer 68 69>.
	Whole string
	// Base stands where a Date has its time. Own properties follow it in braces.
	Base string
	// Unknown labels fields that are not modelled: Timeout {<timer fields…>}.
	Unknown string
	// Fields are shown before the object's own properties: AbortSignal { aborted: false }.
	Fields []semantics.Property
}

// A Shaper returns the shape of o. Its text may have placeholders.
type Shaper func(m *semantics.Machine, o *semantics.Object) Shape

var shapers = map[*semantics.Builtin]Shaper{}

// Register says how the objects print that have b as their brand, or that inherit
// from the prototype b. It belongs in an init function. A branded object that
// nothing is registered for prints its fields as a placeholder.
func Register(b *semantics.Builtin, shaper Shaper) { shapers[b] = shaper }

// Unknown returns a Shaper for objects whose fields are not modelled.
func Unknown(label string) Shaper {
	return func(*semantics.Machine, *semantics.Object) Shape { return Shape{Unknown: label} }
}

// ownShaper returns what is registered for the template of o. That of a constructor or a prototype is for its instances.
func ownShaper(o *semantics.Object) Shaper {
	b := o.Template()
	if b == nil || o.IsIntrinsic() && (o.Class() == semantics.ClassFunction || hasMember(b, "constructor")) {
		return nil
	}
	return shapers[b]
}

// shaperOf returns what is registered for o, or nil if o is ordinary.
func shaperOf(o *semantics.Object) Shaper {
	if shaper := ownShaper(o); shaper != nil {
		return shaper
	}
	for proto := o.Proto(); proto != nil; proto = proto.Proto() {
		if shaper := shapers[proto.Template()]; shaper != nil && proto.IsIntrinsic() {
			return shaper
		}
	}
	if text, ok := builtin.RegExpText(o); ok {
		return func(*semantics.Machine, *semantics.Object) Shape { return Shape{Base: text} }
	}
	if o.Class() == semantics.ClassNative && !isPlainNative(o) {
		return Unknown("fields")
	}
	return nil
}

// shaped applies a shape to f, and reports false for the zero Shape.
func (p *printer) shaped(f *form, o *semantics.Object, id identity, shape Shape, level int) bool {
	switch {
	case shape.Whole != "" && p.CustomInspect:
		f.whole = shape.Whole
	case shape.Base != "":
		// An instance of a subclass has the subclass's name in front.
		kind := wellKnownAncestor(o)
		if f.base = shape.Base; id.constructor != kind || id.tag != "" {
			f.base = p.prefix(id, kind, "") + f.base
		}
		if kind == "RegExp" && level > p.Depth {
			f.whole = f.base
		}
	case shape.Whole == "" && shape.Unknown == "" && shape.Fields == nil:
		return false
	case level > p.Depth || !p.CustomInspect:
		// Most of these print by a custom method, and each treats the limits in its own way.
		f.whole = semantics.Passage(cmp.Or(id.constructor, "object"))
	case shape.Unknown != "":
		f.whole = p.className(o, identity{constructor: id.constructor, nullPrototype: id.nullPrototype}) + "{" + semantics.Passage(shape.Unknown) + "}"
	default:
		f.open = id.constructor + " {"
		f.contents = func(level int) []string {
			entries := make([]string, len(shape.Fields))
			for i, field := range shape.Fields {
				field.Attrs = semantics.Plain
				entries[i] = p.property(field, level)
			}
			return entries
		}
	}
	return true
}

func wellKnownAncestor(o *semantics.Object) string {
	for ; o != nil; o = o.Proto() {
		if name := wellKnownName(o); name != "" && name != "Object" {
			return name
		}
	}
	return semantics.Placeholder("class")
}
