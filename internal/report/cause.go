package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

const (
	mostRaces    = 3
	mostCompared = 8 // pairs of runs
)

// A cause is why two runs part.
type cause struct {
	text  string
	rule  *semantics.Rule
	spans []lang.Span
}

// races notes which lines of some ordinary outcomes race, and why.
func (d *draft) races(ctx context.Context, outcomes []oracle.Outcome) {
	var rules []*semantics.Rule
	var told []string
	for _, pair := range forks(outcomes) {
		sides, ok := d.part(ctx, pair[0], pair[1])
		if !ok || len(told) == mostRaces {
			break
		}
		c := d.causeOfRace(sides)
		spans := append([]lang.Span{sides[0].span, sides[1].span}, c.spans...)
		// The same code racing for the same reason is told once.
		if key := fmt.Sprint(d.excerpts(spans), c.rule); !slices.Contains(told, key) {
			told = append(told, key)
			d.note("race", strings.TrimSuffix(d.contest(sides, pair)+": "+c.text, ": "), spans...)
			if c.rule != nil && !slices.Contains(rules, c.rule) {
				rules = append(rules, c.rule)
			}
		}
	}
	for _, rule := range rules {
		d.rule(rule)
	}
}

func (d *draft) rule(rule *semantics.Rule) {
	d.note("rule", rule.Summary+" "+d.paint(dim, "["+rule.Name+"]"))
}

// forks returns a pair of outcomes for each different way in which two of them part, the earliest first.
func forks(outcomes []oracle.Outcome) [][2]oracle.Outcome {
	const mostOutcomes = 50
	outcomes = outcomes[:min(len(outcomes), mostOutcomes)]
	type fork struct {
		at   int
		pair [2]oracle.Outcome
	}
	var all []fork
	for i, b := range outcomes {
		// The earlier outcome that is most like this one differs from it for the fewest reasons.
		nearest := fork{at: -1}
		for _, a := range outcomes[:i] {
			if at := commonStart(a.Lines, b.Lines); at > nearest.at {
				nearest = fork{at, [2]oracle.Outcome{a, b}}
			}
		}
		if i > 0 {
			all = append(all, nearest)
		}
	}
	slices.SortStableFunc(all, func(a, b fork) int { return a.at - b.at })
	var pairs [][2]oracle.Outcome
	seen := map[[2]string]bool{}
	for _, f := range all {
		a, b := nextOf(f.pair[0], f.at), nextOf(f.pair[1], f.at)
		if key := [2]string{min(a, b), max(a, b)}; !seen[key] && len(pairs) < mostCompared {
			seen[key], pairs = true, append(pairs, f.pair)
		}
	}
	return pairs
}

// nextOf names what an outcome does after some lines.
func nextOf(o oracle.Outcome, lines int) string {
	switch {
	case lines < len(o.Lines):
		return quote(o.Lines[lines])
	case o.Repeats > 0 || o.Prefix:
		return "going on for ever"
	case ending(o.End, o.Exit) == "":
		return "the end of the run"
	default:
		return "the end of the run (" + ending(o.End, o.Exit) + ")"
	}
}

// contest names the two things that can come next where two runs part.
func (d *draft) contest(sides [2]side, pair [2]oracle.Outcome) string {
	at := commonStart(pair[0].Lines, pair[1].Lines)
	a, b := nextOf(pair[0], at), nextOf(pair[1], at)
	if d.lineOf(sides[0].span) != d.lineOf(sides[1].span) || !sides[0].prints {
		a += d.place(sides[0].span)
	}
	return a + " and " + b + d.place(sides[1].span)
}

// place returns " (line 3)", or nothing if span has no place.
func (d *draft) place(span lang.Span) string {
	if d.lineOf(span) == 0 {
		return ""
	}
	return " (" + d.lineName(span) + ")"
}

func (d *draft) lineName(span lang.Span) string { return fmt.Sprint("line", glue, d.lineOf(span)) }

func (d *draft) causeOfRace(sides [2]side) cause {
	own := slices.Concat(sides[0].own, sides[1].own).only(event.isChoice)
	pair, reordered := rivals(sides)
	// A choice about values, such as a random number, comes before any order that follows from it.
	for _, e := range sides[0].own.only(event.isChoice) {
		opposed := slices.ContainsFunc(sides[1].own, func(other event) bool {
			return other.Rule == e.Rule && other.Span == e.Span && other.Choice != e.Choice
		})
		if opposed && !e.is(ruleTimerDue, ruleTimerOrder) && (!reordered || !e.is(ruleVersion) && !pair[0].is(ruleIO) && !pair[1].is(ruleIO)) {
			return d.choice(e)
		}
	}
	if pair[1].is(ruleIO) && !pair[0].is(ruleIO) {
		pair[0], pair[1] = pair[1], pair[0]
	}
	spans := []lang.Span{pair[0].Span, pair[1].Span}
	switch {
	case pair[0].is(ruleIO) && pair[1].is(ruleIO):
		return cause{fmt.Sprintf("%s can finish before or after %s", d.callback(pair[0]), d.callback(pair[1])), pair[0].Rule, spans}
	case pair[0].is(ruleIO):
		return cause{fmt.Sprintf("%s can finish before or after %s runs", d.callback(pair[0]), d.callback(pair[1])), pair[0].Rule, spans}
	}
	about := func(e event) bool { return reordered && slices.Contains(spans, e.Span) }
	if e, ok := sides[0].own.only(event.isChoice).last(about); ok {
		return d.choice(e)
	}
	if e, ok := own.last(about); ok {
		return d.choice(e)
	}
	if e, ok := slices.Concat(sides[0].own, sides[1].own).last(func(e event) bool { return e.is(ruleIO) }); ok && len(own) == 0 {
		if d.lineOf(sides[0].span) == d.lineOf(sides[1].span) && !reordered {
			return cause{"the operations started on " + d.lineName(e.Span) + " can finish in any order", e.Rule, []lang.Span{e.Span}}
		}
		return cause{"it depends on when " + d.callback(e) + " finishes", e.Rule, []lang.Span{e.Span}}
	}
	if len(own) > 0 {
		return d.choice(own[0])
	}
	// The runs take the same steps in the same code, so they can differ only in which of like operations finished.
	if e, ok := sides[0].story.last(func(e event) bool { return e.is(ruleIO) }); ok {
		return cause{"the operations started on " + d.lineName(e.Span) + " can finish in any order", e.Rule, []lang.Span{e.Span}}
	}
	return cause{}
}

func (d *draft) choice(e event) cause {
	c := cause{rule: e.Rule, spans: []lang.Span{e.Span}}
	if e.Text != "" {
		c.text = "it depends on whether " + said(e)
	} else if d.lineOf(e.Span) > 0 {
		c.text = d.lineName(e.Span) + " can go more than one way"
	}
	return c
}

// said returns the words of an event, which may hold a user's text.
func said(e event) string { return lang.Printable(semantics.ShowPlaceholders(e.Text)) }

func (d *draft) callback(e event) string {
	name := "the " + e.Rule.Name
	if e.is(ruleIO) {
		name = "the I/O"
	}
	if d.lineOf(e.Span) == 0 {
		return name
	}
	return name + " of " + d.lineName(e.Span)
}

// conditions notes what it takes to get the first outcome that needs a stall, and the first that needs failed I/O.
func (d *draft) conditions(ctx context.Context, ordinary, unusual []oracle.Outcome) {
	if i := slices.IndexFunc(unusual, func(o oracle.Outcome) bool { return !o.FailedIO }); i >= 0 && len(ordinary) > 0 {
		d.stall(ctx, slices.MaxFunc(ordinary, func(a, b oracle.Outcome) int {
			return commonStart(a.Lines, unusual[i].Lines) - commonStart(b.Lines, unusual[i].Lines)
		}), unusual[i])
	}
	if i := slices.IndexFunc(unusual, func(o oracle.Outcome) bool { return o.FailedIO }); i >= 0 {
		d.failure(ctx, unusual[i])
	}
}

func (d *draft) stall(ctx context.Context, ordinary, stalled oracle.Outcome) {
	sides, ok := d.part(ctx, ordinary, stalled)
	if !ok {
		return
	}
	// The choice that counts is one that an idle machine does not make, and if possible about the callback that jumps ahead.
	pair, _ := rivals(sides)
	odd := sides[1].story.only(func(e event) bool { return e.isChoice() && e.Choice != 0 && e.Text != "" && !e.is(ruleVersion) })
	e, ok := odd.last(func(e event) bool { return e.Span == pair[1].Span })
	if !ok {
		e, ok = odd.last(func(event) bool { return true })
	}
	text := "if the process stalls for " + stallOf(stalled)
	if !ok || d.lineOf(e.Span) == 0 {
		d.note("stall", text+", "+d.overtakes(sides, ordinary, stalled), sides[0].span, sides[1].span)
		return
	}
	where, spans := d.whereStalled(e, pair, sides[1].story)
	d.note("stall", fmt.Sprintf("%s %s, %s", text, where, said(e)), spans...)
	d.rule(e.Rule)
}

func (d *draft) overtakes(sides [2]side, ordinary, stalled oracle.Outcome) string {
	at := commonStart(ordinary.Lines, stalled.Lines)
	return fmt.Sprintf("%s%s takes the place of %s%s", nextOf(stalled, at), d.place(sides[1].span), nextOf(ordinary, at), d.place(sides[0].span))
}

// whereStalled says when the time is lost that lets a run make the choice e.
func (d *draft) whereStalled(e event, pair [2]event, run story) (string, []lang.Span) {
	late := pair[0].Span
	switch {
	case !e.is(ruleTimerDue, ruleTimerOrder):
		return "before " + d.lineName(e.Span), []lang.Span{e.Span}
	case strings.Contains(e.Text, "not yet due"):
		return "before " + d.lineName(e.Span) + " starts its timer", []lang.Span{e.Span}
	case !strings.Contains(e.Text, "falls due before") || !pair[0].is(ruleTimer) || e.Span != pair[1].Span:
		return "after " + d.lineName(e.Span), []lang.Span{e.Span}
	}
	// One timer overtakes another that was started late. If no callback has run, the main script started both.
	spans := []lang.Span{e.Span, late}
	switch {
	case len(run[:slices.Index(run, e)].only(event.isCallback)) > 0:
		return "before " + d.lineName(late) + " starts its timer", spans
	case d.lineOf(e.Span) == d.lineOf(late):
		return "between two calls on " + d.lineName(late), spans
	default:
		return "between " + d.lineName(e.Span) + " and " + d.lineName(late), spans
	}
}

func (d *draft) failure(ctx context.Context, o oracle.Outcome) {
	var texts []string
	var spans []lang.Span
	for _, e := range d.story(ctx, o, math.MaxInt) {
		if text := said(e) + d.place(e.Span); e.is(ruleIOFailure) && e.Choice != 0 && !slices.Contains(texts, text) && len(texts) < mostNamed {
			texts, spans = append(texts, text), append(spans, e.Span)
		}
	}
	if len(texts) > 0 {
		d.note("failure", "the other order is for when "+join(texts, "and")+"; --no-io-errors leaves such runs out", spans...)
	}
}

// endings notes why the first run that crashes does so, and what waits in vain in the first that never ends.
func (d *draft) endings(ctx context.Context, outcomes []oracle.Outcome) {
	if i := slices.IndexFunc(outcomes, func(o oracle.Outcome) bool { return o.End == oracle.Uncaught || o.End == oracle.UnhandledRejection }); i >= 0 {
		if e, ok := d.story(ctx, outcomes[i], math.MaxInt).last(func(e event) bool { return e.is(ruleUncaught) }); ok && e.Text != "" {
			d.note("crash", clip(said(e), 2*d.columns())+d.place(e.Span), e.Span)
		}
	}
	if i := slices.IndexFunc(outcomes, func(o oracle.Outcome) bool { return o.End == oracle.Forever }); i >= 0 {
		d.forever(ctx, outcomes[i])
	}
}

func (d *draft) forever(ctx context.Context, o oracle.Outcome) {
	// Whatever starves is reported after the last callback that gets to start.
	var tail story
	events := 0
	err := d.program.Trace(ctx, o, func(_ *semantics.Machine, traced semantics.Event) bool {
		if e := event(traced); e.isCallback() {
			tail = nil
		} else if e.is(ruleStarved, ruleEndless, ruleWaits) && !slices.Contains(tail, e) && len(tail) < mostEvents/1000 {
			tail = append(tail, e)
		}
		events++
		return events < mostEvents
	})
	if err != nil || events >= mostEvents && !o.Prefix {
		return
	}
	if e, ok := tail.last(func(e event) bool { return !e.is(ruleStarved) }); ok {
		d.note("forever", e.Rule.Summary, e.Span)
	}
	var names []string
	var spans []lang.Span
	starved := tail.only(func(e event) bool { return e.is(ruleStarved) })
	for _, e := range starved[:min(len(starved), mostNamed)] {
		names, spans = append(names, said(e)+d.place(e.Span)), append(spans, e.Span)
	}
	if len(starved) > mostNamed {
		names = append(names, "others")
	}
	if len(names) > 0 {
		d.note("starved", join(names, "and")+" never "+map[bool]string{true: "runs", false: "run"}[len(names) == 1], spans...)
		if len(starved) == len(tail) {
			d.rule(starved[0].Rule)
		}
	}
}
