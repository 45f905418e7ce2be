// Package timing is what a program can learn of time and chance: Date, performance.now,
// busy-waits and Math.random, as unknown numbers.
//
// A reading of a clock is an instant of the loop's [clock.Clock] (readings.go), and arithmetic on it
// stays symbolic (times.go). A random number is a draw from an interval (random.go). A comparison
// that can go both ways branches, and narrows what is known. A loop that only waits for the
// clock is skipped to the first time at which it would do something else (spin.go).
package timing

import (
	"math"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)

// A Host is a runtime whose programs can read the time.
type Host interface {
	// Time returns the time of the loop that is running.
	Time() *Time
	// Starve hears that the running code will never end, so that no other callback runs.
	Starve(m *machine)
}

// A Time is one event loop's clock, with what its program has read from it.
type Time struct {
	Clock *clock.Clock
	// Consulted says that a longer stall could have changed some step so far.
	Consulted bool
	// Coarse says that two calls of performance.now can give the same time: https://w3c.github.io/hr-time/#dfn-coarsen-time.
	Coarse bool
	// Journal, if set, hears of each use of a clock.
	Journal func(Entry)

	stall    int
	readings []reading
	taken    int   // readings so far, for the journal
	watch    watch // lasts for one step
}

// New returns the time of a loop; see [clock.New].
func New(stall, registers int) *Time { return &Time{Clock: clock.New(stall, registers), stall: stall} }

func timeFor(m *machine) *Time { return m.Host.(Host).Time() }

// Reset forgets an earlier run.
func (tm *Time) Reset() {
	tm.Clock.Reset()
	tm.readings, tm.taken = nil, 0
}

// BeginStep starts to watch for busy-waits and endless loops.
func (tm *Time) BeginStep(m *machine) {
	tm.watch = watch{shifts: len(tm.readings)}
	m.OnPoll = func() { tm.sampleLoops(m) }
}

// BeginCallback starts a stretch of time that may lose one stall.
func (tm *Time) BeginCallback() {
	tm.watch.shifts = len(tm.readings)
	tm.Clock.Begin()
}

// HasReadings reports whether the program may hold a time that it has read.
func (tm *Time) HasReadings() bool { return len(tm.readings) > 0 }

// Compared reports whether this step has compared readings.
func (tm *Time) Compared() bool { return len(tm.watch.tests) > 0 }

// SlicesDrain reports whether the step should end before the next job of a drain; over says
// that it ends anyway. Jobs that keep looking at the clock are a busy-wait, so time goes on
// as they do: otherwise a bound on stalls would keep them from ever seeing their deadline.
func (tm *Time) SlicesDrain(over bool) bool {
	const manyTests = 8
	if w := &tm.watch; len(w.tests) > w.judged {
		w.judged = len(w.tests)
		w.pollingJobs++
	}
	if over = over || tm.watch.pollingJobs >= manyTests; over && tm.Compared() {
		tm.BeginCallback()
	}
	return over
}

// Transfer passes the readings to c.
func (tm *Time) Transfer(c *hosting.Codec) {
	saved := tm.readings
	if c.Loading() {
		tm.readings = nil
	}
	hosting.Each(c, &tm.readings, func(r *reading) { r.transfer(c) })
	if c.Loading() {
		tm.keepSerials(saved)
		tm.dropDeadReadings()
	}
}

// Decide reports whether a <= b, and branches if the clock allows both answers.
func (tm *Time) Decide(m *machine, r *semantics.Rule, a, b clock.Term, describe func(holds bool) (lang.Span, string)) bool {
	tm.Consulted = true
	holds := tm.Clock.Must(clock.Main, a, b)
	if !holds && tm.Clock.Can(clock.Main, a, b) {
		likely := tm.Clock.Likely(clock.Main, a, b)
		answer := func(choice int) bool { return likely == (choice == 0) }
		holds = answer(hosting.ChooseAmong(m, r, 2, func(choice int) (lang.Span, string) { return describe(answer(choice)) }))
	}
	if holds {
		tm.Clock.Assume(clock.Main, a, b)
	} else {
		tm.Clock.Assume(clock.Main, b.Plus(1), a)
	}
	return holds
}

// RangeOf returns the least and the most that a number can be.
func (tm *Time) RangeOf(v value) (low, high float64) {
	if r, ok := randomOf(v); ok {
		return r.bounds()
	}
	if t, ok := timeOf(v); ok && t.plus != nil && t.minus != nil {
		return tm.elapsedBounds(t)
	}
	if v.Kind() == semantics.KindNumber {
		return v.Float(), v.Float()
	}
	return math.Inf(-1), math.Inf(1)
}

var rules hosting.Rules

// Rules returns the rules of time and chance.
func Rules() []*semantics.Rule { return slices.Clone(rules) }

var (
	ruleClock = rules.Declare("clock",
		"Date and performance.now follow the timers' clock to within 2 ms, since their milliseconds begin at other instants and libuv may read a coarse clock.",
		"libuv src/unix/linux.c, uv__hrtime")
	ruleBusyWait = rules.Declare("busy-wait",
		"A loop that only reads the clock runs until its condition changes, and no callback can interrupt it.",
		"https://tc39.es/ecma262/#sec-jobs")
	ruleEndlessLoop = rules.Declare("endless-loop",
		"A loop that changes nothing that it tests never ends, because no callback can run until it does.",
		"https://tc39.es/ecma262/#sec-jobs")
	ruleRandom = rules.Declare("random",
		"Math.random returns any number from 0 up to 1.",
		"https://tc39.es/ecma262/#sec-math.random")
)
