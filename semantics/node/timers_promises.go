package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The timers module, and lib/timers/promises.js.

var (
	// fulfil takes a promise and its value.
	fulfil = &semantics.Builtin{Name: "resolve", Call: func(m *machine, c call) value {
		m.Resolve(c.Arg(0).Object(), c.Arg(1))
		return semantics.Undefined
	}}
	// cancelWait captures a promise, a signal, and a timer and an immediate, of which one is undefined.
	cancelWait = &semantics.Builtin{}
	// unwindWait continues with the promise that the program has, the signal, its listener, and the number of microtasks so far.
	unwindWait = &semantics.Builtin{}
)

func init() {
	cancelWait.Call, unwindWait.Continue = cancelWaiting, unwindWaiting
	timeout := semantics.Method("setTimeout", 2, func(m *machine, c call) value { return promiseTimeout(m, c.Arg(0), c.Arg(1), c.Arg(2)) })
	immediate := semantics.Method("setImmediate", 1, func(m *machine, c call) value { return promiseImmediate(m, c.Arg(0), c.Arg(1)) })
	scheduler := &semantics.Builtin{Name: "scheduler", Open: true}
	scheduler.Add(
		semantics.Method("yield", 0, func(m *machine, _ call) value { return promiseImmediate(m, semantics.Undefined, semantics.Undefined) }),
		semantics.Method("wait", 2, func(m *machine, c call) value { return promiseTimeout(m, c.Arg(0), semantics.Undefined, c.Arg(1)) }),
	)
	promises := &semantics.Builtin{Name: "timers.promises"}
	provide("timers/promises", promises, timeout, immediate, semantics.Method("setInterval", 2, promiseInterval), semantics.Link("scheduler", scheduler))
	setTimeout.Add(semantics.Link(promisifyCustom, timeout.Object))
	setImmediate.Add(semantics.Link(promisifyCustom, immediate.Object))

	members := []semantics.Member{semantics.Link("promises", promises)}
	for _, f := range []*semantics.Builtin{setTimeout, clearTimeout, setImmediate, clearImmediate, setInterval, clearInterval} {
		members = append(members, semantics.Link(f.Name, f))
	}
	provide("timers", &semantics.Builtin{Name: "timers", Unmodelled: "_unrefActive active enroll unenroll"}, members...)
}

// waitOptions checks the arguments of a promise timer, and throws if its signal is already aborted.
func waitOptions(m *machine, delay, options value) (signal value, ref bool) {
	if !delay.IsUndefined() {
		validateType(m, delay, "delay", "number")
	}
	signal = signalOption(m, options)
	refOption := hosting.Option(m, options, "ref")
	if !refOption.IsUndefined() {
		validateType(m, refOption, "options.ref", "boolean")
	}
	throwIfAborted(m, signal)
	return signal, refOption != semantics.False
}

func promiseTimeout(m *machine, delay, result, options value) value {
	return hosting.Promising(m, func(promise *object) {
		signal, ref := waitOptions(m, delay, options)
		inner := innerPromise(m, promise, signal)
		timer := hostOf(m).startTimer(m, m.Intrinsic(fulfil).Value(), delay, []value{inner.Value(), result}, false, ref)
		cancelOnAbort(m, promise, inner, signal, timer, nil)
	})
}

func promiseImmediate(m *machine, result, options value) value {
	return hosting.Promising(m, func(promise *object) {
		signal, ref := waitOptions(m, semantics.Undefined, options)
		inner := innerPromise(m, promise, signal)
		immediate := hostOf(m).startImmediate(m, m.Intrinsic(fulfil).Value(), []value{inner.Value(), result}, ref)
		cancelOnAbort(m, promise, inner, signal, nil, immediate)
	})
}

// innerPromise returns the promise that the timer settles, which without a signal is the program's own.
func innerPromise(m *machine, promise *object, signal value) *object {
	if signal.IsUndefined() {
		return promise
	}
	return m.NewPromise()
}

func cancelOnAbort(m *machine, promise, inner *object, signal value, timer, immediate *object) {
	if promise == inner {
		return
	}
	listener := hosting.Closure(m, cancelWait, inner.Value(), signal, timer.Value(), immediate.Value())
	onAbort(m, signal, listener)
	m.Await(inner.Value(), unwindWait, promise.Value(), signal, listener, semantics.Int(1))
}

func cancelWaiting(m *machine, c call) value {
	captured := c.Callee.Slots()
	hostOf(m).clearTimer(m, captured[2])
	hostOf(m).clearImmediate(m, captured[3])
	m.Reject(captured[0].Object(), abortError(m, captured[1]))
	return semantics.Undefined
}

// unwindWaiting passes an outcome through the five microtasks of SafePromisePrototypeFinally
// (lib/internal/per_context/primordials.js).
func unwindWaiting(m *machine, slots []value, v value, rejected bool) {
	const microtasks = 5
	promise, signal, listener, count := slots[0].Object(), slots[1], slots[2], slots[3].Int()
	offAbort(m, signal, listener)
	next := promise
	if count < microtasks {
		next = m.NewPromise()
		m.Await(next.Value(), unwindWait, promise.Value(), signal, listener, semantics.Int(count+1))
	}
	hosting.Settle(m, next, v, rejected)
}
