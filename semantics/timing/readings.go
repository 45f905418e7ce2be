package timing

import (
	"fmt"
	"math"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// What a program reads from a clock is an unknown number. It refers to the reading by
// a token, which the host holds weakly, so the clock forgets what the program has dropped.

// The templates of tokens, one for each clock.
var (
	wallClock = &semantics.Builtin{Name: "Date.now"}
	// fineClock shows fractions. A difference of its readings counts as half a millisecond
	// more than that of their whole parts, and the lag makes room for the rest.
	fineClock = &semantics.Builtin{Name: "performance.now"}
)

// maxLag is how far two clocks' counts of the same span can differ; see ruleClock.
const maxLag = 2

// A reading is one look at a clock.
type reading struct {
	token value // weak
	fine  bool
	// at is when it was read; or once it is compared, what it showed. It is nil past the horizon.
	at       *clock.Instant
	compared bool
	// horizon is the age up to which the clock keeps track of it. Tracking a reading for
	// ever would keep an endless interval from repeating a state.
	horizon int64
	serial  int // for the journal, and not part of the state
}

// A horizon covers every comparison so far, and this many of any delay that has been used since.
const (
	leastHorizon     = 2000
	delaysPerHorizon = 128
)

func (r *reading) transfer(c *hosting.Codec) {
	c.Value(&r.token)
	c.Flag(&r.fine)
	c.Instant(&r.at)
	c.Flag(&r.compared)
	hosting.Number(c, &r.horizon)
}

func (r *reading) dropped() bool { return semantics.Deref(r.token).IsUndefined() }

// readClock returns the present time on one of the clocks.
func (tm *Time) readClock(m *machine, which *semantics.Builtin) moment {
	m.CheckArrayLength(len(tm.readings) + 1)
	token := semantics.NewRecord(semantics.ClassRecord, which)
	tm.readings = append(tm.readings, reading{
		token: semantics.NewWeak(token.Value()), fine: which == fineClock, at: tm.Clock.Read(), horizon: leastHorizon, serial: tm.taken,
	})
	tm.taken++
	tm.record(Read, clockTest{})
	return moment{plus: token, scale: 1}
}

func (tm *Time) readingOf(token *object) int {
	at := len(tm.readings) - 1
	for semantics.Deref(tm.readings[at].token).Object() != token {
		at--
	}
	return at
}

// dropDeadReadings keeps the readings that the program holds, and for each clock
// the latest that it compared, since no later one may show less than that.
func (tm *Time) dropDeadReadings() {
	var held, bounded [2]bool
	kept := len(tm.readings)
	index := func(r reading) int {
		if r.fine {
			return 1
		}
		return 0
	}
	for _, r := range tm.readings {
		held[index(r)] = held[index(r)] || !r.dropped()
	}
	for _, r := range slices.Backward(tm.readings) {
		which := index(r)
		if bounds := r.compared && r.at != nil; !r.dropped() || bounds && held[which] && !bounded[which] {
			bounded[which] = bounded[which] || bounds
			kept--
			tm.readings[kept] = r
		}
	}
	tm.readings = tm.readings[kept:]
}

// ExtendHorizons keeps track of the readings for longer, now that a timer has this delay.
func (tm *Time) ExtendHorizons(delay int64) {
	for i := range tm.readings {
		if r := &tm.readings[i]; r.at != nil {
			r.horizon = max(r.horizon, delaysPerHorizon*delay)
		}
	}
}

// AgeReadings forgets how far past its horizon a reading is. That only adds to what a comparison can give.
func (tm *Time) AgeReadings() {
	c := tm.Clock
	for i := range tm.readings {
		r := &tm.readings[i]
		if r.at == nil {
			continue
		}
		if oldest := c.Most(clock.Main, c.Latest(), r.at.Plus(0)); c.Must(clock.Main, r.at.Plus(r.horizon), c.Latest()) {
			r.at, r.compared = nil, false
		} else if oldest > r.horizon && oldest != clock.Unbounded {
			c.Blur(tm.shown(i).At)
		}
	}
}

func (tm *Time) lag(fine bool) int64 {
	switch stall := tm.stall; {
	case stall == clock.Any:
		return maxLag
	case stall == 0 && fine:
		return 1
	default:
		return int64(min(stall, maxLag))
	}
}

// shown returns what a reading showed, in the timers' milliseconds.
func (tm *Time) shown(i int) clock.Term {
	c, r := tm.Clock, &tm.readings[i]
	if r.compared {
		return r.at.Plus(0)
	}
	tm.watch.shown++
	shown := c.Unknown().Plus(0)
	if r.at == nil {
		c.Assume(clock.Main, shown.Plus(r.horizon), c.Latest())
	} else {
		c.Assume(clock.Main, shown, r.at.Plus(0))
		c.Assume(clock.Main, r.at.Plus(-tm.lag(r.fine)), shown)
	}
	for j, other := range tm.readings {
		switch {
		case !other.compared || other.fine != r.fine:
		case j < i:
			c.Assume(clock.Main, other.at.Plus(0), shown)
		default:
			c.Assume(clock.Main, shown, other.at.Plus(0))
		}
	}
	r.at, r.compared = shown.At, true
	return shown
}

// A clockTest asks whether less than some time has passed between two readings.
type clockTest struct {
	earlier, later int
	ms             int64
	short          bool // the answer
}

// These bound the comparisons in one step, and the readings that they add to the clock.
const (
	maxClockTests = 10_000
	maxShown      = 320
)

// isShort reports whether less than ms passed between two readings, and branches if it cannot know.
// The operator that is running gives the answer, or if reversed its opposite.
func (tm *Time) isShort(m *machine, earlier, later int, ms int64, reversed bool) bool {
	if ms <= 0 {
		return false
	}
	if w := &tm.watch; len(w.tests) >= maxClockTests || w.shown >= maxShown {
		refuseClockLoop(m)
	}
	m.Work(tm.Clock.Size() >> 4)
	tm.readings[earlier].horizon = max(tm.readings[earlier].horizon, ms)
	test := clockTest{earlier, later, ms, true}
	if !m.SpinsOn(!reversed) || !tm.assumeSpin(m, test) {
		test.short = tm.Decide(m, ruleClock, tm.shown(later), tm.shown(earlier).Plus(ms-1), func(short bool) (lang.Span, string) {
			if short {
				return m.Span(), fmt.Sprintf("the clock shows that less than %d ms have passed", ms)
			}
			return m.Span(), fmt.Sprintf("the clock shows that %d ms or more have passed", ms)
		})
		switch {
		case tm.watch.awaits(test): // the busy-wait has been recorded
		case test.short:
			tm.record(Short, test)
		default:
			tm.record(Long, test)
		}
	}
	tm.watchLoops(m, test)
	return test.short
}

// elapsedBelow compares plus - minus with limit: < if strict, or else <=.
func (tm *Time) elapsedBelow(m *machine, plus, minus *object, limit float64, strict bool) bool {
	later, earlier := tm.readingOf(plus), tm.readingOf(minus)
	reversed := later < earlier
	if reversed {
		later, earlier, limit, strict = earlier, later, -limit, !strict
	}
	const longest, precision = 1 << 48, 1e6 // the limit may have been scaled, and so rounded
	limit = math.Round(max(-1, min(longest, limit))*precision) / precision
	ms := math.Ceil(limit)
	if ms == limit && !strict && (!tm.readings[later].fine || tm.Coarse && ms == 0) {
		ms++
	}
	return tm.isShort(m, earlier, later, int64(ms), reversed) != reversed
}

// elapsedBounds returns the least and the most that a difference of readings can be.
func (tm *Time) elapsedBounds(t moment) (low, high float64) {
	tm.Consulted = true
	plus, minus := tm.shown(tm.readingOf(t.plus)), tm.shown(tm.readingOf(t.minus))
	low, high = -float64(tm.Clock.Most(clock.Main, minus, plus)), float64(tm.Clock.Most(clock.Main, plus, minus))
	if t.plus.Template() == fineClock {
		low, high = low-1, high+1
	}
	return low*t.scale + t.offset, high*t.scale + t.offset
}
