package node

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The drain of ticks, microtasks and rejections: lib/internal/process/task_queues.js.

// A drainStage is the queue that a drain is working on.
type drainStage int

const (
	notDraining drainStage = iota
	drainingTicks
	drainingMicrotasks
)

// nextTick is process.nextTick.
func (h *Host) nextTick(m *machine, f value, args ...value) {
	if h.exiting {
		return
	}
	m.Effects++
	m.CheckArrayLength(len(h.ticks) + 1)
	h.ticks = append(h.ticks, semantics.NewRecord(semantics.ClassRecord, nil, h.scheduled(m, nil, f, args)...).Value())
}

// hasLeftovers reports whether a drain has anything to do. Between callbacks it has only after an exception.
func (h *Host) hasLeftovers(m *machine) bool {
	return len(h.ticks) > 0 || m.Microtasks() > 0 || len(h.rejected) > 0 || len(h.handledLate) > 0
}

func (h *Host) drain(m *machine) {
	h.draining = drainingTicks
	h.resumeDrain(m)
}

// resumeDrain is processTicksAndRejections. An exception from a tick or a listener abandons it.
func (h *Host) resumeDrain(m *machine) {
	if h.hasLeftovers(m) && !h.guard(m, func() { h.runQueues(m) }) {
		h.refuseLostImmediate()
		m.Fire(ruleDrainAbandoned)
		h.draining, h.timers.next = notDraining, semantics.Undefined // a pass starts over, and looks at its list again
		if h.phase == messaging {
			h.endVisit(m)
		}
	}
	if !h.hasLeftovers(m) {
		h.draining, h.immediates.lost = notDraining, semantics.Undefined
	}
	h.resolveClearedLists()
}

func (h *Host) runQueues(m *machine) {
	for h.hasLeftovers(m) {
		if h.time.SlicesDrain(h.step.slice.Over(m)) {
			return
		}
		switch {
		case len(h.ticks) > 0 && (m.Microtasks() == 0 || h.ticksLead(m)):
			tick := h.ticks[0].Object()
			h.draining, h.ticks[0], h.ticks = drainingTicks, semantics.Undefined, h.ticks[1:]
			h.invoke(m, ruleTick, tick.Slots(), semantics.Undefined)
		case m.Microtasks() > 0:
			h.draining = drainingMicrotasks
			m.RunMicrotask()
		default:
			h.draining = drainingTicks
			h.processRejections(m)
		}
	}
}

// ticksLead reports whether a tick runs although a microtask is waiting.
func (h *Host) ticksLead(m *machine) bool {
	if m.Mistaken(semantics.TicksFirst | semantics.TicksLast) {
		return m.Mistaken(semantics.TicksFirst)
	}
	return h.draining == drainingTicks
}

// mayDrainLeftovers branches on a drain that only some runs have: one of V8's own tasks ends with one.
func (h *Host) mayDrainLeftovers(m *machine) (drained bool) {
	const subject = "the ticks that an exception left behind "
	drained = !hosting.Either(m, ruleStrayDrain, lang.Span{}, subject+"keep waiting", subject+"run now")
	switch {
	case !h.inPoll():
	case drained:
		h.record(LeftoversDrained, semantics.Undefined, 0)
	default:
		h.record(LeftoversWait, semantics.Undefined, 0)
	}
	if drained {
		h.runCallback(m, func() {})
	}
	return drained
}

// Starve traces the callbacks that wait for a long drain or an endless loop to end.
func (h *Host) Starve(m *machine) {
	if m.Trace == nil {
		return
	}
	starved := func(site lang.Span, what string) {
		m.Trace(semantics.Event{Rule: ruleStarving, Span: site, Text: what})
	}
	for _, list := range h.timers.lists {
		for _, timer := range list.timers {
			starved(handleSite(timer.handle), list.name())
		}
	}
	for _, immediate := range slices.Concat(h.immediates.batch, h.immediates.queue) {
		starved(handleSite(immediate), "the immediate")
	}
	if m.Pending() || len(h.held) > 0 {
		starved(lang.Span{}, "the I/O callback")
	}
	if h.draining == drainingMicrotasks {
		for _, tick := range h.ticks {
			starved(hosting.SiteOf(tick.Object().Slots()), "the tick")
		}
	}
}

// reportedKey marks a promise whose rejection has been reported as unhandled.
const reportedKey = semantics.HiddenKey + "reported"

// TrackRejection is promiseRejectHandler in lib/internal/process/promises.js.
func (h *Host) TrackRejection(m *machine, promise *object, handled bool) {
	if !handled {
		h.rejected = append(h.rejected, promise.Value())
	} else if _, reported := m.OwnProperty(promise, reportedKey); reported {
		h.handledLate = append(h.handledLate, promise.Value())
	} else if last := len(h.rejected) - 1; last >= 0 && h.rejected[last] == promise.Value() {
		h.rejected = h.rejected[:last] // any other is left to forgetHandled, since searching would be quadratic
	}
}

func (h *Host) forgetHandled() {
	h.rejected = slices.DeleteFunc(h.rejected, func(promise value) bool { return promise.Object().PromiseHandled() })
}

// processRejections is processPromiseRejections.
func (h *Host) processRejections(m *machine) {
	for len(h.handledLate) > 0 {
		promise := h.handledLate[0]
		h.handledLate = h.handledLate[1:]
		m.Fire(ruleRejectionHandled)
		if !h.emitProcess(m, "rejectionHandled", promise) {
			h.emitWarning(m, "PromiseRejectionHandledWarning",
				"Promise rejection was handled asynchronously (rejection id: "+semantics.Placeholder("id")+")")
		}
	}
	h.forgetHandled()
	batch := h.rejected
	h.rejected = nil
	for _, promise := range batch {
		m.Fire(ruleUnhandledRejection)
		m.Define(promise.Object(), reportedKey, semantics.True, semantics.Unlisted)
		if _, reason := promise.Object().PromiseState(); !h.emitProcess(m, "unhandledRejection", reason, promise) {
			h.raise(m, rejectionError(m, reason), "unhandledRejection", semantics.UnhandledRejection)
		}
	}
}

// rejectionError returns reason if it looks like an error, and otherwise an UnhandledPromiseRejection.
func rejectionError(m *machine, reason value) value {
	if reason.IsUntyped() {
		return reason // it stands for either
	}
	if reason.IsObject() && !reason.IsCallable() {
		if _, ok := m.OwnProperty(reason.Object(), "stack"); ok {
			return reason
		}
	}
	err := m.Errorf(semantics.ErrorPrototype, "This error originated either by throwing inside of an async function "+
		"without a catch block, or by rejecting a promise which was not handled with .catch(). "+
		`The promise rejected with the reason "%s".`, m.Describe(reason))
	hosting.Assign(m, err.Object(), "code", semantics.String("ERR_UNHANDLED_REJECTION"))
	hosting.Assign(m, err.Object(), "name", semantics.String("UnhandledPromiseRejection"))
	return err
}
