package node

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// immediates is the state of processImmediate in lib/internal/timers.js.
type immediates struct {
	queue      []value // for the next CHECK
	batch      []value // what is left of this one
	referenced int
	lost       value // the next of the batch, if it was cleared after the latest one had ended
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
	if batch := h.immediates.batch; len(batch) > 0 && batch[0] == immediate {
		h.immediates.lost = immediate
	}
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
		if h.record(CheckStarted, semantics.Undefined, 0); h.hasLeftovers(m) {
			h.record(LeftoversFollow, semantics.Undefined, 0)
		}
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
	if h.runCallback(m, func() {
		defer func() { h.immediates.lost = semantics.Undefined }() // only now does Node look for the next
		h.invoke(m, ruleImmediate, scheduled, immediate)
	}) {
		return true
	}
	if h.refuseLostImmediate(); len(h.immediates.batch) == 0 {
		// CheckImmediate calls processImmediate again, which finds only the new queue.
		m.Fire(ruleCheckRestarts)
		h.record(CheckRestarted, semantics.Undefined, 0)
		h.immediates.takeQueue()
	}
	return true
}

// refuseLostImmediate is for when an exception has left processImmediate. That resumes at the immediate
// which was next, and if that has been cleared it throws a TypeError of its own, again and again.
func (h *Host) refuseLostImmediate() {
	if lost := h.immediates.lost; !lost.IsUndefined() {
		panic(&lang.Diagnostic{
			Kind: lang.Unsupported, Span: handleSite(lost),
			Message: "clearing this immediate just as an uncaught exception interrupts the check phase is not modelled",
			Help:    "Node itself then throws a TypeError without end; clear it before the exception, or let it run and do nothing",
		})
	}
}
