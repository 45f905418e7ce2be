package browser_test

import (
	"flag"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics/browser"
)

// loopPrelude is one line, so that it moves no other.
const loopPrelude = "const log = console.log, L = s => () => log(s), " +
	"work = text => new Worker(URL.createObjectURL(new Blob([text]))), " +
	"spin = ms => { const end = Date.now() + ms; while (Date.now() < end); };"

func loopOrders(t *testing.T, source string, options oracle.Options) (*oracle.Orders, error) {
	t.Helper()
	options.Host = oracle.Browser
	options.Load = func(name string) ([]byte, error) {
		if name != "double.js" {
			return nil, fs.ErrNotExist
		}
		return []byte("onmessage = e => postMessage(2 * e.data)"), nil
	}
	p, err := oracle.Compile("main.js", []byte(loopPrelude+source), options)
	if err != nil {
		return nil, err
	}
	return p.Orders(t.Context(), oracle.Listing{Limit: 100})
}

// ordinaryOrders spells a verdict and its ordinary outcomes, sorted.
func ordinaryOrders(result *oracle.Orders) string {
	var orders []string
	for _, o := range result.Outcomes {
		if order := strings.Join(o.Lines, " "); o.End == oracle.Forever {
			orders = append(orders, order+"…")
		} else if o.Ordinary {
			orders = append(orders, order)
		}
	}
	slices.Sort(orders)
	return string(result.Verdict) + ": " + strings.Join(orders, " | ")
}

// The answers are worked out from the standards, and from the definition of an ordinary run.
func TestLoop(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"far timers", `setTimeout(L('a'), 500); setTimeout(L('b'))`, "conditional: b a"},
		{"near timers", `setTimeout(L('a'), 1); setTimeout(L('b'))`, "racy: a b | b a"},
		{"overdue timers", `setTimeout(L('a'), 80); setTimeout(L('b'), 40); spin(120)`, "conditional: b a"},
		{"zero passes overdue", `setTimeout(L('a'), 5); spin(20); setTimeout(L('b'))`, "racy: a b | b a"},
		{"one random delay", `const d = Math.random() * 100; setTimeout(L('a'), d); setTimeout(L('b'), d)`, "guaranteed: a b"},
		{"two random delays", `for (const s of 'ab') setTimeout(L(s), Math.random() * 100)`, "racy: a b | b a"},
		{"a timer waits", `const s = Date.now(); setTimeout(() => log(Date.now() - s > 90), 100)`, "guaranteed: true"},
		{"interval and timeout", `const i = setInterval(L('t'), 100); setTimeout(clearInterval, 250, i)`, "conditional: t t"},
		{"interval survives a throw", `let n = 0; const i = setInterval(() => { log(++n); if (n == 2) clearInterval(i); throw n })`, "guaranteed: 1 2"},
		{"endless interval", `setInterval(L('t'), 10)`, "guaranteed: t…"},
		{"equal chains are clamped alike", `for (const s of 'ab') (async () => { for (let i = 0; i < 8; i++) await new Promise(r => setTimeout(r)); log(s) })()`,
			"guaranteed: a b"},
		{"ids", `const a = setTimeout(L('a')), b = setTimeout(L('b')); log(typeof a, a > 0, !a, a === b); clearTimeout(a); clearTimeout()`,
			"guaranteed: number true false false b"},
		{"timer's this", `setTimeout(function (x) { 'use strict'; log(this === window, x) }, 0, 7)`, "guaranteed: true 7"},

		{"frame within 17 ms", `requestAnimationFrame(L('f')); setTimeout(L('t'), 25)`, "conditional: f t"},
		{"frame against 16 ms", `requestAnimationFrame(L('f')); setTimeout(L('t'), 16)`, "racy: f t | t f"},
		{"frames put off no timer", `let go = true; const f = () => go && requestAnimationFrame(f); f(); setTimeout(() => { go = false; log('t') }, 200)`,
			"guaranteed: t"},
		{"messages put off no timer", `let go = true; onmessage = () => go && postMessage(0); postMessage(0); setTimeout(() => { go = false; log('t') }, 50)`,
			"guaranteed: t"},
		{"idle after a message", `requestIdleCallback(L('i')); onmessage = L('m'); postMessage(0)`, "guaranteed: m i"},
		{"cancelled idle", `cancelIdleCallback(requestIdleCallback(L('a'), {timeout: 1})); requestIdleCallback(d => log(d.didTimeout))`, "guaranteed: false"},

		{"posted result", `scheduler.postTask(() => { queueMicrotask(L('m')); return 'r' }).then(log)`, "guaranteed: m r"},
		{"posted throw", `scheduler.postTask(() => { throw 'e' }).catch(log)`, "guaranteed: e"},
		{"posted abort", `const c = new AbortController; scheduler.postTask(L('a'), c).catch(log); c.abort('no')`, "guaranteed: no"},
		{"set priority", `const c = new TaskController({priority: 'background'}); scheduler.postTask(L('a'), {signal: c.signal}); scheduler.postTask(L('b'));
			c.signal.onprioritychange = e => log(e.previousPriority); c.setPriority('user-visible')`, "guaranteed: background a b"},
		{"yield inherits", `scheduler.postTask(async () => { scheduler.postTask(L('v')); await scheduler.yield(); scheduler.postTask(L('w'));
			await scheduler.yield(); log('b') }, {priority: 'background'})`, "guaranteed: v w b"},

		{"late load listener", `setTimeout(() => { log('t'); addEventListener('load', L('load')) })`, "racy: t | t load"},
		{"ready state", `log(document.readyState); addEventListener('load', () => setTimeout(() => log(document.readyState)))`, "guaranteed: loading complete"},
		{"module", `export {}; log(document.readyState); addEventListener('DOMContentLoaded', L('ready')); await 0; log('on')`, "guaranteed: interactive on ready"},
		{"module throws late", `export {}; addEventListener('error', L('e')); queueMicrotask(L('m')); throw 1`, "guaranteed: m e"},
		{"handled late", `const p = Promise.reject(); onunhandledrejection = () => { log('u'); setTimeout(() => p.catch(L('c'))) }; onrejectionhandled = L('h')`,
			"guaranteed: u c h"},
		{"endless microtasks", `const f = () => queueMicrotask(f); f(); setTimeout(L('t'))`, "guaranteed: …"},
		{"globals", `var name = 1, top = 2; function stop() { return 3 } alert(typeof name + (top === window) + stop() + typeof process)`,
			"guaranteed: stringtrue3undefined"},
		{"declared I/O", "\n// orderchk: io ask\nask(L('a')); setTimeout(L('t'), 100)", "racy: a t | t a"},

		{"worker file", `const w = new Worker('double.js'); w.onmessage = e => log(e.data); w.postMessage(1); w.postMessage(2)`, "guaranteed: 2 4"},
		{"worker between two lines", `log(0); work('console.log("w")'); log(1); log(2)`, "racy: 0 1 2 w | 0 1 w 2 | 0 w 1 2"},
		{"worker after its message", `const w = work('onmessage = () => console.log("w")'); log(1); w.postMessage(0); log(2)`, "racy: 1 2 w | 1 w 2"},
		{"worker's own globals", `var x = 1; work('postMessage(typeof x + typeof window); var y').onmessage = e => log(e.data, typeof y)`,
			"guaranteed: undefinedundefined undefined"},
		{"two workers", `for (const s of 'ab') work('postMessage(0)').onmessage = L(s)`, "racy: a b | b a"},
		{"terminate discards", `const w = work('postMessage(1); postMessage(2)'); w.onmessage = e => { log(e.data); w.terminate() }`, "guaranteed: 1"},
		{"worker closes", `work('setTimeout(postMessage, 0, 2); close(); postMessage(1)').onmessage = e => log(e.data)`, "guaranteed: 1"},
		{"worker throws", `const w = work('onmessage = () => postMessage(1); throw 1'); w.onerror = () => { log('e'); w.postMessage(0) }; w.onmessage = L('m')`,
			"guaranteed: e m"},
		{"worker's time", `work('const s = Date.now(); while (Date.now() - s < 500); postMessage(Date.now() - s)').onmessage = e => log(e.data)`, "guaranteed: <time>"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := loopOrders(t, c.source, oracle.Options{NoIOErrors: true, Timeout: 5 * time.Second})
			if err != nil {
				t.Fatal(err)
			}
			if got := ordinaryOrders(result); got != c.want || !result.Complete {
				t.Errorf("got %s (%s)\nwant %s", got, result.Stopped, c.want)
			}
		})
	}
}

// A stall between the two calls and a late wake-up add up, so half the gap is enough.
func TestLeastStallIsHalfTheGap(t *testing.T) {
	result, err := loopOrders(t, `setTimeout(L('a'), 200); setTimeout(L('b'), 100)`, oracle.Options{})
	if err != nil || result.MarginMS == nil || *result.MarginMS != 50 {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestBoundOnIO(t *testing.T) {
	options := oracle.Options{MaxIO: new(20 * time.Millisecond), Declared: []string{"ask"}}
	result, err := loopOrders(t, `ask(L('a')); setTimeout(L('t'), 100)`, options)
	if err != nil || ordinaryOrders(result) != "conditional: a t" {
		t.Errorf("got %+v, %v", result, err)
	}
}

func TestLoopRefuses(t *testing.T) {
	for source, want := range map[string]string{
		`setImmediate(log)`:                 "setImmediate belongs to Node",
		`try { process.exit() } catch {}`:   "process belongs to Node",
		`import 'fs'`:                       "importing fs",
		`log(typeof IntersectionObserver)`:  "IntersectionObserver is not modelled",
		`var open = open || 1`:              "open is not modelled",
		`setTimeout(() => missing())`:       "missing is not defined",
		`(async () => missing())()`:         "missing is not defined",
		`setTimeout('log(1)')`:              "string of code",
		`setTimeout(log); clearTimeout(1)`:  "not an id",
		`postMessage(0, 'https://a.test/')`: "named origin",
		`new Worker('absent.js')`:           `cannot read the worker "absent.js"`,
		`work('\nlet = ;')`:                 "line 2 of the worker's Blob",
		`work('for (;;);')`:                 "endless loop",
		`Array.prototype.x = 1; work('')`:   "changing a built-in",
		`for (;;) work('')`:                 "more than 16 workers",
	} {
		if _, err := loopOrders(t, source, oracle.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

var updateRules = flag.Bool("update-rules", false, "rewrite the table in docs/browser.md")

func TestRulesAreDocumented(t *testing.T) {
	const command = "go test ./semantics/browser -run RulesAreDocumented -update-rules"
	want := "\n| Rule | Says |\n|---|---|\n"
	for _, r := range browser.Rules() {
		name := "`" + r.Name + "`"
		if strings.HasPrefix(r.Source, "https://") && !strings.Contains(r.Source, " ") {
			name = fmt.Sprintf("[%s](%s)", name, r.Source)
		}
		want += fmt.Sprintf("| %s | %s |\n", name, r.Summary)
	}
	testkit.CheckGenerated(t, "../../docs/browser.md", command, want, *updateRules)
}
