package lang

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/clipperhouse/displaywidth"
)

// Kind says why a program was refused.
type Kind string

// The reasons for refusing a program.
const (
	Syntax      Kind = "syntax"      // it is not valid JavaScript
	Unsupported Kind = "unsupported" // it is valid, but not modelled
	Limit       Kind = "limit"       // it is past a documented limit
	Input       Kind = "input"       // the file is not plain JavaScript text
)

// A Diagnostic says where a problem is, what it is, and what to do about it.
type Diagnostic struct {
	Kind    Kind
	Span    Span // zero when the problem has no one place
	Message string
	Help    string // may be empty
}

// Error returns the message alone. Render adds the place and the help.
func (d *Diagnostic) Error() string { return d.Message }

// Render formats the diagnostic for a terminal, ending with a newline:
//
//	race.js:4:15: Worker is not modelled
//	  4 | const w = new Worker('./job.js')
//	    |               ^^^^^^
//	  help: stand in for its reply with a promise or a timer
func (d *Diagnostic) Render(src *Source) string {
	var b strings.Builder
	b.WriteString(Printable(src.Name))
	if d.Span == (Span{}) {
		fmt.Fprintf(&b, ": %s\n", Printable(d.Message))
	} else {
		pos := src.Position(d.Span.Start)
		number := strconv.Itoa(pos.Line)
		line, carets := excerpt(src, d.Span)
		fmt.Fprintf(&b, ":%d:%d: %s\n", pos.Line, pos.Column, Printable(d.Message))
		fmt.Fprintf(&b, "  %s | %s\n  %*s | %s\n", number, line, len(number), "", carets)
	}
	if d.Help != "" {
		for i, line := range strings.Split(d.Help, "\n") {
			label := "help:"
			if i > 0 {
				label = ""
			}
			fmt.Fprintf(&b, "  %5s %s\n", label, Printable(line))
		}
	}
	return b.String()
}

// excerptWidth is how many characters of a line are shown before the span, and from it on.
const excerptWidth = 80

// excerpt returns the line on which span starts, and carets to print under it.
func excerpt(src *Source, span Span) (line, carets string) {
	index, before := src.locate(span.Start)
	text := src.Line(index + max(src.FirstLine, 1))
	rest := text[min(len(before), len(text)):]
	if runes := []rune(before); len(runes) > excerptWidth {
		before = "…" + string(runes[len(runes)-excerptWidth/2:])
	}
	cut := ""
	if runes := []rune(rest); len(runes) > excerptWidth {
		rest, cut = string(runes[:excerptWidth]), "…"
	}
	marked := Printable(rest[:min(len(src.Slice(span)), len(rest))])
	before = Printable(before)
	carets = strings.Repeat(" ", displaywidth.String(before)) + strings.Repeat("^", max(displaywidth.String(marked), 1))
	return before + Printable(rest) + cut, carets
}
