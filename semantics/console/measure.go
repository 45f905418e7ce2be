package console

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/orderchk/orderchk/semantics"
)

// unknownSpace stands for a space or a line break, with any padding.
var unknownSpace = semantics.Passage("space")

func isKnown(text string) bool { return !strings.Contains(text, semantics.PlaceholderOpen) }

// mayBreak reports whether text may hold a line break.
func mayBreak(text string) bool {
	return strings.Contains(text, "\n") || semantics.MayContinue(text, " at ")
}

// longest returns the most code units that a placeholder with this label stands for. Those
// with a limit hold no quotes, line breaks or characters to escape.
func longest(label string) int {
	if semantics.IsNumberLabel(label) {
		return len("-0.0000012345678901234567")
	}
	return Unlimited
}

// An extent is what is known about the size of some text.
type extent struct {
	least, most int // in code units; most is at least Unlimited if the text may hold a line break
}

func measure(text string) extent {
	var e extent
	for {
		known, rest, found := strings.Cut(text, semantics.PlaceholderOpen)
		n := semantics.UnitCount(known)
		e.least, e.most = e.least+n, e.most+n
		if !found {
			return e
		}
		var label string
		label, text, _ = strings.Cut(rest, semantics.PlaceholderClose)
		e.most += longest(label)
	}
}

// columnsOf returns how many columns Node thinks that text fills, if that can be known:
// getStringWidth in lib/internal/util/inspect.js and GetColumnWidth in src/node_i18n.cc.
func columnsOf(text string) (columns int, known bool) {
	if !isKnown(text) {
		return 0, false
	}
	if !semantics.IsASCII(text) {
		text = norm.NFC.String(text)
	}
	for text != "" {
		r, size := semantics.DecodeRune(text)
		text = text[size:]
		switch {
		case r >= ' ' && r < 0x7f || r == '\u00ad':
			columns++
		case widthVaries(r):
			return 0, false
		case isWide(r):
			columns += 2
		case !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn):
			columns++
		}
	}
	return columns, true
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth || unicode.Is(unicode.Regional_Indicator, r)
}

// widthVaries reports whether r was added or changed after Unicode 15, so that its width depends on Node's build.
func widthVaries(r rune) bool {
	return r >= 0x2630 && r <= 0x2637 || r >= 0x268a && r <= 0x268f || r >= 0x4dc0 && r <= 0x4dff ||
		r >= 0x1d300 && r <= 0x1d376 || r == 0x1171e ||
		!unicode.IsGraphic(r) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Z)
}
