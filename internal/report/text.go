package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"

	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
)

// A tone is the parameters of an SGR escape code.
type tone string

const (
	plain  tone = ""
	bold   tone = "1"
	dim    tone = "2"
	red    tone = "1;31"
	green  tone = "1;32"
	yellow tone = "1;33"
	purple tone = "1;35"
	cyan   tone = "36"
)

func (s Style) paint(t tone, text string) string {
	if !s.Colour || t == plain || text == "" {
		return text
	}
	return "\x1b[" + string(t) + "m" + text + "\x1b[m"
}

// width returns how many columns text takes. Any escape codes in it are our own.
func width(text string) int {
	return displaywidth.Options{ControlSequences: true}.String(text)
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }

func pad(text string, columns int) string { return text + spaces(columns-width(text)) }

// clip shortens text that has no escape codes.
func clip(text string, columns int) string { return displaywidth.TruncateString(text, columns, "…") }

// glue stands for a space at which [Wrap] must not break. It cannot come from [lang.Printable].
const glue = "\x00"

func glued(text string) string { return strings.ReplaceAll(text, " ", glue) }

// Wrap breaks text at spaces into lines that fit in a number of columns, where it can.
func Wrap(text string, columns int) []string {
	var lines []string
	line := ""
	for word := range strings.SplitSeq(text, " ") {
		word = unglued(word)
		if line == "" {
			line = word
		} else if width(line)+1+width(word) <= columns {
			line += " " + word
		} else {
			lines, line = append(lines, line), word
		}
	}
	return append(lines, line)
}

// quoteWidth is how much of a printed line a sentence shows.
const quoteWidth = 48

// quote returns a printed line for use in a sentence. Of a long one it keeps the end too, where lines tend to differ.
func quote(line string) string {
	text := lang.Printable(line)
	if width(text) > quoteWidth {
		const tail = quoteWidth / 4
		runes := []rune(text)
		text = clip(text, quoteWidth-tail) + string(runes[len(runes)-tail:])
	}
	return `"` + glued(text) + `"`
}

// mostNamed is how many lines a sentence names before it only counts them.
const mostNamed = 5

// quoteAll lists lines as in `"a", "b" and "c"`, with the given word before the last.
func quoteAll(lines []string, word string) string {
	var names []string
	for i, line := range lines {
		if i == mostNamed-1 && len(lines) > mostNamed {
			names = append(names, grouped(int64(len(lines)-i))+" more")
			break
		}
		names = append(names, quote(line))
	}
	return prose.Join(names, word)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return grouped(int64(n)) + " " + noun + "s"
}

func grouped(n int64) string { return readable(strconv.FormatInt(n, 10)) }

// readable returns a decimal number with commas, or if it is very long, its first digits and its size.
func readable(digits string) string {
	const longest = 24
	if len(digits) > longest {
		return fmt.Sprintf("%s.%s… × 10^%d", digits[:1], digits[1:3], len(digits)-1)
	}
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

func milliseconds(n int) string { return grouped(int64(n)) + glue + "ms" }
