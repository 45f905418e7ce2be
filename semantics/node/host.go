// Package node is Node.js as a [semantics.Host]: its event loop and its API.
//
// The loop (loop.go) follows libuv's phases and Node's own timer lists, on the
// symbolic time of package clock. A step is the loop's decisions, one callback and
// the drain of ticks and microtasks after it. Every decision that affects order is
// a named rule (rules.go).
package node

import (
	"cmp"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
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

// A Host is one Node process.
type Host struct {
	journal  func(Entry) // may be nil
	options  Options
	declared *declarations // nil if the program declares no I/O; not part of the state
	time     *timing.Time
	clock    *clock.Clock // that of time
	codec    hosting.Codec

	consultedFailures, raced bool

	state
	step step
}

// A step is what the host knows only until the running step ends.
type step struct {
	callbacks  int            // how many have run
	batch      int            // how many may run, if nothing branches
	choices    int            // the machine's count when the step began
	spun       bool           // the loop is only going round: nothing has changed since the step began in POLL
	site       lang.Span      // where the running callback was scheduled
	timerStart *clock.Instant // of the latest timer to run
	slice      hosting.DrainSlice
}

// New returns a host for one machine.
func New(options Options) *Host {
	time := timing.New(options.MaxStall, registerCount)
	return &Host{options: options, time: time, clock: time.Clock}
}

// Time returns the loop's time.
func (h *Host) Time() *timing.Time { return h.time }

func hostOf(m *machine) *Host { return m.Host.(*Host) }

// Consulted reports whether a longer stall, or failing I/O, could have changed any step so far.
func (h *Host) Consulted() (clock, failures bool) { return h.time.Consulted, h.consultedFailures }

// Raced reports whether I/O has finished while the loop was waiting for a timer.
func (h *Host) Raced() bool { return h.raced }

// Pause lets any time pass, without counting it as a stall.
func (h *Host) Pause(*machine) { h.clock.Pause() }

// Start runs the main script: lib/internal/modules/run_main.js.
func (h *Host) Start(m *machine) {
	h.state = state{versions: versionsOf(h.options.Versions)}
	h.time.Reset()
	h.beginStep(m)
	h.step.callbacks++
	if m.Program.Module {
		h.runModule(m)
	} else {
		m.Fire(ruleMainScript)
		h.guard(m, func() { h.runMain(m) })
		h.drain(m)
	}
	h.finishStep(m)
}

// Advance runs the loop up to its next callback, or to a POLL in which I/O can complete.
func (h *Host) Advance(m *machine) bool {
	if h.phase == polling && h.draining == notDraining && (h.onlyIO(m) || h.luck.Prompt() && h.pollBlocks(m)) && m.Pending() {
		return false
	}
	h.beginStep(m)
	switch {
	case h.draining != notDraining:
		h.step.callbacks++
		h.Starve(m)
		h.resumeDrain(m)
	case h.phase == polling || h.phase == polled:
		h.step.spun = h.phase == polling
		if !h.leavePoll(m) {
			return false
		}
	}
	h.finishStep(m)
	return !h.step.spun
}

// largeBacklog is the number of timers and immediates from which a step runs several,
// since storing them all after each one would take quadratic time.
const largeBacklog = 32

func (h *Host) beginStep(m *machine) {
	h.step = step{choices: m.Choices, slice: hosting.NewDrainSlice(m)}
	h.time.BeginStep(m)
	for h.clock.Unwieldy() {
		h.clock.Halve(hosting.ChooseAmong(m, nil, 2, nil)) // not an event of the run
	}
}

// spent reports whether the step must end before the loop's next decision or callback.
func (h *Host) spent(m *machine) bool {
	if h.step.callbacks == 0 {
		return false
	}
	if backlog := h.backlog(); backlog >= largeBacklog && h.step.batch == 0 {
		h.step.batch = backlog
	}
	return h.step.callbacks >= h.step.batch || m.Choices != h.step.choices || h.time.Compared() || h.clock.Unwieldy()
}

func (h *Host) backlog() int {
	n := len(h.immediates.queue) + len(h.immediates.batch)
	for _, list := range h.timers.lists {
		n += len(list.timers)
	}
	return n
}

func (h *Host) finishStep(m *machine) {
	for tidied := 1; h.draining == notDraining && h.move(m); {
		m.Work(h.clock.Size() >> 4)
		if h.step.callbacks > tidied {
			tidied = h.step.callbacks
			h.tidyBatch()
		}
	}
	h.tidy()
}

// here returns the code that is running, or else the call that scheduled the running callback.
func (h *Host) here(m *machine) lang.Span { return cmp.Or(m.Span(), h.step.site) }

// scheduled appends a call of f to slots, along with the place that schedules it.
func (h *Host) scheduled(m *machine, slots []value, f value, args []value) []value {
	return hosting.Scheduled(slots, h.here(m), f, args)
}

// invoke makes a scheduled call.
func (h *Host) invoke(m *machine, r *semantics.Rule, scheduled []value, this value) {
	h.step.site = hosting.SiteOf(scheduled)
	hosting.FireAt(m, r, h.step.site)
	m.Call(scheduled[hosting.CallFunction], this, scheduled[hosting.CallArguments:]...)
}

// beginCallback notes that the loop is about to run some of the program.
func (h *Host) beginCallback() {
	h.step.callbacks++
	h.step.spun = false
	h.time.BeginCallback()
}

// runCallback runs a callback of the loop and the drain after it, and reports whether
// the callback returned. If it throws, there is no drain: InternalCallbackScope::Close.
func (h *Host) runCallback(m *machine, callback func()) bool {
	h.beginCallback()
	returned := h.guard(m, callback)
	if returned {
		h.drain(m)
	}
	return returned
}
