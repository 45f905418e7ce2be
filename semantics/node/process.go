package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

const workingDirectory = semantics.PlaceholderOpen + "cwd" + semantics.PlaceholderClose

var (
	process = &semantics.Builtin{Name: "process", Proto: emitterPrototype, Open: true}

	announceWarning = &semantics.Builtin{}
	afterWrite      = &semantics.Builtin{}
)

func init() {
	provide("process", process, append(loopProcessMembers(),
		semantics.Link("stdout", outputStream("process.stdout", semantics.Stdout)),
		semantics.Link("stderr", outputStream("process.stderr", semantics.Stderr)),
		semantics.Method("emitWarning", 4, processEmitWarning),
		semantics.Method("cwd", 0, hosting.Returning(semantics.Text(workingDirectory))),
		semantics.Method("memoryUsage", 0, memoryUsage),
		semantics.Getter("pid", hosting.GetUnknownNumber),
		hosting.Field("platform", hosting.UnknownText("platform")),
		hosting.Field("version", semantics.Text("v"+semantics.Placeholder("version"))),
	)...)
	process.Add(semantics.Tag("process"))

	announceWarning.Call = func(m *machine, c call) value {
		return semantics.Bool(hostOf(m).emitProcess(m, "warning", c.Arg(0)))
	}
	afterWrite.Call = func(m *machine, c call) value {
		hostOf(m).api = semantics.Undefined
		return m.Call(c.Arg(0), semantics.Undefined, semantics.Null)
	}
}

func memoryUsage(m *machine, _ call) value {
	usage := m.NewObject()
	for _, key := range []string{"rss", "heapTotal", "heapUsed", "external", "arrayBuffers"} {
		hosting.Assign(m, usage, key, semantics.SomeNumber())
	}
	return usage.Value()
}

// emitProcess is process.emit: it reports whether there were listeners.
func (h *Host) emitProcess(m *machine, event string, args ...value) bool {
	if m.Pristine(process) {
		return false
	}
	return m.Truthy(emit(m, m.Intrinsic(process).Value(), semantics.String(event), args...))
}

// processListens reports whether process has a listener for event.
func (h *Host) processListens(m *machine, event string) bool {
	return !m.Pristine(process) && len(listenersOf(m, m.Intrinsic(process).Value(), event)) > 0
}

// EmitWarning is process.emitWarning(message), for the console.
func (h *Host) EmitWarning(m *machine, message string) { h.emitWarning(m, "Warning", message) }

// emitWarning is process.emitWarning(message, name), and returns the warning: lib/internal/process/warning.js.
// What Node itself prints about a warning is no part of an outcome.
func (h *Host) emitWarning(m *machine, name, message string) *object {
	warning := m.Errorf(semantics.ErrorPrototype, "%s", message)
	hosting.Assign(m, warning.Object(), "name", semantics.Text(name))
	h.nextTick(m, m.Intrinsic(announceWarning).Value(), warning)
	return warning.Object()
}

func processEmitWarning(m *machine, c call) value {
	h, warning, name, code := hostOf(m), c.Arg(0), c.Arg(1), c.Arg(2)
	if inheritsError(m, warning) {
		h.nextTick(m, m.Intrinsic(announceWarning).Value(), warning)
		return semantics.Undefined
	}
	if warning.TypeOf() != "string" {
		throwArgType(m, "warning", "of type string or an instance of Error", warning)
	}
	detail := hosting.Option(m, name, "detail")
	if name.IsObject() {
		name, code = m.Get(name, "type"), m.Get(name, "code")
	}
	if !m.Truthy(name) {
		name = semantics.String("Warning")
	}
	validateType(m, name, "type", "string")
	made := h.emitWarning(m, name.Str(), warning.Str())
	if code.TypeOf() == "string" {
		hosting.Assign(m, made, "code", code)
	}
	if detail.TypeOf() == "string" {
		hosting.Assign(m, made, "detail", detail)
	}
	return semantics.Undefined
}

// outputStream returns process.stdout or process.stderr. On Linux their writes are synchronous,
// so a callback runs from a tick: onwrite in lib/internal/streams/writable.js.
func outputStream(name string, stream semantics.Stream) *semantics.Builtin {
	write := &semantics.Builtin{Name: "write", Length: 3, Call: func(m *machine, c call) value {
		text, ok := contentOf(c.Arg(0))
		if c.Arg(0) == semantics.Null {
			throwCoded(m, "ERR_STREAM_NULL_VALUES", "May not write null values to stream")
		} else if !ok {
			throwArgType(m, "chunk", textOrBytes, c.Arg(0))
		}
		callback := c.Arg(1)
		if !callback.IsCallable() {
			requireUTF8(m, name+".write", callback)
			callback = c.Arg(2)
		}
		m.Write(stream, text.Str())
		if h := hostOf(m); callback.IsCallable() {
			// Node merges these into one tick, unless the console wrote in between.
			if h.api == callback {
				m.Refuse("a second " + name + ".write with a callback that is still waiting")
			}
			h.api = callback
			h.nextTick(m, m.Intrinsic(afterWrite).Value(), callback)
		}
		return semantics.True
	}}
	member := hosting.Accessor("write", func(m *machine, _ call) value { return m.Intrinsic(write).Value() }, func(m *machine, _ call) value {
		m.Refuse("replacing " + name + ".write")
		return semantics.Undefined
	})
	// A write is taken to succeed, so a listener for errors is never called.
	on := semantics.Method("on", 2, func(m *machine, c call) value {
		if validateFunction(m, c.Arg(1), "listener"); c.Arg(0) != semantics.String("error") {
			m.Refuse("listening to " + name)
		}
		return c.This
	})
	return &semantics.Builtin{Name: name, Open: true, Members: []semantics.Member{member, on}}
}
