package browser

import (
	"fmt"
	"math"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Timers: https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers.

// bounds are the least and the most that a number can be.
type bounds struct{ low, high int64 }

func (b *bounds) transfer(c *hosting.Codec) {
	hosting.Number(c, &b.low)
	hosting.Number(c, &b.high)
}

func (b bounds) atLeast(n int64) bounds { return bounds{max(b.low, n), max(b.high, n)} }

// A timerKind is an ordering identifier of "run steps after a timeout": only timers of one kind keep an order.
type timerKind int

const (
	ownTimer    timerKind = iota // setTimeout, and the first tick of setInterval
	laterTick                    // keeps no order; see ruleTimerOrder
	signalTimer                  // AbortSignal.timeout
	looseTimer                   // keeps no order and holds up no other, as the timeout of an idle callback
	postedTimer                  // scheduler.postTask with a delay, and a kind after it for each higher priority

	timerKinds = int(postedTimer) + len(priorityNames)
)

// A timer waits to run its task.
type timer struct {
	kind    timerKind
	id      value
	task    value
	given   value // the delay that it was asked for
	delay   bounds
	due     clock.Term // has no instant if nothing can depend on it
	nesting bounds     // how deep in a chain of timers its callback is
	repeats bool
}

func (t *timer) transfer(c *hosting.Codec) {
	hosting.Number(c, &t.kind)
	c.Value(&t.id)
	c.Value(&t.task)
	c.Value(&t.given)
	t.delay.transfer(c)
	c.Term(&t.due)
	t.nesting.transfer(c)
	c.Flag(&t.repeats)
}

func (t *timer) name() string {
	what := "timer"
	if t.repeats {
		what = "interval"
	}
	if t.delay.low < t.delay.high {
		return fmt.Sprintf("the %d to %d ms %s", t.delay.low, t.delay.high, what)
	}
	return fmt.Sprintf("the %d ms %s", t.delay.low, what)
}

// The clamp applies to the timers that are started from the nth callback of a chain.
const (
	clampedDelay  = 4
	clampedFrom   = 6
	firefoxClamps = 4
)

func timerGlobals() []semantics.Member {
	clearTimer := func(m *machine, c call) value {
		hostOf(m).clearTimer(m, c.Arg(0))
		return semantics.Undefined
	}
	return []semantics.Member{
		semantics.Method("setTimeout", 1, func(m *machine, c call) value { return hostOf(m).setTimer(m, c, false) }),
		semantics.Method("setInterval", 1, func(m *machine, c call) value { return hostOf(m).setTimer(m, c, true) }),
		semantics.Method("clearTimeout", 0, clearTimer),
		semantics.Method("clearInterval", 0, clearTimer),
	}
}

// setTimer is the "timer initialization steps".
func (h *Host) setTimer(m *machine, c call, repeats bool) value {
	handler := c.Arg(0)
	if !handler.IsCallable() {
		// Anything else becomes code. That is a common slip, as in setTimeout(f(), 10).
		if len(c.Args) == 0 || handler.IsObject() && handler.As(semantics.ClassPromise) == nil || handler.TypeOf() == "string" || handler.TypeOf() == "symbol" {
			m.RefuseWithHelp("a timer with a string of code is not modelled", "pass a function")
		}
		if handler.IsObject() {
			m.RefuseWithHelp("this timer is given a promise, not a function", "pass the function without calling it")
		}
		handler = native(m, doNothing)
	}
	t := timer{id: newID(timerID), task: h.schedule(m, handler, c.From(2)...), repeats: repeats}
	t.given, t.delay = h.coerceDelay(m, c.Arg(1))
	t.nesting = h.nesting
	if h.step.context.inMicrotask {
		t.nesting.low = 0
	}
	if t.delay.low < clampedDelay && h.clamps(m, t.nesting) {
		t.delay = t.delay.atLeast(clampedDelay)
	}
	t.nesting = t.nesting.deeper()
	h.addTimer(m, t)
	return t.id
}

var doNothing = &semantics.Builtin{Call: hosting.Returning(semantics.Undefined)}

func (b bounds) deeper() bounds { return bounds{min(b.low+1, clampedFrom), min(b.high+1, clampedFrom)} }

// clamps reports whether a short timer gets the least delay. nesting.low is the depth of
// its start by the standard, and nesting.high that which counts microtasks as their task.
func (h *Host) clamps(m *machine, nesting bounds) bool {
	depth := nesting.high
	if nesting.low < min(depth, clampedFrom) && depth >= firefoxClamps && !h.keeps(m, inheritsDepth, ruleMicrotaskClamp,
		"a timer started in a microtask stays in the chain of its task", "a timer started in a microtask begins a new chain") {
		depth = nesting.low
	}
	if depth >= clampedFrom {
		m.Fire(ruleClamp)
		return true
	}
	return depth >= firefoxClamps &&
		!h.keeps(m, clampsLate, ruleClamp, "the 4 ms clamp starts in the sixth callback", "the 4 ms clamp starts in the fourth callback")
}

// coerceDelay converts a delay to a long, and a negative one to 0. It returns the delay too if it is unknown.
func (h *Host) coerceDelay(m *machine, delay value) (unknown value, delays bounds) {
	const fewDelays = 6 // these are tried one by one, which keeps the gaps between them
	if delay = timing.PinRandom(m, m.ToNumeric(delay), fewDelays); delay.Kind() != semantics.KindUnknown {
		ms := int64(max(0, m.ToInt32(delay)))
		return semantics.Undefined, bounds{ms, ms}
	}
	low, high := h.time.RangeOf(delay)
	if low < math.MinInt32 || high > math.MaxInt32 {
		low, high = 0, math.MaxInt32
	}
	return delay, bounds{int64(low), int64(high)}.atLeast(0)
}

// startTimer starts a timer of AbortSignal.timeout.
func (h *Host) startTimer(m *machine, f, delay value, args ...value) {
	h.startHostTimer(m, signalTimer, semantics.Undefined, h.schedule(m, f, args...), delay)
}

// startHostTimer starts a timer whose task is the host's own.
func (h *Host) startHostTimer(m *machine, kind timerKind, id, task, delay value) {
	if delay.Kind() == semantics.KindNumber && delay.Float() > math.MaxInt32 {
		delay = semantics.Int(math.MaxInt32)
	}
	t := timer{kind: kind, id: id, task: task}
	t.given, t.delay = h.coerceDelay(m, delay)
	h.addTimer(m, t)
}

func (h *Host) addTimer(m *machine, t timer) {
	m.CheckArrayLength(len(h.timers) + 1)
	if h.keepsTime() {
		start := h.clock.Read()
		t.due = h.between(start.Plus(t.delay.low), start.Plus(t.delay.high))
		h.time.ExtendHorizons(t.delay.high)
	}
	h.timers = append(h.timers, t)
}

func (h *Host) clearTimer(m *machine, id value) {
	if !isID(m, id, timerID, len(h.timers) > 0 || h.tick.repeats) {
		return
	}
	if h.tick.id == id {
		h.tick = timer{}
	}
	h.dropTimer(m, id)
}

func (h *Host) dropTimer(m *machine, id value) {
	m.Work(len(h.timers) / 16)
	if at := slices.IndexFunc(h.timers, func(t timer) bool { return t.id == id }); at >= 0 {
		m.Effects++
		h.removeTimer(at)
	}
}

func (l *loop) removeTimer(at int) {
	if at < l.inOrder {
		l.inOrder--
	}
	if at == 0 {
		l.timers = l.timers[1:]
	} else {
		l.timers = slices.Delete(l.timers, at, at+1)
	}
}

func (h *Host) runTimer(m *machine, at int) {
	t := h.timers[at]
	h.removeTimer(at)
	if t.kind != ownTimer && t.kind != laterTick {
		h.performSteps(m, ruleTimer, t.task)
		return
	}
	if h.nesting = t.nesting; t.repeats {
		h.tick = t
		h.tick.due = h.earliestTick(t)
	}
	h.lastCallback(m, func() { h.perform(m, ruleTimer, t.task, m.Global().Value()) })
}

// earliestTick returns a time before which the tick after t, which is about to run, cannot be due.
// A browser may keep to the interval's first rhythm, but makes up for no lost tick.
func (h *Host) earliestTick(t timer) clock.Term {
	if !h.keepsTime() {
		return clock.Term{}
	}
	earliest := h.clock.Unknown().Plus(0)
	h.clock.Assume(clock.Main, h.clock.Latest(), earliest)
	if t.due.At != nil {
		h.clock.Assume(clock.Main, t.due.Plus(t.delay.low), earliest)
	}
	return earliest
}

// restartInterval starts the next tick of the interval whose task is ending.
func (h *Host) restartInterval() {
	t := h.tick
	if h.tick = (timer{}); !t.repeats {
		return
	}
	if t.nesting.low >= clampedFrom {
		t.delay = t.delay.atLeast(clampedDelay)
	} else if t.nesting.high >= firefoxClamps {
		t.delay.high = max(t.delay.high, clampedDelay)
	}
	t.kind, t.nesting = laterTick, t.nesting.deeper()
	if t.due.At != nil {
		h.clock.Advance(clock.Main)
		h.clock.Assume(clock.Main, t.due, h.clock.Latest().Plus(t.delay.high))
	}
	h.timers = append(h.timers, t)
}
