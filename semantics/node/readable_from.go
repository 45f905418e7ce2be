package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Readable.from: lib/internal/streams/from.js. Each await of its async functions is a continuation here.

// The slots of the stream's source.
const (
	fromIterator = iota // or the one chunk, for a string or a Buffer
	fromAsync
	fromBusy
)

var (
	readOnlyChunk, readIterator, closeIterator semantics.Builtin
	// The one slot of these is the stream.
	gotResult, gotValue semantics.Builtin
	// The slots of these are the stream and the promise of its close, and for thrownIn whether the iterator is done.
	afterThrow, thrownIn, afterReturn, iteratorClosed semantics.Builtin
	// The slots of this are the callback of _destroy and its error.
	afterClose semantics.Builtin
)

func init() {
	readOnlyChunk.Call = func(m *machine, c call) value {
		m.Invoke(c.This, "push", readableOf(m, c.This).source(fromIterator))
		return m.Invoke(c.This, "push", semantics.Null)
	}
	readIterator.Call = func(m *machine, c call) value {
		if r := readableOf(m, c.This); !r.source(fromBusy).Bool() {
			r.setSource(fromBusy, semantics.True)
			r.pump(func() bool { return true })
		}
		return semantics.Undefined
	}
	resumes := func(step func(readable, value) bool) semantics.Continuation {
		return func(m *machine, slots []value, v value, rejected bool) {
			r := readableOf(m, slots[0])
			r.pump(func() bool {
				throwIf(m, rejected, v)
				return step(r, v)
			})
		}
	}
	gotResult.Continue, gotValue.Continue = resumes(readable.pushResult), resumes(readable.pushValue)
	initIteratorClosing()
}

func throwIf(m *machine, rejected bool, v value) {
	if rejected {
		m.Throw(v)
	}
}

func (r readable) source(slot int) value       { return r.m.Slot(r.get(streamSource).Object(), slot) }
func (r readable) setSource(slot int, v value) { r.m.SetSlot(r.get(streamSource).Object(), slot, v) }

func readableFrom(m *machine, c call) value {
	iterable, options := c.Arg(0), m.NewObject()
	_, isText := contentOf(iterable)
	read, async := &readOnlyChunk, false
	hosting.Assign(m, options, "objectMode", semantics.True)
	if !isText {
		hosting.Assign(m, options, "highWaterMark", semantics.Int(1))
		key := semantics.SymbolIterator
		if async = m.Truthy(hosting.Option(m, iterable, semantics.SymbolAsyncIterator)); async {
			key = semantics.SymbolAsyncIterator
		} else if !m.Truthy(hosting.Option(m, iterable, key)) {
			throwArgType(m, "iterable", "an instance of Iterable", iterable)
		}
		read, iterable = &readIterator, m.Invoke(iterable, key)
	}
	refuseOptions(m, "Readable.from", c.Arg(1), "read", "destroy")
	m.CopyDataProperties(options, c.Arg(1), nil)
	r := newReadable(m, m.Intrinsic(readablePrototype), options.Value())
	r.set(streamSource, semantics.NewRecord(semantics.ClassRecord, nil, iterable, semantics.Bool(async), semantics.False).Value())
	m.Set(r.self, "_read", m.Intrinsic(read).Value(), true)
	if !isText {
		m.Set(r.self, "_destroy", m.Intrinsic(&closeIterator).Value(), true)
	}
	return r.self
}

// pump runs first, and then pushes values for as long as each step says to go on. An exception destroys the stream.
func (r readable) pump(first func() bool) {
	m := r.m
	thrown, threw := m.Try(func() {
		for more := first(); more; {
			result := m.Invoke(r.source(fromIterator), "next")
			if r.source(fromAsync).Bool() {
				m.Await(result, &gotResult, r.self)
				return
			}
			more = r.pushResult(result)
		}
	})
	if threw {
		m.Invoke(r.self, "destroy", thrown)
	}
}

// resultParts destructures the result of an iterator.
func resultParts(m *machine, result value) (v value, done bool) {
	if result.IsNullish() {
		m.ThrowTypeError("%s", semantics.Placeholder("message"))
	}
	return m.Get(result, "value"), m.Truthy(m.Get(result, "done"))
}

func (r readable) pushResult(result value) (more bool) {
	switch v, done := resultParts(r.m, result); {
	case done:
		r.m.Invoke(r.self, "push", semantics.Null)
	case !r.source(fromAsync).Bool() && hosting.Option(r.m, v, "then").IsCallable():
		r.m.Await(v, &gotValue, r.self)
	default:
		return r.pushValue(v)
	}
	return false
}

func (r readable) pushValue(v value) (more bool) {
	if v != semantics.Null && r.m.Truthy(r.m.Invoke(r.self, "push", v)) {
		return true
	}
	if r.setSource(fromBusy, semantics.False); v == semantics.Null {
		throwCoded(r.m, "ERR_STREAM_NULL_VALUES", "May not write null values to stream")
	}
	return false
}

// initIteratorClosing sets up _destroy, which throws the stream's error into the iterator, or else returns from it.
func initIteratorClosing() {
	closeIterator.Call = func(m *machine, c call) value {
		r, err := readableOf(m, c.This), c.Arg(0)
		closing := hosting.Promising(m, func(promise *object) {
			if iterator := r.source(fromIterator); !err.IsNullish() && m.Get(iterator, "throw").IsCallable() {
				m.Await(m.Invoke(iterator, "throw", err), &afterThrow, r.self, promise.Value())
			} else {
				r.returnFromIterator(promise.Value())
			}
		})
		m.Await(closing, &afterClose, c.Arg(1), err)
		return semantics.Undefined
	}
	resumes := func(step func(r readable, promise, v value, slots []value)) semantics.Continuation {
		return func(m *machine, slots []value, v value, rejected bool) {
			if thrown, threw := m.Try(func() {
				throwIf(m, rejected, v)
				step(readableOf(m, slots[0]), slots[1], v, slots)
			}); threw {
				m.Reject(slots[1].Object(), thrown)
			}
		}
	}
	afterThrow.Continue = resumes(func(r readable, promise, result value, _ []value) {
		v, done := resultParts(r.m, result)
		r.m.Await(v, &thrownIn, r.self, promise, semantics.Bool(done))
	})
	thrownIn.Continue = resumes(func(r readable, promise, _ value, slots []value) {
		if slots[2].Bool() {
			r.m.Resolve(promise.Object(), semantics.Undefined)
		} else {
			r.returnFromIterator(promise)
		}
	})
	afterReturn.Continue = resumes(func(r readable, promise, result value, _ []value) {
		v, _ := resultParts(r.m, result)
		r.m.Await(v, &iteratorClosed, r.self, promise)
	})
	iteratorClosed.Continue = resumes(func(r readable, promise, _ value, _ []value) { r.m.Resolve(promise.Object(), semantics.Undefined) })
	afterClose.Continue = func(m *machine, slots []value, v value, rejected bool) {
		err := slots[1]
		if rejected && m.Truthy(v) && v != err {
			if m.Truthy(err) {
				m.Refuse("a second error while a stream is destroyed")
			}
			err = v
		}
		hostOf(m).nextTick(m, slots[0], err)
	}
}

func (r readable) returnFromIterator(promise value) {
	if iterator := r.source(fromIterator); r.m.Get(iterator, "return").IsCallable() {
		r.m.Await(r.m.Invoke(iterator, "return"), &afterReturn, r.self, promise)
	} else {
		r.m.Resolve(promise.Object(), semantics.Undefined)
	}
}
