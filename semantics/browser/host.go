// Package browser is a web page as a [semantics.Host]: everything that the HTML
// standard's event loop allows, and the places where real browsers leave it.
//
// A step picks one of the things that can run next (moves.go), and runs it as a task
// with its microtasks. The page and each of its workers have a loop of their own. Every
// decision that affects order is a named rule (rules.go).
package browser

import (
	"cmp"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)

// A Host is one page, with its workers.
type Host struct {
	options Options
	window  *semantics.Builtin
	codec   hosting.Codec

	consultedFailures, raced bool

	*loop         // the one that is running
	loops []*loop // the page's, then the workers' in the order of their creation
	made  []*loop // every loop so far, of which loops is the start
	step  step
}

// A step is what the host knows only until the running step ends.
type step struct {
	site      lang.Span // where the running callback was scheduled
	depth     int       // how many callbacks and checkpoints are running, one inside another
	slice     hosting.DrainSlice
	answers   []answer // see differs
	context   taskContext
	overtook  int  // how many of the first timers a task has gone ahead of
	holdsLoad bool // the task is the parser's or a stage of the load, so no later stage can begin
	reporting bool // an error event is being dispatched
}

// New returns a host for one machine.
func New(options Options) *Host {
	h := &Host{options: options, window: plainWindow()}
	h.loop = h.addLoop()
	return h
}

func hostOf(m *machine) *Host { return m.Host.(*Host) }

// Consulted reports whether a longer stall, or failing I/O, could have changed any step so far.
func (h *Host) Consulted() (clock, failures bool) {
	for _, l := range h.made {
		clock = clock || l.time.Consulted
	}
	return clock, h.consultedFailures
}

// Time returns the time of the running loop.
func (h *Host) Time() *timing.Time { return h.time }

// Raced reports whether I/O has finished while the loop was waiting for a timer.
func (h *Host) Raced() bool { return h.raced }

// Pause lets any time pass, without counting it as a stall.
func (h *Host) Pause(*machine) { h.clock.Pause() }

// Supports reports whether the browser has a feature of the language.
func (h *Host) Supports(m *machine, f semantics.Feature) bool {
	switch f {
	case semantics.ES2024, semantics.ES2025, semantics.ClosesSyncIterator, semantics.BareSymbolKeys:
		return true
	case semantics.ExactTags:
		return false
	case semantics.TryReturnsPromise:
		return h.keeps(m, tryReturnsPromise, rulePromiseTry, "Promise.try returns the callback's own promise", "Promise.try wraps the callback's promise")
	case semantics.ClosesOnlyAfterMapping:
		return !h.differs(m, ruleFromAsync, "Array.fromAsync closes the failed iterator", "Array.fromAsync leaves the failed iterator alone")
	default:
		m.Refuse("what this does in each browser")
		return false
	}
}

// Start runs the page's first script.
func (h *Host) Start(m *machine) {
	if h.window == plainWindow() {
		if members := declared.Read(m.Source.Text, h.options.Declared, h.options.DeclaredPromises); len(members) > 0 {
			h.window = newWindow(members)
		}
	}
	h.loops = nil
	h.beginStep(m, h.addLoop())
	h.loadKnown = true
	h.runPage(m)
	h.finishTask(m)
	h.tidy()
}

// Advance runs one task that does not wait for I/O.
func (h *Host) Advance(m *machine) bool {
	if page := h.loops[0]; page.inTask {
		h.beginStep(m, page)
		h.Starve(m)
		h.finishTask(m)
		h.tidy()
		return true
	}
	l := h.chooseLoop(m)
	if l == nil {
		if !m.Pending() {
			m.End(semantics.Done, 0)
		}
		return false
	}
	h.beginStep(m, l)
	choices := m.Choices
	if !h.runNext(m) {
		return false
	}
	for range h.batchSize() {
		if m.Choices != choices || h.inTask || h.time.Compared() || len(h.loops) > 1 || m.Pending() || !h.hasWork(m) || !h.runNext(m) {
			break
		}
		if h.clock.Crowded() {
			h.codec.Collect(h.clock, h.transfer)
		}
	}
	h.tidy()
	return true
}

// batchSize returns how many more tasks a step may run while nothing branches. Storing
// a large backlog after each of its tasks would take quadratic time.
func (h *Host) batchSize() int {
	const largeBacklog = 32
	backlog := len(h.timers) + len(h.posted) + len(h.idle)
	for _, q := range h.queues {
		backlog += len(q.tasks)
	}
	if backlog < largeBacklog {
		return 0
	}
	return backlog
}

func (h *Host) beginStep(m *machine, l *loop) {
	h.loop, h.step = l, step{slice: hosting.NewDrainSlice(m), answers: h.step.answers[:0]}
	h.time.BeginStep(m)
	h.divertOutput(m)
}

// here returns the code that is running, or else the call that scheduled the running callback.
func (h *Host) here(m *machine) lang.Span { return cmp.Or(m.Span(), h.step.site) }

// An answer is what [Host.differs] has said about a rule in the running task.
type answer struct {
	rule  *semantics.Rule
	first bool
}

// differs chooses between two things that browsers or the standard do, and reports
// whether it is the first. The answer for a rule holds until the task ends.
func (h *Host) differs(m *machine, r *semantics.Rule, first, second string) bool {
	for _, a := range h.step.answers {
		if a.rule == r {
			return a.first
		}
	}
	a := answer{r, hosting.Either(m, r, h.here(m), first, second)}
	h.step.answers = append(h.step.answers, a)
	return a.first
}

// A habit is a way in which browsers differ, and one run keeps to. In a set of
// habits its bit says that it is known, and the next that the run has it.
type habit int

const (
	inheritsDepth habit = 1 << (2 * iota)
	clampsLate
	tryReturnsPromise
)

// keeps is differs for an answer that holds for the rest of the run.
func (h *Host) keeps(m *machine, which habit, r *semantics.Rule, first, second string) bool {
	if h.habits&which == 0 {
		if h.habits |= which; hosting.Either(m, r, h.here(m), first, second) {
			h.habits |= which << 1
		}
	}
	return h.habits&(which<<1) != 0
}
