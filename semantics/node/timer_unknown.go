package node

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// A timer whose delay is unknown gets a list of its own, and a deadline anywhere in its range.
// In a real run its delay may equal another, which puts both in one list. Branching on that
// when the timer starts would try every partition of the timers, so each effect of sharing is
// allowed where it would show: a due timer follows another at once, a list loses a tie, or it
// inherits the key of a cleared timer. These choices are not checked against each other, so
// they can add an order, but never lose one.

// A delayRange holds the whole delays that a timer may have.
type delayRange struct{ low, high int64 }

func (r *delayRange) transfer(c *hosting.Codec) {
	hosting.Number(c, &r.low)
	hosting.Number(c, &r.high)
}

// shares reports whether an unknown delay can make the two equal.
func (r delayRange) shares(other delayRange) bool {
	return (r.low < r.high || other.low < other.high) && r.low <= other.high && other.low <= r.high
}

func (l *timerList) unknown() bool { return l.delays.low < l.delays.high }

func (l *timerList) mayShare(other *timerList) bool {
	return l != other && l.delays.shares(other.delays)
}

// fewDelays is how many values a random delay may have to be tried one by one, which keeps the gaps between them.
const fewDelays = 6

// narrowDelay returns an unknown delay, or a number if it has few values.
func (h *Host) narrowDelay(m *machine, delay value) value {
	if delay = timing.PinRandom(m, delay, fewDelays); delay.Kind() == semantics.KindNumber {
		return delay
	}
	low, high := h.time.RangeOf(delay)
	if (low < 0 || high > longestDelay) && h.processListens(m, "warning") {
		m.RefuseUnknown(delay)
	}
	if delays := delaysWithin(low, high); delays.low == delays.high {
		return semantics.Number(float64(delays.low))
	}
	return delay
}

func (h *Host) delaysOf(delay value) delayRange {
	delays := delaysWithin(h.time.RangeOf(delay))
	if delay.Kind() == semantics.KindUnknown && delays.low == delays.high {
		delays.high++ // a comparison has narrowed it since it was first used, but its list is still its own
	}
	return delays
}

func delaysWithin(low, high float64) delayRange {
	if high > longestDelay {
		return delayRange{1, longestDelay}
	}
	return delayRange{int64(max(1, low)), int64(max(1, high))}
}

func (h *Host) dueTime(start *clock.Instant, delays delayRange) clock.Term {
	if delays.low == delays.high {
		return start.Plus(delays.low)
	}
	due := h.clock.Unknown().Plus(0)
	h.clock.Assume(clock.Main, start.Plus(delays.low), due)
	h.clock.Assume(clock.Main, due, start.Plus(delays.high))
	return due
}

// A ranTimer is the latest timer of a pass, if another list may really be its list.
type ranTimer struct {
	delays delayRange
	start  *clock.Instant // nil if there is none
	due    clock.Term
}

func (r *ranTimer) transfer(c *hosting.Codec) {
	r.delays.transfer(c)
	c.Instant(&r.start)
	c.Term(&r.due)
}

// remember describes a timer of the current list that is about to run.
func (t *timers) remember(timer value) ranTimer {
	list := t.current
	if slices.ContainsFunc(t.lists, func(other *timerList) bool { return other.shared && other.mayShare(list) }) {
		for _, listed := range list.timers {
			if listed.handle == timer {
				return ranTimer{list.delays, listed.start, listed.due}
			}
		}
	}
	return ranTimer{}
}

// followers returns the lists whose heads can be due behind the latest timer, in its list.
func (h *Host) followers() []pick {
	c, ran := h.clock, h.timers.latest
	var picks []pick
	for at, list := range h.timers.lists {
		if ran.start == nil || !list.shared || list == h.timers.current || len(list.timers) == 0 || !list.delays.shares(ran.delays) {
			continue
		}
		head, in := list.timers[0], following+clock.Case(at)
		if !c.Must(clock.Main, ran.start.Plus(0), head.start.Plus(0)) {
			continue
		}
		c.Copy(clock.Main, in)
		c.Assume(in, ran.start.Plus(list.delays.low), ran.due)
		c.Assume(in, ran.due, ran.start.Plus(list.delays.high))
		c.Assume(in, ran.due, head.due)
		if c.Assume(in, head.due, h.register(passTime)); c.Has(in) {
			picks = append(picks, pick{list: list, ahead: in})
		}
	}
	return picks
}

// bequeathKey branches on whether a list that clearing has emptied really had another timer, which keeps its key.
func (h *Host) bequeathKey(m *machine, cleared *timerList) {
	heirs := []*timerList{nil}
	for _, list := range h.timers.lists {
		// An earlier key matters only against a third list.
		if len(h.timers.lists) > 1 && list.shared && list != h.timers.current && list.mayShare(cleared) {
			h.time.Consulted = true
			if h.clock.Can(clock.Main, cleared.key, list.key.Plus(-1)) {
				heirs = append(heirs, list)
			}
		}
	}
	heir := heirs[hosting.ChooseAmong(m, ruleKeyOutlivesTimer, len(heirs), func(choice int) (lang.Span, string) {
		if choice == 0 {
			return m.Span(), "the cleared timer had a list to itself"
		}
		return heirs[choice].site(), heirs[choice].name() + " shared the list of the cleared one"
	})]
	if heir != nil {
		h.clock.Assume(clock.Main, cleared.key, heir.key.Plus(-1))
		heir.key = cleared.key
	}
}
