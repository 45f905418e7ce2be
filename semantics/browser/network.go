package browser

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// What fetch needs of a page.

var _ web.Network = (*Host)(nil)

// Missing reports whether the options say that there is nothing at a URL.
func (h *Host) Missing(url string) bool { return web.MatchesURL(h.options.Missing, url) }

// StartFetch accepts any URL, since the page has one that others can be relative to.
func (h *Host) StartFetch(m *machine, _ string, options value) (signal value) {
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
	return abortReason(m, signal), true
}

// OnAbort has f called when a signal is aborted.
func (h *Host) OnAbort(m *machine, signal, f value) { onAbort(m, signal, f) }

// Promptly calls f at once, as the steps of fetch that need no task do.
func (h *Host) Promptly(m *machine, f value) { m.Call(f, semantics.Undefined) }

// ReadBody calls f from a task: https://fetch.spec.whatwg.org/#body-fully-read. Only Firefox needs one for a null body.
func (h *Host) ReadBody(m *machine, body web.Body, f value) {
	if body == web.NullBody && h.differs(m, web.RuleBody, "the null body is read at once", "Firefox reads the null body in a task") {
		h.Promptly(m, f)
	} else {
		h.Submit(m, f)
	}
}

// NetworkError returns what a failed fetch rejects with.
func (h *Host) NetworkError(m *machine, _ bool) value {
	return m.Errorf(semantics.TypeErrorPrototype, "%s", semantics.Placeholder("message"))
}
