package quiz

import (
	"fmt"
	"io"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// A Format is a way to write a quiz as a document. A [Quiz] also marshals to JSON.
type Format string

// The formats.
const (
	Markdown Format = "markdown" // each answer is folded under its question
	HTML     Format = "html"     // a page to print, with the key on a sheet of its own
	Anki     Format = "anki"     // a note on each line, for File > Import
)

// Write writes a quiz. Whatever comes from a program stays text.
func Write(w io.Writer, format Format, quiz Quiz) error {
	var out strings.Builder
	switch format {
	case Markdown:
		writeMarkdown(&out, quiz)
	case HTML:
		writePage(&out, quiz)
	case Anki:
		writeAnki(&out, quiz)
	default:
		return oneOf("format", []Format{Markdown, HTML, Anki}, format)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// sourceLines returns the program as it is shown, numbered as in the explanation.
func (q *Question) sourceLines() []string {
	source := &lang.Source{Text: strings.TrimRight(q.Source, " \t\r\n")}
	lines := make([]string, source.Position(int32(len(source.Text))).Line)
	for i := range lines {
		lines[i] = lang.Printable(source.Line(i + 1))
	}
	return lines
}

// numberedSource is sourceLines with a number before each.
func (q *Question) numberedSource() []string {
	lines := q.sourceLines()
	width := len(fmt.Sprint(len(lines)))
	for i, line := range lines {
		lines[i] = strings.TrimRight(fmt.Sprintf("%*d │ %s", width, i+1, line), " ")
	}
	return lines
}

// about gives the level and topics. It goes with the answer, since the topic can be a hint.
func (q *Question) about() string {
	return strings.TrimSuffix(fmt.Sprintf("Level %d: %s", q.Level, strings.Join(q.Topics, ", ")), ": ") + "."
}

func (c *Choice) label() string { return "(" + c.Letter + ")" }

func (q *Question) choicesThatAre(correct bool) []Choice {
	var choices []Choice
	for _, c := range q.Choices {
		if c.Correct == correct {
			choices = append(choices, c)
		}
	}
	return choices
}

func (quiz Quiz) byline() string { return fmt.Sprintf("Written by orderchk with seed %d.", quiz.Seed) }
