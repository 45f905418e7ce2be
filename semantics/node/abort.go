package node

import (
	"math"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// AbortController and AbortSignal follow lib/internal/abort_controller.js.

// The slots of a signal.
const (
	signalAborted = targetSlots + iota
	signalReason
)

var (
	abortControllerClass     = &semantics.Builtin{Name: "AbortController"}
	abortControllerPrototype = &semantics.Builtin{Name: "AbortController.prototype"}
	abortSignalClass         = &semantics.Builtin{Name: "AbortSignal", Proto: eventTargetClass, Construct: illegalConstructor, Unmodelled: "any"}
	abortSignalPrototype     = &semantics.Builtin{Name: "AbortSignal.prototype", Proto: eventTargetPrototype}
	abortErrorPrototype      = &semantics.Builtin{Name: "AbortError.prototype", Proto: semantics.ErrorPrototype}

	signalTimedOut = &semantics.Builtin{}
)

func init() {
	abortControllerClass.Construct = func(m *machine, c call) value {
		return semantics.NewBranded(abortControllerClass, m.ProtoFor(c.NewTarget, abortControllerPrototype), newSignal(m).Value()).Value()
	}
	hosting.DefineClass(abortControllerClass, abortControllerPrototype,
		slotGetter("signal", abortControllerClass, 0),
		semantics.Method("abort", 0, func(m *machine, c call) value {
			return abortSignal(m, m.Slot(receiver(m, c, abortControllerClass), 0).Object(), c.Arg(0))
		}),
	)
	console.Register(abortControllerClass, func(m *machine, o *object) console.Shape {
		return console.Shape{Fields: []semantics.Property{{Key: "signal", Value: m.Slot(o, 0), Attrs: semantics.Plain}}}
	})

	signalSlot := func(slot int) semantics.Native {
		return func(m *machine, c call) value { return m.Slot(targetOfKind(m, c, abortSignalPrototype), slot) }
	}
	hosting.DefineClass(abortSignalClass, abortSignalPrototype,
		semantics.Getter("aborted", signalSlot(signalAborted)),
		semantics.Getter("reason", signalSlot(signalReason)),
		semantics.Method("throwIfAborted", 0, func(m *machine, c call) value {
			if signal := targetOfKind(m, c, abortSignalPrototype); isAborted(m, c.This) {
				m.Throw(m.Slot(signal, signalReason))
			}
			return semantics.Undefined
		}),
		eventHandler("abort"),
	)
	abortSignalClass.Add(
		semantics.Method("abort", 0, func(m *machine, c call) value {
			signal := newSignal(m)
			abortSignal(m, signal, c.Arg(0))
			return signal.Value()
		}),
		semantics.Method("timeout", 1, signalTimeout),
	)
	signalTimedOut.Call = func(m *machine, c call) value {
		return abortSignal(m, c.Arg(0).Object(), web.Exception(m, "TimeoutError", "The operation was aborted due to timeout"))
	}
	(&semantics.Builtin{Name: "AbortError", Proto: semantics.FunctionPrototype, Construct: illegalConstructor}).Constructs(abortErrorPrototype)
}

func newSignal(m *machine) *object {
	return newEventTarget(m, abortSignalPrototype, semantics.False, semantics.Undefined)
}

// signalTimeout is AbortSignal.timeout, whose timer does not keep the loop alive.
func signalTimeout(m *machine, c call) value {
	if c.Arg(0).Kind() != semantics.KindUnknown {
		validateCount(m, c.Arg(0), "delay", 0, math.MaxUint32)
	}
	signal := newSignal(m).Value()
	hostOf(m).startTimer(m, m.Intrinsic(signalTimedOut).Value(), c.Arg(0), []value{signal}, false, false)
	return signal
}

func abortSignal(m *machine, signal *object, reason value) value {
	if isAborted(m, signal.Value()) {
		return semantics.Undefined
	}
	if reason.IsUndefined() {
		reason = web.Exception(m, "AbortError", "This operation was aborted")
	}
	m.SetSlot(signal, signalAborted, semantics.True)
	m.SetSlot(signal, signalReason, reason)
	event := newEvent(m.Intrinsic(eventPrototype), "abort")
	m.SetSlot(event, eventTrusted, semantics.True)
	dispatch(m, signal, event, event.Value())
	return semantics.Undefined
}

// The functions below serve the APIs that take a signal, which is undefined if the program gave none.

func signalOption(m *machine, options value) value {
	validateOptions(m, options)
	signal := hosting.Option(m, options, "signal")
	if !signal.IsUndefined() && !isKind(m, signal.Branded(eventTargetClass), abortSignalPrototype) {
		if signal.IsObject() && m.Has(signal.Object(), "aborted") {
			m.Refuse("a signal that is not an AbortSignal")
		}
		throwArgType(m, "options.signal", "an instance of AbortSignal", signal)
	}
	return signal
}

func isAborted(m *machine, signal value) bool {
	return signal.IsObject() && m.Slot(signal.Object(), signalAborted).Bool()
}

func throwIfAborted(m *machine, signal value) {
	if isAborted(m, signal) {
		m.Throw(abortError(m, signal))
	}
}

func onAbort(m *machine, signal, listener value) {
	if signal.IsObject() {
		listen(m, signal.Object(), "abort", listener, listenOnce|listenDespiteStop)
	}
}

func offAbort(m *machine, signal, listener value) {
	if signal.IsObject() {
		unlisten(m, signal.Object(), "abort", listener, 0)
	}
}

// abortError is the AbortError of lib/internal/errors.js. signal may be undefined.
func abortError(m *machine, signal value) value {
	err := m.NewError(m.Intrinsic(abortErrorPrototype), semantics.String("The operation was aborted"))
	if signal.IsObject() {
		m.Define(err, "cause", m.Slot(signal.Object(), signalReason), semantics.Unlisted)
	}
	hosting.Assign(m, err, "code", semantics.String("ABORT_ERR"))
	hosting.Assign(m, err, "name", semantics.String("AbortError"))
	return err.Value()
}
