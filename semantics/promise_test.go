package semantics_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

func TestPromiseCorpus(t *testing.T) {
	for _, name := range corpus.Names() {
		if !strings.HasPrefix(name, "promises/") {
			continue
		}
		c, err := corpus.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, major := range []int{20, 22, 24, 26} {
			answer, ok := c.Answer(fmt.Sprint("node", major))
			if !ok {
				continue
			}
			for _, frozen := range []bool{false, true} {
				if lines := (semanticstest.Options{Node: major, Frozen: frozen}).Lines(t, c.Source); !answer.Lists(lines, 0) {
					t.Errorf("%s on Node %d, frozen %t: got %q, want %v", name, major, frozen, lines, answer.Outcomes)
				}
			}
		}
	}
}

func TestExceptionsThatReachTheHost(t *testing.T) {
	for _, c := range []struct {
		source string
		want   js.How
	}{
		{`queueMicrotask(() => { throw 1 })`, js.Uncaught},
		{`Promise.reject(1)`, js.UnhandledRejection},
		{`const p = Promise.reject(1); queueMicrotask(() => p.catch(() => {}))`, js.Done},
		{`Promise.reject(1).then(() => {})`, js.UnhandledRejection},
		{`(async () => { await 0; throw 1 })()`, js.UnhandledRejection},
		{`(async function* () { throw 1 })().next()`, js.UnhandledRejection},
		{`Promise.race([1, Promise.reject(2)])`, js.Done},
		{`Promise.all([Promise.reject(1), Promise.reject(2)]).catch(() => {})`, js.Done},
		{`Promise.any([Promise.reject(1)])`, js.UnhandledRejection},
	} {
		if result, err := (semanticstest.Options{}).Run(c.source); err != nil || result.Ending.How != c.want {
			t.Errorf("%s ends as %q (%v), want %q", c.source, result.Ending.How, err, c.want)
		}
	}
}

func TestGenerators(t *testing.T) {
	const source = `
const show = (f) => { try { const r = f(); print(r.value, r.done) } catch (e) { print('threw', e) } };
function* g() { try { print('got', yield 1); yield 2 } finally { yield 'last' } }
let it = g();
show(() => it.next('lost')); show(() => it.next('a')); show(() => it.return('r')); show(() => it.next()); show(() => it.next('x'));
it = g(); show(() => it.throw('e')); show(() => it.next()); show(() => it.return('r'));
it = (function* () { it.next() })(); show(() => it.next()); show(() => it.next());
const inner = { value: 1 };
print((function* () { yield* { [Symbol.iterator]: () => ({ next: () => inner }) } })().next() === inner);`
	want := []string{
		"1 false", "got a", "2 false", "last false", "r true", "undefined true",
		"threw e", "undefined true", "r true",
		"threw TypeError: Generator is already running", "undefined true", "true",
	}
	if got := semanticstest.Lines(t, source); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

// The expected lines are those of Node 22, 24 and 26, which depart from the standard here.
func TestAsyncGeneratorIsFreeWhileItAnswers(t *testing.T) {
	const source = `
const it = (async function* () {})();
let calls = 0;
Object.defineProperty(Object.prototype, 'then', { get() { print('get'); if (!calls++) { it.next(); print('asked') } } });
it.next();`
	if got, want := semanticstest.Lines(t, source), []string{"get", "get", "asked"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestJobsAreTracedWithTheirCode(t *testing.T) {
	const source = `
queueMicrotask(() => 'queued');
Promise.resolve().then(() => 'handler').catch(print).finally(() => 'cleanup');
Promise.all([{ then(f) { f() } }]);
const it = (async function* () { await 'parked' })();
it.next(), it.return();
Array.fromAsync([1]);
(async () => {})();`
	fired := map[string][]string{}
	semanticstest.Options{Trace: func(e js.Event) {
		if e.Kind == js.Fired {
			fired[e.Rule.Name] = append(fired[e.Rule.Name], source[e.Span.Start:e.Span.End])
		}
	}}.Lines(t, source)
	for _, rule := range js.PromiseRules() {
		if len(fired[rule.Name]) == 0 {
			t.Errorf("%s never fired", rule.Name)
		}
	}
	for name, want := range map[string][]string{
		"microtask":       {"() => 'queued'"},
		"promise-handler": {"() => 'handler'", "() => 'cleanup'"},
		"resume":          {"await 'parked'"},
	} {
		if got := slices.DeleteFunc(fired[name], func(s string) bool { return s == "" }); !slices.Equal(got, want) {
			t.Errorf("%s fired for %q, want %q", name, got, want)
		}
	}
}

func TestPromiseRulesAreDocumented(t *testing.T) {
	page, err := os.ReadFile("../docs/promises.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range js.PromiseRules() {
		if row := fmt.Sprintf("| `%s` | %s |", rule.Name, rule.Summary); !strings.Contains(string(page), row) {
			t.Errorf("docs/promises.md lacks the row %s", row)
		}
	}
}

const joinedWorkers = `
const worker = () => new Promise((resolve) => later(() => resolve('x')));
const join = (how = 'all') => Promise[how]([worker(), worker()]);
`

func TestWorkersOfAnUnobservedJoinAreEqual(t *testing.T) {
	for _, c := range []struct {
		source string
		equal  bool
	}{
		{`join().then(() => print('end'))`, true},
		{`join('allSettled').then((unused) => print('end')).catch(print)`, true},
		{`(async () => { await join(); print('end') })()`, true},
		{`Promise.all([join()]).then(() => print('end'))`, true},
		{`join()`, true},

		{`join().then((results) => print(results))`, false},
		{`join().then(print)`, false},
		{`join().then(function () { print(arguments[0]) })`, false},
		{`join().then((...all) => print(all))`, false},
		{`join().then(([first]) => print('end'))`, false},
		{`join().catch(print).then(print)`, false},
		{`join().finally(() => {}).then(print)`, false},
		{`(async () => print(await join()))()`, false},
		{`(async () => { const p = join(); await p; print(await p) })()`, false},
		{`const p = join(); p.then(() => p.then(print))`, false},
		{`const p = join(); later(() => p.then(print))`, false},
		{`const p = join(); queueMicrotask(() => p.then(print))`, false},
		{`globalThis.p = join(); later(() => p.then(print))`, false},
		{`const p = join(); join().then(() => p.then(print))`, false},
		{`Promise.all([join()]).then(print)`, false},
		{`Promise.race([join()]).then(print)`, false},
		{`(async () => join())().then(print)`, false},
		{`Array.prototype.then = function (f) { print(this.length); f() }; join().then(() => {})`, false},
	} {
		source := joinedWorkers + c.source
		frozen, err := semanticstest.Options{Frozen: true}.Run(source)
		if err != nil {
			t.Fatalf("%s: %v", c.source, err)
		}
		if equal := frozen.Tasks[0] == frozen.Tasks[1]; equal != c.equal {
			t.Errorf("%s: the workers are equal: %t, want %t", c.source, equal, c.equal)
		}
		if live := semanticstest.Lines(t, source); !slices.Equal(frozen.Lines, live) {
			t.Errorf("%s prints %q when frozen, but %q live", c.source, frozen.Lines, live)
		}
	}
}

func TestDroppedResultsAreNeverMissed(t *testing.T) {
	source := joinedWorkers + `later(() => { Object.prototype.then = function () { print(this) } }); join().then(() => {})`
	if _, err := (semanticstest.Options{Frozen: true}).Run(source); err == nil || !strings.Contains(err.Error(), "giving arrays a then") {
		t.Errorf("got %v, want a refusal", err)
	}
}

func BenchmarkMillionJobs(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"await", `(async () => { for (let i = 0; i < 1e6; i++) await i })()`},
		{"calls", `const f = async () => {}; (async () => { for (let i = 0; i < 1e6; i++) await f() })()`},
		{"then", `let p = Promise.resolve(0); for (let i = 0; i < 1e6; i++) p = p.then((n) => n + 1)`},
		{"all", `const list = []; for (let i = 0; i < 1e6; i++) list.push(i); Promise.all(list)`},
		{"generator", `(async () => { for await (const x of (async function* () { for (let i = 0; i < 5e5; i++) yield i })()); })()`},
		{"requests", `const it = (async function* () { for (;;) yield })(); for (let i = 0; i < 1e6; i++) it.next()`},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				semanticstest.Lines(b, c.source)
			}
		})
	}
}
