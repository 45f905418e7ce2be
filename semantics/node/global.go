package node

import (
	"slices"
	"sync"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/web"
)

// unmodelledGlobals are the other globals that any of Node 20 to 26 has.
const unmodelledGlobals = "URL URLSearchParams URLPattern TextEncoder TextDecoder TextEncoderStream TextDecoderStream " +
	"TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultController " +
	"WritableStreamDefaultWriter ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader " +
	"ReadableStreamBYOBRequest ReadableByteStreamController ReadableStreamDefaultController " +
	"ByteLengthQueuingStrategy CountQueuingStrategy CompressionStream DecompressionStream atob btoa " +
	"BroadcastChannel MessageEvent CloseEvent ErrorEvent QuotaExceededError Blob File FormData Request " +
	"WebSocket Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver " +
	"PerformanceObserverEntryList PerformanceResourceTiming crypto Crypto CryptoKey SubtleCrypto Navigator " +
	"navigator Storage localStorage sessionStorage Intl WebAssembly Temporal"

// browserGlobals are the names that show a program to be written for a web page.
const browserGlobals = "window self document location history screen alert confirm prompt " +
	"requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback scheduler " +
	"MutationObserver IntersectionObserver ResizeObserver XMLHttpRequest EventSource Worker Image FileReader " +
	"HTMLElement customElements indexedDB postMessage addEventListener removeEventListener getComputedStyle"

// plainGlobal serves every program that declares no I/O. It is made after the init functions have filled its parts.
var plainGlobal = sync.OnceValue(func() *semantics.Builtin { return newGlobal(nil) })

// Global describes the global object.
func (h *Host) Global() *semantics.Builtin {
	if h.declared != nil {
		return h.declared.global
	}
	return plainGlobal()
}

// HasGlobal reports whether Node's global object has a property of this name, whether or not it is modelled.
func HasGlobal(name string) bool { return plainGlobal().Has(name) }

// newGlobal returns a global object in which the given members hide any others of the same name.
func newGlobal(first []semantics.Member) *semantics.Builtin {
	global := &semantics.Builtin{Name: "globalThis", Unmodelled: semantics.Globals.Unmodelled + " " + unmodelledGlobals}
	global.Members = slices.Concat(first, []semantics.Member{
		semantics.Link("console", console.Object),
		semantics.Link("process", process),
		semantics.Link("globalThis", global),
		semantics.Link("global", global),
		semantics.Method("queueMicrotask", 1, queueMicrotask),
		semantics.Method("structuredClone", 1, structuredClone),
		semantics.Link("fetch", web.Fetch),
		semantics.Tag("global"),
	}, loopGlobals(), semantics.Globals.Members)
	for _, class := range []*semantics.Builtin{
		bufferClass, eventClass, customEventClass, eventTargetClass, abortControllerClass, abortSignalClass,
		web.DOMException, web.Response, web.Headers, messageChannelClass, messagePortClass,
	} {
		global.Add(semantics.Link(class.Name, class))
	}
	return global
}

// queueMicrotask is from lib/internal/process/task_queues.js.
func queueMicrotask(m *machine, c call) value {
	validateFunction(m, c.Arg(0), "callback")
	m.QueueMicrotask(c.Arg(0))
	return semantics.Undefined
}

func structuredClone(m *machine, c call) value {
	if len(c.Args) == 0 {
		throwCoded(m, "ERR_MISSING_ARGS", semantics.Placeholder("message"))
	}
	refuseOptions(m, "structuredClone", c.Arg(1), "transfer")
	return web.Clone(m, c.Arg(0))
}
