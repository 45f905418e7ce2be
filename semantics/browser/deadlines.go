package browser

import (
	"math"
	"slices"

	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Time decides two things. A loop with nothing runnable waits only until its first
// deadline. And a timer expires between its due time and one stall later, where the
// standard lets it be padded by any amount. With no bound on stalls neither limits
// anything, and the clock is kept only for a program that reads it.

func (h *Host) keepsTime() bool { return h.options.MaxStall != Any || h.time.HasReadings() }

// between returns an unknown time from one to another.
func (l *loop) between(earliest, latest clock.Term) clock.Term {
	if earliest == latest {
		return latest
	}
	t := l.notAfter(latest)
	l.clock.Assume(clock.Main, earliest, t)
	return t
}

func (l *loop) notAfter(latest clock.Term) clock.Term {
	t := l.clock.Unknown().Plus(0)
	l.clock.Assume(clock.Main, t, latest)
	return t
}

// within returns the deadline of something that an idle loop does in so many milliseconds.
func (h *Host) within(ms int64) clock.Term {
	if h.options.MaxStall == Any {
		return clock.Term{}
	}
	h.clock.Advance(clock.Main)
	return h.notAfter(h.clock.Latest().Plus(ms))
}

// leaders returns the timers that no other is guaranteed to precede.
func (l *loop) leaders() []int {
	for ; l.inOrder < len(l.timers); l.inOrder++ {
		if t := &l.timers[l.inOrder]; t.kind != ownTimer || l.inOrder > 0 && l.timers[l.inOrder-1].delay.high > t.delay.low {
			break
		}
	}
	if l.inOrder > 0 && l.inOrder == len(l.timers) {
		return []int{0}
	}
	var leaders []int
	var shortest [timerKinds]int64 // of the earlier timers of each kind
	for kind := range shortest {
		shortest[kind] = math.MaxInt64
	}
	for at := range l.timers {
		t := &l.timers[at]
		follows := shortest[t.kind] <= t.delay.low || !t.given.IsUndefined() && slices.ContainsFunc(l.timers[:at], t.sharesDelay)
		if !follows || t.kind == laterTick || t.kind == looseTimer {
			leaders = append(leaders, at)
		}
		shortest[t.kind] = min(shortest[t.kind], t.delay.high)
	}
	return leaders
}

// sharesDelay reports whether two timers have one unknown delay.
func (t *timer) sharesDelay(other timer) bool {
	return t.kind == other.kind && t.delay == other.delay && (t.given == other.given || timing.SameRandom(t.given, other.given))
}

// wait lets the time pass that can before the next task of a loop.
func (h *Host) wait(l *loop) {
	if !l.timed() {
		return
	}
	if l.busy() {
		l.clock.Advance(clock.Main)
		return
	}
	deadlines := []clock.Term{l.frameBy, l.idleBy}
	if len(l.requests) > 0 {
		deadlines = append(deadlines, l.requests[0].by)
	}
	for _, at := range l.leaders() {
		deadlines = append(deadlines, l.timers[at].due)
	}
	deadlines = slices.DeleteFunc(deadlines, func(t clock.Term) bool { return t.At == nil })
	switch {
	case len(deadlines) == 0:
		l.clock.Pause()
	case slices.ContainsFunc(deadlines, l.clock.Passed):
		l.clock.Advance(clock.Main)
	default:
		l.clock.Wait(clock.Main, deadlines...)
	}
}

// limits returns the times by which a timer must be due to run next.
func (h *Host) limits(at int, leaders []int) []clock.Term {
	limits := []clock.Term{h.clock.Latest()}
	// Chromium queues a zero timer at once, where it can pass any that is overdue.
	if h.options.MaxStall == Any || h.timers[at].delay.low == 0 {
		return limits
	}
	for _, other := range leaders {
		if other != at && h.timers[other].kind != looseTimer {
			limits = append(limits, h.timers[other].due.Plus(int64(h.options.MaxStall)))
		}
	}
	return limits
}

// timerMoves appends the timers that can run next, in the order in which they tend to fall due.
func (h *Host) timerMoves(moves []move) []move {
	leaders, first := h.leaders(), len(moves)
	for _, at := range leaders {
		t := &h.timers[at]
		if t.due.At != nil && !h.clock.Can(clock.Main, t.due, h.limits(at, leaders)...) {
			h.time.Consulted = true
			continue
		}
		mv := move{timerMove, at, siteOf(t.task)}
		if t.delay.high == 0 {
			mv.kind = zeroTimerMove
		}
		moves = append(moves, mv)
	}
	slices.SortStableFunc(moves[first:], func(a, b move) int {
		x, y := &h.timers[a.at], &h.timers[b.at]
		if x.due.At == nil || y.due.At == nil || h.clock.Likely(clock.Main, y.due, x.due) {
			return 0
		}
		return -1
	})
	return moves
}

// expire keeps the runs in which a timer is the next to run.
func (h *Host) expire(at int) {
	if due := h.timers[at].due; due.At != nil {
		for _, limit := range h.limits(at, h.leaders()) {
			h.clock.Assume(clock.Main, due, limit)
		}
	}
}

// loosenDeadlines forgets just how long ago a deadline passed, which only adds runs.
// Otherwise a loop that keeps putting something off would never repeat a state.
func (h *Host) loosenDeadlines() {
	if !h.keepsTime() {
		for at := range h.timers {
			h.timers[at].due = clock.Term{}
		}
		return
	}
	const stalls = 32
	c, long := h.clock, int64(stalls*max(h.options.MaxStall, 1))
	loosen := func(due *clock.Term, overtaken bool) {
		if due.At == nil {
			return
		}
		most, least := c.Most(clock.Main, c.Latest(), *due), -c.Most(clock.Main, *due, c.Latest())
		if most == clock.Unbounded && least > long {
			*due = h.notAfter(c.Latest().Plus(-long))
		} else if overtaken && most != clock.Unbounded && most > long && most-least > long {
			*due = h.notAfter(*due)
		}
	}
	loosen(&h.frameBy, true)
	loosen(&h.idleBy, true)
	for at := range h.requests {
		loosen(&h.requests[at].by, true)
	}
	for at := range h.timers {
		loosen(&h.timers[at].due, at < h.step.overtook || h.timers[at].kind == looseTimer)
	}
}
