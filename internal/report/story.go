package report

import (
	"context"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// The names of the rules that reports speak of. A host that lacks one gets plainer reports.
const (
	ruleTimer      = "timer"
	ruleTimerDue   = "timer-due"
	ruleTimerOrder = "timer-order"
	ruleImmediate  = "immediate"
	ruleIO         = "io"
	ruleMessage    = "port-message"
	ruleIOFailure  = "io-failure"
	ruleMoreTrips  = "file-more-trips"
	ruleVersion    = "version"
	ruleStarved    = "starved"
	ruleEndless    = "endless-loop"
	ruleWaits      = "waits-forever"
	ruleUncaught   = "uncaught-exception"

	ruleTaskSource     = "task-source"
	ruleTimerGuarantee = "timer-guarantee"
	ruleRejectionEvent = "rejection-event"
	rulePageLoad       = "page-load"
	ruleUserEvent      = "user-event"
)

// An event is one entry in the trace of a run.
type event semantics.Event

func (e event) is(rules ...string) bool { return e.Rule != nil && slices.Contains(rules, e.Rule.Name) }

func (e event) isChoice() bool { return e.Kind == semantics.Chose }

func (e event) isLine() bool { return e.Kind == semantics.Printed }

// isCallback reports whether the loop starts a callback here. Its span is the call that scheduled it.
func (e event) isCallback() bool { return e.Kind == semantics.Fired && e.callbackName() != "" }

// callbackName returns what a sentence calls the callback that a rule starts, or nothing if it starts none.
func (e event) callbackName() string {
	switch {
	case e.is(ruleTimer, ruleImmediate):
		return e.Rule.Name
	case e.is(ruleIO):
		return "I/O callback"
	case e.is(ruleMessage, "message"):
		return "message listener"
	case e.is("animation-frame", "idle-callback", "posted-task", "task", ruleRejectionEvent):
		return strings.ReplaceAll(e.Rule.Name, "-", " ")
	case e.is(ruleUserEvent):
		return "user's event"
	case e.is(rulePageLoad):
		return e.Text + " listener"
	default:
		return ""
	}
}

// A story is what a run does, without its ticks and microtasks, which leave nothing to chance.
type story []event

// mostEvents is the budget for one story.
const mostEvents = 200_000

// story returns a run up to and including the line with the given index, or nil if that is too far in.
func (d *draft) story(ctx context.Context, o oracle.Outcome, line int) story {
	var s story
	events := 0
	err := d.program.Trace(ctx, o, func(_ *semantics.Machine, traced semantics.Event) bool {
		e := event(traced)
		if e.isLine() {
			line--
		}
		if e.isLine() || e.isChoice() || e.isCallback() || e.is(ruleStarved, ruleEndless, ruleWaits, ruleUncaught) {
			s = append(s, e)
		}
		events++
		return line >= 0 && events < mostEvents
	})
	if err != nil || events >= mostEvents {
		return nil
	}
	return s
}

// last returns the last event that is wanted.
func (s story) last(wanted func(event) bool) (event, bool) {
	for _, e := range slices.Backward(s) {
		if wanted(e) {
			return e, true
		}
	}
	return event{}, false
}

func (s story) only(wanted func(event) bool) story {
	return slices.DeleteFunc(slices.Clone(s), func(e event) bool { return !wanted(e) })
}

// A side is one of two runs, up to the line at which their outputs part.
type side struct {
	story story
	own   story // what follows the events that both runs have

	prints bool      // it has a line there, and does not end instead
	span   lang.Span // of the code that prints it
}

// part follows two runs to where their outputs part.
func (d *draft) part(ctx context.Context, a, b oracle.Outcome) (sides [2]side, ok bool) {
	at := commonStart(a.Lines, b.Lines)
	for i, o := range []oracle.Outcome{a, b} {
		s := &sides[i]
		if s.story = d.story(ctx, o, at); s.story == nil && len(o.Lines) > 0 {
			return sides, false
		}
		if s.prints = at < len(o.Lines); s.prints {
			printed, _ := s.story.last(event.isLine)
			s.span = printed.Span
		}
	}
	shared := commonStart(sides[0].story, sides[1].story)
	sides[0].own, sides[1].own = sides[0].story[shared:], sides[1].story[shared:]
	return sides, true
}

// rivals returns two callbacks whose order decides between the sides: those that print the
// lines if they differ, and otherwise the first that the runs take in a different order.
func rivals(sides [2]side) (pair [2]event, ok bool) {
	a, b := sides[0].story.only(event.isCallback), sides[1].story.only(event.isCallback)
	if len(a) > 0 && len(b) > 0 && a[len(a)-1] != b[len(b)-1] && sides[0].prints && sides[1].prints {
		return [2]event{a[len(a)-1], b[len(b)-1]}, true
	}
	if at := commonStart(a, b); at < len(a) && at < len(b) {
		return [2]event{a[at], b[at]}, true
	}
	return pair, false
}
