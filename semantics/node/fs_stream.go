package node

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// fs.createReadStream: lib/internal/fs/streams.js. Opening, each read and closing are one round trip each.

var ruleFileChunks = rule("file-chunks",
	"A stream from a file of unknown size can have any number of chunks.",
	"lib/internal/fs/streams.js, ReadStream.prototype._read")

// The slots of the stream's source.
const (
	filePath = iota
	fileOpen
	fileStarted // a chunk has been read
	fileReading
	fileClosing // the callback of a _destroy that waits for a read
	fileSlots
)

const fileStreamMark = 64 << 10

var (
	fileStreamPrototype = &semantics.Builtin{Name: "ReadStream.prototype", Proto: readablePrototype,
		Unmodelled: "constructor fd path flags mode start end pos bytesRead autoClose pending open"}
	openForStream = &fileOperation{name: "createReadStream", syscall: "open", paths: []string{"path"}}

	startOpening, afterOpening, fileConstructed, afterReading semantics.Builtin
)

func init() {
	fsModule.Add(hosting.Listed(semantics.Method("createReadStream", 2, createReadStream))...)
	fileStreamPrototype.Add(
		chainedMethod("_read", 1, func(r readable, _ call) {
			r.setSource(fileReading, semantics.True)
			r.trip(&afterReading)
		}),
		chainedMethod("_destroy", 2, func(r readable, c call) {
			if !r.has(constructed) {
				r.m.Refuse("destroying a file's stream before it is open")
			}
			if r.setSource(fileClosing, c.Arg(1)); !r.source(fileReading).Bool() {
				r.closeFile()
			}
		}),
		streamMethod("close", 1, func(r readable, c call) value {
			if c.Arg(0).IsCallable() {
				r.m.Refuse("the callback of a stream's close")
			}
			r.m.Invoke(r.self, "destroy")
			return semantics.Undefined
		}),
	)
	startOpening.Call = streamStep(func(r readable, _ value) { r.trip(&afterOpening) })
	afterOpening.Call = streamStep(readable.opened)
	afterReading.Call = streamStep(readable.gotChunk)
	fileConstructed.Call = streamStep(func(r readable, err value) {
		if r.turn(constructed, true); err.IsObject() {
			r.fail(err)
		} else if r.has(needReadable) {
			r.maybeReadMore()
		}
	})
}

func createReadStream(m *machine, c call) value {
	const api = "fs.createReadStream"
	checkPath(m, api, "path", c.Arg(0), readsFile)
	options, given := m.NewObject(), c.Arg(1)
	hosting.Assign(m, options, "highWaterMark", semantics.Int(fileStreamMark))
	if hasEncoding(m, api, given) && !given.IsObject() {
		hosting.Assign(m, options, "encoding", given)
	} else if given.IsObject() {
		for _, key := range m.EnumerableKeys(given.Object()) {
			if !semantics.HasWord("encoding highWaterMark", key) || m.Get(given, key) == semantics.Int(0) || m.Get(given, key).IsUndefined() {
				m.Refuse("the " + key + " option of " + api)
			}
		}
		m.CopyDataProperties(options, given, nil)
	}
	r := newReadable(m, m.Intrinsic(fileStreamPrototype), options.Value())
	r.set(streamSource, semantics.NewRecord(semantics.ClassRecord, nil, make([]value, fileSlots)...).Value())
	r.setSource(filePath, c.Arg(0))
	r.turn(constructed, false)
	r.later(&startOpening)
	return r.self
}

func (r readable) trip(then *semantics.Builtin) {
	hostOf(r.m).submit(r.m, true, r.m.Intrinsic(then).Value(), r.self)
}

// fileError decides whether a round trip fails, and returns its error or undefined.
func (r readable) fileError() value {
	request := &fileRequest{fileOperation: openForStream, waiter: r.m.Intrinsic(&afterOpening).Value(), path: [2]value{r.source(filePath)}}
	code := request.failure(r.m)
	if code == "" {
		return semantics.Undefined
	}
	if code == notFound && r.source(fileOpen).Bool() {
		code = otherCode
	}
	return request.systemError(r.m, code)
}

func (r readable) opened(value) {
	err := r.fileError()
	if r.later(&fileConstructed, err); err.IsUndefined() {
		r.setSource(fileOpen, semantics.True)
		r.emit("open", semantics.SomeNumber())
		r.emit("ready")
	}
}

func (r readable) gotChunk(value) {
	if r.setSource(fileReading, semantics.False); r.has(destroyed) {
		r.closeFile()
		return
	}
	if err := r.fileError(); err.IsObject() {
		r.fail(err)
		return
	}
	size := r.chunkSize()
	if r.setSource(fileStarted, semantics.True); size == 0 {
		r.push(semantics.Null, 0)
	} else {
		r.push(r.asChunk(hosting.UnknownLines("content")), size)
	}
}

// chunkSize decides what a read finds: nothing, a chunk that leaves room in the buffer, or one that fills it.
// The first choice is that of a small file.
func (r readable) chunkSize() int {
	sizes := [...]int{1, 0, r.mark()}
	if r.source(fileStarted).Bool() {
		sizes[0], sizes[1] = 0, 1
	}
	if r.source(filePath).Str() == ownFile && len(r.m.Source.Text) < r.mark()/4 { // it may have been saved as UTF-16
		return sizes[0]
	}
	return sizes[hosting.ChooseAmong(r.m, ruleFileChunks, len(sizes), func(choice int) (lang.Span, string) {
		return hostOf(r.m).here(r.m), [...]string{"the file is at its end", "the read gives a short chunk", "the read gives a full chunk"}[min(sizes[choice], 2)]
	})]
}

func (r readable) closeFile() {
	if callback := r.source(fileClosing); r.source(fileOpen).Bool() {
		hostOf(r.m).submit(r.m, true, callback, r.get(streamError))
	} else {
		r.m.Call(callback, semantics.Undefined, r.get(streamError))
	}
}
