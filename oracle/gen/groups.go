package gen

// A Group is a family of features that a runtime has or lacks as a whole.
type Group struct {
	Name      string
	Summary   string
	Isolation Isolation
	Runs      Where

	percent int    // of programs that may use it
	module  bool   // makes the program an ES module
	needs   string // a built-in without which none of it works
	forms   []form
}

// Where says which runtimes a group is for.
type Where int

// The places where a group can run.
const (
	Anywhere Where = iota
	OnNode
	OnBrowsers
)

// Groups returns the feature groups.
func Groups() []Group {
	return append([]Group{
		{Name: "promises", Summary: "promises, async functions and async generators: no event loop", percent: 45, forms: promiseForms()},
		{Name: "microtasks", Summary: "queueMicrotask", Isolation: InTurn, percent: 20, needs: "queueMicrotask", forms: microtaskForms()},
		{Name: "timers", Summary: "setTimeout, setInterval and clearing them", Isolation: InTurn, percent: 65, needs: "setTimeout", forms: timerForms()},
		{Name: "clock", Summary: "busy-waits, and reading the clock", Isolation: InTurn, percent: 12, needs: "Date.now", forms: clockForms()},
		{Name: "random", Summary: "delays and branches from Math.random", Isolation: InTurn, percent: 4, needs: "setTimeout", forms: randomForms()},
		{Name: "ticks", Summary: "process.nextTick", Isolation: InTurn, Runs: OnNode, percent: 40, needs: "process.nextTick", forms: tickForms()},
		{Name: "immediates", Summary: "setImmediate and clearImmediate", Isolation: InTurn, Runs: OnNode, percent: 55, needs: "setImmediate", forms: immediateForms()},
		{Name: "io", Summary: "fs, crypto and dns", Isolation: InTurn, Runs: OnNode, percent: 30, needs: "require('fs')", forms: ioForms()},
		{Name: "node-timers", Summary: "refresh, timers/promises and promisified timers", Isolation: InTurn, Runs: OnNode, percent: 20, needs: "require('timers')", forms: nodeTimerForms()},
		{Name: "events", Summary: "EventEmitter, EventTarget and AbortController", Isolation: InTurn, Runs: OnNode, percent: 12, needs: "require('events')", forms: eventForms()},
		{Name: "messages", Summary: "MessageChannel", Isolation: InTurn, Runs: OnNode, percent: 15, needs: "MessageChannel", forms: messageForms()},
		{Name: "errors", Summary: "throws and rejections, with listeners on process", Isolation: InTurn, Runs: OnNode, percent: 12, needs: "process.on", forms: errorForms()},
		{Name: "unref", Summary: "timers and immediates that do not keep the loop alive", Isolation: Alone, Runs: OnNode, percent: 5, needs: "require('timers')", forms: unrefForms()},
		{Name: "exit", Summary: "crashes, process.exit, beforeExit and exit", Isolation: Alone, Runs: OnNode, percent: 5, needs: "process.on", forms: exitForms()},
		{Name: "modules", Summary: "ES modules and top-level await", Isolation: Alone, percent: 5, needs: Modules, module: true},
	}, browserGroups()...)
}

// Modules stands among [Options.APIs] for ES modules with top-level await, which no expression can test for.
const Modules = "ES modules"

// GroupNames returns the names of [Groups].
func GroupNames() []string {
	var names []string
	for _, g := range Groups() {
		names = append(names, g.Name)
	}
	return names
}

func basics() Group {
	return Group{forms: []form{
		{kind: statement, leaf: true, text: "$log;"},
		{kind: statement, text: "$promise.then($callback, () => $log);"},
		{kind: statement, text: "Promise.resolve().then($callback);"},
		{kind: awaiting, leaf: true, text: "await $value; $log;"},
		{kind: awaiting, leaf: true, text: "await $promise; $log;"},
		{kind: yielding, leaf: true, text: "yield $value;"},
		{kind: promise, leaf: true, text: "Promise.resolve()"},
		{kind: value, leaf: true, text: "1"},
		{kind: value, leaf: true, text: "$promise"},
	}}
}

// ticker prints once a job, which shows how many jobs everything else takes.
const ticker = "(async () => { for (let i = 0; i < 8; i++) { await 0; console.log($label, i); } })();"

func promiseForms() []form {
	return []form{
		{kind: opening, text: ticker},
		{kind: opening, text: "Promise.resolve().then(() => $log).then(() => $log).then(() => $log).then(() => $log);"},
		{kind: opening, text: ticker},
		{kind: statement, text: "$promise.then(() => $log, () => $log);"},
		{kind: statement, text: "$promise.finally($callback).then(() => $log, () => $log);"},
		{kind: statement, text: "Promise.resolve().then($callback);"},
		{kind: statement, text: "Promise.resolve().then($callback).then($callback);"},
		{kind: statement, text: "$promise.then($callback, () => $log);"},
		{kind: statement, text: "$promise.then($callback).catch(() => $log);"},
		{kind: statement, text: "(async () => { $async })().catch(() => $log);"},
		{kind: statement, declares: "Promise", text: "const $name = $promise; $name.then(() => $log, () => $log);"},
		{kind: statement, declares: "Resolver", text: "let $name; new Promise((resolve) => { $name = resolve; }).then($callback);"},
		{kind: statement, text: "$earlierResolver();"},
		{kind: statement, declares: "Generator", text: "const $name = (async function* () { $generator })(); $name.next().then(() => $log, () => $log);"},
		{kind: statement, text: "$earlierGenerator.next().then($callback, () => $log);"},
		{kind: statement, text: "$earlierGenerator.return(1).then($callback, () => $log);"},
		{kind: statement, text: "$earlierGenerator.throw(1).catch($callback);"},

		{kind: awaiting, text: "try { await $promise; } catch (error) { $body } finally { $log; }"},
		{kind: awaiting, text: "for await (const x of [1, Promise.resolve()]) { $log; }"},
		{kind: awaiting, text: "for await (const x of [$value]) { $log; break; }"},
		{kind: awaiting, text: "for await (const x of (async function* () { $generator })()) { $log; }"},
		{kind: awaiting, text: "for await (const x of (async function* () { try { yield 1; } finally { $async } })()) { $log; break; }"},
		{kind: yielding, text: "yield* [1, Promise.resolve()]; $log;"},
		{kind: yielding, text: "yield* (async function* () { $generator })();"},
		{kind: yielding, text: "try { yield $value; } finally { $async }"},
		{kind: yielding, text: "return $value;"},

		{kind: promise, leaf: true, text: "Promise.reject(1)"},
		{kind: promise, leaf: true, text: "$earlierPromise"},
		{kind: promise, text: "Promise.resolve($value)"},
		{kind: promise, text: "new Promise((resolve) => { $body resolve($value); })"},
		{kind: promise, text: "$promise.then($callback)"},
		{kind: promise, text: "$promise.then(() => { $log; return $value; })"},
		{kind: promise, text: "$promise.then(() => { $log; throw 1; })"},
		{kind: promise, text: "$promise.catch(() => $value)"},
		{kind: promise, text: "$promise.finally($callback)"},
		{kind: promise, text: "$promise.finally(() => $value)"},
		{kind: promise, text: "(async () => { $async })()"},
		{kind: promise, text: "(async () => $value)()"},
		{kind: promise, text: "(async () => { $log; return await $value; })()"},
		{kind: promise, text: "Promise.all([$value, $value])"},
		{kind: promise, text: "Promise.race([$value, $value])"},
		{kind: promise, text: "Promise.allSettled([$value, $value])", needs: "Promise.allSettled"},
		{kind: promise, text: "Promise.any([$value, $value])", needs: "Promise.any"},
		{kind: promise, text: "Array.fromAsync([1, $value])", needs: "Array.fromAsync"},
		{kind: promise, text: "((x) => { x.resolve($value); return x.promise; })(Promise.withResolvers())", needs: "Promise.withResolvers"},
		{kind: promise, text: "(class extends Promise {}).resolve($value)"},

		{kind: value, text: "({ then(resolve) { $log; resolve($value); } })"},
		{kind: value, text: "({ get then() { $log; return (resolve, reject) => reject(1); } })"},
	}
}

func microtaskForms() []form {
	return []form{{kind: statement, text: "queueMicrotask($callback);"}}
}

func tickForms() []form {
	return []form{
		{kind: statement, text: "process.nextTick($callback);"},
		{kind: promise, text: "new Promise((resolve) => process.nextTick(resolve))"},
	}
}

func timerForms() []form {
	return []form{
		{kind: statement, text: "setTimeout($callback, $delay);"},
		{kind: statement, text: "setTimeout($callback, $delay);"},
		{kind: statement, text: "setTimeout($callback); setTimeout($callback);"},
		{kind: statement, declares: "Timer", text: "const $name = setTimeout($callback, $delay);"},
		{kind: statement, text: "clearTimeout($earlierTimer);"},
		{kind: statement, text: "setTimeout(() => { $log; clearTimeout($name); }, $delay); const $name = setTimeout($callback, $delay);"},
		{kind: statement, text: "let $name_runs = 0; const $name = setInterval(() => { if (++$name_runs === 2) clearInterval($name); $body }, $delay);"},
		{kind: promise, text: "new Promise((resolve) => setTimeout(resolve, $delay))"},
	}
}

func clockForms() []form {
	return []form{
		{kind: statement, text: "for (const start = Date.now(); Date.now() - start < $delay; );"},
		{kind: statement, text: "for (const start = performance.now(); performance.now() - start < $delay; );", needs: "performance.now"},
		{kind: statement, text: "const $name = Date.now(); setTimeout(() => console.log($label, Date.now() - $name >= $count), $count + 2);"},
	}
}

func randomForms() []form {
	return []form{
		{kind: statement, text: "setTimeout($callback, Math.random() * 5);"},
		{kind: statement, text: "if (Math.random() < 0.5) { $body }"},
	}
}

func immediateForms() []form {
	return []form{
		{kind: statement, text: "setImmediate($callback);"},
		{kind: statement, text: "setImmediate($callback);"},
		{kind: statement, text: "setImmediate($callback); setImmediate($callback);"},
		{kind: statement, declares: "Immediate", text: "const $name = setImmediate($callback);"},
		{kind: statement, text: "clearImmediate($earlierImmediate);"},
		{kind: statement, text: "setImmediate(() => { $log; clearImmediate($name); }); const $name = setImmediate($callback);"},
		{kind: statement, text: "(function $name(n) { setImmediate(() => { console.log($label, n); if (n < $count) $name(n + 1); }); })(0);"},
		{kind: promise, text: "new Promise((resolve) => setImmediate(resolve))"},
	}
}

func ioForms() []form {
	const promises = "require('fs').promises"
	return []form{
		{kind: statement, text: "$fs.stat($file, $callback);"},
		{kind: statement, text: "$fs.access($file, $callback);"},
		{kind: statement, text: "$fs.readFile($file, $callback);"},
		{kind: statement, text: "$fs.readFile('file.missing', $callback);"},
		{kind: statement, text: "$fs.writeFile($file + '.out', 'text', $callback);"},
		{kind: statement, text: "$fs.statSync($file);"},
		{kind: statement, text: "$fs.stat('file.missing', (error) => { console.log($label, error.code); $body });"},
		{kind: statement, text: "$crypto.pbkdf2('secret', 'salt', 1, 8, 'sha256', $callback);", needs: "require('crypto')"},
		{kind: statement, text: "$dns.lookup('127.0.0.1', $callback);", needs: "require('dns')"},
		{kind: promise, text: "$fs.promises.stat($file)", needs: promises},
		{kind: promise, text: "$fs.promises.readFile($file)", needs: promises},
		{kind: promise, text: "$fs.promises.access('file.missing')", needs: promises},
	}
}

func nodeTimerForms() []form {
	const promises = "require('timers/promises')"
	return []form{
		{kind: statement, declares: "Timer", text: "const $name = setTimeout($callback, $delay);"},
		{kind: statement, text: "$earlierTimer.refresh();"},
		{kind: statement, text: "const $name = setTimeout(() => $log, $delay); setTimeout(() => { $body $name.refresh(); }, $delay);"},
		{kind: statement, text: "$timers.setTimeout($delay).then($callback);", needs: promises},
		{kind: promise, text: "$timers.setTimeout($delay)", needs: promises},
		{kind: promise, text: "$timers.setImmediate()", needs: promises},
		{kind: promise, text: "$timers.setTimeout($delay, 1, { signal: new AbortController().signal })", needs: promises},
		{kind: promise, text: "$util.promisify(setTimeout)($delay)"},
		{kind: awaiting, text: "for await (const x of $timers.setInterval($delay)) { $log; break; }", needs: promises},
	}
}

func eventForms() []form {
	return []form{
		{kind: statement, declares: "Emitter", text: "const $name = new $events.EventEmitter(); $name.on('x', () => $log); $name.once('x', $callback);"},
		{kind: statement, declares: "Emitter", text: "const $name = new $events.EventEmitter(); $events.once($name, 'x').then($callback);", needs: "require('events').once"},
		{kind: statement, text: "$earlierEmitter.emit('x');"},
		{kind: statement, declares: "Dispatcher", text: "const $name = new EventTarget(); $name.addEventListener('x', $callback); $name.addEventListener('x', () => $log);", needs: "EventTarget"},
		{kind: statement, text: "$earlierDispatcher.dispatchEvent(new Event('x'));", needs: "EventTarget"},
		{kind: statement, declares: "Aborter", text: "const $name = new AbortController(); $name.signal.addEventListener('abort', $callback);", needs: "AbortController"},
		{kind: statement, declares: "Aborter", text: "const $name = new AbortController(); $timers.setTimeout($delay, 1, $name).then(() => $log, $callback);", needs: "require('timers/promises')"},
		{kind: statement, text: "$earlierAborter.abort();"},
	}
}

func messageForms() []form {
	const channel = "const $name = new MessageChannel(); "
	return []form{
		{kind: statement, text: channel + "$name.port1.onmessage = () => { $name.port1.close(); $body }; $name.port2.postMessage(1);"},
		{kind: statement, text: channel + "$name.port2.onmessage = ({ data }) => { if (data === 2) $name.port2.close(); $body }; " +
			"$name.port1.postMessage(1); $name.port1.postMessage(2);"},
		{kind: statement, text: channel + "$name.port1.onmessage = () => { $log; $name.port1.postMessage(1); }; " +
			"$name.port2.onmessage = () => { $name.port2.close(); $body }; $name.port2.postMessage(1);"},
		{kind: statement, text: channel + "$name.port1.addEventListener('close', $callback); $name.port1.close();"},
	}
}

func errorForms() []form {
	const listeners = "process.on('uncaughtException', () => $log);\nprocess.on('unhandledRejection', () => $log);"
	return append(throwingForms(),
		form{kind: opening, text: listeners},
		form{kind: opening, text: listeners + "\nprocess.on('rejectionHandled', () => $log);"},
		form{kind: statement, text: "setTimeout(() => { process.nextTick(() => { clearTimeout($name); throw new Error('thrown'); }); process.nextTick($callback); }); " +
			"const $name = setTimeout(() => $log); setTimeout(() => $log);"},
		form{kind: statement, text: "const $name = Promise.reject(1); setImmediate(() => $name.catch($callback));"},
		form{kind: statement, text: "const $name = Promise.reject(1); process.nextTick(() => $name.catch($callback));"},
	)
}

func throwingForms() []form {
	return []form{
		{kind: statement, text: "Promise.reject(new Error('thrown'));"},
		{kind: statement, text: "setTimeout(() => { $body throw new Error('thrown'); }, $delay);"},
		{kind: statement, text: "setImmediate(() => { $body throw new Error('thrown'); });"},
		{kind: statement, text: "process.nextTick(() => { $body throw new Error('thrown'); });"},
		{kind: statement, text: "queueMicrotask(() => { $body throw new Error('thrown'); });", needs: "queueMicrotask"},
		{kind: statement, text: "$fs.stat($file, () => { $body throw new Error('thrown'); });"},
	}
}

func unrefForms() []form {
	return []form{
		{kind: statement, text: "setTimeout($callback, $delay).unref();"},
		{kind: statement, text: "setImmediate($callback).unref();"},
		{kind: statement, text: "$earlierTimer.unref();"},
		{kind: statement, text: "$earlierTimer.ref();"},
		{kind: statement, text: "const $name = AbortSignal.timeout($delay); $name.addEventListener('abort', $callback);", needs: "AbortSignal.timeout"},
	}
}

func exitForms() []form {
	return append(throwingForms()[:3],
		form{kind: statement, text: "process.once('beforeExit', $callback);"},
		form{kind: statement, text: "process.once('beforeExit', $callback);"},
		form{kind: statement, text: "process.once('exit', $callback);"},
		form{kind: statement, text: "process.exitCode = 2;"},
		form{kind: statement, text: "setTimeout(() => { $log; process.exit(); }, $delay);"},
		form{kind: statement, text: "setImmediate(() => { $body process.exit(3); });"},
	)
}
