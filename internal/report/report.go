// Package report writes the answers of package oracle for people.
package report

import (
	"context"
	"fmt"
	"io"
	"strconv"

	"github.com/orderchk/orderchk/oracle"
)

// A Report is the answer about one program on one host.
type Report struct{ text string }

// A Printer lays out reports and writes them.
type Printer struct {
	Style
	w io.Writer
}

// NewPrinter returns a printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer { return &Printer{Style: style, w: w} }

// Separate is called before other text.
func (p *Printer) Separate(io.Writer) {}

// Print writes the reports about one program.
func (p *Printer) Print(reports []Report) {
	for _, r := range reports {
		fmt.Fprint(p.w, r.text)
	}
}

// Orders reports the outcomes of a program.
func (p *Printer) Orders(_ context.Context, program *oracle.Program, _ oracle.Listing, orders *oracle.Orders) Report {
	text := fmt.Sprintf("%s on %s: %s, %s orders %s\n", program.Source().Name, program.Host(), orders.Verdict, orders.Count, orders.Stopped)
	for _, o := range orders.Outcomes {
		text += fmt.Sprintf("  %q %s %d, stall %d ms, failed I/O %v\n", o.Lines, o.End, o.Exit, o.StallMS, o.FailedIO)
	}
	return Report{text}
}

// Check reports the judgement of a claim.
func (p *Printer) Check(_ context.Context, program *oracle.Program, _ oracle.Claim, j *oracle.Judgement) Report {
	return Report{fmt.Sprintf("%s on %s: %s %s\n", program.Source().Name, program.Host(), j.Verdict, j.Stopped)}
}

// Wrap breaks text into lines.
func Wrap(text string, _ int) []string { return []string{text} }

func clip(text string, _ int) string { return text }
func grouped(n int64) string         { return strconv.FormatInt(n, 10) }
