package browser

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Exceptions and rejections that nothing handles:
// https://html.spec.whatwg.org/multipage/webappapis.html#runtime-script-errors.

// reportedKey marks a promise whose rejection has been reported as unhandled.
const reportedKey = semantics.HiddenKey + "reported"

var (
	announceRejections = &semantics.Builtin{}
	announceHandled    = &semantics.Builtin{}
)

func init() {
	announceRejections.Call = func(m *machine, c call) value {
		for _, promise := range slices.Clone(c.Args) {
			announceRejection(m, promise.Object())
		}
		return semantics.Undefined
	}
	announceHandled.Call = func(m *machine, c call) value {
		dispatch(m, m.Global(), rejectionEvent(m, "rejectionhandled", c.Arg(0).Object()))
		return semantics.Undefined
	}
}

func eventField(key string, v value) semantics.Property {
	return semantics.Property{Key: key, Value: v}
}

// Uncaught reports an exception that escaped from a microtask.
func (h *Host) Uncaught(m *machine, thrown value) { h.report(m, thrown) }

func (h *Host) hearsErrors(m *machine) bool { return listens(m, m.Global(), "error") }

// report is "report an exception".
func (h *Host) report(m *machine, thrown value) {
	if m.Trace != nil {
		m.Trace(semantics.Event{Rule: ruleUncaught, Span: h.here(m), Text: hosting.ErrorSummary(m, thrown)})
	}
	unhandled := true
	if !h.step.reporting && h.hearsErrors(m) {
		h.step.reporting = true
		unhandled = dispatch(m, m.Global(), errorEvent(m, errorMessage(m, thrown), thrown))
		h.step.reporting = false
	} else {
		refuseUndeclared(m, thrown)
	}
	if unhandled && h.inWorker() {
		h.send(m, failOnPage, errorMessage(m, thrown))
	}
}

// errorMessage is the message of an error event. Each browser has its own words before the error's.
func errorMessage(m *machine, thrown value) value {
	text := semantics.Placeholder("prefix")
	if err := thrown.As(semantics.ClassError); err != nil {
		if message, _ := m.Lookup(err, "message"); message.Value.TypeOf() == "string" && message.Value.Str() != "" {
			return semantics.Text(text + message.Value.Str())
		}
	} else if thrown.TypeOf() == "string" {
		return semantics.Text(text + thrown.Str())
	}
	return hosting.UnknownText("message")
}

func errorEvent(m *machine, message, err value) *object {
	return newEvent(m, "ErrorEvent", "error", eventInit{cancelable: true},
		eventField("message", message), eventField("filename", hosting.UnknownText("url")),
		eventField("lineno", semantics.SomeNumber()), eventField("colno", semantics.SomeNumber()), eventField("error", err))
}

// refuseUndeclared is called with an exception that nothing hears of. A snippet that
// stops at an undeclared name nearly always lacks its context, so that is no useful answer.
func refuseUndeclared(m *machine, thrown value) {
	if _, refusal := declared.Undeclared(m, thrown); refusal != nil {
		panic(refusal)
	}
}

// TrackRejection is https://html.spec.whatwg.org/multipage/webappapis.html#the-hostpromiserejectiontracker-implementation.
func (h *Host) TrackRejection(m *machine, promise *object, handled bool) {
	if !handled {
		h.rejected = append(h.rejected, promise.Value())
	} else if _, reported := m.OwnProperty(promise, reportedKey); reported {
		h.queue(m, rejectionSource, native(m, announceHandled), promise.Value())
	} else if last := len(h.rejected) - 1; last >= 0 && h.rejected[last] == promise.Value() {
		h.rejected = h.rejected[:last] // any other is left to notifyRejections, since searching would be quadratic
	}
}

// notifyRejections is "notify about rejected promises".
func (h *Host) notifyRejections(m *machine) {
	unhandled := slices.DeleteFunc(h.rejected, func(promise value) bool { return promise.Object().PromiseHandled() })
	if h.rejected = nil; len(unhandled) > 0 {
		h.queue(m, rejectionSource, native(m, announceRejections), unhandled...)
	}
}

func announceRejection(m *machine, promise *object) {
	if promise.PromiseHandled() {
		return
	}
	_, reason := promise.PromiseState()
	if m.Trace != nil {
		m.Trace(semantics.Event{Rule: ruleRejection, Text: "the rejection with " + hosting.ErrorSummary(m, reason)})
	}
	if listens(m, m.Global(), "unhandledrejection") {
		dispatch(m, m.Global(), rejectionEvent(m, "unhandledrejection", promise))
	} else {
		refuseUndeclared(m, reason)
	}
	if !promise.PromiseHandled() {
		m.Define(promise, reportedKey, semantics.True, semantics.Unlisted)
	}
}

func rejectionEvent(m *machine, name string, promise *object) *object {
	_, reason := promise.PromiseState()
	return newEvent(m, "PromiseRejectionEvent", name, eventInit{cancelable: name == "unhandledrejection"},
		eventField("promise", promise.Value()), eventField("reason", reason))
}
