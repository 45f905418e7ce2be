package browser

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// AbortController and AbortSignal are https://dom.spec.whatwg.org/#aborting-ongoing-activities.

var ruleAbortOrder = rule("abort-order",
	"abort() rejects a fetch at once: after the signal's listeners in browsers, and before them in the standard.",
	"https://dom.spec.whatwg.org/#run-the-abort-steps")

// The slots of a signal.
const (
	signalReason     = targetSlots + iota // undefined until it is aborted
	signalAlgorithms                      // a list of functions
)

var (
	abortControllerClass     = &semantics.Builtin{Name: "AbortController"}
	abortControllerPrototype = &semantics.Builtin{Name: "AbortController.prototype"}
	abortSignalPrototype     = &semantics.Builtin{Name: "AbortSignal.prototype", Proto: eventTargetPrototype}
	abortSignalClass         *semantics.Builtin
	signalTimedOut           = &semantics.Builtin{}
)

func init() {
	abortControllerClass.Construct = func(m *machine, c call) value {
		return semantics.NewBranded(abortControllerClass, m.ProtoFor(c.NewTarget, abortControllerPrototype), newSignal(m).Value()).Value()
	}
	signalOf := func(m *machine, c call) value { return m.Slot(required(m, c.This.Branded(abortControllerClass)), 0) }
	hosting.DefineClass(abortControllerClass, abortControllerPrototype,
		semantics.Getter("signal", signalOf),
		semantics.Method("abort", 0, func(m *machine, c call) value { return signalAbort(m, signalOf(m, c).Object(), c.Arg(0)) }),
	)
	console.Register(abortControllerClass, hosting.PrintsAs("AbortController"))

	signal := idl{abortSignalPrototype}
	abortSignalClass = defineAbstract(abortSignalPrototype,
		signal.getter("aborted", func(m *machine, this *object) value { return semantics.Bool(isAborted(m, this.Value())) }),
		signal.slot("reason", signalReason),
		signal.action("throwIfAborted", 0, func(m *machine, _ *object, c call) {
			if isAborted(m, c.This) {
				m.Throw(abortReason(m, c.This))
			}
		}),
		eventHandler("abort"),
	)
	abortSignalClass.Unmodelled = "any"
	abortSignalClass.Add(
		semantics.Method("abort", 0, func(m *machine, c call) value {
			made := newSignal(m)
			signalAbort(m, made, c.Arg(0))
			return made.Value()
		}),
		semantics.Method("timeout", 1, signalTimeout),
	)
	signalTimedOut.Call = func(m *machine, c call) value {
		return signalAbort(m, c.Arg(0).Object(), web.Exception(m, "TimeoutError", semantics.Placeholder("message")))
	}
}

func newSignal(m *machine) *object {
	return newTarget(m, abortSignalPrototype, semantics.Undefined, semantics.Undefined)
}

func signalTimeout(m *machine, c call) value {
	if delay := m.ToNumber(c.Arg(0)); !(delay > -1) {
		throwTypeError(m)
	} else if delay >= 1<<31 {
		m.Refuse("so long an AbortSignal.timeout")
	}
	signal := newSignal(m).Value()
	hostOf(m).startTimer(m, m.Intrinsic(signalTimedOut).Value(), c.Arg(0), signal)
	return signal
}

// signalAbort is https://dom.spec.whatwg.org/#abortsignal-signal-abort.
func signalAbort(m *machine, signal *object, reason value) value {
	if isAborted(m, signal.Value()) {
		return semantics.Undefined
	}
	if reason.IsUndefined() {
		reason = web.Exception(m, "AbortError", semantics.Placeholder("message"))
	}
	algorithms := itemsOf(m.Slot(signal, signalAlgorithms))
	m.SetSlot(signal, signalReason, reason)
	m.SetSlot(signal, signalAlgorithms, semantics.Undefined)
	var late []value
	for _, algorithm := range algorithms {
		if algorithm.Object().Template() == web.AbortFetch && listens(m, signal, "abort") &&
			hostOf(m).differs(m, ruleAbortOrder, "the fetch is rejected after the signal's listeners", "the fetch is rejected before the signal's listeners") {
			late = append(late, algorithm)
		} else {
			m.Call(algorithm, semantics.Undefined, reason)
		}
	}
	fire(m, signal, "abort")
	for _, algorithm := range late {
		m.Call(algorithm, semantics.Undefined, reason)
	}
	return semantics.Undefined
}

// The functions below serve the APIs that take a signal, which is undefined if the program gave none.

func signalOption(m *machine, options value) value {
	signal := hosting.Option(m, options, "signal")
	if !signal.IsUndefined() {
		required(m, targetAs(signal, abortSignalPrototype))
	}
	return signal
}

func abortReason(m *machine, signal value) value { return m.Slot(signal.Object(), signalReason) }

func isAborted(m *machine, signal value) bool {
	return signal.IsObject() && !abortReason(m, signal).IsUndefined()
}

// onAbort has algorithm called with the reason, before the signal's listeners.
func onAbort(m *machine, signal, algorithm value) {
	if o := signal.Object(); o != nil {
		m.SetSlot(o, signalAlgorithms, listOf(m, with(itemsOf(m.Slot(o, signalAlgorithms)), algorithm)))
	}
}
