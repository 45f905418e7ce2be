package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

// A session is the streams of one run of the command.
type session struct {
	out         *bufio.Writer
	printer     *report.Printer // writes to out
	meter       *report.Meter
	json        bool
	stdinRead   bool
	onSlow      func() // called, if set, while a search is taking longer than [patience]
	interrupted <-chan struct{}
}

func newSession(args []string) *session {
	out := bufio.NewWriter(os.Stdout)
	return &session{
		out: out, printer: report.NewPrinter(out, report.StyleOf(os.Stdout)), meter: report.NewMeter(os.Stderr),
		// Known before parsing, so that a usage error is JSON too.
		json: slices.Contains(flagsOf(args), "--json") || slices.Contains(flagsOf(args), "--json=true"),
	}
}

// flush shows what has been written so far.
func (s *session) flush() error {
	s.meter.Clear()
	return s.out.Flush()
}

// emit writes one line of JSON.
func (s *session) emit(object any) {
	encoder := json.NewEncoder(s.out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(object) // a failed write comes back from the last flush
}

// refuse reports bad input or usage.
func (s *session) refuse(at place, err error) status {
	refusal, ok := errors.AsType[*oracle.Error](err)
	var text string
	if ok {
		text = refusal.Report()
	} else {
		d, ok := errors.AsType[*lang.Diagnostic](err)
		if !ok {
			d = &lang.Diagnostic{Kind: lang.Input, Message: err.Error()}
		}
		refusal = &oracle.Error{Kind: d.Kind, Message: d.Message, Help: d.Help}
		source := &lang.Source{Name: at.File}
		if at.File == "" {
			source.Name = "orderchk"
		}
		text = d.Render(source)
	}
	if s.json {
		s.emit(struct {
			place
			Error *oracle.Error `json:"error"`
		}{at, refusal})
	} else {
		s.printer.Separate()
	}
	if err := s.flush(); !s.json || err != nil {
		fmt.Fprint(os.Stderr, text)
	}
	return badInput
}

// internalError reports a panic, which is a fault in orderchk itself.
func internalError(fault any) error {
	return &lang.Diagnostic{
		Kind: lang.Unsupported, Message: fmt.Sprint("internal error: ", fault),
		Help: "this is a fault in orderchk; please report it with the program",
	}
}
