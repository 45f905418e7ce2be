package report

import (
	"context"
	"math"
	"slices"

	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// endings notes why the first run that crashes does so, and what waits in vain in the first that never ends.
func (d *draft) endings(ctx context.Context, outcomes []oracle.Outcome) {
	if i := slices.IndexFunc(outcomes, func(o oracle.Outcome) bool { return o.End == oracle.Uncaught || o.End == oracle.UnhandledRejection }); i >= 0 {
		if e, ok := d.story(ctx, outcomes[i], math.MaxInt).last(func(e event) bool { return e.is(ruleUncaught) }); ok && e.Text != "" {
			text := clip(said(e), 2*d.columns())
			if d.origin(e) != "" { // the trace knows what scheduled the callback, not what threw
				text += ", from the callback" + d.origin(e) + " or a job after it"
			}
			d.note("crash", text, e.Span)
		}
	}
	if len(outcomes) > 0 && d.program.Host() == oracle.Browser {
		// A page goes on after an error, so nothing else would show that one cut a callback short.
		unhandled := d.story(ctx, outcomes[0], math.MaxInt).only(func(e event) bool { return e.is(ruleUncaught, ruleRejectionEvent) && e.Text != "" })
		if len(unhandled) > 0 {
			e := unhandled[0]
			d.note("error", "nothing catches "+clip(said(e), 2*d.columns())+d.place(e.Span)+"; the page goes on", e.Span)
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
		e := event(traced)
		if e.isCallback() || e.is(ruleWaits) {
			tail = nil
		}
		if e.is(ruleStarved, ruleEndless, ruleWaits) && !slices.Contains(tail, e) && len(tail) < mostEvents/1000 {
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
		verb := " will never run"
		if o.Prefix {
			verb = " had not run when the search gave up"
		}
		d.note("starved", prose.Join(names, "and")+verb, spans...)
		if len(starved) == len(tail) {
			d.rule(starved[0].Rule)
		}
	}
}
