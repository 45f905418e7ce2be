package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
	"github.com/orderchk/orderchk/semantics/web"
)

var rules hosting.Rules

// rule declares a rule, for [Rules] to list.
func rule(name, summary, source string) *semantics.Rule { return rules.Declare(name, summary, source) }

// Rules returns every rule of the Node host.
func Rules() []*semantics.Rule {
	return slices.Concat(rules, timing.Rules(), hosting.Rules{declared.Rule, declared.DataRule, web.RuleFetch, web.RuleBody})
}

// Paths that start with lib/ or src/ are Node's, unless they follow "libuv".
var (
	ruleMainScript = rule("main-script",
		"A CommonJS script runs before the loop starts, and its ticks run before its microtasks.",
		"lib/internal/modules/run_main.js, executeUserEntryPoint")
	ruleMainModule = rule("main-module",
		"An ES module runs inside a microtask, so its microtasks run before its ticks. On Node 20 that happens in a poll phase.",
		"lib/internal/modules/esm/module_job.js, ModuleJob.run")
	ruleVersion = rule("version",
		"Where versions of Node differ, a run follows one of them, and keeps to it.",
		"src/node_version.h of Node 20, 22, 24 and 26; each difference is cited at its own rule")

	ruleTick = rule("tick",
		"After each callback, ticks run until there are none, then microtasks until there are none, and so on while ticks exist.",
		"lib/internal/process/task_queues.js, processTicksAndRejections")
	ruleStarving = rule("starved",
		"No callback runs until the ticks and microtasks before it have run out.",
		"src/api/callback.cc, InternalCallbackScope::Close")
	ruleUnhandledRejection = rule("unhandled-rejection",
		"When no tick or microtask is left, each rejected promise without a handler is reported. With no listener that is an uncaught exception.",
		"lib/internal/process/promises.js, processPromiseRejections")
	ruleRejectionHandled = rule("rejection-handled",
		"A promise that gets a handler after it was reported is announced before any new report.",
		"lib/internal/process/promises.js, handledRejection")

	ruleTimer = rule("timer",
		"A due timer runs in the timers phase. A delay below 1 ms counts as 1 ms. Timers of equal delay share one list, and run in the order they were started.",
		"lib/internal/timers.js, listOnTimeout")
	ruleTimerDue = rule("timer-due",
		"A timer is due once its delay has passed, in whole milliseconds, between the call that started it and the start of the timers phase.",
		"src/env.cc, Environment::RunTimers; libuv src/timer.c, uv__run_timers")
	ruleTimerOrder = rule("timer-order",
		"The list with the earliest deadline runs first, the older one in a tie, and gives up all its due timers before the next is looked at.",
		"lib/internal/timers.js, processTimers and compareTimersLists")
	ruleInterval = rule("interval",
		"An interval rejoins its list after its callback. The next period counts from just before the callback, and lost periods are not made up.",
		"lib/internal/timers.js, listOnTimeout")
	ruleKeyOutlivesTimer = rule("cleared-timer",
		"Clearing a timer leaves its list's deadline as it was, so the next timer of the list inherits an early place.",
		"lib/timers.js, unenroll")
	ruleFiresAgain = rule("timers-again",
		"With the libuv of Node 20, a timer that the last ticks of a timers phase made due can still run in that phase.",
		"libuv 1.46 src/timer.c, uv__run_timers")
	ruleFirstPass = rule("first-pass",
		"The loop runs due timers once before its first turn, and that turn follows even if nothing referenced is left.",
		"libuv src/unix/core.c, uv_run")

	ruleImmediate = rule("immediate",
		"The check phase follows the poll phase, and runs the immediates that were queued when it began.",
		"lib/internal/timers.js, processImmediate")
	ruleIO = rule("io",
		"I/O takes any time. A poll phase calls back what had finished when it looked; what those callbacks start waits for a later one.",
		"libuv src/threadpool.c, uv__work_done")
	ruleIOFailure = rule("io-failure",
		"I/O on something that may not exist can fail.",
		"libuv src/unix/fs.c, uv__fs_work")
	ruleWaitsForever = rule("waits-forever",
		"An open port that has a listener keeps the loop waiting, even if no message can come.",
		"libuv src/unix/core.c, uv__loop_alive")

	ruleUncaught = rule("uncaught-exception",
		"An uncaught exception ends the process, unless a listener takes it. Then a hidden immediate makes the loop turn again.",
		"lib/internal/process/execution.js, createOnGlobalUncaughtException")
	ruleDrainAbandoned = rule("tick-throws",
		"An exception from a tick leaves the other ticks and microtasks waiting until after the next callback.",
		"src/api/callback.cc, InternalCallbackScope::Close")
	rulePassRestarts = rule("timer-throws",
		"After an exception from a timer, the next due timer of its list runs before any ticks.",
		"src/env.cc, Environment::RunTimers")
	ruleCheckRestarts = rule("immediate-throws",
		"After an exception from the last immediate of a check phase, the ones queued since run in the same phase, the first before any ticks.",
		"src/env.cc, Environment::CheckImmediate")
	ruleCheckDrain = rule("check-drains",
		"Up to Node 24 the check phase begins with the ticks and microtasks that an exception left waiting.",
		"src/env.cc, Environment::RunAndClearNativeImmediates")
	ruleStrayDrain = rule("stray-drain",
		"Ticks and microtasks that an exception left waiting also run after any task of the runtime's own, which may or may not come.",
		"src/node_platform.cc, PerIsolatePlatformData::RunForegroundTask")
	ruleBeforeExit = rule("before-exit",
		"Each time the loop runs out of referenced work it emits beforeExit, and starts again if that adds any.",
		"src/api/embed_helpers.cc, SpinEventLoopInternal")
	ruleExit = rule("exit",
		"After the exit listeners nothing runs, except their microtasks if the loop ended by itself.",
		"src/api/hooks.cc, EmitProcessExitInternal; lib/internal/process/per_thread.js, exit")
)
