// Package report writes the answers of package oracle for people.
//
// A report is a headline with the verdict, a picture of the outputs, and notes. The notes ask
// the program further questions, each within a small budget; a note that costs more is left out.
// Every piece of a user's text passes through [lang.Printable].
package report

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

// A Report is the answer about one program on one host.
type Report struct {
	Style
	program        *oracle.Program
	name           string
	hosts          []string
	headline       string
	picture, notes []string
	gist           gist
	data           Data
}

// A Printer lays out reports and writes them.
type Printer struct {
	Style
	w       io.Writer
	started bool
}

// NewPrinter returns a printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer { return &Printer{Style: style, w: w} }

// Separate writes the blank line that parts the next text from any earlier one.
func (p *Printer) Separate() {
	if p.started {
		fmt.Fprintln(p.w)
	}
	p.started = true
}

// A draft is a report in the making.
type draft struct {
	Style
	program *oracle.Program
	picture []string
	notes   []string
	label   string // of the last note
	said    []Note // the notes, not laid out
}

func (p *Printer) draft(program *oracle.Program) *draft {
	return &draft{Style: p.Style, program: program}
}

// columns returns the width left for the picture.
func (d *draft) columns() int { return d.Width - len(indent) }

// labelWidth is the column in which notes start.
const labelWidth = 9

// note adds a sentence, and below it the source lines that it speaks of.
func (d *draft) note(label, text string, spans ...lang.Span) {
	lines := slices.Concat(Wrap(text, d.columns()-labelWidth), d.excerpts(spans))
	shown := label
	if label == d.label {
		shown = ""
	}
	d.label, d.said = label, append(d.said, Note{label, unglued(text)})
	d.notes = append(d.notes, hanging(pad(d.paint(bold, shown), labelWidth), lines)...)
}

// lineOf returns the number of the line on which span starts, or 0 if it has no place.
func (d *draft) lineOf(span lang.Span) int {
	if span == (lang.Span{}) {
		return 0
	}
	return d.program.Source().Position(span.Start).Line
}

func (d *draft) excerpts(spans []lang.Span) []string {
	var numbers []int
	for _, span := range spans {
		if number := d.lineOf(span); number > 0 {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	var lines []string
	margin := math.MaxInt
	for _, number := range numbers {
		code := lang.Printable(strings.TrimRightFunc(d.program.Source().Line(number), unicode.IsSpace))
		lines, margin = append(lines, code), min(margin, len(code)-len(strings.TrimLeft(code, " ")))
	}
	for i, number := range numbers {
		gutter := fmt.Sprintf("  %*d | ", len(strconv.Itoa(slices.Max(numbers))), number)
		lines[i] = d.paint(dim, gutter) + clip(lines[i][margin:], d.columns()-labelWidth-len(gutter))
	}
	return lines
}

// finish adds the assumptions, which qualify every verdict, and returns the report.
func (d *draft) finish(g gist, summary string) Report {
	for _, assumption := range assumptions(d.program.Options()) {
		d.note("assumes", assumption)
	}
	d.hostNotes()
	r := Report{
		Style: d.Style, program: d.program, picture: d.picture, notes: d.notes, gist: g,
		name: lang.Printable(d.program.Source().Name), hosts: []string{d.program.Host()},
		headline: d.paint(toneOf(g.verdict), strings.ToUpper(string(g.verdict))) + ", " + summary,
		data:     Data{g.verdict, unglued(summary), append([]Note{}, d.said...)},
	}
	if first := d.program.Source().FirstLine; first > 0 {
		r.name += ":" + strconv.Itoa(first)
	}
	return r
}

func toneOf(verdict oracle.Verdict) tone {
	switch verdict {
	case oracle.Guaranteed:
		return green
	case oracle.Conditional:
		return yellow
	case oracle.Unknown:
		return purple
	default:
		return red
	}
}

func assumptions(o oracle.Options) []string {
	var list []string
	add := func(flag, format string, args ...any) {
		list = append(list, lang.Printable(fmt.Sprintf(format, args...))+" ("+flag+")")
	}
	if o.MaxStall != nil {
		add("--max-stall", "the process never stalls for more than %v", *o.MaxStall)
	}
	if o.MaxIO != nil {
		add("--max-io", "no I/O takes more than %v", *o.MaxIO)
	}
	if o.NoIOErrors {
		add("--no-io-errors", "I/O succeeds")
	}
	if len(o.Missing) > 0 {
		add("--missing", "no file matches %s", prose.Join(o.Missing, "or"))
	}
	for _, name := range o.Declared {
		add("--io", "%s is I/O that calls back at any later time", name)
	}
	for _, name := range o.DeclaredPromises {
		add("--io-promise", "%s is I/O whose promise settles at any later time", name)
	}
	for _, event := range o.User {
		add("--user", "the user causes %s once", event)
	}
	if o.PoolSize == oracle.AnyPoolSize {
		add("--pool-size", "the pool has a thread for every job")
	} else if o.PoolSize != 0 && o.PoolSize != oracle.DefaultPoolSize {
		add("--pool-size", "the pool has %s", plural(o.PoolSize, "thread"))
	}
	return list
}

// stopped says why a search ended early, and what would let it go further.
func (d *draft) stopped(reason string, ordinaryKnown bool) {
	if reason == "" {
		return
	}
	endless := reason == explore.ErrHorizon.Error()
	if endless && ordinaryKnown {
		reason = "the ordinary runs are all known, but with long stalls or failed I/O " + reason
	}
	d.note("stopped", lang.Printable(reason))
	var remedies []string
	switch {
	case strings.Contains(reason, "time limit"):
		remedies = []string{"raise --timeout"}
	case strings.Contains(reason, "memory limit"):
		remedies = []string{"raise --max-memory"}
	case endless && !ordinaryKnown:
		d.note("help", "check --relative still answers questions about how the output begins")
		return
	}
	// Once the ordinary runs are known, only the search beyond them was too much.
	if o := d.program.Options(); ordinaryKnown && (o.MaxStall == nil || !o.NoIOErrors) {
		remedies = append(remedies, "ask about ordinary runs only, with "+glued("--max-stall 1ms")+" --no-io-errors")
	}
	if len(remedies) > 0 {
		d.note("help", strings.Join(remedies, ", or "))
	}
}
