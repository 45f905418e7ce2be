package browser

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Scripts and the page's load: https://html.spec.whatwg.org/multipage/parsing.html#the-end.
//
// A stage that nothing listens for is silent, and can pass between any two tasks. Giving
// each a step would multiply the states of every program. So the host keeps only the
// earliest stage that may be next, and branches on the real one when the program could tell.

// A stage is a task of the page's load.
type stage int

const (
	becomesInteractive stage = iota
	runsDeferred
	contentLoaded
	becomesComplete
	windowLoaded
	pageShown
	loaded
)

var stageEvents = [loaded]string{"readystatechange", "", "DOMContentLoaded", "readystatechange", "load", "pageshow"}

var (
	runMainModule = &semantics.Builtin{}
	moduleSettled = &semantics.Builtin{}
	importMeta    = &semantics.Builtin{Name: "import.meta", Unmodelled: "resolve"}
)

func init() {
	importMeta.Add(hosting.Field("url", hosting.UnknownText("url")))
	runMainModule.Call = func(m *machine, _ call) value { return m.RunMain(semantics.Undefined) }
	moduleSettled.Continue = func(m *machine, _ []value, v value, rejected bool) {
		if rejected {
			hostOf(m).report(m, v)
		}
	}
}

// runMain runs the program as the page's only script.
func (h *Host) runMain(m *machine) {
	if m.Program.Module {
		h.deferScript(m, native(m, runMainModule))
		return
	}
	m.Fire(ruleClassicScript)
	h.lastScript(m, func() { m.RunMain(m.Global().Value()) })
}

// deferScript has f called once the page is parsed. For a module, it returns the promise of its evaluation.
func (h *Host) deferScript(_ *machine, f value) { h.deferred = append(h.deferred, f) }

// runModule is "run a module script", at the end of a task. f returns the promise of its evaluation.
func (h *Host) runModule(m *machine, f value) {
	m.Fire(ruleModuleScript)
	var result value
	h.lastScript(m, func() { result = m.Call(f, semantics.Undefined) })
	promise := result.As(semantics.ClassPromise)
	if promise == nil {
		return
	}
	state, reason := promise.PromiseState()
	if state == semantics.PromiseRejected && m.Microtasks() > 0 && h.differs(m, ruleModuleScript,
		"the module's error waits for all microtasks", "the module's error waits only for the microtasks queued so far") {
		m.Then(promise, semantics.Undefined, native(m, doNothing))
		h.checkpoint(m)
		h.report(m, reason)
	} else if state != semantics.PromiseFulfilled {
		m.Await(result, moduleSettled)
	}
}

// Import refuses a module, since a page would fetch it.
func (h *Host) Import(m *machine, specifier string) value {
	m.RefuseWithHelp("importing "+specifier+" is not modelled in a browser", "put the code in this file, or use --host node for Node's modules")
	return semantics.Undefined
}

// ImportMeta returns import.meta.
func (h *Host) ImportMeta(m *machine) value { return native(m, importMeta) }

// nextAudible returns the first stage to come that runs any of the program.
func (h *Host) nextAudible(m *machine) stage {
	if h.inWorker() || h.parsing {
		return loaded
	}
	s := h.load
	for ; s < loaded; s++ {
		name := stageEvents[s]
		if s == runsDeferred && len(h.deferred) > 0 ||
			s != runsDeferred && (listens(m, m.Global(), name) || s < windowLoaded && documentListens(m, name)) {
			break
		}
	}
	return s
}

// settleLoad branches on how many silent stages had passed when the running task began.
func (h *Host) settleLoad(m *machine) {
	if h.loadKnown || h.inWorker() || h.parsing {
		return
	}
	last := h.nextAudible(m)
	h.loadKnown = true
	h.load = last - stage(hosting.ChooseAmong(m, rulePageLoad, int(last-h.load)+1, func(choice int) (lang.Span, string) {
		return h.here(m), [...]string{
			"the page is still being parsed", "the page has just been parsed", "DOMContentLoaded has yet to fire", "DOMContentLoaded has just fired",
			"load has yet to fire", "load has just fired", "the page has already loaded",
		}[last-stage(choice)]
	}))
}

// listenersChanging hears that a target is about to gain or lose a listener.
func (h *Host) listenersChanging(m *machine, target *object, name string) {
	if !h.inWorker() && name != "" && slices.Contains(stageEvents[:], name) && (target == m.Global() || target == pageField(m, pageDocument).Object()) {
		h.settleLoad(m)
	}
}

// readyState is document.readyState.
func (h *Host) readyState(m *machine) string {
	switch h.settleLoad(m); {
	case h.load == becomesInteractive:
		return "loading"
	case h.load <= becomesComplete:
		return "interactive"
	default:
		return "complete"
	}
}

func (h *Host) runLoadStage(m *machine) {
	s := h.nextAudible(m)
	h.step.holdsLoad = true
	h.load, h.loadKnown, h.step.site = s+1, true, lang.Span{}
	if s == runsDeferred {
		f := h.deferred[0]
		h.load, h.deferred = s, h.deferred[1:]
		h.runModule(m, f)
		return
	}
	if m.Trace != nil {
		m.Trace(semantics.Event{Rule: rulePageLoad, Text: stageEvents[s]})
	}
	target := m.Global()
	if s < windowLoaded {
		target = document(m)
	}
	dispatch(m, target, newEvent(m, "Event", stageEvents[s], eventInit{bubbles: s == contentLoaded}))
}
