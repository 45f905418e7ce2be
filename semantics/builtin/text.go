package builtin

import (
	"slices"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// A text is a string that is wholly known, indexed by UTF-16 code unit.
type text struct {
	s     string
	units []uint16 // nil if s is ASCII
}

func newText(m *js.Machine, s string) text { return text{s, m.WideUnits(s)} }

func (t text) length() int {
	if t.units == nil {
		return len(t.s)
	}
	return len(t.units)
}

func (t text) unit(i int) rune {
	if t.units == nil {
		return rune(t.s[i])
	}
	return rune(t.units[i])
}

// codePoint is https://tc39.es/ecma262/#sec-codepointat.
func (t text) codePoint(i int) (r rune, units int) {
	if r = t.unit(i); r&0xfc00 == 0xd800 && i+1 < t.length() && t.unit(i+1)&0xfc00 == 0xdc00 {
		return 0x10000 + (r&0x3ff)<<10 + t.unit(i+1)&0x3ff, 2
	}
	return r, 1
}

func (t text) slice(start, end int) string {
	if t.units == nil {
		return t.s[start:end]
	}
	return js.FromUnits(t.units[start:end])
}

// hasAt reports whether part occurs at position i, which may be out of range.
func (t text) hasAt(part text, i int) bool {
	switch {
	case i < 0 || i+part.length() > t.length():
		return false
	case t.units == nil:
		return strings.HasPrefix(t.s[i:], part.s)
	case part.units != nil:
		return slices.Equal(t.units[i:i+len(part.units)], part.units)
	}
	return slices.EqualFunc(t.units[i:i+len(part.s)], []byte(part.s), func(u uint16, b byte) bool { return u == uint16(b) })
}

// index is https://tc39.es/ecma262/#sec-stringindexof, with -1 for not found.
func (t text) index(m *js.Machine, part text, from int) int {
	if t.units == nil && from <= len(t.s) {
		if i := strings.Index(t.s[from:], part.s); i >= 0 {
			return from + i
		}
		return -1
	}
	for i := from; i <= t.length(); i++ {
		if m.Work(1); t.hasAt(part, i) {
			return i
		}
	}
	return -1
}

// A textBuilder joins strings, which may have placeholders, within the limit on length.
type textBuilder struct {
	m     *js.Machine
	bytes []byte
}

func (b *textBuilder) add(s string) {
	if n := len(b.bytes) + len(s); n > js.MaxStringBytes {
		b.m.CheckStringLength(n)
	}
	b.m.Work(1 + len(s)>>8)
	if cut := len(b.bytes) - 3; cut >= 0 && b.bytes[cut] == 0xed {
		// The halves of a surrogate pair may meet here.
		b.bytes, s = b.bytes[:cut], b.m.Concat(js.String(string(b.bytes[cut:])), js.String(s)).Str()
	}
	b.bytes = append(b.bytes, s...)
}

func (b *textBuilder) value() js.Value { return js.Text(string(b.bytes)) }

// blur returns a placeholder for a string that is made from pieces of source, and has one line if that has.
func blur(source string) js.Value {
	if strings.Contains(source, "\n") || strings.Contains(source, "…"+js.PlaceholderClose) {
		return js.Text(js.Passage("text"))
	}
	return js.Text(js.Placeholder("text"))
}

func isOpaque(s string) bool { return strings.Contains(s, js.PlaceholderOpen) }

// splitPlaceholders returns known text and placeholders in turn, starting and ending with known text.
func splitPlaceholders(s string) (pieces []string) {
	for isOpaque(s) {
		start, end := strings.Index(s, js.PlaceholderOpen), strings.Index(s, js.PlaceholderClose)+1
		pieces, s = append(pieces, s[:start], s[start:end]), s[end:]
	}
	return append(pieces, s)
}
