package node

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A pass over the timer lists: Environment::RunTimers in src/env.cc, and processTimers
// and listOnTimeout in lib/internal/timers.js.
//
// Node picks the next timer before the drain that follows a timer. Here the drain comes
// first, so that it need not be run once for each answer. That makes no difference: what
// the drain adds is not due in this pass, and settle remembers what the drain could change.

func (h *Host) moveTimers(m *machine) bool {
	t := &h.timers
	switch {
	case h.phase == inPass && !t.interrupted && h.nothingDue():
		h.time.Consulted = h.time.Consulted || len(t.lists) > 0 && !h.undisturbed(m)
		h.endPass(m)
	case h.phase == beforeTimers && len(t.lists) == 0:
		h.phase = afterTimers
	case h.spent(m):
		return false
	case h.phase == beforeTimers:
		h.startPass(m, h.undisturbed(m))
	case t.interrupted && t.current != nil:
		h.openList(m, t.current)
	case len(t.lists) == 0:
		h.endPass(m)
	default:
		h.continuePass(m, h.undisturbed(m))
	}
	return true
}

func (h *Host) nothingDue() bool {
	return !slices.ContainsFunc(h.timers.lists, func(list *timerList) bool { return h.clock.Can(clock.Main, list.key, h.register(passTime)) })
}

// undisturbed reports whether the next callback must be a timer's. Then it cannot be
// seen whether that runs in this pass or a later one, and the search need not branch on it.
func (h *Host) undisturbed(m *machine) bool {
	return h.timers.referenced > 0 && h.immediates.empty() && !h.hasPorts() && !h.hasLeftovers(m) && !m.Pending()
}

// startPass enters TIMERS. If waits is set, the loop goes on until a timer is due.
func (h *Host) startPass(m *machine, waits bool) {
	// libuv reads the clock to see if its timer is due, and Node again. Only the later read can matter.
	h.clock.Advance(clock.Main)
	h.notePass(clock.Main)
	h.continuePass(m, waits)
}

func (h *Host) notePass(in clock.Case) {
	h.setRegister(in, passTime, h.clock.Latest())
	h.setRegister(in, loopTime, h.clock.Latest())
}

func (h *Host) continuePass(m *machine, waits bool) {
	t := &h.timers
	if waits {
		h.record(LoopIdle, semantics.Undefined, 0)
	}
	picked := h.pickTimer(m, waits)
	if picked.list == nil {
		h.endPass(m)
		return
	}
	h.step.spun = false
	h.phase, t.floored = inPass, false
	h.clock.Forget(h.clock.Register(rearmTime))
	if picked.peeked && !t.next.IsUndefined() {
		h.runTimer(m, t.next)
	} else {
		h.openList(m, picked.list)
	}
}

// openList runs the head of a list if that is due. The key says so, unless an earlier head was cleared.
func (h *Host) openList(m *machine, list *timerList) {
	h.timers.current = list
	if len(list.timers) > 0 {
		head := list.timers[0]
		if head.due == list.key || h.time.Decide(m, ruleTimerDue, head.due, h.register(passTime), func(due bool) (lang.Span, string) {
			return handleSite(head.handle), list.dueText(due)
		}) {
			h.runTimer(m, head.handle)
			return
		}
	}
	h.settle(m)
}

// runTimer is the body of the loop in listOnTimeout.
func (h *Host) runTimer(m *machine, timer value) {
	t := &h.timers
	t.next = semantics.Undefined
	t.latest = t.remember(timer)
	if head := t.current.timers; len(head) > 0 && head[0].handle == timer {
		h.step.timerStart = head[0].start
	}
	h.unlink(timer)
	if isCleared(timer) {
		h.destroy(timer)
		h.settle(m)
		return
	}
	h.beginCallback()
	t.interrupted = false
	if hasFlag(timer, isRepeating) {
		h.record(PeriodStarted, semantics.Undefined, 0)
		t.period = h.readLoopTime()
	}
	thrown, threw := m.Try(func() { h.invoke(m, ruleTimer, callOf(timer), timer) })
	if hasFlag(timer, isRepeating) && !hasFlag(timer, isStopped) {
		hosting.FireAt(m, ruleInterval, handleSite(timer))
		h.insert(m, timer, t.period)
	} else if !hasFlag(timer, isQueued) {
		h.destroy(timer)
	}
	h.record(TimerEnded, semantics.Undefined, 0)
	if t.period = nil; !threw {
		h.settle(m)
		return
	}
	h.Uncaught(m, thrown)
	m.Fire(rulePassRestarts)
	t.interrupted = true
	h.noteRearm(clock.Main)
}

// settle does what Node does between a timer and the drain after it, short of deciding what is due.
// It gives the current list the key that it gets if its head is not due; otherwise the key is not used.
func (h *Host) settle(m *machine) {
	t := &h.timers
	if list := t.current; list != nil {
		h.record(ListSettled, list.delay, 0)
		if t.delete(list); len(list.timers) > 0 {
			t.lists, t.current, t.next = append(t.lists, list), list, list.timers[0].handle
			list.key = list.timers[0].due
		}
	}
	h.noteRearm(clock.Main)
	h.drainAfterTimer(m)
}

func (h *Host) drainAfterTimer(m *machine) {
	if h.timers.interrupted {
		h.timers.interrupted = false
		h.beginCallback()
	}
	h.drain(m)
}

// noteRearm remembers the loop time, in case the pass is over and the native timer is set now.
func (h *Host) noteRearm(in clock.Case) {
	h.timers.floored = true
	h.setRegister(in, rearmTime, h.register(loopTime))
}

// resolveClearedLists accounts for the lists that a drain deleted. If one of them was due,
// the pass went on through that drain, and so the native timer is set only after it.
func (h *Host) resolveClearedLists() {
	const wasDue clock.Case = 1
	for _, key := range h.timers.cleared {
		h.clock.Split(clock.Main, wasDue, key, h.register(passTime))
		h.noteRearm(wasDue)
		h.clock.Move(wasDue, clock.Main)
	}
	h.timers.cleared = nil
}

func (h *Host) endPass(m *machine) {
	t, ran := &h.timers, h.phase == inPass
	h.phase = afterTimers
	t.endPass()
	if t.interrupted {
		h.drainAfterTimer(m)
	}
	if ran && h.draining == notDraining && h.firesAgain(m) {
		h.record(PassRepeated, semantics.Undefined, 0)
		h.phase = beforeTimers
	}
}

// firesAgain reports whether the native timer fires once more in this TIMERS, as it
// does before libuv 1.48 if the last drain moved the loop time to its deadline.
// Node 20 bundles 1.46, but some of its builds link a later one.
func (h *Host) firesAgain(m *machine) bool {
	if h.versions&only(20) == 0 || len(h.timers.lists) == 0 {
		return false
	}
	const armed, due clock.Case = 1, 2
	c := h.clock
	h.time.Consulted = true
	c.Copy(clock.Main, armed)
	c.Assume(armed, h.register(rearmTime).Plus(1), h.register(loopTime))
	for _, list := range h.timers.lists {
		c.Split(armed, due, list.key, h.register(loopTime))
	}
	if !c.Has(due) || hosting.Either(m, ruleFiresAgain, h.step.site, "the timers phase ends", "the timers phase starts another pass") {
		c.Keep(clock.Main)
		return false
	}
	h.versions = only(20)
	c.Keep(due)
	return true
}

// dropIdleFloor forgets the rearmTime once it cannot hold a pass back.
func (h *Host) dropIdleFloor() {
	t, floor := &h.timers, h.register(rearmTime).Plus(1)
	t.floored = t.floored && slices.ContainsFunc(t.lists, func(list *timerList) bool { return !h.clock.Must(clock.Main, floor, list.key) })
}

// awaitTimer lets POLL wait until the native timer is due, or until an earlier deadline. lists holds all that may be first.
func (h *Host) awaitTimer(in clock.Case, lists []*timerList, deadlines ...clock.Term) {
	c, floor := h.clock, h.register(rearmTime).Plus(1)
	if h.timers.floored && slices.ContainsFunc(lists, func(list *timerList) bool { return !c.Must(in, floor, list.key) }) {
		c.Copy(in, heldBack)
		c.Wait(heldBack, append(slices.Clip(deadlines), floor)...)
	}
	for _, list := range lists {
		deadlines = append(deadlines, list.key)
	}
	c.Wait(in, deadlines...)
	c.Move(heldBack, in)
}
