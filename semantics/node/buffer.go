package node

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A Buffer here is a stand-in that holds text, which may be a placeholder, and never changes.

// The slots of a Buffer.
const (
	bufferText   = iota
	bufferLength // undefined if it follows from the text
)

const (
	encodings   = "utf8 utf-8 ascii latin1 binary hex base64 base64url ucs2 ucs-2 utf16le utf-16le"
	textOrBytes = "of type string or an instance of Buffer, TypedArray, or DataView"
)

var (
	bufferClass     = &semantics.Builtin{Name: "Buffer", Length: 3, Open: true}
	bufferPrototype = &semantics.Builtin{Name: "Buffer.prototype", Open: true}
)

func init() {
	refuse := func(what string) semantics.Native {
		return func(m *machine, _ call) value {
			m.Refuse(what)
			return semantics.Undefined
		}
	}
	bufferClass.Call, bufferClass.Construct = refuse("the Buffer constructor"), refuse("the Buffer constructor")
	bufferClass.Constructs(bufferPrototype)
	bufferClass.Add(
		semantics.Method("from", 3, bufferFrom),
		semantics.Method("isBuffer", 1, func(_ *machine, c call) value { return semantics.Bool(c.Arg(0).Branded(bufferPrototype) != nil) }),
	)
	bufferPrototype.Add(
		semantics.Method("toString", 3, bufferToString),
		semantics.Getter("length", func(m *machine, c call) value {
			buffer := receiver(m, c, bufferPrototype)
			if length := m.Slot(buffer, bufferLength); !length.IsUndefined() {
				return length
			}
			return byteLength(m.Slot(buffer, bufferText))
		}),
		semantics.Getter("toJSON", refuse("Buffer.prototype.toJSON")),
		semantics.Getter(semantics.SymbolIterator, refuse("iterating over a Buffer")),
		semantics.Tag("Uint8Array"),
	)
	console.Register(bufferPrototype, func(m *machine, o *object) console.Shape {
		const shown = 50 // INSPECT_MAX_BYTES
		text, ok := contentOf(o.Value())
		if !ok || text.Kind() == semantics.KindOpaque || len(text.Str()) > shown {
			return console.Shape{Whole: "<Buffer " + semantics.Placeholder("bytes") + ">"}
		}
		return console.Shape{Whole: fmt.Sprintf("<Buffer % x>", text.Str())}
	})
	provide("buffer", &semantics.Builtin{Name: "buffer", Open: true}, semantics.Link("Buffer", bufferClass))
}

func newBuffer(m *machine, text, length value) value {
	return hosting.Instance(m, bufferPrototype, text, length)
}

// contentOf returns the text of a string or a Buffer.
func contentOf(v value) (text value, ok bool) {
	if buffer := v.Branded(bufferPrototype); buffer != nil {
		return buffer.Slots()[bufferText], true
	}
	return v, v.TypeOf() == "string"
}

func byteLength(text value) value {
	if text.Kind() == semantics.KindOpaque {
		return semantics.SomeNumber()
	}
	return semantics.Int(len(text.Str()))
}

func isUTF8(m *machine, encoding value) bool {
	return encoding.IsUndefined() || semantics.HasWord("utf8 utf-8", strings.ToLower(m.ToString(encoding)))
}

func requireUTF8(m *machine, api string, encoding value) {
	if !encoding.IsNullish() && !isUTF8(m, encoding) {
		m.Refuse(api + " with an encoding other than UTF-8")
	}
}

func bufferFrom(m *machine, c call) value {
	text := c.Arg(0)
	if text.TypeOf() != "string" || text.Kind() == semantics.KindString && !utf8.ValidString(text.Str()) {
		m.Refuse("Buffer.from of anything but a well-formed string")
	}
	requireUTF8(m, "Buffer.from", c.Arg(1))
	return newBuffer(m, text, semantics.Undefined)
}

func bufferToString(m *machine, c call) value {
	text := m.Slot(receiver(m, c, bufferPrototype), bufferText)
	if len(c.Args) <= 1 && isUTF8(m, c.Arg(0)) {
		return text
	}
	hasEncoding(m, "Buffer.prototype.toString", c.Arg(0))
	switch known := text.Kind() == semantics.KindString && len(c.Args) == 1; {
	case known && c.Arg(0) == semantics.String("hex"):
		return semantics.String(hex.EncodeToString([]byte(text.Str())))
	case known && c.Arg(0) == semantics.String("base64"):
		return semantics.String(base64.StdEncoding.EncodeToString([]byte(text.Str())))
	case c.Arg(0) == semantics.String("hex") || c.Arg(0) == semantics.String("base64"):
		return hosting.UnknownText("bytes")
	default:
		return hosting.UnknownLines("bytes")
	}
}
