package browser

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Callbacks and microtask checkpoints: https://html.spec.whatwg.org/multipage/webappapis.html#calling-scripts.

// beginTask starts a task that goes ahead of some of the first timers.
func (h *Host) beginTask(overtaken int) {
	h.step.answers, h.step.context, h.step.overtook = h.step.answers[:0], taskContext{}, overtaken
	h.step.holdsLoad = false
	h.time.BeginCallback()
}

// finishTask runs the task's last checkpoint, and a frame's callbacks. If the
// microtasks go on for long it stops in the task, so that the search can see them repeat.
func (h *Host) finishTask(m *machine) {
	for h.inTask = true; ; h.runFrameCallback(m) {
		if !h.runMicrotasks(m, len(h.loops) == 1) {
			return
		}
		if len(h.frameLeft) == 0 {
			break
		}
	}
	h.restartInterval()
	h.openIdlePeriod()
	h.inTask, h.nesting, h.loadKnown = false, bounds{}, false
	if h.worker.closing {
		h.endWorker(h.outbox)
	}
}

// checkpoint is "clean up after running script": it runs the microtasks, unless some script is still running.
func (h *Host) checkpoint(m *machine) {
	if h.step.depth == 0 || m.Mistaken(semantics.EagerCheckpoints) && !h.step.context.inMicrotask {
		h.runMicrotasks(m, false)
	}
}

// runMicrotasks is "perform a microtask checkpoint". It reports whether it reached the end.
func (h *Host) runMicrotasks(m *machine, mayStop bool) bool {
	if m.Microtasks() > 0 {
		hosting.FireAt(m, ruleCheckpoint, h.step.site)
	}
	h.step.depth++
	h.step.context.inMicrotask = true
	for m.Microtasks() > 0 && (!mayStop || !h.step.slice.Over(m)) {
		m.RunMicrotask()
		h.step.context.known = false
	}
	h.step.context.inMicrotask = false
	h.step.depth--
	if m.Microtasks() > 0 {
		return false
	}
	h.notifyRejections(m)
	return true
}

// attempt runs some of the program, and returns what it threw.
func (h *Host) attempt(m *machine, body func()) (thrown value, threw bool) {
	depth := h.step.depth
	h.step.depth++
	thrown, threw = m.Try(body)
	h.step.depth = depth
	return thrown, threw
}

// callback runs a callback of the program, reports its exception, and cleans up after it.
func (h *Host) callback(m *machine, body func()) {
	h.lastCallback(m, body)
	h.checkpoint(m)
}

// lastCallback is callback at the end of a task, which has a checkpoint of its own.
func (h *Host) lastCallback(m *machine, body func()) {
	thrown, threw := h.attempt(m, body)
	switch {
	case !threw:
	case h.step.depth > 0 || m.Microtasks() == 0 && !h.hearsErrors(m) ||
		h.differs(m, ruleErrorFirst, "the error event fires before the pending microtasks", "the pending microtasks run before the error event"):
		h.reportAtOnce(m, thrown)
	default:
		h.checkpoint(m)
		h.report(m, thrown)
	}
}

// script is "run a classic script", which reports an exception before it cleans up.
func (h *Host) script(m *machine, body func()) {
	h.lastScript(m, body)
	h.checkpoint(m)
}

// lastScript is script at the end of a task.
func (h *Host) lastScript(m *machine, body func()) {
	if thrown, threw := h.attempt(m, body); threw {
		h.reportAtOnce(m, thrown)
	}
}

// reportAtOnce is report with no checkpoint between the listeners.
func (h *Host) reportAtOnce(m *machine, thrown value) { h.attempt(m, func() { h.report(m, thrown) }) }
