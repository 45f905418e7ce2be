package semantics

const ecma262 = "https://tc39.es/ecma262/#"

var (
	ruleMicrotask = &Rule{"microtask", "A queueMicrotask callback runs in its turn among the promise jobs.",
		"https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#microtask-queuing"}
	ruleSettle = &Rule{"settle", "A promise that settles queues a job for each waiter, in the order they began to wait.",
		ecma262 + "sec-triggerpromisereactions"}
	ruleAlreadySettled = &Rule{"already-settled", "Waiting on a settled promise queues a job at once.",
		ecma262 + "sec-performpromisethen"}
	ruleHandler = &Rule{"promise-handler", "A then, catch or finally handler runs as a job, and its result resolves the next promise.",
		ecma262 + "sec-newpromisereactionjob"}
	rulePassOn = &Rule{"pass-on", "A link with no handler for the outcome passes it on, which still takes a job.",
		ecma262 + "sec-newpromisereactionjob"}
	ruleAdopt = &Rule{"adopt", "Resolving with a promise or a thenable reads its then now and queues a job to call it.",
		ecma262 + "sec-createresolvingfunctions"}
	ruleThenable = &Rule{"thenable-job", "A job calls then on the promise or thenable that another promise follows.",
		ecma262 + "sec-newpromiseresolvethenablejob"}
	ruleAwait = &Rule{"await", "await parks the function, even if the value is ready.",
		ecma262 + "await"}
	ruleResume = &Rule{"resume", "A job resumes the function after its await.",
		ecma262 + "await"}
	ruleAsyncReturn = &Rule{"async-return", "An async function that ends resolves or rejects its promise at once.",
		ecma262 + "sec-asyncblockstart"}
	ruleCombinator = &Rule{"combinator", "all, allSettled, any and race hear of each element in a job, and settle in the deciding one.",
		ecma262 + "sec-performpromiseall"}
	ruleGeneratorQueue = &Rule{"generator-queue", "A request to a busy async generator waits behind the earlier ones.",
		ecma262 + "sec-asyncgeneratorenqueue"}
	ruleGeneratorStep = &Rule{"generator-step", "An async generator answers its oldest request, and takes the next in the same job.",
		ecma262 + "sec-asyncgeneratorcompletestep"}
	ruleGeneratorReturn = &Rule{"generator-return", "return(x) on an async generator that is finished or not started awaits x.",
		ecma262 + "sec-asyncgeneratorawaitreturn"}
	ruleAsyncFromSync = &Rule{"async-from-sync", "Each value of a synchronous iterator is awaited before an async loop gets it.",
		ecma262 + "sec-asyncfromsynciteratorcontinuation"}

	// RuleFinally is fired by Promise.prototype.finally.
	RuleFinally = &Rule{"finally", "finally waits for its callback's result before it passes the old outcome on.",
		ecma262 + "sec-promise.prototype.finally"}
	// RuleFromAsync is fired by Array.fromAsync.
	RuleFromAsync = &Rule{"from-async", "Array.fromAsync awaits each element, and each mapped value, before it asks for the next.",
		ecma262 + "sec-array.fromasync"}
)

// PromiseRules lists the rules of promises, async functions and generators, which all hosts share.
func PromiseRules() []*Rule {
	return []*Rule{
		ruleMicrotask, ruleSettle, ruleAlreadySettled, ruleHandler, rulePassOn, ruleAdopt, ruleThenable, RuleFinally,
		ruleCombinator, ruleAwait, ruleResume, ruleAsyncReturn, ruleGeneratorQueue, ruleGeneratorStep,
		ruleGeneratorReturn, ruleAsyncFromSync, RuleFromAsync,
	}
}
