package browser

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Animation frames (https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#animation-frames)
// and idle callbacks (https://w3c.github.io/requestidlecallback/). A request is a scheduled call whose argument is its id.

// How long an idle page takes to serve a request, in milliseconds: a frame at 60 Hz, and the longest idle period.
const (
	framePeriod = 17
	idlePeriod  = 50
)

var (
	idleDeadlinePrototype = &semantics.Builtin{Name: "IdleDeadline.prototype"}
	idleTimedOut          = &semantics.Builtin{}
)

func init() {
	idleDeadlinePrototype.Add(
		semantics.Tag("IdleDeadline"),
		semantics.Getter("didTimeout", didTimeout),
		semantics.Method("timeRemaining", 0, func(m *machine, c call) value {
			if didTimeout(m, c).Bool() || !hosting.Either(m, ruleIdle, m.Span(), "idle time remains", "the idle period is over") {
				return semantics.Int(0)
			}
			return timing.Between(0, idlePeriod)
		}),
	)
	idleTimedOut.Call = func(m *machine, c call) value {
		h := hostOf(m)
		h.runIdle(m, findRequest(h.idle, c.Arg(0)), true)
		return semantics.Undefined
	}
}

func didTimeout(m *machine, c call) value {
	return m.Slot(required(m, c.This.Branded(idleDeadlinePrototype)), 0)
}

func frameGlobals() []semantics.Member {
	return []semantics.Member{
		semantics.Method("requestAnimationFrame", 1, func(m *machine, c call) value {
			h := hostOf(m)
			return h.addRequest(m, &h.frame, &h.frameBy, framePeriod, c.Arg(0), frameID)
		}),
		semantics.Method("cancelAnimationFrame", 1, cancelAnimationFrame),
	}
}

func idleGlobals() []semantics.Member {
	return []semantics.Member{
		semantics.Method("requestIdleCallback", 1, requestIdleCallback),
		semantics.Method("cancelIdleCallback", 1, func(m *machine, c call) value {
			if h := hostOf(m); isID(m, c.Arg(0), idleID, len(h.idle) > 0) {
				h.dropIdle(m, findRequest(h.idle, c.Arg(0)))
			}
			return semantics.Undefined
		}),
	}
}

func (h *Host) addRequest(m *machine, list *[]value, by *clock.Term, period int64, f value, ids *semantics.Builtin) value {
	needFunction(m, f)
	if m.CheckArrayLength(len(*list) + 1); len(*list) == 0 {
		*by = h.within(period)
	}
	id := newID(ids)
	*list = append(*list, h.schedule(m, f, id))
	return id
}

func requestID(request value) value { return request.Object().Slots()[hosting.CallArguments] }

func findRequest(list []value, id value) int {
	return slices.IndexFunc(list, func(request value) bool { return requestID(request) == id })
}

// serve calls the function of a request.
func (h *Host) serve(m *machine, r *semantics.Rule, request, argument value) {
	h.step.site = siteOf(request)
	hosting.FireAt(m, r, h.step.site)
	h.lastCallback(m, func() { m.Call(request.Object().Slots()[hosting.CallFunction], semantics.Undefined, argument) })
}

func cancelAnimationFrame(m *machine, c call) value {
	h := hostOf(m)
	if !isID(m, c.Arg(0), frameID, len(h.frame)+len(h.frameLeft) > 0) {
		return semantics.Undefined
	}
	for _, list := range []*[]value{&h.frame, &h.frameLeft} {
		if at := findRequest(*list, c.Arg(0)); at >= 0 {
			m.Effects++
			*list = slices.Delete(*list, at, at+1)
		}
	}
	if len(h.frame) == 0 {
		h.frameBy = clock.Term{}
	}
	return semantics.Undefined
}

// startFrame takes the requests so far, which finishTask then serves.
func (h *Host) startFrame() { h.frameLeft, h.frame, h.frameBy = h.frame, nil, clock.Term{} }

func (h *Host) runFrameCallback(m *machine) {
	request := h.frameLeft[0]
	h.frameLeft = h.frameLeft[1:]
	h.time.BeginCallback()
	h.serve(m, ruleFrame, request, timing.SomeTime())
}

func requestIdleCallback(m *machine, c call) value {
	h := hostOf(m)
	id := h.addRequest(m, &h.idle, &h.idleBy, idlePeriod, c.Arg(0), idleID)
	if timeout := m.ToNumeric(hosting.Option(m, c.Arg(1), "timeout")); m.Truthy(timeout) {
		h.startHostTimer(m, looseTimer, id, h.schedule(m, native(m, idleTimedOut), id), timeout)
	}
	return id
}

// openIdlePeriod notes that an idle period can start, if no task is runnable.
// A background task does not count, since a browser may rank it with idle callbacks.
func (l *loop) openIdlePeriod() {
	urgent := func(t postedTask) bool { return t.priority != background }
	if len(l.idle) > l.idleOpen && len(l.queues) == 0 && !slices.ContainsFunc(l.posted, urgent) {
		l.idleOpen = len(l.idle)
	}
}

func (h *Host) dropIdle(m *machine, at int) {
	if at < 0 {
		return
	}
	m.Effects++
	h.dropTimer(m, requestID(h.idle[at]))
	if at < h.idleOpen {
		h.idleOpen--
	}
	if h.idle = slices.Delete(h.idle, at, at+1); len(h.idle) == 0 {
		h.idleBy = clock.Term{}
	}
}

func (h *Host) runIdle(m *machine, at int, timedOut bool) {
	request := h.idle[at]
	if h.dropIdle(m, at); len(h.idle) > 0 {
		h.idleBy = h.within(idlePeriod)
	}
	h.enterContext(background, semantics.Undefined)
	h.serve(m, ruleIdle, request, hosting.Instance(m, idleDeadlinePrototype, semantics.Bool(timedOut)))
}
