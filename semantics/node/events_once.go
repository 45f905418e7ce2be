package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The slots of the record that the listeners of one events.once share.
const (
	waitEmitter = iota
	waitName
	waitSignal
	waitResolve
	waitReject
	waitOnEvent
	waitOnError
	waitOnAbort
	waitSlots
)

// Each of these captures that record.
var (
	onceResolver = &semantics.Builtin{Name: "resolver", Call: func(m *machine, c call) value {
		wait := stopWaiting(m, c, waitOnEvent)
		return m.Call(wait[waitResolve], semantics.Undefined, m.NewArray(slices.Clone(c.Args)...).Value())
	}}
	onceErrorListener = &semantics.Builtin{Name: "errorListener", Length: 1, Call: func(m *machine, c call) value {
		return m.Call(stopWaiting(m, c, waitOnError)[waitReject], semantics.Undefined, c.Arg(0))
	}}
	onceAbortListener = &semantics.Builtin{Name: "abortListener", Call: func(m *machine, c call) value {
		wait := stopWaiting(m, c, waitOnAbort)
		return m.Call(wait[waitReject], semantics.Undefined, abortError(m, wait[waitSignal]))
	}}
)

// eventsOnce is once in lib/events.js: an async function that returns a promise, which costs one more microtask.
func eventsOnce(m *machine, c call) value {
	emitter, name := c.Arg(0), c.Arg(1)
	return hosting.Promising(m, func(outer *object) {
		signal := signalOption(m, c.Arg(2))
		throwIfAborted(m, signal)
		m.Resolve(outer, hosting.Promising(m, func(inner *object) {
			wait := make([]value, waitSlots)
			shared := semantics.NewRecord(semantics.ClassRecord, nil, wait...).Value()
			wait[waitEmitter], wait[waitName], wait[waitSignal] = emitter, name, signal
			wait[waitResolve], wait[waitReject] = m.ResolvingFunctions(inner)
			wait[waitOnEvent] = hosting.Closure(m, onceResolver, shared)
			wait[waitOnError] = hosting.Closure(m, onceErrorListener, shared)
			wait[waitOnAbort] = hosting.Closure(m, onceAbortListener, shared)
			switch {
			case m.Get(emitter, "on").IsCallable():
				m.Invoke(emitter, "once", name, wait[waitOnEvent])
				if name != semantics.String("error") {
					m.Invoke(emitter, "once", semantics.String("error"), wait[waitOnError])
				}
			case emitter.Branded(eventTargetClass) != nil:
				listen(m, emitter.Object(), m.ToString(name), wait[waitOnEvent], listenOnce|listenDespiteStop)
			default:
				throwArgType(m, "emitter", "an instance of EventEmitter", emitter)
			}
			onAbort(m, signal, wait[waitOnAbort])
		}))
	})
}

// stopWaiting removes the listeners other than the one that fired, and returns the slots of their record.
func stopWaiting(m *machine, c call, fired int) []value {
	wait := m.Slot(c.Callee, 0).Object().Slots()
	remove := func(name value, listener int) {
		switch emitter := wait[waitEmitter]; {
		case listener == fired:
		case m.Get(emitter, "removeListener").IsCallable():
			m.Invoke(emitter, "removeListener", name, wait[listener])
		default:
			m.Invoke(emitter, "removeEventListener", name, wait[listener])
		}
	}
	remove(wait[waitName], waitOnEvent)
	remove(semantics.String("error"), waitOnError)
	offAbort(m, wait[waitSignal], wait[waitOnAbort])
	return wait
}
