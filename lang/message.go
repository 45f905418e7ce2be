package lang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What messages are built from, here and in the packages above.

// Printable makes one line of a user's text safe for a terminal. A tab becomes
// four spaces, and whatever could move the cursor or reorder the line becomes
// a visible escape.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			b.WriteString("    ")
		case r < utf8.RuneSelf && unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case r >= utf8.RuneSelf && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Clip returns text, or if it has more than most code points, that many and an ellipsis.
func Clip(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// Plural writes a count and its noun.
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
