package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// A gist is what a report says about the program, apart from the host's reasons.
type gist struct {
	verdict  oracle.Verdict
	count    string
	unusual  bool             // a stall or failed I/O adds an outcome
	outcomes []oracle.Outcome // the ordinary ones that are listed
	whole    bool             // they are all the ordinary ones
}

func gistOf(orders *oracle.Orders) gist {
	g := gist{verdict: orders.Verdict, count: orders.Count, unusual: orders.Unusual}
	g.outcomes = slices.DeleteFunc(slices.Clone(orders.Outcomes), func(o oracle.Outcome) bool { return !o.Ordinary })
	count, err := strconv.Atoi(orders.Count)
	g.whole = orders.OrdinaryKnown && err == nil && count <= len(orders.Outcomes)
	return g
}

// beyond returns a listed outcome of g that other does not list.
func (g gist) beyond(other gist) (oracle.Outcome, bool) {
	for _, o := range g.outcomes {
		if !slices.ContainsFunc(other.outcomes, func(p oracle.Outcome) bool {
			return o.End == p.End && o.Exit == p.Exit && slices.Equal(o.Lines, p.Lines)
		}) {
			return o, true
		}
	}
	return oracle.Outcome{}, false
}

// lacks returns an ordinary outcome of other that r does not have, or nil. settled is false if that took too long to tell.
func (r Report) lacks(ctx context.Context, other Report) (o *oracle.Outcome, settled bool) {
	listed, ok := other.gist.beyond(r.gist)
	switch {
	case ok && r.gist.whole:
		return &listed, true
	case !ok && (other.gist.whole || len(other.gist.outcomes) == 0):
		return nil, true // with none listed, the counts are all that is reported
	case r.gist.verdict == oracle.Unknown || other.gist.verdict == oracle.Unknown:
		return nil, !ok
	}
	o, err := other.program.Beyond(ctx, r.program)
	return o, err == nil
}

func (g gist) resembles(other gist) bool {
	return g.verdict == other.verdict && g.count == other.count && g.unusual == other.unusual
}

// agrees reports whether two answers are known to be the same.
func (r Report) agrees(ctx context.Context, other Report) bool {
	within := func(a, b Report) bool {
		o, settled := a.lacks(ctx, b)
		return o == nil && settled
	}
	return r.gist.resembles(other.gist) && within(r, other) && within(other, r)
}

// Print writes the reports about one program. Hosts that agree share one, and those that differ are compared.
func (p *Printer) Print(ctx context.Context, reports []Report) {
	ctx, cancel := context.WithTimeout(ctx, analysisTime)
	defer cancel()
	var merged []Report
	for _, r := range reports {
		if at := slices.IndexFunc(merged, func(m Report) bool { return m.agrees(ctx, r) }); at >= 0 {
			merged[at].absorb(r)
		} else {
			merged = append(merged, r)
		}
	}
	if len(merged) == 2 {
		p.compare(ctx, merged[0], merged[1])
		return
	}
	for _, r := range merged {
		p.write(fmt.Sprintf("%s on %s: %s", r.name, r.where(), r.headline), r.picture, r.notes)
	}
}

func (p *Printer) write(headline string, parts ...[]string) {
	p.Separate()
	fmt.Fprintln(p.w, unglued(headline))
	for _, part := range parts {
		if len(part) > 0 {
			fmt.Fprintln(p.w)
		}
		for _, line := range indented(part) {
			fmt.Fprintln(p.w, line)
		}
	}
}

func (r Report) where() string { return prose.Join(r.hosts, "and") }

// absorb makes r stand for a host that agrees with it.
func (r *Report) absorb(other Report) {
	first := r.hosts[0]
	r.hosts = append(r.hosts, other.hosts...)
	d := &draft{Style: r.Style, program: r.program}
	if _, detail, _ := strings.Cut(other.headline, ", "); other.headline != r.headline {
		if _, margin, ok := strings.Cut(detail, "; "); ok {
			detail = margin
		}
		d.note(other.where(), detail+" (the figures and reasons above are for "+first+")")
	} else if !slices.Equal(r.notes, other.notes) && len(r.notes) > 0 {
		d.note(other.where(), "the same answer, though the notes above are for "+first)
	}
	if len(r.notes) == 0 && len(other.notes) > 0 {
		r.notes = append([]string{r.paint(dim, "on "+other.where()+":")}, other.notes...)
	}
	r.notes = append(r.notes, d.notes...)
}

// Without notes a host that was chosen for the program, and refused it.
func (r *Report) Without(host, reason string) {
	d := &draft{Style: r.Style, program: r.program}
	d.note(host, "not checked: "+lang.Printable(reason))
	r.notes = append(r.notes, d.notes...)
}

// compare writes two answers side by side, and why they differ.
func (p *Printer) compare(ctx context.Context, a, b Report) {
	const gap = 6
	var columns [2][]string
	var widths [2]int
	for i, r := range []Report{a, b} {
		verdict, _, _ := strings.Cut(unglued(r.headline), "; ")
		if columns[i] = []string{"on " + r.where() + ": " + verdict}; len(r.picture) > 0 {
			columns[i] = slices.Concat(columns[i], []string{""}, r.picture)
		}
		for _, line := range columns[i] {
			widths[i] = max(widths[i], width(line))
		}
	}
	picture := slices.Concat(columns[0], []string{""}, columns[1])
	if len(indent)+widths[0]+gap+widths[1] <= p.Width {
		picture = make([]string, max(len(columns[0]), len(columns[1])))
		copy(picture, columns[0])
		for i, line := range columns[1] {
			picture[i] = strings.TrimRight(pad(picture[i], widths[0]+gap)+line, " ")
		}
	}
	parts := [][]string{picture, p.difference(ctx, a, b).notes}
	for _, r := range []Report{a, b} {
		if len(r.notes) > 0 {
			parts = append(parts, append([]string{p.paint(dim, "on "+r.where()+":")}, r.notes...))
		}
	}
	p.write(fmt.Sprintf("%s: %s and %s %s", a.name, a.where(), b.where(), relation(a, b)), parts...)
}

// relation says how sure it is that two answers which do not agree differ.
func relation(a, b Report) string {
	if a.gist.resembles(b.gist) && !a.gist.whole || a.gist.verdict == oracle.Unknown || b.gist.verdict == oracle.Unknown {
		return "may differ"
	}
	return "differ"
}

// difference names an order that only one of two hosts has, and the rule by which each goes on from where they part.
func (p *Printer) difference(ctx context.Context, a, b Report) *draft {
	extra, _ := a.lacks(ctx, b)
	if extra == nil {
		a, b = b, a
		extra, _ = a.lacks(ctx, b)
	}
	d := p.draft(b.program)
	if extra == nil || len(a.gist.outcomes) == 0 {
		if a.gist.unusual != b.gist.unusual && a.gist.whole && b.gist.whole && relation(a, b) == "differ" {
			steady := a
			if a.gist.unusual {
				steady = b
			}
			d.note("differ", "the ordinary runs agree, but only on "+steady.where()+" is there no other")
		}
		return d
	}
	only := *extra
	if !a.gist.whole { // the run that is nearest to it may not be listed
		d.note("differ", "only on "+b.where()+" can an ordinary run print "+d.spell(only))
		return d
	}
	nearest := slices.MaxFunc(a.gist.outcomes, func(x, y oracle.Outcome) int {
		return commonStart(x.Lines, only.Lines) - commonStart(y.Lines, only.Lines)
	})
	at, place := commonStart(nearest.Lines, only.Lines), "first"
	if at > 0 {
		place = "after " + quote(only.Lines[at-1])
	}
	d.note("differ", fmt.Sprintf("%s can come %s on %s, where %s has %s",
		nextOf(only, at), place, b.where(), a.where(), nextOf(nearest, at)))
	for _, side := range []struct {
		Report
		outcome oracle.Outcome
	}{{a, nearest}, {b, only}} {
		if rule := p.draft(side.program).ruleAt(ctx, side.outcome, at); rule != nil && !mentions(side.notes, rule) {
			d.note("why", "on "+side.where()+": "+rule.Summary+" "+d.paint(dim, "["+rule.Name+"]"))
		}
	}
	return d
}

func mentions(notes []string, rule *semantics.Rule) bool {
	return slices.ContainsFunc(notes, func(line string) bool { return strings.Contains(line, "["+rule.Name+"]") })
}

// ruleAt returns the rule that best accounts for what a run does after some lines: an
// uncaught error if one has just come, or else its latest choice, or else its latest callback.
func (d *draft) ruleAt(ctx context.Context, o oracle.Outcome, line int) *semantics.Rule {
	if line >= len(o.Lines) {
		line = math.MaxInt
	}
	s := d.story(ctx, o, line)
	recent := s
	for i, e := range s[:max(len(s)-1, 0)] {
		if e.isLine() {
			recent = s[i+1:]
		}
	}
	for _, wanted := range []func(event) bool{
		func(e event) bool { return e.is(ruleUncaught, ruleRejectionEvent) },
		func(e event) bool { return e.isChoice() && !e.is(ruleVersion) },
		event.isCallback,
	} {
		if e, ok := recent.last(wanted); ok {
			return e.Rule
		}
	}
	return nil
}

// spell returns the start of an outcome's lines, for a sentence.
func (d *draft) spell(o oracle.Outcome) string {
	var lines []string
	for _, line := range o.Lines[:min(len(o.Lines), d.columns())] {
		lines = append(lines, quote(line))
	}
	return clip(strings.Join(lines, ", "), 2*d.columns())
}

// moduleNote says so if the answer would differ for an ES module, which nothing in the file rules out.
// ask returns how it differs, or nothing.
func (d *draft) moduleNote(ask func(module *oracle.Program) string) {
	if module := d.program.AsModule(); module != nil {
		if how := ask(module); how != "" {
			d.note("module", "this is the answer for CommonJS, and nothing in the file says which it is. As an ES module ("+
				glued("--module")+") "+how)
		}
	}
}

// moduleOrders is moduleNote for the orders of a program.
func (d *draft) moduleOrders(ctx context.Context, listing oracle.Listing, script gist) {
	if !script.whole {
		return
	}
	d.moduleNote(func(module *oracle.Program) string {
		orders, err := module.Orders(ctx, oracle.Listing{Limit: listing.Limit})
		if err != nil {
			return ""
		}
		g := gistOf(orders)
		if o, more := g.beyond(script); more && len(o.Lines) > 0 {
			return "it can print " + d.spell(o)
		}
		if _, fewer := script.beyond(g); fewer && g.whole {
			return "it has only " + plural(len(g.outcomes), "ordinary order")
		}
		return ""
	})
}
