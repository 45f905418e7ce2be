package web

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// DOMException follows lib/internal/per_context/domexception.js.

// legacyErrorNames lists the names of https://webidl.spec.whatwg.org/#dfn-error-names-table by their codes, from 1.
const legacyErrorNames = "IndexSizeError DOMStringSizeError HierarchyRequestError WrongDocumentError InvalidCharacterError " +
	"NoDataAllowedError NoModificationAllowedError NotFoundError NotSupportedError InUseAttributeError InvalidStateError " +
	"SyntaxError InvalidModificationError NamespaceError InvalidAccessError ValidationError TypeMismatchError SecurityError " +
	"NetworkError AbortError URLMismatchError QuotaExceededError TimeoutError InvalidNodeTypeError DataCloneError"

var (
	// DOMException is the class of the errors that web APIs throw.
	DOMException          = &semantics.Builtin{Name: "DOMException", Open: true}
	domExceptionPrototype = &semantics.Builtin{Name: "DOMException.prototype", Proto: semantics.ErrorPrototype}
)

func init() {
	DOMException.Construct = func(m *machine, c call) value {
		name, message := "Error", ""
		if !c.Arg(0).IsUndefined() {
			message = m.ToText(c.Arg(0))
		}
		if c.Arg(1).IsObject() {
			m.Refuse("a DOMException with options")
		} else if !c.Arg(1).IsUndefined() {
			name = m.ToString(c.Arg(1))
		}
		err := Exception(m, name, message)
		m.SetProto(err.Object(), m.ProtoFor(c.NewTarget, domExceptionPrototype))
		return err
	}
	hidden := func(key string) semantics.Member {
		return semantics.Getter(key, func(m *machine, c call) value { return m.Get(c.This, semantics.HiddenKey+key) })
	}
	hosting.DefineClass(DOMException, domExceptionPrototype, hidden("name"), hidden("message"),
		semantics.Getter("code", func(m *machine, c call) value {
			return semantics.Int(1 + slices.Index(strings.Fields(legacyErrorNames), m.Get(c.This, semantics.HiddenKey+"name").Str()))
		}))
	// Versions differ in what they print around the message.
	console.Register(domExceptionPrototype, func(m *machine, o *object) console.Shape {
		text := func(key string) string { return m.ToText(m.Get(o.Value(), key)) }
		return console.Shape{Whole: "DOMException [" + text("name") + "]: " + text("message") + semantics.Passage("stack")}
	})
}

// Exception returns a DOMException.
func Exception(m *machine, name, message string) value {
	err := m.NewError(m.Intrinsic(domExceptionPrototype), semantics.Undefined)
	m.Define(err, semantics.HiddenKey+"name", semantics.String(name), 0)
	m.Define(err, semantics.HiddenKey+"message", semantics.Text(message), 0)
	return err.Value()
}
