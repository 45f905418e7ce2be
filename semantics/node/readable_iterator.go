package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// for await over a stream: createAsyncIterator in lib/internal/streams/readable.js, for a
// program that waits for each result before it asks for another. Up to Node 24 that is an
// async generator, which awaits what it yields and returns. On Node 26 it does not.

// The slots of the iterator.
const (
	drawStream = iota
	drawStarted
	drawDone
	drawOutcome // undefined while the stream is open; then null, or its error
	drawWake    // the promise that the body awaits while the stream has nothing
	drawRequest // the promise of the next or return in progress
	drawSlots
)

var (
	drawPrototype = &semantics.Builtin{Name: "AsyncGenerator", Proto: semantics.AsyncIteratorPrototype, Unmodelled: "throw stream"}

	// These capture the iterator, or have it as their one slot.
	drawOnReadable, drawOnEnd, drawOnError, drawOnClose semantics.Builtin
	drawWoken, drawYielded, drawReturning               semantics.Builtin
)

// A draw is one iteration over a stream.
type draw struct {
	readable
	o *object
}

func drawOf(m *machine, o *object) draw { return draw{readableOf(m, m.Slot(o, drawStream)), o} }

func (d draw) slot(i int) value       { return d.m.Slot(d.o, i) }
func (d draw) setSlot(i int, v value) { d.m.SetSlot(d.o, i, v) }

func init() {
	drawPrototype.Add(
		semantics.Method("next", 1, func(m *machine, c call) value { return requestOfDraw(m, c, draw.next) }),
		semantics.Method("return", 1, func(m *machine, c call) value {
			return requestOfDraw(m, c, func(d draw) { d.afterAwait(c.Arg(0), &drawReturning) })
		}),
	)
	listener := func(hear func(d draw, arg value)) semantics.Native {
		return func(m *machine, c call) value {
			hear(drawOf(m, m.Slot(c.Callee, 0).Object()), c.Arg(0))
			return semantics.Undefined
		}
	}
	drawOnReadable.Call = listener(func(d draw, _ value) { d.wake() })
	drawOnError.Call = listener(draw.conclude)
	drawOnClose.Call = listener(func(d draw, _ value) { d.conclude(d.closingError()) })
	drawOnEnd.Call = listener(func(d draw, _ value) {
		if d.has(destroyed) {
			d.conclude(semantics.Null)
		}
	})
	resumes := func(step func(d draw, v value)) semantics.Continuation {
		return func(m *machine, slots []value, v value, _ bool) {
			d := drawOf(m, slots[0].Object())
			d.serve(func(d draw) { step(d, v) })
		}
	}
	drawWoken.Continue = resumes(func(d draw, _ value) { d.pull() })
	drawYielded.Continue = resumes(func(d draw, v value) { d.answer(d.m.IteratorResult(v, false), false) })
	drawReturning.Continue = resumes(func(d draw, v value) { d.finish(d.m.IteratorResult(v, true), false) })
}

func iterateStream(r readable, _ call) value {
	slots := make([]value, drawSlots)
	slots[drawStream] = r.self
	return hosting.Instance(r.m, drawPrototype, slots...)
}

func requestOfDraw(m *machine, c call, step func(draw)) value {
	d := drawOf(m, receiver(m, c, drawPrototype))
	if d.slot(drawRequest).IsObject() {
		m.Refuse("a second request to a stream's iterator while one is pending")
	}
	request := m.NewPromise().Value()
	d.setSlot(drawRequest, request)
	d.serve(step)
	return request
}

// serve runs a part of the iterator's body. The versions differ in where an exception from a listener would go.
func (d draw) serve(step func(draw)) {
	if _, threw := d.m.Try(func() { step(d) }); threw {
		d.m.Refuse("an exception from a listener of a stream that is being iterated")
	}
}

// afterAwait goes on with v, as an async generator does after awaiting it.
func (d draw) afterAwait(v value, then *semantics.Builtin) {
	switch {
	case hosting.Option(d.m, v, "then").IsCallable():
		d.m.Refuse("a promise as a value of a stream's iterator")
	case d.since(26):
		then.Continue(d.m, []value{d.o.Value()}, v, false)
	default:
		d.m.Await(v, then, d.o.Value())
	}
}

func (d draw) next() {
	if d.slot(drawDone).Bool() {
		d.answer(d.m.IteratorResult(semantics.Undefined, true), false)
		return
	}
	if !d.slot(drawStarted).Bool() {
		d.start()
	}
	d.pull()
}

// start listens to the stream, as eos in lib/internal/streams/end-of-stream.js does.
func (d draw) start() {
	if d.has(closed) && !d.has(closeEmitted) {
		d.m.Refuse("iterating over a stream that is just closing")
	}
	d.setSlot(drawStarted, semantics.True)
	on := func(event string, listener *semantics.Builtin) {
		d.m.Invoke(d.self, "on", semantics.String(event), hosting.Closure(d.m, listener, d.o.Value()))
	}
	on("readable", &drawOnReadable)
	on("end", &drawOnEnd)
	on("error", &drawOnError)
	on("close", &drawOnClose)
	if d.has(closed) {
		hostOf(d.m).nextTick(d.m, hosting.Closure(d.m, &drawOnClose, d.o.Value()))
	}
}

func (d draw) pull() {
	chunk := semantics.Null
	if !d.has(destroyed) {
		chunk = d.m.Invoke(d.self, "read")
	}
	switch outcome := d.slot(drawOutcome); {
	case chunk != semantics.Null:
		d.afterAwait(chunk, &drawYielded)
	case outcome == semantics.Null:
		d.finish(d.m.IteratorResult(semantics.Undefined, true), false)
	case !outcome.IsUndefined():
		d.finish(outcome, true)
	default:
		d.setSlot(drawWake, d.m.NewPromise().Value())
		d.m.Await(d.slot(drawWake), &drawWoken, d.o.Value())
	}
}

func (d draw) wake() {
	if waiting := d.slot(drawWake).Object(); waiting != nil {
		d.setSlot(drawWake, semantics.Undefined)
		d.m.Resolve(waiting, semantics.Undefined)
	}
}

func (d draw) closingError() value {
	switch {
	case d.has(errored):
		return d.get(streamError)
	case d.has(ended) && d.length() == 0:
		return semantics.Null
	default:
		return nodeError(d.m, semantics.ErrorPrototype, "ERR_STREAM_PREMATURE_CLOSE", "Premature close")
	}
}

// conclude notes how the stream ended, the first time that it hears.
func (d draw) conclude(err value) {
	if !d.slot(drawOutcome).IsUndefined() {
		return
	}
	if !d.m.Truthy(err) {
		err = semantics.Null
	}
	d.setSlot(drawOutcome, err)
	d.wake()
}

// finish destroys the stream, as destroyer in lib/internal/streams/destroy.js does, and gives the last answer.
func (d draw) finish(v value, rejected bool) {
	if d.slot(drawStarted).Bool() && !d.has(destroyed) {
		err := semantics.Null
		if !d.has(endEmitted) {
			err = abortError(d.m, semantics.Undefined)
		}
		d.m.Invoke(d.self, "destroy", err)
	}
	d.setSlot(drawDone, semantics.True)
	d.answer(v, rejected)
}

func (d draw) answer(v value, rejected bool) {
	request := d.slot(drawRequest).Object()
	d.setSlot(drawRequest, semantics.Undefined)
	hosting.Settle(d.m, request, v, rejected)
}
