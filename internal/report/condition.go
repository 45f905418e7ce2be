package report

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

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
	if e.is(ruleTaskSource, ruleTimerGuarantee) {
		// A browser's wake-up can be late too, so there is no one place.
		d.note("stall", text+", once or more, it may be that "+said(e), sides[0].span, sides[1].span)
		d.rule(e.Rule)
		return
	}
	if len(sides[1].story.only(event.isCallback)) > 1 && !d.startedTogether(pair, sides[1].story) {
		text += ", once or more," // what each callback loses can add up
	}
	if !ok || d.lineOf(e.Span) == 0 {
		d.note("stall", strings.TrimSuffix(text, ",")+", "+d.overtakes(sides, ordinary, stalled), sides[0].span, sides[1].span)
		return
	}
	where, spans := d.whereStalled(e, pair, sides[1].story)
	d.note("stall", fmt.Sprintf("%s %s, it may be that %s", text, where, said(e)), spans...)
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
	// One timer overtakes another that was started late.
	spans := []lang.Span{e.Span, late}
	switch {
	case !d.startedTogether(pair, run):
		return "before " + d.lineName(late) + " starts its timer", spans
	case d.lineOf(e.Span) == d.lineOf(late):
		return "between two calls on " + d.lineName(late), spans
	default:
		return "between " + d.lineName(e.Span) + " and " + d.lineName(late), spans
	}
}

// startedTogether reports whether one function started the two timers, of which the second overtakes the first at the end of run.
func (d *draft) startedTogether(pair [2]event, run story) bool {
	earlier := run.only(event.isCallback)
	earlier = earlier[:max(len(earlier)-1, 0)]
	if !pair[0].is(ruleTimer) || !pair[1].is(ruleTimer) || slices.Contains(earlier, pair[0]) || slices.Contains(earlier, pair[1]) {
		return false
	}
	return len(earlier) == 0 || pair[1].Span.Start < pair[0].Span.Start && d.functionAt(pair[0].Span) == d.functionAt(pair[1].Span)
}

// functionAt returns the innermost function around span, or nil.
func (d *draft) functionAt(span lang.Span) (found *lang.Function) {
	lang.Inspect(d.program.Syntax(), func(n lang.Node) bool {
		inside := n.Span().Start <= span.Start && span.End <= n.Span().End
		if f, ok := n.(*lang.Function); ok && inside {
			found = f
		}
		return inside
	})
	return found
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
		d.note("failure", "the output differs if "+prose.Join(texts, "and")+"; --no-io-errors leaves such runs out", spans...)
	}
}
