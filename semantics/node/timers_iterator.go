package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The setInterval of lib/timers/promises.js is an async generator. This is that generator
// as a state machine, for a program that waits for each result before it asks for another.

// The slots of the iterator.
const (
	tickerDelay = iota
	tickerValue
	tickerOptions // replaced by the signal when it starts
	tickerTimer   // undefined until it starts
	tickerOnAbort
	tickerOwed    // periods that have passed but have not been yielded
	tickerWake    // the promise that the body awaits while it owes nothing
	tickerRequest // the promise of the next or return in progress
	tickerDone
	tickerSlots
)

var (
	tickerPrototype = &semantics.Builtin{Name: "AsyncGenerator", Proto: semantics.AsyncIteratorPrototype, Unmodelled: "throw"}

	// These take or capture the iterator.
	tickerPeriod, tickerAbort                   = &semantics.Builtin{}, &semantics.Builtin{}
	tickerWoken, tickerYielded, tickerReturning = &semantics.Builtin{}, &semantics.Builtin{}, &semantics.Builtin{}
)

// A ticker is one such iterator.
type ticker struct {
	m *machine
	o *object
}

func (t ticker) get(slot int) value    { return t.m.Slot(t.o, slot) }
func (t ticker) set(slot int, v value) { t.m.SetSlot(t.o, slot, v) }

func init() {
	tickerPrototype.Add(
		semantics.Method("next", 1, func(m *machine, c call) value { return requestOfTicker(m, c, ticker.next) }),
		semantics.Method("return", 1, func(m *machine, c call) value {
			return requestOfTicker(m, c, func(ticker) { m.Await(c.Arg(0), tickerReturning, c.This) })
		}),
		semantics.Tag("AsyncGenerator"),
	)
	tickerPeriod.Call = func(m *machine, c call) value {
		t := ticker{m, c.Arg(0).Object()}
		t.set(tickerOwed, semantics.Int(t.get(tickerOwed).Int()+1))
		t.wake(semantics.Undefined)
		return semantics.Undefined
	}
	tickerAbort.Call = func(m *machine, c call) value {
		t := ticker{m, m.Slot(c.Callee, 0).Object()}
		hostOf(m).clearTimer(m, t.get(tickerTimer))
		if t.get(tickerWake).IsObject() {
			t.wake(hosting.Promising(m, func(*object) { throwIfAborted(m, t.get(tickerOptions)) }))
		}
		return semantics.Undefined
	}
	resumes := func(then func(t ticker, v value)) semantics.Continuation {
		return func(m *machine, slots []value, v value, rejected bool) {
			if t := (ticker{m, slots[0].Object()}); rejected {
				t.finish(v, true)
			} else {
				then(t, v)
			}
		}
	}
	tickerWoken.Continue = resumes(func(t ticker, _ value) { t.yield() })
	tickerYielded.Continue = resumes(func(t ticker, v value) { t.answer(t.m.IteratorResult(v, false), false) })
	tickerReturning.Continue = resumes(func(t ticker, v value) { t.finish(t.m.IteratorResult(v, true), false) })
}

func promiseInterval(m *machine, c call) value {
	slots := make([]value, tickerSlots)
	slots[tickerDelay], slots[tickerValue], slots[tickerOptions] = c.Arg(0), c.Arg(1), c.Arg(2)
	return hosting.Instance(m, tickerPrototype, slots...)
}

func requestOfTicker(m *machine, c call, serve func(ticker)) value {
	t := ticker{m, receiver(m, c, tickerPrototype)}
	if t.get(tickerRequest).IsObject() {
		m.Refuse("a second request to the iterator of timers/promises setInterval while one is pending")
	}
	request := m.NewPromise().Value()
	t.set(tickerRequest, request)
	if thrown, threw := m.Try(func() { serve(t) }); threw {
		t.finish(thrown, true)
	}
	return request
}

func (t ticker) next() {
	m := t.m
	switch {
	case t.get(tickerDone).Bool():
		t.answer(m.IteratorResult(semantics.Undefined, true), false)
		return
	case t.get(tickerTimer).IsUndefined():
		signal, ref := waitOptions(m, t.get(tickerDelay), t.get(tickerOptions))
		t.set(tickerOptions, signal)
		t.set(tickerTimer, hostOf(m).startTimer(m, m.Intrinsic(tickerPeriod).Value(), t.get(tickerDelay), []value{t.o.Value()}, true, ref).Value())
		t.set(tickerOnAbort, hosting.Closure(m, tickerAbort, t.o.Value()))
		onAbort(m, signal, t.get(tickerOnAbort))
	case t.get(tickerOwed).Int() > 0:
		t.yield()
		return
	}
	throwIfAborted(m, t.get(tickerOptions))
	t.set(tickerWake, m.NewPromise().Value())
	m.Await(t.get(tickerWake), tickerWoken, t.o.Value())
}

func (t ticker) wake(with value) {
	if waiting := t.get(tickerWake).Object(); waiting != nil {
		t.set(tickerWake, semantics.Undefined)
		t.m.Resolve(waiting, with)
	}
}

func (t ticker) yield() {
	t.set(tickerOwed, semantics.Int(t.get(tickerOwed).Int()-1))
	t.m.Await(t.get(tickerValue), tickerYielded, t.o.Value())
}

// finish runs the generator's finally block, and gives its last answer.
func (t ticker) finish(v value, rejected bool) {
	if t.get(tickerTimer).IsObject() {
		hostOf(t.m).clearTimer(t.m, t.get(tickerTimer))
		offAbort(t.m, t.get(tickerOptions), t.get(tickerOnAbort))
	}
	t.set(tickerDone, semantics.True)
	t.answer(v, rejected)
}

func (t ticker) answer(v value, rejected bool) {
	request := t.get(tickerRequest).Object()
	t.set(tickerRequest, semantics.Undefined)
	hosting.Settle(t.m, request, v, rejected)
}
