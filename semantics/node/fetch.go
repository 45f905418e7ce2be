package node

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// What fetch needs of Node: deps/undici/src/lib/web/fetch. Its streams take a number of jobs and
// ticks that differs between versions, so what needs no I/O may finish anywhere in the drain.

var _ web.Network = (*Host)(nil)

// Missing reports whether the options say that there is nothing at a URL.
func (h *Host) Missing(url string) bool { return web.MatchesURL(h.options.Missing, url) }

// StartFetch throws for a relative URL, since a process has no base for it.
func (h *Host) StartFetch(m *machine, url string, options value) (signal value) {
	h.Pause(m) // the first call loads undici
	if web.Scheme(url) == "" && !strings.HasPrefix(url, semantics.PlaceholderOpen) {
		err := m.Errorf(semantics.TypeErrorPrototype, "Failed to parse URL from %s", url)
		m.Define(err.Object(), "cause", hosting.Instance(m, networkCause), semantics.Unlisted)
		m.Throw(err)
	}
	if hosting.Option(m, options, "signal").IsNullish() {
		return semantics.Undefined
	}
	return signalOption(m, options)
}

// Aborted returns the reason of a signal that is aborted.
func (h *Host) Aborted(m *machine, signal value) (reason value, aborted bool) {
	if !isAborted(m, signal) {
		return semantics.Undefined, false
	}
	return m.Slot(signal.Object(), signalReason), true
}

// OnAbort has f called when a signal is aborted.
func (h *Host) OnAbort(m *machine, signal, f value) { onAbort(m, signal, f) }

// NetworkError returns what a failed fetch rejects with.
func (h *Host) NetworkError(m *machine, inBody bool) value {
	message := "fetch failed"
	if inBody {
		message = "terminated"
	}
	err := m.Errorf(semantics.TypeErrorPrototype, "%s", message)
	m.Define(err.Object(), "cause", hosting.Instance(m, networkCause), semantics.Unlisted)
	return err
}

// ReadBody calls f in this drain if the bytes have arrived, and otherwise after more I/O.
func (h *Host) ReadBody(m *machine, body web.Body, f value) {
	finishTogether(m, []value{f, semantics.Bool(body == web.RemoteBody)})
}

// Promptly calls f at once, or after any number of the jobs and ticks that are to come.
func (h *Host) Promptly(m *machine, f value) {
	if hosting.Either(m, web.RuleFetch, h.here(m), "fetch needs some jobs to fail", "fetch fails at once") {
		finishTogether(m, []value{f, semantics.False})
	} else {
		m.Call(f, semantics.Undefined)
	}
}

var (
	networkCause = hosting.UnknownObjects("cause")
	// finishReads captures pairs: a function, and whether it may need more I/O. As a
	// microtask it lets them all run, or goes to the back of the queue.
	finishReads = &semantics.Builtin{}
	finishRead  = &semantics.Builtin{} // captures one function
	afterTicks  = &semantics.Builtin{}
)

// manyReads is the number from which each read gets a step of its own, so that their choices add up and do not multiply.
const manyReads = 4

// finishTogether queues some reads. Those that meet in the queue stay together, since each takes as many jobs.
func finishTogether(m *machine, reads []value) {
	last := m.LastMicrotask().Branded(finishReads)
	if last == nil {
		m.QueueMicrotask(hosting.Closure(m, finishReads, slices.Clone(reads)...))
		return
	}
	if last.SetSlots(slices.Concat(last.Slots(), reads)); len(last.Slots()) >= 2*manyReads {
		hostOf(m).step.slice.Cut()
	}
}

func init() {
	afterTicks.Call = func(m *machine, c call) value {
		finishTogether(m, c.Args)
		return semantics.Undefined
	}
	finishRead.Call = func(m *machine, c call) value {
		hostOf(m).step.slice.Cut()
		return m.Call(m.Slot(c.Callee, 0), semantics.Undefined)
	}
	finishReads.Call = func(m *machine, c call) value {
		h, reads := hostOf(m), c.Callee.Slots()
		switch {
		case m.Microtasks()+len(h.ticks) == 0 || !hosting.Either(m, web.RuleBody, h.here(m), "fetch needs more jobs", "fetch needs no more jobs"):
			h.releaseReads(m, reads)
		case m.Microtasks() > 0:
			finishTogether(m, reads)
		default:
			h.nextTick(m, m.Intrinsic(afterTicks).Value(), reads...)
		}
		return semantics.Undefined
	}
}

func (h *Host) releaseReads(m *machine, reads []value) {
	for read := range slices.Chunk(reads, 2) {
		switch {
		case read[1].Bool() && !hosting.Either(m, web.RuleBody, h.here(m), "the body has already arrived", "the body is still on its way"):
			h.Submit(m, read[0])
		case len(reads) >= 2*manyReads:
			m.QueueMicrotask(hosting.Closure(m, finishRead, read[0]))
		default:
			m.Call(read[0], semantics.Undefined)
		}
	}
}
