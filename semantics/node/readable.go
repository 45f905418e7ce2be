package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The state machine of stream.Readable, with the names and the order of steps of
// lib/internal/streams/readable.js and destroy.js. Its class is in readable_class.go.

// The slots of a stream's state.
const (
	streamFlags  = iota
	streamMark   // highWaterMark
	streamLength // the sum of the sizes in the buffer
	streamBuffer // an array of chunks, each followed by its size
	streamError
	streamSource // a record that only the stream's _read and _destroy use
	streamSlots
)

// The flags of a stream.
const (
	objectMode = 1 << iota
	decodes
	constructed
	syncRead
	reading
	readingMore
	needReadable
	emittedReadable
	eofReadablePending
	readableListening
	dataListening
	hasFlowing
	flowing
	hasPaused
	paused
	resumeScheduled
	piped
	ended
	endScheduled
	endEmitted
	errored
	errorEmitted
	destroyed
	closed
	closeEmitted
)

const streamStateKey = semantics.HiddenKey + "readable"

// A readable is one stream.
type readable struct {
	m     *machine
	self  value
	state *object
}

func readableOf(m *machine, v value) readable {
	p, _ := m.Lookup(m.ToObject(v), streamStateKey)
	if !p.Value.IsObject() {
		m.Refuse("a method of Readable on anything but a stream")
	}
	return readable{m, v, p.Value.Object()}
}

// streamStep returns a function whose first argument is a stream.
func streamStep(step func(r readable, arg value)) semantics.Native {
	return func(m *machine, c call) value {
		step(readableOf(m, c.Arg(0)), c.Arg(1))
		return semantics.Undefined
	}
}

// streamCallback returns a function that captures a stream.
func streamCallback(step func(r readable, arg value)) semantics.Native {
	return func(m *machine, c call) value {
		step(readableOf(m, m.Slot(c.Callee, 0)), c.Arg(0))
		return semantics.Undefined
	}
}

func (r readable) get(slot int) value    { return r.m.Slot(r.state, slot) }
func (r readable) set(slot int, v value) { r.m.SetSlot(r.state, slot, v) }
func (r readable) flags(mask int) int    { return r.get(streamFlags).Int() & mask }
func (r readable) has(mask int) bool     { return r.flags(mask) != 0 }
func (r readable) length() int           { return r.get(streamLength).Int() }
func (r readable) mark() int             { return r.get(streamMark).Int() }
func (r readable) since(node int) bool   { return hostOf(r.m).atLeast(r.m, node) }

func (r readable) turn(mask int, on bool) {
	if !on {
		r.set(streamFlags, semantics.Int(r.flags(^mask)))
	} else if r.flags(mask) != mask {
		r.set(streamFlags, semantics.Int(r.flags(^0)|mask))
	}
}

func (r readable) emit(event string, args ...value) {
	emit(r.m, r.self, semantics.String(event), args...)
}
func (r readable) listens(event string) bool { return len(listenersOf(r.m, r.self, event)) > 0 }

// later calls a step of the stream from a tick.
func (r readable) later(step *semantics.Builtin, args ...value) {
	hostOf(r.m).nextTick(r.m, r.m.Intrinsic(step).Value(), append([]value{r.self}, args...)...)
}

// The steps that run from ticks, and the callback of _destroy.
var tickReadable, tickReadMore, tickRead, tickListening, tickResume, tickEnd, tickClose, afterDestroy semantics.Builtin

func init() {
	for step, run := range map[*semantics.Builtin]func(readable){
		&tickReadable: readable.emitReadableNow, &tickReadMore: readable.readMore, &tickRead: readable.prime,
		&tickListening: readable.updateListening, &tickResume: readable.resumeNow, &tickEnd: readable.endNow,
	} {
		step.Call = streamStep(func(r readable, _ value) { run(r) })
	}
	tickClose.Call = streamStep(readable.emitClose)
	afterDestroy.Call = streamCallback(readable.onDestroy)
}

// push adds a chunk of the given size, and reports whether there is room for more.
func (r readable) push(chunk value, size int) bool {
	switch {
	case chunk == semantics.Null:
		r.turn(reading, false)
		r.onEOF()
		return false
	case size == 0:
		r.turn(reading, false)
	case r.has(ended):
		r.fail(nodeError(r.m, semantics.ErrorPrototype, "ERR_STREAM_PUSH_AFTER_EOF", "stream.push() after EOF"))
		return false
	case r.has(destroyed | errored):
		return false
	default:
		r.turn(reading, false)
		r.addChunk(chunk, size)
	}
	r.maybeReadMore()
	return !r.has(ended) && (r.length() < r.mark() || r.length() == 0)
}

func (r readable) addChunk(chunk value, size int) {
	if r.flags(flowing|syncRead|dataListening) == flowing|dataListening && r.length() == 0 {
		r.emit("data", chunk)
		return
	}
	r.store(chunk, size)
	if r.has(needReadable) {
		r.emitReadable()
	}
}

func (r readable) store(chunk value, size int) {
	r.set(streamLength, semantics.Int(r.length()+size))
	r.m.Push(r.get(streamBuffer).Object(), chunk)
	r.m.Push(r.get(streamBuffer).Object(), semantics.Int(size))
}

// take is fromList, for a buffer that is not empty: it removes the first chunk, or joins them all.
func (r readable) take(all bool) value {
	m, entries := r.m, r.get(streamBuffer).Object().Elems()
	if !all || len(entries) == 2 {
		r.set(streamBuffer, m.NewArray(entries[2:]...).Value())
		r.set(streamLength, semantics.Int(r.length()-entries[1].Int()))
		return entries[0]
	}
	joined := semantics.String("")
	for i := 0; i < len(entries); i += 2 {
		text, _ := contentOf(entries[i])
		joined = m.Concat(joined, text)
	}
	r.set(streamBuffer, m.NewArray().Value())
	r.set(streamLength, semantics.Int(0))
	if r.has(decodes) {
		return joined
	}
	return newBuffer(m, joined, semantics.Undefined)
}

// readsAll reports whether read() returns the whole buffer, and not only its first chunk: howMuchToRead.
func (r readable) readsAll() bool {
	return !r.has(objectMode|flowing) && (r.get(streamBuffer).Object().Len() <= 2 || r.has(decodes) || !r.since(26))
}

// nextSize is the size of what read() would return.
func (r readable) nextSize() int {
	if r.length() == 0 || r.readsAll() {
		return r.length()
	}
	return r.get(streamBuffer).Object().At(1).Int()
}

// prime calls read(0), which fills the buffer and takes nothing from it.
func (r readable) prime() { r.m.Invoke(r.self, "read", semantics.Int(0)) }

// read is read() if takes is set, and otherwise read(0).
func (r readable) read(takes bool) value {
	size := 0
	if takes {
		r.turn(emittedReadable|eofReadablePending, false)
		size = r.nextSize()
	} else if r.has(needReadable) && (r.length() >= max(r.mark(), 1) || r.has(ended)) {
		if r.length() == 0 {
			r.end()
		} else {
			r.emitReadable()
		}
		return semantics.Null
	}
	if size == 0 && r.has(ended) {
		if r.length() == 0 {
			r.end()
		}
		return semantics.Null
	}
	mayTake := takes && (size > 0 || r.has(objectMode))
	if (r.has(needReadable) || r.length() == 0 || r.length()-size < r.mark()) && r.flags(reading|ended|destroyed|errored|constructed) == constructed {
		if r.fill(); !r.has(reading) {
			mayTake = takes
		} else if mayTake && !r.has(objectMode) && r.nextSize() != size {
			r.m.Refuse("changing a stream's buffer from inside its own _read")
		}
	}
	return r.deliver(takes, mayTake && r.length() > 0)
}

// fill calls _read.
func (r readable) fill() {
	r.turn(reading|syncRead, true)
	if r.length() == 0 {
		r.turn(needReadable, true)
	}
	if thrown, threw := r.m.Try(func() { r.m.Invoke(r.self, "_read", r.get(streamMark)) }); threw {
		r.fail(thrown)
	}
	r.turn(syncRead, false)
}

// deliver is the end of read.
func (r readable) deliver(takes, available bool) value {
	chunk := semantics.Null
	if available {
		chunk = r.take(r.readsAll())
	} else if r.length() <= r.mark() {
		r.turn(needReadable, true)
	}
	if r.length() == 0 && !r.has(ended) {
		r.turn(needReadable, true)
	} else if r.length() == 0 && takes {
		r.end()
	}
	if available && !r.has(errorEmitted|closeEmitted) {
		r.emit("data", chunk)
	}
	return chunk
}

func (r readable) onEOF() {
	if r.has(ended) {
		return
	}
	r.turn(ended, true)
	switch {
	case !r.has(syncRead):
		r.turn(needReadable, false)
		r.turn(emittedReadable, true)
		r.emitReadableNow()
	case r.has(flowing|needReadable) || r.listens("readable") || !r.since(26):
		r.emitReadable()
	default:
		r.turn(eofReadablePending, true)
	}
}

func (r readable) emitReadable() {
	if r.turn(needReadable, false); !r.has(emittedReadable) {
		r.turn(emittedReadable, true)
		r.later(&tickReadable)
	}
}

func (r readable) emitReadableNow() {
	if !r.has(destroyed|errored) && (r.length() > 0 || r.has(ended)) {
		r.emit("readable")
		r.turn(emittedReadable, false)
	}
	if !r.has(flowing|ended) && r.length() <= r.mark() {
		r.turn(needReadable, true)
	}
	r.flow()
}

func (r readable) maybeReadMore() {
	if r.flags(readingMore|constructed) == constructed && (!r.has(reading) || !r.since(22)) {
		r.turn(readingMore, true)
		r.later(&tickReadMore)
	}
}

func (r readable) readMore() {
	for !r.has(reading|ended) && (r.length() < r.mark() || r.has(flowing) && r.length() == 0) {
		before := r.length()
		if r.prime(); r.length() == before {
			break
		}
	}
	r.turn(readingMore, false)
}

func (r readable) flow() {
	for more := true; more && r.has(flowing); {
		more = r.m.Invoke(r.self, "read") != semantics.Null
	}
}

func (r readable) resume() {
	if r.has(destroyed) && r.since(24) {
		return
	}
	if !r.has(flowing) {
		r.turn(hasFlowing, true)
		if r.turn(flowing, !r.has(readableListening)); !r.has(resumeScheduled) {
			r.turn(resumeScheduled, true)
			r.later(&tickResume)
		}
	}
	r.turn(hasPaused, true)
	r.turn(paused, false)
}

func (r readable) resumeNow() {
	if !r.has(reading) {
		r.prime()
	}
	r.turn(resumeScheduled, false)
	r.emit("resume")
	if r.flow(); r.flags(flowing|reading) == flowing {
		r.prime()
	}
}

// stopped reports whether readableFlowing is false.
func (r readable) stopped() bool { return r.flags(hasFlowing|flowing) == hasFlowing }

func (r readable) pause() {
	if r.has(destroyed) && r.since(24) {
		return
	}
	if !r.stopped() {
		r.turn(hasFlowing, true)
		r.turn(flowing, false)
		r.emit("pause")
	}
	r.turn(hasPaused|paused, true)
}

// listenerAdded is what Readable.prototype.on adds to EventEmitter's.
func (r readable) listenerAdded(event value) {
	if event == semantics.String("data") {
		if r.turn(dataListening, true); r.listens("readable") {
			r.turn(readableListening, true)
		}
		if !r.stopped() {
			r.m.Invoke(r.self, "resume")
		}
	}
	if event != semantics.String("readable") || r.has(endEmitted|readableListening) {
		return
	}
	r.turn(readableListening|needReadable|hasFlowing, true)
	r.turn(flowing|emittedReadable, false)
	empty := r.length() == 0
	if !empty || r.has(eofReadablePending) {
		r.turn(eofReadablePending, !empty && r.has(eofReadablePending))
		r.emitReadable()
	}
	if empty && !r.has(reading) {
		r.later(&tickRead)
	}
}

func (r readable) updateListening() {
	r.turn(readableListening, r.listens("readable"))
	switch {
	case r.flags(hasPaused|paused|resumeScheduled) == hasPaused|resumeScheduled:
		r.turn(hasFlowing|flowing, true)
	case r.has(dataListening):
		r.m.Invoke(r.self, "resume")
	case !r.has(readableListening):
		r.turn(hasFlowing|flowing, false)
	}
}

func (r readable) end() {
	if !r.has(endEmitted) && (!r.has(endScheduled) || !r.since(26)) {
		r.turn(ended|endScheduled, true)
		r.later(&tickEnd)
	}
}

func (r readable) endNow() {
	if r.turn(endScheduled, false); !r.has(errored|closeEmitted|endEmitted) && r.length() == 0 {
		r.turn(endEmitted, true)
		r.emit("end")
		r.m.Invoke(r.self, "destroy")
	}
}

// fail is errorOrDestroy.
func (r readable) fail(err value) {
	if !r.has(destroyed) {
		r.m.Invoke(r.self, "destroy", err)
	}
}

// noteError is checkError. It returns err, or null if that is falsy.
func (r readable) noteError(err value) value {
	if !r.m.Truthy(err) {
		return semantics.Null
	}
	if r.m.Get(err, "stack"); !r.has(errored) {
		r.turn(errored, true)
		r.set(streamError, err)
	}
	return err
}

func (r readable) destroy(err value) {
	if r.has(destroyed) {
		return
	}
	err = r.noteError(err)
	r.turn(destroyed, true)
	if thrown, threw := r.m.Try(func() { r.m.Invoke(r.self, "_destroy", err, hosting.Closure(r.m, &afterDestroy, r.self)) }); threw {
		r.onDestroy(thrown)
	}
}

func (r readable) onDestroy(err value) {
	if !r.has(closed) {
		r.turn(closed, true)
		r.later(&tickClose, r.noteError(err))
	}
}

func (r readable) emitClose(err value) {
	if err != semantics.Null {
		r.turn(errorEmitted, true)
		r.emit("error", err)
	}
	r.turn(closeEmitted, true)
	r.emit("close")
}
