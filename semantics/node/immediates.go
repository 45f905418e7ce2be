package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
)

// immediates is the state of processImmediate in lib/internal/timers.js.
type immediates struct {
	queue      []value // for the next CHECK
	batch      []value // what is left of this one
	referenced int
}

func (i *immediates) empty() bool { return len(i.queue) == 0 && len(i.batch) == 0 }

func (i *immediates) takeQueue() { i.batch, i.queue = i.queue, nil }

// startImmediate is setImmediate.
func (h *Host) startImmediate(m *machine, f value, args []value, ref bool) *object {
	m.CheckArrayLength(len(h.immediates.queue) + 1)
	immediate := h.newHandle(m, immediatePrototype, semantics.Undefined, f, args, ref)
	h.immediates.queue = append(h.immediates.queue, immediate)
	return immediate.Object()
}

// clearImmediate ignores anything but an immediate that has yet to run.
func (h *Host) clearImmediate(m *machine, immediate value) {
	if immediate.Branded(immediatePrototype) == nil || hasFlag(immediate, isDestroyed) {
		return
	}
	m.Effects++
	h.destroy(immediate)
	dropCall(immediate)
	for _, list := range []*[]value{&h.immediates.queue, &h.immediates.batch} {
		if at := slices.Index(*list, immediate); at >= 0 {
			*list = slices.Delete(*list, at, at+1)
		}
	}
}

// enterCheck is Environment::CheckImmediate (src/env.cc), which begins with a drain.
func (h *Host) enterCheck(m *machine) bool {
	leftovers := h.hasLeftovers(m)
	if leftovers && h.spent(m) {
		return false
	}
	h.phase = startingCheck
	switch {
	case !leftovers:
	case h.atLeast(m, 26):
		h.mayDrainLeftovers(m)
	default:
		m.Fire(ruleCheckDrain)
		h.runCallback(m, func() {})
	}
	return true
}

func (h *Host) moveCheck(m *machine) bool {
	if h.phase == startingCheck {
		h.phase = checking
		h.record(CheckStarted, semantics.Undefined, 0)
		h.immediates.takeQueue()
	}
	if len(h.immediates.batch) == 0 {
		h.phase = closing
		return true
	}
	if h.spent(m) {
		return false
	}
	immediate := h.immediates.batch[0]
	h.immediates.batch = h.immediates.batch[1:]
	h.destroy(immediate)
	scheduled := callOf(immediate)
	dropCall(immediate)
	if !h.runCallback(m, func() { h.invoke(m, ruleImmediate, scheduled, immediate) }) && len(h.immediates.batch) == 0 {
		// CheckImmediate calls processImmediate again, which finds only the new queue.
		m.Fire(ruleCheckRestarts)
		h.record(CheckRestarted, semantics.Undefined, 0)
		h.immediates.takeQueue()
	}
	return true
}
