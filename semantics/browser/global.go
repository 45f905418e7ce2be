package browser

import (
	"slices"
	"strings"
	"sync"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
	"github.com/orderchk/orderchk/semantics/web"
)

// NodeGlobals lists, between spaces, the names that show a program to be written for Node.
const NodeGlobals = "process require module exports __filename __dirname global Buffer setImmediate clearImmediate"

// plainWindow serves every program that declares no I/O. It is made after the init functions have filled its parts.
var plainWindow = sync.OnceValue(func() *semantics.Builtin { return newWindow(nil) })

// workerGlobals has a global object for each worker that a run can start, since a machine makes one object of each.
var workerGlobals [maxWorkers]struct {
	once   sync.Once
	global *semantics.Builtin
}

// Global describes the global object of the running loop.
func (h *Host) Global() *semantics.Builtin {
	if h.inWorker() {
		return workerGlobal(h.index)
	}
	return h.window
}

// newWindow returns a window in which the given members hide any others of the same name.
func newWindow(first []semantics.Member) *semantics.Builtin {
	window := newGlobal("Window", unmodelledWindow, first, idleGlobals(), domGlobals(false), []semantics.Member{
		semantics.Method("postMessage", 1, postToWindow),
		semantics.Method("alert", 0, alert),
		semantics.Link("Worker", workerClass),
		textProperty("name"), textProperty("status"),
	})
	window.Proto = namedElements
	window.Add(semantics.Member{Key: "window", Attrs: semantics.Enumerable, Object: window},
		semantics.Member{Key: "top", Attrs: semantics.Enumerable, Object: window},
		semantics.Link("parent", window), semantics.Link("frames", window))
	return window
}

func workerGlobal(index int) *semantics.Builtin {
	made := &workerGlobals[index-1]
	made.once.Do(func() {
		made.global = newGlobal("DedicatedWorkerGlobalScope", unmodelledWorkerScope, workerScopeMembers(), domGlobals(true))
	})
	return made.global
}

// newGlobal returns a global object with some members, and those that windows and workers share.
func newGlobal(class, unmodelled string, members ...[]semantics.Member) *semantics.Builtin {
	global := &semantics.Builtin{
		Name: "globalThis", Proto: eventTargetPrototype,
		Unmodelled: semantics.Globals.Unmodelled + " " + unmodelledEverywhere + " " + unmodelled,
	}
	global.Members = slices.Concat(slices.Concat(members...), []semantics.Member{
		semantics.Link("console", console.Object),
		semantics.Link("globalThis", global),
		semantics.Link("self", global),
		semantics.Link("Date", timing.Date),
		semantics.Link("performance", timing.Performance),
		semantics.Link("scheduler", scheduler),
		semantics.Method("queueMicrotask", 1, queueMicrotask),
		semantics.Method("structuredClone", 1, func(m *machine, c call) value { return web.Clone(m, message(m, c, c.Arg(1))) }),
		semantics.Method("reportError", 1, func(m *machine, c call) value {
			hostOf(m).report(m, c.Arg(0))
			return semantics.Undefined
		}),
		semantics.Tag(class),
	}, timerGlobals(), frameGlobals(), semantics.Globals.Members)
	for _, class := range []*semantics.Builtin{web.DOMException, messageChannelClass, messagePortClass, blobClass, urlClass, taskControllerClass} {
		global.Add(semantics.Link(class.Name, class))
	}
	for name := range strings.FieldsSeq("message messageerror error unhandledrejection rejectionhandled") {
		global.Add(eventHandler(name))
	}
	return global
}

// textProperty returns a property of the window that turns whatever is assigned to it into a string, even by var.
func textProperty(key string) semantics.Member {
	return hosting.Accessor(key, func(m *machine, _ call) value {
		if p, ok := m.OwnProperty(m.Global(), semantics.HiddenKey+key); ok {
			return p.Value
		}
		return semantics.String("")
	}, func(m *machine, c call) value {
		m.Define(m.Global(), semantics.HiddenKey+key, semantics.Text(m.ToText(c.Arg(0))), semantics.Unlisted)
		return semantics.Undefined
	})
}

func queueMicrotask(m *machine, c call) value {
	needFunction(m, c.Arg(0))
	m.QueueMicrotask(c.Arg(0))
	return semantics.Undefined
}

// alert prints its message, which the user is taken to dismiss at once.
func alert(m *machine, c call) value {
	text := ""
	if len(c.Args) > 0 {
		text = m.ToText(c.Arg(0))
	}
	m.Write(semantics.Stdout, text+"\n")
	return semantics.Undefined
}

// Undeclared throws the ReferenceError for reading a name that nothing defines.
func (h *Host) Undeclared(m *machine, name string) value {
	if semantics.HasWord(NodeGlobals, name) {
		m.RefuseWithHelp(name+" belongs to Node, and a browser does not have it", "use --host node")
	}
	declared.ThrowUndeclared(m, name)
	return semantics.Undefined
}

// Replaceable reports whether a script may declare its own global in place of one that is not modelled.
func (h *Host) Replaceable(name string) bool {
	global := h.Global()
	return semantics.HasWord(global.Unmodelled, name) && !semantics.HasWord(fixedGlobals, name) && !strings.HasPrefix(name, "on") &&
		!slices.ContainsFunc(global.Members, func(member semantics.Member) bool { return member.Key == name })
}

// HasGlobal reports whether a window has a property of this name, whether or not it is modelled.
func HasGlobal(name string) bool { return plainWindow().Has(name) || eventTargetPrototype.Has(name) }

// Browsers word their own errors differently, so the messages below are placeholders.

func needFunction(m *machine, v value) {
	if !v.IsCallable() {
		throwTypeError(m)
	}
}

func constructIllegally(m *machine, _ call) value {
	throwTypeError(m)
	return semantics.Undefined
}
