package node

import (
	"math"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Node's timer lists: lib/internal/timers.js.

// longestDelay is TIMEOUT_MAX.
const longestDelay = 1<<31 - 1

// timers is the state of all timer lists.
//
// libuv's one timer, which serves them all, is not part of it. It is due at the smallest
// key, or after the rearmTime if that is later. Clearing can leave it due sooner, but the
// pass that it then starts finds nothing to do.
type timers struct {
	lists      []*timerList // by id, which settles a tie between keys
	referenced int
	floored    bool // the rearmTime may hold the next pass back

	// These last for one pass.
	current     *timerList // the list of the latest timer, unless it has been deleted
	next        value      // its head before the drain, which runs next if it was due and the drain did not throw
	interrupted bool       // the latest timer threw, so no drain has followed it
	latest      ranTimer

	warnedNegative, warnedNaN bool

	// These last for one callback and its drain.
	period  *clock.Instant // the start of the running interval's next period
	cleared []clock.Term   // the keys of the lists that the drain has deleted
}

// A timerList holds the timers of one delay, oldest first.
type timerList struct {
	delay  value // a whole number, or an unknown one
	delays delayRange
	key    clock.Term
	timers []listedTimer
	shared bool // an unknown delay may make it part of an older list
}

type listedTimer struct {
	handle value
	start  *clock.Instant
	due    clock.Term
}

func (t *timers) transfer(c *hosting.Codec) {
	hosting.Each(c, &t.lists, func(at **timerList) {
		if *at == nil {
			*at = &timerList{}
		}
		list := *at
		c.Value(&list.delay)
		list.delays.transfer(c)
		c.Term(&list.key)
		c.Flag(&list.shared)
		hosting.Each(c, &list.timers, func(timer *listedTimer) {
			c.Value(&timer.handle)
			c.Instant(&timer.start)
			c.Term(&timer.due)
		})
	})
	hosting.Number(c, &t.referenced)
	c.Flag(&t.floored)
	current := slices.Index(t.lists, t.current)
	if hosting.Number(c, &current); current >= 0 {
		t.current = t.lists[current]
	}
	c.Value(&t.next)
	c.Flag(&t.interrupted)
	t.latest.transfer(c)
	c.Flag(&t.warnedNegative)
	c.Flag(&t.warnedNaN)
	c.Instant(&t.period)
	hosting.Each(c, &t.cleared, c.Term)
}

func (t *timers) endPass() {
	t.current, t.next, t.latest = nil, semantics.Undefined, ranTimer{}
	t.floored = t.floored && len(t.lists) > 0
}

func (t *timers) listFor(delay value) *timerList {
	for _, list := range t.lists {
		if list.delay == delay || timing.SameRandom(list.delay, delay) {
			return list
		}
	}
	return nil
}

func (t *timers) delete(list *timerList) {
	at := slices.Index(t.lists, list)
	t.lists = slices.Delete(t.lists, at, at+1)
	if t.current == list {
		t.current, t.next = nil, semantics.Undefined
	}
}

func delayOf(timer value) value { return timer.Object().Slots()[handleDelay] }

// startTimer is setTimeout, or setInterval if repeat is set.
func (h *Host) startTimer(m *machine, f, delay value, args []value, repeat, ref bool) *object {
	timer := h.newHandle(m, timeoutPrototype, h.coerceDelay(m, delay), f, args, ref)
	setFlag(timer, isRepeating, repeat)
	h.insert(m, timer, h.readLoopTime())
	return timer.Object()
}

// coerceDelay is the start of the Timeout constructor.
func (h *Host) coerceDelay(m *machine, delay value) value {
	if delay.IsUndefined() {
		return semantics.Int(1)
	}
	if delay = m.ToNumeric(delay); delay.Kind() == semantics.KindUnknown {
		if delay = h.narrowDelay(m, delay); delay.Kind() == semantics.KindUnknown {
			return delay
		}
	}
	warn := func(name, problem string) {
		h.emitWarning(m, name, m.ToText(delay)+" "+problem+".\nTimeout duration was set to 1.")
	}
	switch ms := delay.Float(); {
	case ms >= 1 && ms <= longestDelay:
		return semantics.Number(math.Trunc(ms))
	case ms > longestDelay:
		warn("TimeoutOverflowWarning", "does not fit into a 32-bit signed integer")
	case ms < 0 && !h.timers.warnedNegative && h.atLeast(m, 24):
		h.timers.warnedNegative = true
		warn("TimeoutNegativeWarning", "is a negative number")
	case math.IsNaN(ms) && !h.timers.warnedNaN && h.atLeast(m, 24):
		h.timers.warnedNaN = true
		warn("TimeoutNaNWarning", "is not a number")
	}
	return semantics.Int(1)
}

// readLoopTime is getLibuvNow, which reads the clock afresh: Environment::GetNowUint64 in src/env.cc.
func (h *Host) readLoopTime() *clock.Instant {
	now := h.clock.Read()
	if h.phase == inPass {
		h.setRegister(clock.Main, loopTime, h.clock.Latest())
	}
	return now
}

// insert appends a timer to the list of its delay.
func (h *Host) insert(m *machine, timer value, start *clock.Instant) {
	t, delay := &h.timers, delayOf(timer)
	h.unlink(timer)
	if start == t.period {
		h.record(IntervalQueued, delay, 0)
	} else {
		h.record(TimerStarted, delay, 0)
	}
	delays := h.delaysOf(delay)
	due := h.dueTime(start, delays)
	list := t.listFor(delay)
	if list == nil {
		list = &timerList{delay: delay, delays: delays, key: due}
		t.lists = append(t.lists, list)
	} else if last := len(list.timers) - 1; last >= 0 && list.unknown() && h.clock.Must(clock.Main, list.timers[last].start.Plus(0), start.Plus(0)) {
		h.clock.Assume(clock.Main, list.timers[last].due, due)
	}
	m.Work((len(t.lists) + h.clock.Size()) >> 4)
	m.CheckArrayLength(len(list.timers) + 1)
	list.shared = list.shared || slices.ContainsFunc(t.lists, list.mayShare)
	list.timers = append(list.timers, listedTimer{timer, start, due})
	setFlag(timer, isQueued, true)
	h.time.ExtendHorizons(delays.high)
}

func (h *Host) unlink(timer value) {
	if !hasFlag(timer, isQueued) {
		return
	}
	setFlag(timer, isQueued, false)
	list := h.timers.listFor(delayOf(timer))
	at := slices.IndexFunc(list.timers, func(t listedTimer) bool { return t.handle == timer })
	if h.record(TimerUnlinked, list.delay, at); at == 0 {
		list.timers = list.timers[1:]
	} else {
		list.timers = slices.Delete(list.timers, at, at+1)
	}
}

// refreshTimer is Timeout.prototype.refresh.
func (h *Host) refreshTimer(m *machine, timer value) {
	if !hasFlag(timer, isStopped) {
		h.time.Consulted = true // even in a list of its own, the clock decides whether a drain is too late for this
		h.insert(m, timer, h.readLoopTime())
		h.changeHandle(timer, isDestroyed, false)
	}
}

// clearTimer is clearTimeout and unenroll in lib/timers.js. It ignores anything but a timer.
func (h *Host) clearTimer(m *machine, timer value) {
	if timer.Branded(timeoutPrototype) == nil || isCleared(timer) {
		return
	}
	m.Effects++
	dropCall(timer)
	if hasFlag(timer, isDestroyed) {
		return
	}
	h.destroy(timer)
	h.unlink(timer)
	setFlag(timer, isStopped, true)
	list := h.timers.listFor(delayOf(timer))
	if list == nil {
		return
	}
	if len(list.timers) > 0 || !hasFlag(timer, isReferenced) {
		m.Fire(ruleKeyOutlivesTimer)
		return
	}
	h.record(ListSettled, list.delay, 0)
	h.timers.delete(list)
	h.bequeathKey(m, list)
	if h.phase == inPass && h.draining != notDraining {
		h.timers.cleared = append(h.timers.cleared, list.key)
	}
}
