package semantics

import (
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// A Stream is standard output or standard error.
type Stream bool

// The streams.
const (
	Stdout Stream = false
	Stderr Stream = true
)

// stderrMark, a byte that WTF-8 never uses, opens and closes the parts of a line that went to standard error.
const stderrMark = "\xfb"

// Write prints text, which may have placeholders. The search sees whole lines,
// as a terminal that shows both streams would.
func (m *Machine) Write(stream Stream, text string) {
	m.Effects++
	m.Printing++
	for piece := range strings.Lines(wellFormed(text)) {
		if size := len(m.partialLine) + len(piece); size > MaxStringBytes {
			m.exceed("a line of output", MaxStringBytes, "bytes")
		}
		if stream == Stderr {
			// Two marks in a row would make equal lines differ.
			if before, open := strings.CutSuffix(m.partialLine, stderrMark); open {
				m.partialLine = m.join(before, piece+stderrMark)
			} else {
				m.partialLine = m.join(before, stderrMark+piece+stderrMark)
			}
		} else {
			m.partialLine = m.join(m.partialLine, piece)
		}
		if strings.HasSuffix(piece, "\n") {
			m.flushLine()
		}
	}
}

func (m *Machine) flushLine() {
	if m.partialLine == "" {
		return
	}
	if m.lines++; m.lines > MaxLines {
		m.exceed("the output of one callback", MaxLines, "lines")
	}
	if m.recording != nil {
		m.recording.lines = append(m.recording.lines, m.partialLine)
	}
	if m.OnLine != nil {
		m.OnLine(m.partialLine)
	} else {
		m.PrintLine(m.partialLine, m.Span())
	}
	m.partialLine = ""
}

// PrintLine tells the world of a whole line, which the code at site has written.
func (m *Machine) PrintLine(line string, site lang.Span) {
	if m.Trace != nil {
		m.Trace(Event{Kind: Printed, Span: site, Text: line})
	}
	m.world.Print(line)
}

// wellFormed replaces lone surrogates with U+FFFD, as encoding to UTF-8 does.
func wellFormed(text string) string {
	if !strings.Contains(text, "\xed") {
		return text
	}
	var b strings.Builder
	for text != "" {
		r, size := DecodeRune(text)
		if r >= 0xd800 && r <= 0xdfff {
			b.WriteRune('\ufffd')
		} else {
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// SplitLine returns a printed line as a terminal shows it, without its newline,
// and the part of it that went to standard output, with any newline.
func SplitLine(printed string) (line, stdout string) {
	for i, part := range strings.Split(printed, stderrMark) {
		line += part
		if i%2 == 0 {
			stdout += part
		}
	}
	return strings.TrimSuffix(line, "\n"), stdout
}
