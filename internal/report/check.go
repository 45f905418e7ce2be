package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// Check reports the judgement of a claim. line is where a post makes it, or 0.
func (p *Printer) Check(ctx context.Context, program *oracle.Program, claim oracle.Claim, line int, j *oracle.Judgement) Report {
	d := p.draft(program)
	ctx, cancel := context.WithTimeout(ctx, analysisTime)
	defer cancel()
	witness, against := j.Witness, j.Counterexample
	switch {
	case witness != nil && against != nil:
		d.picture = d.contrast(labelled(*witness, "as claimed"), labelled(*against, "not as claimed"))
		d.explain(ctx, *witness, *against)
	case witness != nil && (j.Verdict == oracle.Unknown || !claim.Relative && ending(witness.End, witness.Exit) != ""):
		d.picture = d.layout([]row{labelled(*witness, "a possible run")}, d.columns())
	case against != nil && claim.Relative:
		d.picture = d.layout([]row{labelled(*against, "a possible run")}, d.columns())
		d.missing(claim.Lines, *against)
	case against != nil:
		claimed := row{lineItems(claim.Lines), "claimed"}
		if len(claim.Lines) == 0 {
			claimed.items = []item{remark("prints nothing")}
		}
		d.picture = d.contrast(claimed, labelled(*against, "a possible run"))
		d.departure(ctx, claim.Lines, *against)
	}
	if against != nil {
		d.endings(ctx, []oracle.Outcome{*against})
	}
	d.moduleNote(func(module *oracle.Program) string {
		other, err := module.Check(ctx, claim)
		if err != nil || other.Verdict == j.Verdict || other.Verdict == oracle.Unknown || j.Verdict == oracle.Unknown {
			return ""
		}
		return reach(other)
	})
	d.stopped(j.Stopped, false)
	summary := reach(j)
	if line > 0 {
		summary = strings.Replace(summary, "the claim", fmt.Sprint("the claim at line ", line), 1)
	}
	return d.finish(gist{verdict: j.Verdict}, summary)
}

// reach says of which runs a claim is true.
func reach(j *oracle.Judgement) string {
	switch witness, against := j.Witness, j.Counterexample; {
	case j.Verdict == oracle.Guaranteed:
		return "the claim is true of every run"
	case j.Verdict == oracle.Impossible:
		return "the claim is true of no run"
	case j.Verdict == oracle.Conditional:
		return "the claim is true of every ordinary run, but not " + needs(*against)
	case j.Verdict == oracle.Possible && !witness.Ordinary:
		return "the claim is true of no ordinary run, only " + needs(*witness)
	case j.Verdict == oracle.Possible:
		return "the claim is true of some runs only"
	case witness != nil:
		return "the claim is true of some run, and perhaps of all"
	case against != nil:
		return "the claim is false of some run, and perhaps of all"
	default:
		return "no run was followed to its end"
	}
}

func labelled(o oracle.Outcome, label string) row {
	r := outcomeRow(o)
	r.tag = strings.TrimSuffix(label+", "+r.tag, ", ")
	return r
}

// contrast shows two rows, which may differ in nothing that is shown.
func (d *draft) contrast(a, b row) []string {
	if slices.Equal(a.items, b.items) {
		return d.layout([]row{b}, d.columns())
	}
	return d.layout([]row{a, b}, d.columns())
}

// explain says why two runs of a program differ.
func (d *draft) explain(ctx context.Context, a, b oracle.Outcome) {
	switch {
	case a.Ordinary && b.Ordinary:
		d.races(ctx, []oracle.Outcome{a, b})
	case a.Ordinary:
		d.conditions(ctx, []oracle.Outcome{a}, []oracle.Outcome{b})
	case b.Ordinary:
		d.conditions(ctx, []oracle.Outcome{b}, []oracle.Outcome{a})
	}
}

// departure says where a whole output first leaves what is possible.
func (d *draft) departure(ctx context.Context, lines []string, example oracle.Outcome) {
	fit, err := d.program.Fit(ctx, lines)
	if err != nil || len(fit.Ends) > 0 {
		return
	}
	var next []string
	for _, line := range fit.Next {
		if !slices.Contains(next, line) {
			next = append(next, line)
		}
	}
	at := fit.Matched
	switch {
	case at == len(lines) && len(next) == 0:
		return
	case len(lines) == 0:
		d.note("wrong", "the claim is that nothing is printed, but the output starts with "+quoteAll(next, "or"))
	case at == len(lines):
		d.note("wrong", fmt.Sprintf("the claim ends after %s, but the output goes on with %s", plural(at, "line"), quoteAll(next, "or")))
	case len(next) == 0:
		d.note("wrong", fmt.Sprintf("line %d of the claim is %s, but the output is over by then", at+1, quote(lines[at])))
	default:
		d.note("wrong", fmt.Sprintf("line %d of the claim is %s, but only %s can come %s",
			at+1, quote(lines[at]), quoteAll(next, "or"), after(lines[:at])))
	}
	switch {
	case at < len(lines) && slices.ContainsFunc(next, func(line string) bool { return nearly(line, lines[at]) }):
		d.note("help", "they differ only in spaces, quotes or case")
	case d.program.Source().FirstLine > 0: // the advice below is about the command line
	case len(lines) == 0:
		d.note("help", "give the lines after the file's name, or with --output")
	case found(lines, example.Lines) == len(lines) && example.End != oracle.Forever:
		d.note("help", "a claim is the whole output; to ask only about the order of these lines, add --relative")
	}
}

func after(lines []string) string {
	if len(lines) == 0 {
		return "first"
	}
	return "after " + quote(lines[len(lines)-1])
}

func nearly(a, b string) bool {
	bare := func(text string) string {
		return strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(text)), "")
	}
	return strings.EqualFold(bare(a), bare(b))
}

// found returns how many of lines appear in order among printed.
func found(lines, printed []string) int {
	n := 0
	for _, line := range printed {
		if n < len(lines) && line == lines[n] {
			n++
		}
	}
	return n
}

// missing says which line of a relative claim a run lacks.
func (d *draft) missing(lines []string, run oracle.Outcome) {
	// A placeholder may stand for any of the lines, and an endless run is not all there.
	vague := run.End == oracle.Forever || slices.ContainsFunc(run.Lines, func(line string) bool { return strings.Contains(line, "<") })
	switch n := found(lines, run.Lines); {
	case vague || n == len(lines):
	case slices.Contains(run.Lines, lines[n]):
		d.note("wrong", fmt.Sprintf("in this run no %s comes %s", quote(lines[n]), after(lines[:n])))
	default:
		d.note("wrong", fmt.Sprintf("this run never prints %s as a whole line", quote(lines[n])))
	}
}
