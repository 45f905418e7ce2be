package oracle

import (
	"errors"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// An Error refuses a program: it is not valid, is not modelled, or is past a limit.
type Error struct {
	Kind    lang.Kind `json:"kind"`
	Message string    `json:"message"`
	Line    int       `json:"line"`   // from 1; 0 if the problem has no one place
	Column  int       `json:"column"` // likewise
	Help    string    `json:"help,omitempty"`

	report string
}

// Error returns the message with its place.
func (e *Error) Error() string {
	line, _, _ := strings.Cut(e.report, "\n")
	return line
}

// Report returns the message for a terminal, with the source line, a caret and what to do.
func (e *Error) Report() string { return e.report }

// refusal returns err as an *Error if it is a diagnostic, and nil otherwise.
func (p *Program) refusal(err error) *Error {
	d, ok := errors.AsType[*lang.Diagnostic](err)
	if !ok {
		return nil
	}
	e := &Error{Kind: d.Kind, Message: d.Message, Help: d.Help, report: d.Render(p.source)}
	if d.Span != (lang.Span{}) {
		position := p.source.Position(d.Span.Start)
		e.Line, e.Column = position.Line, position.Column
	}
	return e
}

var errNoRun = errors.New("no run meets the assumptions")

// reason says why a search stopped, or nothing if err is nil.
func (p *Program) reason(err error) string {
	if refusal := p.refusal(err); refusal != nil {
		return "after a stall or failed I/O, " + refusal.Error()
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

// failure returns err as the caller should see it.
func (p *Program) failure(err error) error {
	if refusal := p.refusal(err); refusal != nil {
		return refusal
	}
	return err
}
