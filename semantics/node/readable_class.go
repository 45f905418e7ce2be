package node

import (
	"math"
	"unicode/utf8"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The class stream.Readable, as programs see it: lib/internal/streams/readable.js.

var (
	streamClass   = &semantics.Builtin{Name: "stream", Open: true}
	readableClass = &semantics.Builtin{Name: "Readable", Length: 1, Proto: emitterClass,
		Unmodelled: "ReadableState _fromList fromWeb toWeb wrap isDisturbed isErrored isReadable"}
	readablePrototype = &semantics.Builtin{Name: "Readable.prototype", Proto: emitterPrototype,
		Unmodelled: "_readableState _undestroy unshift unpipe wrap iterator compose map filter flatMap drop take every some find " +
			"forEach reduce toArray asIndexedPairs eventNames readableDidRead readableAborted readableBuffer readableLength"}

	// These capture the stream that is piped, and where to.
	pipeData, pipeEnd = &semantics.Builtin{Name: "ondata"}, &semantics.Builtin{Name: "unpipe"}
)

func init() {
	streamClass.Call = func(m *machine, _ call) value {
		m.Refuse("the legacy Stream class")
		return semantics.Undefined
	}
	streamClass.Construct = streamClass.Call
	provide("stream", streamClass, semantics.Link("Readable", readableClass))

	readableClass.Construct = func(m *machine, c call) value {
		return newReadable(m, m.ProtoFor(c.NewTarget, readablePrototype), c.Arg(0)).self
	}
	readableClass.Call = func(m *machine, c call) value {
		if !m.InstanceOf(c.This, c.Callee.Value()) {
			return readableClass.Construct(m, c)
		}
		initReadable(m, c.This, c.Arg(0))
		return semantics.Undefined
	}
	readableClass.Constructs(readablePrototype)
	readableClass.Add(semantics.Method("from", 2, readableFrom))
	addReadableMethods()
	addReadableGetters()
	console.Register(readablePrototype, hosting.PrintsAs("stream"))

	pipeData.Call = func(m *machine, c call) value {
		if _, ok := contentOf(c.Arg(0)); !ok {
			m.Refuse("piping anything but text")
		}
		return m.Invoke(m.Slot(c.Callee, 0), "write", c.Arg(0))
	}
	pipeEnd.Call = func(m *machine, c call) value {
		source := m.Slot(c.Callee, 0)
		m.Invoke(source, "pause")
		return m.Invoke(source, "removeListener", semantics.String("data"), m.Slot(c.Callee, 1))
	}
}

func streamMethod(key string, length int, do func(r readable, c call) value) semantics.Member {
	return semantics.Method(key, length, func(m *machine, c call) value { return do(readableOf(m, c.This), c) })
}

// chainedMethod returns a method that returns its stream.
func chainedMethod(key string, length int, do func(r readable, c call)) semantics.Member {
	return streamMethod(key, length, func(r readable, c call) value {
		do(r, c)
		return r.self
	})
}

func addReadableMethods() {
	on := chainedMethod("on", 2, func(r readable, c call) {
		addListener(r.m, c, false)
		r.listenerAdded(c.Arg(0))
	})
	off := chainedMethod("removeListener", 2, func(r readable, c call) {
		if removeListener(r.m, c); c.Arg(0) == semantics.String("readable") {
			r.later(&tickListening)
		} else if c.Arg(0) == semantics.String("data") && !r.listens("data") {
			r.turn(dataListening, false)
		}
	})
	readablePrototype.Add(hosting.Listed(
		on, semantics.Link("addListener", on.Object), off, semantics.Link("off", off.Object),
		chainedMethod("removeAllListeners", 1, func(r readable, c call) {
			if removeAllListeners(r.m, c); c.Arg(0) == semantics.String("readable") || c.Arg(0).IsUndefined() {
				r.later(&tickListening)
			}
		}),
		chainedMethod("resume", 0, func(r readable, _ call) { r.resume() }),
		chainedMethod("pause", 0, func(r readable, _ call) { r.pause() }),
		chainedMethod("setEncoding", 1, func(r readable, c call) { r.setEncoding(c.Arg(0)) }),
		chainedMethod("destroy", 2, func(r readable, c call) {
			if c.Arg(1).IsCallable() {
				r.m.Refuse("the callback of a stream's destroy")
			}
			r.destroy(c.Arg(0))
		}),
		streamMethod("isPaused", 0, func(r readable, _ call) value { return semantics.Bool(r.has(paused) || r.stopped()) }),
		streamMethod("push", 2, pushChunk),
		streamMethod("pipe", 2, pipeTo),
		streamMethod("read", 1, func(r readable, c call) value {
			if !c.Arg(0).IsUndefined() && c.Arg(0) != semantics.Int(0) {
				r.m.Refuse("reading a stream by a given size")
			}
			return r.read(c.Arg(0).IsUndefined())
		}),
		semantics.Method("_read", 1, func(m *machine, _ call) value {
			m.Throw(nodeError(m, semantics.ErrorPrototype, "ERR_METHOD_NOT_IMPLEMENTED", "The _read() method is not implemented"))
			return semantics.Undefined
		}),
		semantics.Method("_destroy", 2, func(m *machine, c call) value { return m.Call(c.Arg(1), semantics.Undefined, c.Arg(0)) }),
		streamMethod(semantics.SymbolAsyncIterator, 0, iterateStream),
	)...)
}

func addReadableGetters() {
	getter := func(key string, get func(r readable) value) {
		readablePrototype.Add(hosting.Accessor(key, func(m *machine, c call) value { return get(readableOf(m, c.This)) }, func(m *machine, _ call) value {
			m.Refuse("assigning to a stream's " + key)
			return semantics.Undefined
		}))
	}
	flag := func(key string, mask int) { getter(key, func(r readable) value { return semantics.Bool(r.has(mask)) }) }
	nullUnless := func(present bool, v value) value {
		if !present {
			return semantics.Null
		}
		return v
	}
	flag("destroyed", destroyed)
	flag("closed", closed)
	flag("readableEnded", endEmitted)
	flag("readableObjectMode", objectMode)
	getter("readable", func(r readable) value { return semantics.Bool(!r.has(destroyed | errorEmitted | endEmitted)) })
	getter("readableHighWaterMark", func(r readable) value { return r.get(streamMark) })
	getter("readableFlowing", func(r readable) value { return nullUnless(r.has(hasFlowing), semantics.Bool(r.has(flowing))) })
	getter("readableEncoding", func(r readable) value { return nullUnless(r.has(decodes), semantics.String("utf8")) })
	getter("errored", func(r readable) value { return nullUnless(r.has(errored), r.get(streamError)) })
}

func newReadable(m *machine, prototype *object, options value) readable {
	return initReadable(m, semantics.NewInstance(semantics.ClassObject, prototype).Value(), options)
}

func initReadable(m *machine, self, options value) readable {
	refuseOptions(m, "a stream", options, "construct", "signal", "defaultEncoding")
	for _, key := range []string{"autoDestroy", "emitClose"} {
		if hosting.Option(m, options, key) == semantics.False {
			m.Refuse("the " + key + " option of a stream")
		}
	}
	if !m.Get(self, "_construct").IsNullish() {
		m.Refuse("a stream's _construct")
	}
	r := readable{m, self, semantics.NewRecord(semantics.ClassRecord, nil, make([]value, streamSlots)...)}
	m.Define(self.Object(), streamStateKey, r.state.Value(), 0)
	r.turn(constructed|syncRead, true)
	r.turn(objectMode, m.Truthy(hosting.Option(m, options, "objectMode")))
	r.set(streamBuffer, m.NewArray().Value())
	r.set(streamLength, semantics.Int(0))
	r.set(streamMark, r.highWaterMark(hosting.Option(m, options, "highWaterMark")))
	if encoding := hosting.Option(m, options, "encoding"); m.Truthy(encoding) {
		r.setEncoding(encoding)
	}
	for _, key := range []string{"read", "destroy"} {
		if f := hosting.Option(m, options, key); f.IsCallable() {
			m.Set(self, "_"+key, f, true)
		}
	}
	initEmitter(m, call{This: self, Args: []value{options}})
	return r
}

// highWaterMark is getHighWaterMark in lib/internal/streams/state.js.
func (r readable) highWaterMark(option value) value {
	switch n := option.Float(); {
	case option.Kind() == semantics.KindNumber && n >= 0 && n < math.MaxInt32 && n == math.Trunc(n):
		return option
	case !option.IsNullish():
		r.m.Refuse("this highWaterMark")
	case r.has(objectMode):
		return semantics.Int(16)
	case !r.since(22):
		return semantics.Int(16 << 10)
	}
	return semantics.Int(64 << 10)
}

func (r readable) setEncoding(encoding value) {
	if requireUTF8(r.m, "a stream", encoding); r.has(objectMode) {
		r.m.Refuse("an encoding on a stream of objects")
	}
	if r.turn(decodes, true); r.length() > 0 {
		text, _ := contentOf(r.take(true))
		r.store(text, r.sizeOf(text))
	}
}

// sizeOf returns how much of the buffer some text takes.
func (r readable) sizeOf(text value) int {
	s := r.m.ToString(text)
	if !utf8.ValidString(s) {
		r.m.Refuse("half of a surrogate pair in a stream")
	}
	if r.has(decodes) {
		return semantics.UnitCount(s)
	}
	return len(s)
}

// asChunk returns text as the stream gives it out.
func (r readable) asChunk(text value) value {
	if r.has(decodes) {
		return text
	}
	return newBuffer(r.m, text, semantics.Undefined)
}

func pushChunk(r readable, c call) value {
	chunk, size := c.Arg(0), 1
	switch text, isText := contentOf(chunk); {
	case r.has(objectMode) || chunk == semantics.Null:
	case chunk.IsUndefined():
		size = 0
	case !isText:
		err, _ := r.m.Try(func() { throwArgType(r.m, "chunk", textOrBytes, chunk) })
		r.fail(err)
		return semantics.False
	default:
		requireUTF8(r.m, "a stream", c.Arg(1))
		if size = r.sizeOf(text); r.has(decodes) || !chunk.IsObject() {
			chunk = r.asChunk(text)
		}
	}
	return semantics.Bool(r.push(chunk, size))
}

// pipeTo serves only standard output and standard error, whose writes are synchronous and which never end.
func pipeTo(r readable, c call) value {
	m, to := r.m, c.Arg(0)
	own := m.Intrinsic(process).Value()
	if to != m.Get(own, "stdout") && to != m.Get(own, "stderr") || r.has(piped|endEmitted) {
		m.Refuse("piping a stream, except once and to process.stdout or process.stderr,")
	}
	r.turn(piped, true)
	onData := hosting.Closure(m, pipeData, to)
	m.Invoke(r.self, "once", semantics.String("end"), hosting.Closure(m, pipeEnd, r.self, onData))
	if m.Invoke(r.self, "on", semantics.String("data"), onData); !r.has(flowing) {
		m.Invoke(r.self, "resume")
	}
	return to
}
