package node

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The fs module, in its callback, promise and synchronous forms. No file is ever touched.

var (
	ruleFileTrips = rule("file-round-trips",
		"Up to Node 24, readFile takes four round trips through the thread pool and writeFile three. On Node 26 each takes one.",
		"lib/fs.js, readFile and writeFile; lib/internal/fs/promises.js")
	ruleLongTransfer = rule("file-more-trips",
		"Work on a file of unknown size may need any number of further round trips.",
		"lib/internal/fs/read/context.js, kReadFileBufferLength; lib/fs.js, writeAll")
)

// chunkBytes is the most that one round trip reads or writes: kReadFileBufferLength and kWriteFileMaxChunkSize.
const chunkBytes = 512 << 10

// A fileEffect is what an operation does to a path.
type fileEffect uint8

const (
	inspects fileEffect = iota + 1
	readsFile
	readsFolder
	creates
	removes
)

// A fileOperation is one function of fs.
type fileOperation struct {
	name    string
	length  int
	syscall string // as errors name it
	// paths has a parameter's name for each path, and effects what happens there.
	paths   []string
	effects []fileEffect
	// detail reads the arguments after the paths. It and the next two may be nil.
	detail func(m *machine, r *fileRequest, args call) value
	// trips returns the least number of round trips, and whether there can be more. The default is exactly one.
	trips  func(m *machine, r *fileRequest) (least int, more bool)
	result func(m *machine, r *fileRequest) value

	finishTrip *semantics.Builtin
}

// A fileRequest is one call. Between round trips it lives in the arguments of a task.
type fileRequest struct {
	*fileOperation
	waiter value // a callback or a promise; undefined for the synchronous form
	path   [2]value
	option value // what detail gave
}

var (
	fsModule   = &semantics.Builtin{Name: "fs", Open: true}
	fsPromises = &semantics.Builtin{Name: "fs.promises", Open: true}
)

func init() {
	onPath := func(name string, length int, syscall string, effect fileEffect) *fileOperation {
		return &fileOperation{name: name, length: length, syscall: syscall, paths: []string{"path"}, effects: []fileEffect{effect}}
	}
	stat, lstat, access := onPath("stat", 1, "stat", inspects), onPath("lstat", 1, "lstat", inspects), onPath("access", 3, "access", inspects)
	stat.detail, stat.result, lstat.detail, lstat.result = statOptions, newStats, statOptions, newStats
	access.detail = accessMode
	readFile, readdir := onPath("readFile", 3, "open", readsFile), onPath("readdir", 3, "scandir", readsFolder)
	readFile.detail, readFile.trips, readFile.result = readOptions, readTrips, fileContent
	readdir.detail, readdir.result = flatOptions, func(m *machine, _ *fileRequest) value { return hosting.Instance(m, folderListing) }
	writeFile, appendFile := onPath("writeFile", 4, "open", creates), onPath("appendFile", 4, "open", creates)
	writeFile.detail, writeFile.trips, appendFile.detail, appendFile.trips = writtenSize, writeTrips, writtenSize, writeTrips
	mkdir, rmdir := onPath("mkdir", 3, "mkdir", creates), onPath("rmdir", 3, "rmdir", removes)
	mkdir.detail, mkdir.trips, mkdir.result, rmdir.detail = isRecursive, mkdirTrips, firstFolderMade, flatOptions

	for _, op := range []*fileOperation{
		stat, lstat, access, readFile, readdir, writeFile, appendFile, mkdir, rmdir, onPath("unlink", 2, "unlink", removes),
		{name: "rename", length: 3, syscall: "rename", paths: []string{"oldPath", "newPath"}, effects: []fileEffect{removes, creates}},
		{name: "copyFile", length: 4, syscall: "copyfile", paths: []string{"src", "dest"}, effects: []fileEffect{readsFile, creates}},
	} {
		op.finishTrip = &semantics.Builtin{Name: "fs." + op.name, Call: op.afterTrip}
		fsModule.Add(hosting.Listed(semantics.Method(op.name, op.length, op.withCallback), semantics.Method(op.name+"Sync", max(1, op.length-1), op.blocking))...)
		fsPromises.Add(hosting.Listed(semantics.Method(op.name, max(1, op.length-1), op.withPromise))...)
	}

	constants := &semantics.Builtin{Name: "fs.constants", Open: true}
	constants.Add(hosting.Field("F_OK", semantics.Int(0)), hosting.Field("R_OK", semantics.Int(4)), hosting.Field("W_OK", semantics.Int(2)), hosting.Field("X_OK", semantics.Int(1)))
	provide("fs/promises", fsPromises, semantics.Link("constants", constants))
	provide("fs", fsModule, semantics.Link("promises", fsPromises), semantics.Link("constants", constants),
		semantics.Method("existsSync", 1, existsSync), semantics.Method("writeSync", 5, writeSync))
}

// request checks the arguments of a call, which do not include its callback.
func (op *fileOperation) request(m *machine, waiter value, args []value) *fileRequest {
	r, c := &fileRequest{fileOperation: op, waiter: waiter}, call{Args: args}
	for i, name := range op.paths {
		r.path[i] = c.Arg(i)
		checkPath(m, "fs."+op.name, name, r.path[i], op.effects[i])
	}
	if op.detail != nil {
		r.option = op.detail(m, r, call{Args: c.From(len(op.paths))})
	}
	return r
}

func (op *fileOperation) withCallback(m *machine, c call) value {
	at := len(op.paths)
	for at < len(c.Args)-1 && !c.Arg(at).IsCallable() {
		at++
	}
	callback := c.Arg(at)
	validateFunction(m, callback, "cb")
	r := op.request(m, callback, c.Args[:at])
	if op.trips == nil && hosting.IgnoresArguments(callback) {
		// Neither the result nor a failure can show, so the task need hold nothing else.
		hostOf(m).submit(m, true, callback)
	} else {
		r.submit(m, true)
	}
	return semantics.Undefined
}

func (op *fileOperation) withPromise(m *machine, c call) value {
	return hosting.Promising(m, func(promise *object) { op.request(m, promise.Value(), c.Args).submit(m, true) })
}

func (op *fileOperation) blocking(m *machine, c call) value {
	r := op.request(m, semantics.Undefined, c.Args)
	hostOf(m).blocks(m)
	if code := r.failure(m); code != "" {
		m.Throw(r.systemError(m, code))
	}
	if op.result == nil {
		return semantics.Undefined
	}
	return op.result(m, r)
}

// submit starts a round trip. progress is empty for the first, and otherwise
// holds how many are left, whether there can be more, and the code of a failure.
func (r *fileRequest) submit(m *machine, pooled bool, progress ...value) {
	args := append([]value{r.waiter, r.path[0], r.path[1], r.option}, progress...)
	hostOf(m).submit(m, pooled, m.Intrinsic(r.finishTrip).Value(), args...)
}

// afterTrip runs when a round trip ends. The first settles whether the call fails, and how many it needs.
func (op *fileOperation) afterTrip(m *machine, c call) value {
	r := &fileRequest{op, c.Arg(0), [2]value{c.Arg(1), c.Arg(2)}, c.Arg(3)}
	left, more, code := c.Arg(4).Int(), c.Arg(5).Bool(), c.Arg(6).Str()
	if c.Arg(4).IsUndefined() {
		left = 1
		if code = r.failure(m); op.trips != nil && code == "" {
			left, more = op.trips(m, r)
		} else {
			more = op.trips != nil && code != notFound // only opening the file can fail to find it
		}
	}
	switch {
	case left > 1:
		m.Fire(ruleFileTrips)
		r.submit(m, true, semantics.Int(left-1), semantics.Bool(more), semantics.Text(code))
	case more && !hosting.Either(m, ruleLongTransfer, hostOf(m).here(m), "the file needs no more round trips", "the file needs more round trips"):
		// One task that holds no thread stands for all of them, so the search stays finite.
		r.submit(m, false, semantics.Int(1), semantics.False, semantics.Text(code))
	case code != "":
		hosting.ReplyError(m, r.waiter, r.systemError(m, code))
	case op.result == nil || hosting.IgnoresArguments(r.waiter):
		hosting.Reply(m, r.waiter)
	default:
		if result := op.result(m, r); result.IsUndefined() {
			hosting.Reply(m, r.waiter)
		} else {
			hosting.Reply(m, r.waiter, result)
		}
	}
	return semantics.Undefined
}

func statOptions(m *machine, r *fileRequest, args call) value {
	refuseOptions(m, "fs."+r.name, args.Arg(0), "bigint", "signal")
	if !hosting.Option(m, args.Arg(0), "throwIfNoEntry").IsUndefined() {
		m.Refuse("the throwIfNoEntry option of fs." + r.name)
	}
	return semantics.Undefined
}

func flatOptions(m *machine, r *fileRequest, args call) value {
	refuseOptions(m, "fs."+r.name, args.Arg(0), "recursive")
	return semantics.Undefined
}

// accessMode returns whether the call asks for more than the right to read, which even the program's own file may lack.
func accessMode(m *machine, _ *fileRequest, args call) value {
	const readable = 4
	if args.Arg(0).IsNullish() {
		return semantics.False
	}
	return semantics.Bool(validateCount(m, args.Arg(0), "mode", 0, 7)&^readable != 0)
}

// hasEncoding reports whether options, which may be just an encoding, name one.
func hasEncoding(m *machine, api string, options value) bool {
	if options.IsObject() {
		options = m.Get(options, "encoding")
	}
	if options.IsNullish() {
		return false
	}
	if !options.IsObject() && options.TypeOf() != "string" {
		throwArgType(m, "options", "one of type string or object", options)
	}
	if name := m.ToString(options); !semantics.HasWord(encodings, strings.ToLower(name)) {
		m.Refuse(api + " with the encoding " + inspect(m, options))
	}
	return true
}

// readOptions returns the label of the placeholder for a read as text, or undefined for a Buffer.
func readOptions(m *machine, _ *fileRequest, args call) value {
	refuseOptions(m, "fs.readFile", args.Arg(0), "signal", "buffer")
	if flag := hosting.Option(m, args.Arg(0), "flag"); !flag.IsUndefined() && flag != semantics.String("r") {
		m.Refuse("the flag option of fs.readFile")
	}
	if hasEncoding(m, "fs.readFile", args.Arg(0)) {
		return semantics.String("content")
	}
	return semantics.Undefined
}

func readTrips(m *machine, r *fileRequest) (least int, more bool) {
	const openStatReadClose = 4
	more = r.path[0].Str() != ownFile || len(m.Source.Text) >= chunkBytes/2 // it may have been saved as UTF-16
	if hostOf(m).atLeast(m, 26) {
		return 1, more
	}
	return openStatReadClose, more
}

func fileContent(m *machine, r *fileRequest) value {
	if r.option.IsUndefined() {
		return newBuffer(m, hosting.UnknownLines("content"), semantics.Undefined)
	}
	return hosting.UnknownLines(r.option.Str())
}

// The sizes of data that differ in their round trips.
const (
	emptyData = iota
	shortData
	anyData
)

func writtenSize(m *machine, r *fileRequest, args call) value {
	data, ok := contentOf(args.Arg(0))
	if !ok && r.waiter.As(semantics.ClassPromise) != nil && args.Arg(0).IsObject() {
		m.Refuse("fs.promises." + r.name + " of an object")
	} else if !ok {
		throwArgType(m, "data", textOrBytes, args.Arg(0))
	}
	refuseOptions(m, "fs."+r.name, args.Arg(1), "signal", "flush")
	// An encoding can shrink a few characters to nothing, or double them.
	const surelyNotEmpty = 4
	switch encoded, size := hasEncoding(m, "fs."+r.name, args.Arg(1)), len(data.Str()); {
	case data.Kind() == semantics.KindOpaque || size > chunkBytes/2 || encoded && size < surelyNotEmpty:
		return semantics.Int(anyData)
	case size == 0:
		return semantics.Int(emptyData)
	default:
		return semantics.Int(shortData)
	}
}

func writeTrips(m *machine, r *fileRequest) (least int, more bool) {
	const openWriteClose, openClose = 3, 2
	more = r.option.Int() == anyData
	switch {
	case hostOf(m).atLeast(m, 26):
		return 1, more
	case r.option.Int() != shortData && r.waiter.As(semantics.ClassPromise) != nil:
		return openClose, more
	default:
		return openWriteClose, more
	}
}

func isRecursive(m *machine, _ *fileRequest, args call) value {
	return semantics.Bool(m.Truthy(hosting.Option(m, args.Arg(0), "recursive")))
}

// mkdirTrips allows for MKDirpAsync in src/node_file.cc, which makes a trip for each folder.
func mkdirTrips(_ *machine, r *fileRequest) (least int, more bool) { return 1, r.option.Bool() }

func firstFolderMade(m *machine, r *fileRequest) value {
	if r.option.Bool() && !hosting.Either(m, ruleFileKind, hostOf(m).here(m), "the folder already exists", "the folder is new") {
		return hosting.UnknownText("path")
	}
	return semantics.Undefined
}

func existsSync(m *machine, c call) value {
	if c.Arg(0).IsObject() {
		m.Refuse("fs.existsSync of an object")
	}
	if c.Arg(0).TypeOf() != "string" {
		return semantics.False
	}
	h, name := hostOf(m), c.Arg(0).Str()
	h.blocks(m)
	return semantics.Bool(isOwnPath(name) || !h.isMissing(name) && !h.Fails(m, "fs.existsSync("+inspect(m, c.Arg(0))+")"))
}

// writeSync serves only standard output and standard error, since nothing else can be open.
func writeSync(m *machine, c call) value {
	text, ok := contentOf(c.Arg(1))
	if fd := c.Arg(0); !ok || len(c.Args) > 2 || fd != semantics.Int(1) && fd != semantics.Int(2) {
		m.Refuse("fs.writeSync of anything but text to descriptor 1 or 2")
	}
	m.Write(c.Arg(0).Int() == 2, text.Str())
	return byteLength(text)
}
