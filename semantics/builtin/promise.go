package builtin

import js "github.com/orderchk/orderchk/semantics"

// The templates of the functions that finally makes.
var (
	finallyHandler = &js.Builtin{Length: 1} // the callback, the constructor, and whether it handles a rejection
	finallyOutcome = &js.Builtin{}          // whether to throw, and the old value or reason
)

func init() {
	js.PromiseConstructor.Construct = newPromise
	js.PromiseConstructor.Call = func(m *js.Machine, _ js.Call) js.Value {
		m.ThrowTypeError("Promise constructor cannot be invoked without 'new'")
		return js.Undefined
	}
	defineClass(js.PromiseConstructor, js.PromisePrototype)
	for _, kind := range [...]js.Combinator{js.PromiseAll, js.PromiseAllSettled, js.PromiseAny, js.PromiseRace} {
		js.PromiseConstructor.Add(js.Method(string(kind), 1, func(m *js.Machine, c js.Call) js.Value {
			return m.Combine(kind, promiseReceiver(m, c, "Promise.", string(kind)), c.Arg(0))
		}))
	}
	js.PromiseConstructor.Add(js.Method("resolve", 1, promiseResolve), js.Method("reject", 1, promiseReject))
	js.PromiseConstructor.Add(since(js.ES2024, js.Method("withResolvers", 0, promiseWithResolvers))...)
	js.PromiseConstructor.Add(since(js.ES2025, js.Method("try", 1, promiseTry))...)
	js.PromiseConstructor.Add(species())
	js.PromisePrototype.Add(
		js.Method("then", 2, func(m *js.Machine, c js.Call) js.Value { return m.PromiseThen(c.This, c.Arg(0), c.Arg(1)) }),
		js.Method("catch", 1, func(m *js.Machine, c js.Call) js.Value { return m.InvokeThen(c.This, js.Undefined, c.Arg(0)) }),
		js.Method("finally", 1, promiseFinally),
		js.Tag("Promise"),
	)
	finallyHandler.Call = runFinallyCallback
	finallyOutcome.Call = func(m *js.Machine, c js.Call) js.Value {
		outcome := m.Slot(c.Callee, 1)
		if m.Slot(c.Callee, 0).Bool() {
			m.Throw(outcome)
		}
		return outcome
	}
}

func promiseReceiver(m *js.Machine, c js.Call, owner, method string) js.Value {
	if !c.This.IsObject() {
		m.ThrowTypeError("%s%s called on non-object", owner, method)
	}
	return c.This
}

// newPromise is https://tc39.es/ecma262/#sec-promise-executor.
func newPromise(m *js.Machine, c js.Call) js.Value {
	executor := c.Arg(0)
	if !executor.IsCallable() {
		m.ThrowTypeError("Promise resolver %s is not a function", m.Describe(executor))
	}
	promise := js.NewPromiseOf(m.ProtoFor(c.NewTarget, js.PromisePrototype))
	if m.Mistaken(js.LateExecutor) {
		m.DeferExecutor(promise, executor)
		return promise.Value()
	}
	resolve, reject := m.ResolvingFunctions(promise)
	if thrown, threw := m.Try(func() { m.Call(executor, js.Undefined, resolve, reject) }); threw {
		m.Call(reject, js.Undefined, thrown)
	}
	return promise.Value()
}

func promiseResolve(m *js.Machine, c js.Call) js.Value {
	return m.PromiseResolveAs(promiseReceiver(m, c, "Promise", "Resolve"), c.Arg(0))
}

func promiseReject(m *js.Machine, c js.Call) js.Value {
	result := m.NewCapability(promiseReceiver(m, c, "Promise", "Reject"))
	result.Settle(m, c.Arg(0), true)
	return result.Promise()
}

func promiseWithResolvers(m *js.Machine, c js.Call) js.Value {
	result := m.NewCapability(promiseReceiver(m, c, "Promise.", "withResolvers"))
	resolve, reject := result.Functions(m)
	o := m.NewObject()
	m.Define(o, "promise", result.Promise(), js.Plain)
	m.Define(o, "resolve", resolve, js.Plain)
	m.Define(o, "reject", reject, js.Plain)
	return o.Value()
}

// promiseTry always makes a new promise, as Node does up to 26. The standard now
// returns the callback's own promise, which is two jobs sooner.
func promiseTry(m *js.Machine, c js.Call) js.Value {
	result := m.NewCapability(promiseReceiver(m, c, "Promise.", "try"))
	var v js.Value
	thrown, threw := m.Try(func() { v = m.Call(callable(m, c.Arg(0)), js.Undefined, c.From(1)...) })
	if threw {
		v = thrown
	} else if v.As(js.ClassPromise) != nil && m.Supports(js.TryReturnsPromise) {
		return m.PromiseResolveAs(c.This, v)
	}
	result.Settle(m, v, threw)
	return result.Promise()
}

// promiseFinally is https://tc39.es/ecma262/#sec-promise.prototype.finally.
func promiseFinally(m *js.Machine, c js.Call) js.Value {
	constructor, callback := m.PromiseSpecies(promiseReceiver(m, c, "Promise.prototype.", "finally")), c.Arg(0)
	if !callback.IsCallable() {
		return m.InvokeThen(c.This, callback, callback)
	}
	return m.InvokeThen(c.This,
		m.NewNative(finallyHandler, callback, constructor, js.False).Value(),
		m.NewNative(finallyHandler, callback, constructor, js.True).Value())
}

func runFinallyCallback(m *js.Machine, c js.Call) js.Value {
	callback, constructor, rejected := m.Slot(c.Callee, 0), m.Slot(c.Callee, 1), m.Slot(c.Callee, 2)
	promise := m.PromiseResolveAs(constructor, m.Call(callback, js.Undefined))
	m.Fire(js.RuleFinally)
	outcome := m.NewNative(finallyOutcome, rejected, c.Arg(0)).Value()
	if m.Mistaken(js.FreeFinally) {
		return m.Call(outcome, js.Undefined)
	}
	return m.Invoke(promise, "then", outcome)
}
