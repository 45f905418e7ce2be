package console

import (
	"fmt"
	"math"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// bare returns a primitive as it prints outside any object: a string has no quotes.
func bare(m *semantics.Machine, v semantics.Value) string {
	if v.Kind() == semantics.KindNumber && v.Float() == 0 && math.Signbit(v.Float()) {
		return "-0"
	}
	return m.Describe(v)
}

func isString(v semantics.Value) bool {
	return v.Kind() == semantics.KindString || v.Kind() == semantics.KindOpaque
}

func (p *printer) primitive(v semantics.Value) string {
	if !isString(v) {
		return bare(p.m, v)
	}
	text, trailer := v.Str(), ""
	p.m.Work(len(text) >> 8)
	size := measure(text)
	// A string that is too long for its line is cut after each line break.
	longestWhole := max(16, p.BreakLength-p.indent-4)
	if !isKnown(text) && (size.most > p.MaxStringLength || size.most > longestWhole && strings.Contains(text, "\n")) {
		return p.unknownString(text)
	}
	if extra := size.most - p.MaxStringLength; extra > 0 {
		text, trailer = semantics.Substring(text, 0, p.MaxStringLength), "... "+count(extra, "more character")
	}
	if min(size.most, p.MaxStringLength) <= longestWhole || text == "" {
		return quote(text) + trailer
	}
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, quote(line))
	}
	return strings.Join(lines, " +"+p.newline(2)) + trailer
}

// unknownString keeps as much of a string as no choice of quotes, line breaks or cut can change.
func (p *printer) unknownString(text string) string {
	mark := semantics.Placeholder("quote")
	// Only a passage, such as a file's content, is taken to reach the default limit on length.
	mayBeCut := p.MaxStringLength < Defaults().MaxStringLength || len(text) > p.MaxStringLength/2
	if !mayBeCut && !mayBreak(text) && !strings.Contains(text, "'") {
		return mark + escape(text, '"') + mark
	}
	start := semantics.KnownParts(text)[0]
	if cut := strings.IndexAny(start, "'\n"); cut >= 0 {
		start = start[:cut]
	}
	if start == "" || mayBeCut {
		return semantics.Passage("string")
	}
	return mark + escape(start, '"') + semantics.Passage("string")
}

// count returns "1 item" or "2 items".
func count(n int, noun string) string {
	if n > 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// quote follows strEscape: it prefers the quote that needs no escaping.
func quote(text string) string {
	mark := '\''
	if strings.Contains(text, "'") {
		if !strings.Contains(text, `"`) {
			mark = '"'
		} else if !strings.Contains(text, "`") && !strings.Contains(text, "${") {
			mark = '`'
		}
	}
	return string(mark) + escape(text, mark) + string(mark)
}

// escape spells out control characters and lone surrogates, and single quotes if mark is one.
func escape(text string, mark rune) string {
	var b strings.Builder
	for text != "" {
		r, size := semantics.DecodeRune(text)
		switch short := strings.IndexRune("\b\t\n\f\r\\", r); {
		case short >= 0:
			b.WriteString(`\` + `btnfr\`[short:short+1])
		case r == '\'' && mark == r:
			b.WriteString(`\'`)
		case r < ' ' || r >= 0x7f && r <= 0x9f:
			fmt.Fprintf(&b, `\x%02X`, r)
		case r >= 0xd800 && r <= 0xdfff:
			fmt.Fprintf(&b, `\u%x`, r)
		default:
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// keyName returns the key of a property as it is shown before the colon.
func (p *printer) keyName(property semantics.Property) string {
	key, hidden := property.Key, property.Attrs&semantics.Enumerable == 0
	var name, older string // older is what Node 22 shows
	switch {
	case semantics.IsSymbolKey(key):
		name = escape(semantics.KeyText(key), '\'')
		older = "[" + name + "]"
	case key == "__proto__":
		name = "['__proto__']"
		older = name
	default:
		if name = key; !isIdentifier(key) {
			name = quote(key)
		}
		if older = name; hidden {
			older = "[" + escape(key, '\'') + "]"
		}
	}
	if hidden {
		name = "[" + name + "]"
	}
	if name != older && !p.m.Supports(semantics.BareSymbolKeys) {
		return older
	}
	return name
}

// isIdentifier reports whether key is shown without quotes. Unlike in a program, $ needs them.
func isIdentifier(key string) bool {
	for i, r := range key {
		if r != '_' && (r|0x20 < 'a' || r|0x20 > 'z') && (i == 0 || r < '0' || r > '9') {
			return false
		}
	}
	return key != ""
}
