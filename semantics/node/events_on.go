package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// events.on, the async iterator over the events of an emitter: on in lib/events.js.

// The slots of the iterator.
const (
	feedEmitter = iota
	feedName
	feedSignal
	feedEvents   // an array of the arguments of the events that nothing has asked for yet
	feedRequests // an array of the promises that wait for an event
	feedError    // undefined unless an error waits to be asked for
	feedDone
	feedOnEvent
	feedOnError
	feedOnAbort
	feedSlots
)

var (
	feedPrototype = &semantics.Builtin{Name: "AsyncIterator", Proto: semantics.AsyncIteratorPrototype, Unmodelled: "throw"}

	// These capture the iterator.
	feedEvent, feedFailure, feedAbort semantics.Builtin
)

// A feed is one such iterator.
type feed struct {
	m *machine
	o *object
}

func (f feed) get(slot int) value { return f.m.Slot(f.o, slot) }

func init() {
	feedPrototype.Add(
		semantics.Method("next", 0, func(m *machine, c call) value {
			return hosting.Promising(m, feed{m, receiver(m, c, feedPrototype)}.next)
		}),
		semantics.Method("return", 0, func(m *machine, c call) value {
			return hosting.Promising(m, feed{m, receiver(m, c, feedPrototype)}.close)
		}),
	)
	listener := func(hear func(f feed, c call)) semantics.Native {
		return func(m *machine, c call) value {
			hear(feed{m, m.Slot(c.Callee, 0).Object()}, c)
			return semantics.Undefined
		}
	}
	feedEvent.Call = listener(func(f feed, c call) {
		event := f.m.NewArray(slices.Clone(c.Args)...).Value()
		if request := f.shift(feedRequests); request != nil {
			f.m.Resolve(request, f.m.IteratorResult(event, false))
		} else {
			f.m.Push(f.get(feedEvents).Object(), event)
		}
	})
	feedFailure.Call = listener(func(f feed, c call) { f.fail(c.Arg(0)) })
	feedAbort.Call = listener(func(f feed, _ call) { f.fail(abortError(f.m, f.get(feedSignal))) })
}

func eventsOn(m *machine, c call) value {
	emitter, name, signal := c.Arg(0), c.Arg(1), signalOption(m, c.Arg(2))
	throwIfAborted(m, signal)
	refuseOptions(m, "events.on", c.Arg(2), "close", "highWaterMark", "highWatermark", "lowWaterMark", "lowWatermark")
	if !hosting.Option(m, emitter, "on").IsCallable() || emitter.Branded(eventTargetClass) != nil {
		m.Refuse("events.on of anything but an EventEmitter")
	}
	slots := make([]value, feedSlots)
	iterator := hosting.Instance(m, feedPrototype, slots...)
	slots[feedEmitter], slots[feedName], slots[feedSignal] = emitter, name, signal
	slots[feedEvents], slots[feedRequests] = m.NewArray().Value(), m.NewArray().Value()
	for i, listener := range []*semantics.Builtin{&feedEvent, &feedFailure, &feedAbort} {
		slots[feedOnEvent+i] = hosting.Closure(m, listener, iterator)
	}
	feed{m, iterator.Object()}.changeListeners("on")
	onAbort(m, signal, slots[feedOnAbort])
	return iterator
}

func (f feed) changeListeners(method string) {
	f.m.Invoke(f.get(feedEmitter), method, f.get(feedName), f.get(feedOnEvent))
	if name := semantics.String("error"); f.get(feedName) != name {
		f.m.Invoke(f.get(feedEmitter), method, name, f.get(feedOnError))
	}
}

// shift takes the oldest object from one of the queues, or returns nil.
func (f feed) shift(queue int) *object {
	items := f.get(queue).Object().Elems()
	if len(items) == 0 {
		return nil
	}
	f.m.SetSlot(f.o, queue, f.m.NewArray(items[1:]...).Value())
	return items[0].Object()
}

func (f feed) next(request *object) {
	switch event, err := f.shift(feedEvents), f.get(feedError); {
	case event != nil:
		f.m.Resolve(request, f.m.IteratorResult(event.Value(), false))
	case f.m.Truthy(err):
		f.m.SetSlot(f.o, feedError, semantics.Undefined)
		f.m.Reject(request, err)
	case f.get(feedDone).Bool():
		f.close(request)
	default:
		f.m.Push(f.get(feedRequests).Object(), request.Value())
	}
}

func (f feed) fail(err value) {
	if request := f.shift(feedRequests); request != nil {
		f.m.Reject(request, err)
	} else {
		f.m.SetSlot(f.o, feedError, err)
	}
	f.close(f.m.NewPromise())
}

// close stops listening, and tells every waiting request and then last that there are no more events.
func (f feed) close(last *object) {
	offAbort(f.m, f.get(feedSignal), f.get(feedOnAbort))
	f.changeListeners("removeListener")
	f.m.SetSlot(f.o, feedDone, semantics.True)
	result := f.m.IteratorResult(semantics.Undefined, true)
	for request := f.shift(feedRequests); request != nil; request = f.shift(feedRequests) {
		f.m.Resolve(request, result)
	}
	f.m.Resolve(last, result)
}
