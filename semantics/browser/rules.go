package browser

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

// Rules returns every rule of the browser host.
func Rules() []*semantics.Rule {
	return slices.Concat(rules, timing.Rules(), hosting.Rules{declared.Rule, declared.DataRule, web.RuleFetch, web.RuleBody})
}

const (
	htmlStandard = "https://html.spec.whatwg.org/multipage/"
	htmlLoops    = htmlStandard + "webappapis.html#"
	htmlTimers   = htmlStandard + "timers-and-user-prompts.html#"
	htmlMessages = htmlStandard + "web-messaging.html#"
)

var (
	ruleClassicScript = rule("classic-script",
		"A classic script runs while the page is parsed, and its microtasks run when it ends.",
		htmlLoops+"run-a-classic-script")
	ruleModuleScript = rule("module-script",
		"A module runs once the page is parsed, before DOMContentLoaded. Its exception is reported after its pending microtasks.",
		htmlLoops+"run-a-module-script")
	rulePageLoad = rule("page-load",
		"Parsing ends, then come modules, DOMContentLoaded and load. Each can take any time, and other tasks can fall between them.",
		htmlStandard+"parsing.html#the-end")

	ruleTaskSource = rule("task-source",
		"Tasks of one source keep their order. Between sources the browser chooses freely, and none outranks another.",
		htmlLoops+"event-loop-processing-model")
	ruleTask = rule("task",
		"A task runs to its end before another starts.",
		htmlLoops+"concept-task")
	ruleCheckpoint = rule("checkpoint",
		"Microtasks run until there are none after each task, and after each callback that leaves no script running.",
		htmlLoops+"clean-up-after-running-script")
	ruleStarving = rule("starved",
		"No task runs until the microtasks before it have run out.",
		htmlLoops+"perform-a-microtask-checkpoint")

	ruleTimer = rule("timer",
		"A timer runs in a task of its own, no sooner than its delay. The delay is a signed 32-bit integer, and a negative one is 0.",
		htmlTimers+"timer-initialisation-steps")
	ruleTimerOrder = rule("timer-guarantee",
		"A timer is sure to precede another only if it was started first and its delay is not longer. "+
			"Otherwise either may be late, and a zero timer can pass one that is overdue. An interval's later ticks keep no order.",
		htmlTimers+"run-steps-after-a-timeout")
	ruleClamp = rule("timer-clamp",
		"A timer started from the sixth or a later callback of a chain of timers waits at least 4 ms. Firefox starts at the fourth.",
		htmlTimers+"timer-initialisation-steps")
	ruleMicrotaskClamp = rule("timer-clamp-microtask",
		"In the standard a timer started in a microtask begins a new chain. Chromium and Firefox count it in the chain of the task.",
		htmlTimers+"timer-nesting-level")

	ruleFrame = rule("animation-frame",
		"A frame can come between any two tasks. It runs the callbacks requested before it, in order, with microtasks after each.",
		htmlLoops+"update-the-rendering")
	ruleIdle = rule("idle-callback",
		"Idle callbacks run in order, one task each, once no task is runnable. One whose timeout has passed can go first.",
		"https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm")
	rulePostedTask = rule("posted-task",
		"Posted tasks run by priority, and within one priority the continuations of yield come first. Other sources are not ranked.",
		"https://wicg.github.io/scheduling-apis/#sec-scheduler-alg-scheduling-tasks-and-continuations")

	ruleMessage = rule("message",
		"Each message to a window is a task, and they keep their order.",
		htmlMessages+"window-post-message-steps")
	rulePortMessage = rule("port-message",
		"A port that has been started gets its messages in order, one task each. Different ports keep no order.",
		htmlMessages+"port-message-queue")
	rulePortClose = rule("port-close",
		"Messages that are queued for a port when it closes are dropped by Chromium, and delivered by Firefox.",
		htmlMessages+"dom-messageport-close")
	ruleWorker = rule("worker",
		"A worker runs in parallel with the page, at any speed. Only messages order the two, and each direction keeps its order.",
		htmlStandard+"workers.html#run-a-worker")

	ruleIO = rule("io",
		"I/O takes any time, and its task can run between any two others.",
		htmlLoops+"networking-task-source")
	ruleIOFailure = rule("io-failure",
		"A request can fail.",
		"https://fetch.spec.whatwg.org/#concept-network-error")
	ruleSyncRequest = rule("sync-request",
		"Nothing runs during a synchronous request, except in Firefox: port messages, posted tasks, fetch results, and rejection and load events.",
		htmlLoops+"pause")

	ruleUncaught = rule("uncaught-exception",
		"An uncaught exception ends only its script or callback. The error event fires at once, and the page goes on.",
		htmlLoops+"report-an-exception")
	ruleErrorFirst = rule("error-first",
		"When a callback throws, the standard runs its microtasks before the error event. Chromium and Firefox fire the event first.",
		"https://webidl.spec.whatwg.org/#invoke-a-callback-function")
	ruleRejection = rule("rejection-event",
		"After a checkpoint, one task announces the rejected promises that still have no handler. It keeps no order with the page's load.",
		htmlLoops+"notify-about-rejected-promises")
	ruleFromAsync = rule("from-async-close",
		"When its iterator fails, Array.fromAsync closes it first in Chromium, which takes more jobs than in Firefox and the standard.",
		"https://tc39.es/ecma262/#sec-array.fromasync")
	rulePromiseTry = rule("promise-try",
		"Promise.try returns its callback's own promise in Chromium. Firefox wraps it, which takes two more jobs.",
		"https://tc39.es/ecma262/#sec-promise.try")
)
