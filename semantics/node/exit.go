package node

import (
	"math"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/ir"
	"github.com/orderchk/orderchk/semantics/timing"
)

// Exit codes: src/node_exit_code.h.
const (
	genericUserError       = 1
	exceptionInHandler     = 7
	unsettledTopLevelAwait = 13
)

var (
	doNothing    = &semantics.Builtin{Name: "noop", Call: hosting.Returning(semantics.Undefined)}
	moduleResult = &semantics.Builtin{}
)

func init() { moduleResult.Continue = settleModule }

// loopProcessMembers returns the members of process that concern the loop.
func loopProcessMembers() []semantics.Member {
	return []semantics.Member{
		semantics.Method("nextTick", 1, func(m *machine, c call) value {
			validateFunction(m, c.Arg(0), "callback")
			hostOf(m).nextTick(m, c.Arg(0), c.From(1)...)
			return semantics.Undefined
		}),
		semantics.Method("exit", 1, processExit),
		hosting.Accessor("exitCode", func(m *machine, _ call) value { return hostOf(m).exitCode }, setExitCode),
		semantics.Link("hrtime", timing.HRTime),
		semantics.Link("uptime", timing.Uptime),
	}
}

// guard runs some of the program, and reports whether it returned. An exception is uncaught.
func (h *Host) guard(m *machine, body func()) bool {
	thrown, threw := m.Try(body)
	if threw {
		h.Uncaught(m, thrown)
	}
	return !threw
}

// Uncaught reports an exception that nothing in the program caught.
func (h *Host) Uncaught(m *machine, thrown value) {
	h.raise(m, thrown, "uncaughtException", semantics.Uncaught)
}

// raise is createOnGlobalUncaughtException (lib/internal/process/execution.js) and
// its caller TriggerUncaughtException (src/node_errors.cc). It returns if a listener took the error.
func (h *Host) raise(m *machine, err value, origin string, how semantics.How) {
	if m.Trace != nil {
		m.Trace(semantics.Event{Rule: ruleUncaught, Span: h.here(m), Text: hosting.ErrorSummary(m, err)})
	}
	handled := false
	if thrown, threw := m.Try(func() {
		h.emitProcess(m, "uncaughtExceptionMonitor", err, semantics.String(origin))
		handled = h.emitProcess(m, "uncaughtException", err, semantics.String(origin))
	}); threw {
		h.refuseUndeclared(m, thrown)
		m.End(semantics.Uncaught, exceptionInHandler)
	}
	if handled {
		h.startImmediate(m, m.Intrinsic(doNothing).Value(), nil, true)
		return
	}
	h.refuseUndeclared(m, err)
	if !h.exiting {
		h.exitCode = semantics.Int(genericUserError)
		m.Try(func() { h.emitExit(m, genericUserError) })
	}
	if h.exitCode.IsUndefined() {
		h.exitCode = semantics.Int(genericUserError)
	}
	h.end(m, how)
}

func (h *Host) emitExit(m *machine, code int) {
	h.exiting = true
	m.Fire(ruleExit)
	h.emitProcess(m, "exit", semantics.Int(code))
}

// end ends the process. A parent sees only the low byte of the code.
func (h *Host) end(m *machine, how semantics.How) { m.End(how, h.exitCode.Int()&0xff) }

// moveExit goes through the end of SpinEventLoopInternal (src/api/embed_helpers.cc).
func (h *Host) moveExit(m *machine) bool {
	switch {
	case h.phase == exited:
		h.end(m, semantics.Done)
	case h.phase == restarting && h.alive(m):
		h.phase = starting
	case h.spent(m):
		return false
	case h.phase == dry && (h.processListens(m, "beforeExit") || h.hasLeftovers(m)):
		h.phase = restarting
		m.Fire(ruleBeforeExit)
		h.runCallback(m, func() { h.emitProcess(m, "beforeExit", semantics.Int(h.exitCode.Int())) })
	default:
		h.phase = exited
		code := h.exitCode.Int()
		if h.modulePending && code == 0 {
			// Node 20 fills in a missing code from an exit listener of its own, which is the first.
			if h.atLeast(m, 22) {
				code = unsettledTopLevelAwait
			}
			if code != 0 || h.exitCode.IsUndefined() {
				h.exitCode = semantics.Int(unsettledTopLevelAwait)
			}
		}
		h.runCallback(m, func() { h.emitExit(m, code) })
	}
	return true
}

// processExit is exit in lib/internal/process/per_thread.js.
func processExit(m *machine, c call) value {
	h := hostOf(m)
	if len(c.Args) > 0 {
		setExitCode(m, c)
	}
	if !h.exiting {
		h.emitExit(m, h.exitCode.Int())
	}
	h.end(m, semantics.Exit)
	return semantics.Undefined
}

// setExitCode is the setter of process.exitCode in lib/internal/bootstrap/node.js.
func setExitCode(m *machine, c call) value {
	code := c.Arg(0)
	if code.IsNullish() {
		hostOf(m).exitCode = semantics.Undefined
		return semantics.Undefined
	}
	if code.TypeOf() == "string" && code.Str() != "" && !math.IsNaN(m.ToNumber(code)) {
		code = m.ToNumeric(code)
	}
	const largest = 1<<53 - 1
	hostOf(m).exitCode = semantics.Int(int(int32(validateCount(m, code, "code", -largest, largest))))
	return semantics.Undefined
}

// runModule runs the body of an ES module, which the loader does from a microtask: lib/internal/modules/esm/module_job.js.
func (h *Host) runModule(m *machine) {
	if !h.atLeast(m, 22) {
		h.phase = polled // it has read the file through the thread pool
		h.record(StartedInPoll, semantics.Undefined, 0)
	}
	m.Fire(ruleMainModule)
	h.draining = drainingMicrotasks
	h.guard(m, func() {
		result := h.runMain(m)
		state, _ := result.Object().PromiseState()
		if h.modulePending = state != semantics.PromiseFulfilled; !h.modulePending {
			return
		}
		rounds := moduleErrorRounds
		if slices.ContainsFunc(m.Program.Main.Code, func(in ir.Instr) bool { return in.Op == ir.Await }) {
			rounds++
		}
		m.Await(result, moduleResult, semantics.Int(rounds))
	})
	h.resumeDrain(m)
}

// moduleErrorRounds is how many microtasks the loader takes to report an exception
// from a module's body. It is one more if that has a top-level await, and one less on Node 20.
const moduleErrorRounds = 4

// settleModule follows the result of the main module through the loader. Its
// slots are the rounds that are left, and after the first round the exception.
func settleModule(m *machine, slots []value, result value, rejected bool) {
	h, rounds := hostOf(m), slots[0].Int()-1
	h.modulePending = false
	switch {
	case len(slots) > 1:
		result = slots[1]
	case !rejected:
		return
	case !h.atLeast(m, 22):
		rounds--
	}
	if rounds > 0 {
		m.Await(semantics.Undefined, moduleResult, semantics.Int(rounds), result)
		return
	}
	h.raise(m, result, "unhandledRejection", semantics.Uncaught)
}
