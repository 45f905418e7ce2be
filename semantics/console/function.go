package console

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// functionBase follows getFunctionBase.
func (p *printer) functionBase(o *semantics.Object, id identity) string {
	kind := "Function"
	if code := o.Code(); code != nil {
		switch looksLikeClass(p.m.Source.Slice(code.Span)) {
		case yes:
			return p.classBase(o, id)
		case maybe:
			return "[" + semantics.Placeholder("class") + "]"
		}
		if code.Generator {
			kind = "Generator" + kind
		}
		if code.Async {
			kind = "Async" + kind
		}
	}
	text := "[" + kind
	if id.nullPrototype {
		text += " (null prototype)"
	}
	switch name := p.m.Get(o.Value(), "name"); {
	case name == semantics.String(""):
		text += " (anonymous)]"
	case isString(name):
		text += ": " + name.Str() + "]"
	default:
		text += ": " + p.oddName(name) + "]"
	}
	if id.constructor != kind && !id.nullPrototype {
		text += " " + id.constructor
	}
	return text + id.tagSuffix()
}

func (p *printer) oddName(name semantics.Value) string {
	if name.IsObject() {
		return semantics.Passage("name")
	}
	return p.primitive(name)
}

// looksLikeClass judges by the source as Node does, so class A extends mixin(B) {} counts as a function.
func looksLikeClass(source string) answer {
	head, _, hasBrace := strings.Cut(source, "{")
	switch {
	case !strings.HasPrefix(head, "class") || !hasBrace || !strings.HasSuffix(source, "}"):
		return no
	case !strings.Contains(head, "("):
		return yes
	case strings.Contains(head, "/"):
		return maybe // the parenthesis may be in a comment
	default:
		return no
	}
}

// classBase follows getClassBase.
func (p *printer) classBase(o *semantics.Object, id identity) string {
	m := p.m
	text := "[class (anonymous)"
	if _, ok := m.OwnProperty(o, "name"); ok {
		if name := m.Get(o.Value(), "name"); m.Truthy(name) {
			text = "[class " + m.ToText(name)
		}
	}
	if id.constructor != "Function" && !id.nullPrototype {
		text += " [" + id.constructor + "]"
	}
	text += id.tagSuffix()
	if id.nullPrototype {
		return text + " extends [null prototype]]"
	}
	if parent := m.Get(o.Proto().Value(), "name"); m.Truthy(parent) {
		text += " extends " + m.ToText(parent)
	}
	return text + "]"
}
