package timing

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A turn of a loop is idle if it changes nothing but which clock readings its variables
// hold. The next turn then does the same unless a comparison with the clock comes out
// otherwise, so the host moves the clock to the first time at which one does. If none
// ever can, the loop is endless.

// A watch follows the loops of one step.
type watch struct {
	tests  []clockTest
	loops  map[int]*turn
	edges  int // since the latest test
	shifts int // readings before this index were taken before the step was last given more time
	shown  int // how many readings have been compared for the first time
	polls  int

	judged, pollingJobs int // the tests before the latest job of a drain, and how many jobs have made any

	awaited clockTest // what the latest busy-wait was for
	assumed bool      // a loop has been taken for a busy-wait, which it has yet to prove
	effects int       // the machine's when that was assumed
}

// A turn is the state of a loop as it started over.
type turn struct {
	loop, effects, tests, readings int
	live                           []value
	counted                        int // turns in a row that were idle but for counting
}

const (
	// countedTurns is how often a busy-wait may count before its counters become unknown.
	countedTurns = 16
	// quietEdges is how many turns of loops without a look at the clock end the watch.
	quietEdges   = 1 << 20
	watchedLoops = 1 << 10
)

var turnCount = semantics.VagueNumbers("number")

func (tm *Time) snapshot(m *machine, t *turn, loop int, live []value) *turn {
	t.loop, t.effects, t.tests, t.readings = loop, m.Effects, len(tm.watch.tests), len(tm.readings)
	t.live = append(t.live[:0], live...)
	return t
}

// watchLoops records a comparison with the clock, which may belong to a busy-wait.
func (tm *Time) watchLoops(m *machine, test clockTest) {
	w := &tm.watch
	if w.tests, w.edges = append(w.tests, test), 0; w.loops != nil {
		return
	}
	w.loops = map[int]*turn{}
	m.OnBackEdge = func(loop int, live []value) {
		if w.edges++; w.edges > quietEdges {
			w.loops, m.OnBackEdge = nil, nil
			return
		}
		last := w.loops[loop]
		if last == nil {
			if len(w.loops) == watchedLoops {
				clear(w.loops)
			}
			last = &turn{}
			w.loops[loop] = last
		} else if last.tests < len(w.tests) {
			tm.judgeTurn(m, last, live)
		}
		tm.snapshot(m, last, loop, live)
	}
}

// judgeTurn skips ahead if the turn since last was idle.
func (tm *Time) judgeTurn(m *machine, last *turn, live []value) {
	var replaced []*object // readings that the variables held, and hold no longer
	var counters []int
	idle := last.effects == m.Effects
	for i, now := range live {
		before := last.live[i]
		if stale, ok := replacedReadings(before, now); ok {
			replaced = append(replaced, stale...)
		} else if before.Kind() == semantics.KindNumber && now.Kind() == semantics.KindNumber {
			counters = append(counters, i)
		} else {
			idle = false
		}
	}
	stale := func(i int) bool { return slices.Contains(replaced, semantics.Deref(tm.readings[i].token).Object()) }
	var waits []clockTest
	for _, test := range tm.watch.tests[last.tests:] {
		idle = idle && test.earlier < last.readings && !stale(test.earlier)
		if test.short && (test.later >= last.readings || stale(test.later)) {
			waits = append(waits, test)
		}
	}
	switch {
	case tm.watch.assumed && (!idle || len(waits) == 0 || m.Effects != tm.watch.effects):
		refuseClockLoop(m)
	case !idle:
		last.counted = 0
	case len(counters) > 0:
		if last.counted++; (last.counted >= countedTurns || tm.watch.assumed) && len(waits) > 0 {
			for _, i := range counters {
				live[i] = semantics.NewUnknown(turnCount)
			}
		}
	case len(waits) == 0:
		tm.endLoop(m)
	default:
		tm.busyWait(m, waits)
	}
}

// replacedReadings reports whether two values differ at most in their readings, and returns those of before that differ.
func replacedReadings(before, now value) (stale []*object, ok bool) {
	if identical(before, now) {
		return nil, true
	}
	if a, b := before.Branded(datePrototype), now.Branded(datePrototype); a != nil && b != nil {
		before, now = a.Slots()[0], b.Slots()[0]
	}
	if before.Kind() != semantics.KindUnknown || now.Kind() != semantics.KindUnknown {
		return nil, false
	}
	for _, vague := range []*semantics.Builtin{vagueTime, turnCount} {
		if before.Unknown(vague) != nil && now.Unknown(vague) != nil {
			return nil, true
		}
	}
	a, okA := timeOf(before)
	b, okB := timeOf(now)
	if a.plus != b.plus {
		stale = append(stale, a.plus)
	}
	if a.minus != b.minus {
		stale = append(stale, a.minus)
	}
	return stale, okA && okB && a.scale == b.scale && a.offset == b.offset && !slices.Contains(stale, nil)
}

func identical(a, b value) bool {
	if a.Kind() == semantics.KindNumber && b.Kind() == semantics.KindNumber {
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	}
	return a == b
}

// busyWait moves the clock to the end of whichever of the waits is over first.
func (tm *Time) busyWait(m *machine, waits []clockTest) {
	c, w := tm.Clock, &tm.watch
	ends := make([]clock.Term, len(waits))
	for i, wait := range waits {
		ends[i] = tm.shown(wait.earlier).Plus(wait.ms)
	}
	var first []int
	for i, end := range ends {
		if c.Can(clock.Main, end, ends...) && !slices.Contains(ends[:i], end) {
			first = append(first, i)
		}
	}
	i := first[hosting.ChooseAmong(m, ruleBusyWait, len(first), func(choice int) (lang.Span, string) {
		return m.Span(), fmt.Sprintf("the wait for %d ms is the first to end", waits[first[choice]].ms)
	})]
	wait, end := waits[i], ends[i]
	if w.awaits(wait) {
		return // the loop tests a reading from the turn before
	}
	w.awaited, w.assumed = wait, false
	for _, other := range ends {
		c.Assume(clock.Main, end, other)
	}
	m.Fire(ruleBusyWait)
	if tm.readings[wait.earlier].fine {
		tm.record(WaitedFine, wait)
	} else {
		tm.record(WaitedWall, wait)
	}
	if wait.earlier >= w.shifts {
		c.Allow(wait.ms)
	} else {
		c.Wait(clock.Main, end)
	}
	// No later reading shows less than this one.
	tm.readClock(m, semantics.Deref(tm.readings[wait.earlier].token).Object().Template())
	w.shifts = len(tm.readings)
	c.Assume(clock.Main, end, tm.shown(w.shifts-1))
}

func (w *watch) awaits(test clockTest) bool {
	return test.earlier == w.awaited.earlier && test.ms == w.awaited.ms
}

// assumeSpin reports whether a loop that only goes round while test is short should do so without a
// branch. Leaving it early leads nowhere that the end of its busy-wait does not, and branching
// on that would take exponential time for a callback with many busy-waits.
func (tm *Time) assumeSpin(m *machine, test clockTest) bool {
	w, later := &tm.watch, tm.readings[test.later]
	if w.awaits(test) {
		return test.later == w.shifts-2 && !later.compared // the last reading from before the wait
	}
	if later.compared || later.at == nil || test.later != len(tm.readings)-1 ||
		!tm.Clock.Can(clock.Main, later.at.Plus(1), tm.shown(test.earlier).Plus(test.ms+tm.lag(later.fine))) {
		return false
	}
	if !w.assumed {
		w.assumed, w.effects = true, m.Effects
	}
	return true
}

func refuseClockLoop(m *machine) {
	m.RefuseWithHelp("a loop that looks at the clock so often is modelled only if it does nothing but wait",
		"count turns in a local variable, or move the loop's other work out of it")
}

func (tm *Time) noteEndless(m *machine) {
	m.Fire(ruleEndlessLoop)
	m.Host.(Host).Starve(m)
}

func (tm *Time) endLoop(m *machine) {
	tm.noteEndless(m)
	m.End(semantics.Forever, 0)
}

// sampleLoops looks for an endless loop during a small share of a long step: a
// quarter of the polls after each power of two, so that a long cycle is found too.
func (tm *Time) sampleLoops(m *machine) {
	w := &tm.watch
	if w.loops != nil {
		return
	}
	w.polls++
	const leastPolls = 4
	switch power := 1 << (bits.Len(uint(w.polls)) - 1); {
	case w.polls < leastPolls || w.polls >= power+power/leastPolls:
		m.OnBackEdge = nil
		m.Record(nil)
	case w.polls == power:
		m.OnBackEdge = tm.endlessLoopSpotter(m)
	}
}

// endlessLoopSpotter ends the run if a loop comes back to a state, having done nothing but print.
func (tm *Time) endlessLoopSpotter(m *machine) func(loop int, live []value) {
	var sample *turn
	var printing int
	var output semantics.Recording
	return func(loop int, live []value) {
		switch {
		case sample == nil || loop < sample.loop: // a loop of an older call, which has outlasted the sample's
			sample = &turn{}
		case loop != sample.loop:
			return
		case sample.effects-printing != m.Effects-m.Printing:
		case !slices.EqualFunc(sample.live, live, identical):
			return
		case printing == m.Printing:
			tm.endLoop(m)
		case m.CanRepeat():
			tm.noteEndless(m)
			m.Repeat()
		}
		tm.snapshot(m, sample, loop, live)
		printing = m.Printing
		m.Record(&output)
	}
}
