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
	if body != web.RemoteBody || hosting.Either(m, web.RuleBody, h.here(m), "the body has already arrived", "the body is still on its way") {
		h.Promptly(m, f)
	} else {
		h.Submit(m, f)
	}
}

var (
	networkCause = hosting.UnknownObjects("cause")
	// finishPromptly captures functions. As a microtask it calls them, or goes to the back of the queue.
	finishPromptly = &semantics.Builtin{}
	afterTicks     = &semantics.Builtin{}
)

// Promptly calls f after any number of the jobs and ticks that are to come. Calls that meet in the queue stay together.
func (h *Host) Promptly(m *machine, f value) { finishTogether(m, []value{f}) }

func finishTogether(m *machine, functions []value) {
	if last := m.LastMicrotask().Branded(finishPromptly); last != nil {
		last.SetSlots(slices.Concat(last.Slots(), functions))
	} else {
		m.QueueMicrotask(hosting.Closure(m, finishPromptly, slices.Clone(functions)...))
	}
}

func init() {
	afterTicks.Call = func(m *machine, c call) value {
		finishTogether(m, c.Args)
		return semantics.Undefined
	}
	finishPromptly.Call = func(m *machine, c call) value {
		h, functions := hostOf(m), c.Callee.Slots()
		switch {
		case m.Microtasks()+len(h.ticks) == 0 || !hosting.Either(m, web.RuleBody, h.here(m), "fetch needs more jobs", "fetch needs no more jobs"):
			for _, f := range functions {
				m.Call(f, semantics.Undefined)
			}
		case m.Microtasks() > 0:
			finishTogether(m, functions)
		default:
			h.nextTick(m, m.Intrinsic(afterTicks).Value(), functions...)
		}
		return semantics.Undefined
	}
}
