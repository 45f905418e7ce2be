package builtin

import (
	"strconv"

	js "github.com/orderchk/orderchk/semantics"
)

// A collector is a call of Array.fromAsync between two awaits: the slots of its reaction.
// It follows V8 (src/builtins/array-from-async.tq), which closes the iterator after
// any failure, even of next, where the standard does so only after some.
type collector []js.Value

// The slots of a collector.
const (
	collectorAwaits = iota // what it waits for
	collectorPromise
	collectorArray
	collectorIndex
	collectorSource // an iterator or an array-like
	collectorNext   // the iterator's next method
	collectorLength // of the array-like; undefined for an iterator
	collectorMapper
	collectorThis
	collectorError // while the iterator closes
	collectorSlots
)

// What a collector waits for.
const (
	awaitsIteratorResult = iota
	awaitsElement
	awaitsMapped
	awaitsClosing
)

var collectorReaction = &js.Builtin{}

func init() {
	Array.Add(since(js.ES2024, js.Method("fromAsync", 1, arrayFromAsync))...)
	collectorReaction.Continue = func(m *js.Machine, slots []js.Value, v js.Value, rejected bool) {
		m.Fire(js.RuleFromAsync)
		if c := collector(slots); rejected {
			c.fail(m, v)
		} else {
			c.attempt(m, func() { c.receive(m, v) })
		}
	}
}

func arrayFromAsync(m *js.Machine, call js.Call) js.Value {
	promise, c := m.NewPromise(), make(collector, collectorSlots)
	c[collectorPromise], c[collectorIndex] = promise.Value(), js.Int(0)
	c[collectorMapper], c[collectorThis] = call.Arg(1), call.Arg(2)
	if thrown, threw := m.Try(func() { c.open(m, call.This, call.Arg(0)) }); threw {
		m.Reject(promise, thrown)
	} else {
		c.attempt(m, func() { c.request(m) })
	}
	return promise.Value()
}

// open finds the source and makes the array.
func (c collector) open(m *js.Machine, constructor, items js.Value) {
	if mapper := c[collectorMapper]; !mapper.IsUndefined() && !mapper.IsCallable() {
		m.ThrowTypeError("%s is not a function", m.Describe(mapper))
	}
	var it js.Iterator
	var args []js.Value
	if method := iterationMethod(m, items, js.SymbolAsyncIterator); method.IsCallable() {
		it = m.IteratorFrom(items, method)
	} else if method := iterationMethod(m, items, js.SymbolIterator); method.IsCallable() {
		it = m.AsyncIteratorFrom(items, method)
	} else {
		it.Object = m.ToObject(items).Value()
		c[collectorLength] = js.Int(m.LengthOf(it.Object))
		args = []js.Value{c[collectorLength]}
	}
	c[collectorSource], c[collectorNext] = it.Object, it.Next
	if !constructor.IsConstructor() {
		constructor = m.Intrinsic(Array).Value()
	}
	c[collectorArray] = m.Construct(constructor, nil, args...)
}

func iterationMethod(m *js.Machine, items js.Value, key string) js.Value {
	method := m.Get(items, key)
	if !method.IsNullish() && !method.IsCallable() {
		m.ThrowTypeError("Array.fromAsync requires that the property of the first argument, items%s, when exists, be a function",
			js.FunctionName(key))
	}
	return method
}

func (c collector) iterates() bool { return c[collectorLength].IsUndefined() }

func (c collector) attempt(m *js.Machine, step func()) {
	if thrown, threw := m.Try(step); threw {
		c.fail(m, thrown)
	}
}

func (c collector) await(m *js.Machine, what int, v js.Value) {
	c[collectorAwaits] = js.Int(what)
	m.Await(v, collectorReaction, c...)
}

func (c collector) request(m *js.Machine) {
	switch i := c[collectorIndex].Int(); {
	case c.iterates():
		c[collectorAwaits] = js.Int(awaitsIteratorResult)
		c.await(m, awaitsIteratorResult, m.Call(c[collectorNext], c[collectorSource]))
	case i < c[collectorLength].Int():
		c.await(m, awaitsElement, m.GetIndex(c[collectorSource], i))
	default:
		c.finish(m)
	}
}

func (c collector) receive(m *js.Machine, v js.Value) {
	what, index := c[collectorAwaits].Int(), c[collectorIndex]
	switch what {
	case awaitsClosing:
		m.Reject(c[collectorPromise].Object(), c[collectorError])
		return
	case awaitsIteratorResult:
		if !v.IsObject() {
			m.ThrowTypeError("Iterator result Array.fromAsync is not an object")
		}
		if m.Truthy(m.Get(v, "done")) {
			c.finish(m)
			return
		}
		v = m.Get(v, "value")
	}
	if mapper := c[collectorMapper]; what != awaitsMapped && mapper.IsCallable() {
		c[collectorAwaits] = js.Int(awaitsMapped)
		c.await(m, awaitsMapped, m.Call(mapper, c[collectorThis], v, index))
		return
	}
	m.CreateData(c[collectorArray].Object(), strconv.Itoa(index.Int()), v)
	c[collectorIndex] = js.Int(index.Int() + 1)
	c.request(m)
}

func (c collector) finish(m *js.Machine) {
	m.Set(c[collectorArray], "length", c[collectorIndex], true)
	m.Resolve(c[collectorPromise].Object(), c[collectorArray])
}

// fail closes the iterator and then rejects. In V8 a return method that rejects is
// called again, and one that throws leaves the promise pending for good.
func (c collector) fail(m *js.Machine, reason js.Value) {
	m.Try(func() {
		method := js.Undefined
		if c.iterates() {
			method = m.GetMethod(c[collectorSource], "return")
		}
		what := c[collectorAwaits].Int()
		if method.IsUndefined() || what != awaitsMapped && m.Supports(js.ClosesOnlyAfterMapping) {
			if what == awaitsClosing {
				reason = c[collectorError]
			}
			m.Reject(c[collectorPromise].Object(), reason)
			return
		}
		c[collectorError] = reason
		c.await(m, awaitsClosing, m.Call(method, c[collectorSource]))
	})
}
