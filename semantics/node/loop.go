package node

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A phase is a place in uv_run (libuv src/unix/core.c) and SpinEventLoopInternal (src/api/embed_helpers.cc):
//
//	repeat:
//	  if alive: TIMERS, then do POLL, CHECK, CLOSE, TIMERS while alive
//	  emit beforeExit
//	until not alive; emit exit
//
// While a callback runs, the phase is the one that comes after it.
type phase int

const (
	starting phase = iota
	beforeTimers
	inPass // of processTimers
	afterTimers
	beforePoll
	polling // I/O can complete, after a wait if nothing else is ready
	polled  // I/O can complete, but only what was ready along with the last
	beforeMessages
	messaging
	beforeCheck
	startingCheck
	checking
	closing
	dry
	restarting // beforeExit has been emitted
	exited
)

func (h *Host) inPoll() bool { return polling <= h.phase && h.phase <= messaging }

func (h *Host) hasPorts() bool { return !h.ports.IsUndefined() }

// onlyIO reports whether a turn of the loop can do nothing but complete I/O.
func (h *Host) onlyIO(m *machine) bool {
	return len(h.timers.lists) == 0 && h.immediates.empty() && !h.hasPorts() && !h.hasLeftovers(m)
}

// alive is uv__loop_alive.
func (h *Host) alive(m *machine) bool {
	return h.timers.referenced > 0 || h.immediates.referenced > 0 || len(h.held) > 0 ||
		h.hasPorts() && h.portsAlive(m) || m.Pending()
}

// pollBlocks reports whether a POLL waits for something to happen: uv__backend_timeout.
func (h *Host) pollBlocks(m *machine) bool {
	return h.phase == polling && h.immediates.referenced == 0 && (!h.hasPorts() || !h.portsBusy(m))
}

// move takes the loop one phase or one callback on, and reports false if the step ends here instead.
// After its callback a step still passes the phases that have nothing to do, so that it ends in few places.
func (h *Host) move(m *machine) bool {
	if h.step.callbacks > 0 && h.phase < dry && !h.timers.interrupted && h.onlyIO(m) {
		h.rest(m)
		return false
	}
	switch h.phase {
	case starting:
		h.phase = dry
		if h.alive(m) {
			h.phase = beforeTimers
			h.clock.Mark(clock.Main, firstPass)
		}
	case beforeTimers, inPass:
		return h.moveTimers(m)
	case afterTimers:
		h.endTurn(m)
	case beforePoll:
		return h.enterPoll(m)
	case beforeMessages:
		return h.enterMessages(m)
	case polling, polled:
		return h.movePoll(m)
	case messaging:
		return h.servePorts(m, h.nextMessage, beforeCheck)
	case beforeCheck:
		return h.enterCheck(m)
	case startingCheck, checking:
		return h.moveCheck(m)
	case closing:
		return h.servePorts(m, h.nextClose, beforeTimers)
	default:
		return h.moveExit(m)
	}
	return true
}

// rest goes to the one state for all loops that only wait for I/O. Their empty turns cannot be seen.
func (h *Host) rest(m *machine) {
	if !h.inPoll() {
		h.notePoll()
	}
	h.record(LoopIdle, semantics.Undefined, 0)
	h.phase = polling
	h.timers.endPass()
	h.clock.Mark(clock.Main, !firstPass)
	h.releaseJobs(m)
}

// firstPass is the clock's mark for the TIMERS that precedes the first turn, which no test of liveness follows.
const firstPass = true

func (h *Host) endTurn(m *machine) {
	turns := h.alive(m)
	if !turns && !h.onlyIO(m) {
		const first clock.Case = 1
		h.time.Consulted = true
		h.clock.SplitMarked(clock.Main, first)
		turns = h.clock.Has(first) && (!h.clock.Has(clock.Main) || !hosting.Either(m, ruleFirstPass, h.step.site,
			"the loop had started, and ends with nothing referenced left", "this was the first timers pass, so a whole turn follows"))
		if turns {
			h.clock.Keep(first)
		} else {
			h.clock.Keep(clock.Main)
		}
	}
	h.clock.Mark(clock.Main, !firstPass)
	if h.phase = dry; turns {
		h.phase = beforePoll
	} else if !h.immediates.empty() {
		h.record(ImmediatesDropped, semantics.Undefined, 0)
	}
}

func (h *Host) enterPoll(m *machine) bool {
	leftovers := h.hasLeftovers(m)
	if leftovers && h.spent(m) {
		return false
	}
	h.phase = polling
	h.notePoll()
	if leftovers {
		h.mayDrainLeftovers(m)
	}
	return true
}

func (h *Host) movePoll(m *machine) bool {
	if h.phase == polled && len(h.held) == 0 && h.immediates.empty() && !h.hasPorts() {
		h.phase = polling // a turn in between could not be seen
	}
	if m.Pending() || h.spent(m) && h.pollBlocks(m) {
		return false
	}
	return h.leavePoll(m)
}

// leavePoll ends the I/O callbacks of a POLL, and reports whether it can.
func (h *Host) leavePoll(m *machine) bool {
	if !h.ioMayLag() {
		h.step.spun = true
		return false
	}
	blocks := h.pollBlocks(m) && h.alive(m)
	h.step.spun = h.step.spun && blocks
	switch {
	case !blocks:
	case !h.immediates.empty() || len(h.deadlines) > 0:
		h.awaitIO()
	case len(h.timers.lists) > 0:
		h.startPass(m, true)
		return true
	case !m.Pending():
		m.Fire(ruleWaitsForever)
		m.End(semantics.Forever, 0)
	}
	if h.phase = messaging; h.hasLeftovers(m) {
		h.phase = beforeMessages
	}
	h.releaseJobs(m)
	return true
}

// enterMessages allows for V8's own tasks. Their handle is newer than the pool's and older than
// any port's, so uv__async_io (libuv src/unix/async.c) comes to it between the two.
func (h *Host) enterMessages(m *machine) bool {
	leftovers := h.hasLeftovers(m)
	if leftovers && h.spent(m) {
		return false
	}
	// There can be several such tasks, which matters if a drain throws again.
	if !leftovers || !h.mayDrainLeftovers(m) {
		h.phase = messaging
	}
	return true
}

// servePorts runs the next callback that ports have in this phase, or goes on to the following one.
func (h *Host) servePorts(m *machine, next func(*machine) value, following phase) bool {
	if h.hasPorts() {
		if h.spent(m) {
			return false
		}
		if callback := next(m); !callback.IsUndefined() {
			h.step.site = lang.Span{}
			h.runCallback(m, func() { m.Call(callback, semantics.Undefined) })
			return true
		}
	}
	h.phase = following
	return true
}
