package semantics_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// A tickCase says in which round of jobs an expression settles, counting Promise.resolve().then(f) as 1.
// "2" is a fulfilment and "2!why" a rejection; log(x) adds "x@round" before them.
type tickCase struct {
	expression, want string
	from, before     int // the versions of Node that it holds for; zero for no limit
}

const tickHarness = `
let round, seen;
const log = (x) => { seen.push(x + '@' + round); };
const P = () => Promise.resolve(), R = () => Promise.reject('r'), T = { then(resolve) { resolve(); } };
const boom = () => { throw 'boom'; };
const run = (f, ...args) => f(...args);
class Sub extends Promise {}
const withProperty = (o, key, get) => Object.defineProperty(o, key, { get });
const broken = () => withProperty(P(), 'constructor', boom);
const iterable = (key, methods) => ({ [key]: () => methods });
const sync = (methods) => iterable(Symbol.iterator, methods), stream = (methods) => iterable(Symbol.asyncIterator, methods);
const closes = () => { log('closed'); return {}; };
async function* two() { yield 1; yield 2; }
const second = (it, method, x) => { it.next(); return it[method](x); };
function measure(f) {
  (globalThis.later ?? setImmediate)(() => {
    round = 0, seen = [];
    P().then(function clock() { ++round < 20 ? P().then(clock) : console.log(seen.join(' ')); });
    Promise.prototype.then.call(f(), () => seen.push(round), (e) => seen.push(round + '!' + (e.name ?? e)));
  });
}
`

func tick(expression, want string) tickCase { return tickCase{expression: expression, want: want} }

func (c tickCase) since(major int) tickCase {
	c.from = major
	return c
}

func (c tickCase) until(major int) tickCase {
	c.before = major
	return c
}

var promiseTicks = []tickCase{
	tick(`P()`, "1"),
	tick(`P().then().catch(boom).then(() => {})`, "4"),
	tick(`R().then(boom).then(1, 2)`, "3!r"),
	tick(`Promise.resolve(P())`, "1"),
	tick(`Promise.resolve(Sub.resolve())`, "3"),
	tick(`run(({ promise, resolve }) => (resolve(), promise), Promise.withResolvers())`, "1").since(22),
	tick(`new Promise((resolve) => resolve(T))`, "2"),
	tick(`new Promise((resolve) => resolve(P()))`, "3"),
	tick(`new Promise((resolve, reject) => { resolve(P()); reject('late'); throw 'later'; })`, "3"),
	tick(`new Promise(boom)`, "1!boom"),
	tick(`Promise.resolve(withProperty({}, 'then', () => (log('get'), (f) => { log('call'); f(); })))`, "get@0 call@1 2"),
	tick(`Promise.resolve(withProperty({}, 'then', boom))`, "1!boom"),
	tick(`Promise.resolve({ then: boom })`, "2!boom"),
	tick(`Promise.resolve({ then(f, r) { f(P()); r('late'); boom(); } })`, "4"),
	tick(`run(() => { const p = P().then(() => p); return p; })`, "2!TypeError"),
	tick(`run((p) => { const q = new Promise((f) => f(p)); withProperty(p, 'constructor', boom); return q; }, P())`, "2!boom"),
	tick(`P().then(() => 1)`, "2"),
	tick(`P().then(() => T)`, "3"),
	tick(`P().then(P)`, "4"),
	tick(`Sub.resolve().then(P)`, "4"),

	tick(`P().finally(() => log('f'))`, "f@1 4"),
	tick(`P().finally(P)`, "4"),
	tick(`R().finally(P)`, "4!r"),
	tick(`P().finally(() => T)`, "5"),
	tick(`P().finally(boom)`, "2!boom"),
	tick(`P().finally(1)`, "2"),
	tick(`Sub.resolve().finally(P)`, "6"),

	tick(`Promise.all([1, P()])`, "2"),
	tick(`Promise.all([T, R(), Promise.reject('second')])`, "2!r"),
	tick(`Promise.all([P().then(() => 'a'), 'b']).then(log)`, "a,b@3 4"),
	tick(`Promise.allSettled([1, R()]).then(([a, b]) => log([a.status, a.value, b.status, b.reason]))`, "fulfilled,1,rejected,r@2 3"),
	tick(`Promise.race([P().then(boom), 1])`, "2"),
	tick(`Promise.any([R(), 1])`, "2"),
	tick(`Promise.any([R(), R()]).catch((e) => log(e.errors))`, "r,r@2 3"),
	tick(`Promise.all([])`, "1"),
	tick(`Promise.allSettled([])`, "1"),
	tick(`Promise.any([])`, "1!AggregateError"),
	tick(`Promise.race([])`, ""),
	tick(`Promise.all(1)`, "1!TypeError"),
	tick(`Promise.all(sync({ next: () => ({ value: broken() }), return: closes }))`, "closed@0 1!boom"),
	tick(`Promise.all([Object.assign(P(), { then(f) { f('a'); f('b'); } }), 'c']).then(log)`, "a,c@2 3"),
	tick(`Promise.allSettled([Object.assign(P(), { then(f, r) { r(); f(); } })]).then(([a]) => log(a.status))`, "rejected@1 2"),
	tick(`Sub.all([P(), 1])`, "4"),
	tick(`Sub.race([1])`, "2"),
	tick(`(class extends Promise { constructor(f) { super((ok, no) => f((v) => v === 'x' ? boom() : ok(), no)); } }).resolve().then(() => 'x')`, "2!boom"),

	tick(`Promise.try(log, 'f')`, "f@0 1").since(24),
	tick(`Promise.try(boom)`, "1!boom").since(24),
	tick(`Promise.try(P)`, "3").since(24),
}

var asyncTicks = []tickCase{
	tick(`run(async () => { await 1; log('a'); await P(); log('b'); await T; log('c'); })`, "a@1 b@2 c@4 5"),
	tick(`run(async () => { await Sub.resolve(); log('a'); })`, "a@3 4"),
	tick(`run(async () => { await Object.assign(P(), { then: boom }); })`, "2"),
	tick(`run(async () => { try { await broken(); } catch (e) { log(e); } })`, "boom@0 1"),
	tick(`run(async () => 1)`, "1"),
	tick(`run(async () => boom())`, "1!boom"),
	tick(`run(async (x = boom()) => {})`, "1!boom"),
	tick(`run(async () => await P())`, "2"),
	tick(`run(async () => T)`, "2"),
	tick(`run(async () => P())`, "3"),

	tick(`run(async function* () { log('body'); yield 1; }).next()`, "body@0 2"),
	tick(`run(async function* () { yield P(); }).next()`, "2"),
	tick(`run(async function* () { yield T; }).next()`, "3"),
	tick(`run(async function* () { yield R(); }).next()`, "2!r"),
	tick(`second(two(), 'next')`, "3"),
	tick(`run(async function* () {}).next()`, "1"),
	tick(`run(async function* () { return; }).next()`, "1"),
	tick(`run(async function* () { return undefined; }).next()`, "2"),
	tick(`two().return(1)`, "2"),
	tick(`two().return(R())`, "2!r"),
	tick(`two().throw('e')`, "1!e"),
	tick(`second(run(async function* () {}), 'return')`, "2"),
	tick(`second(run(async function* () { await 0; }), 'next')`, "2"),
	tick(`second(run(async function* () { await 0; }), 'throw', 'e')`, "2!e"),
	tick(`second(run(async function* () { await 0; }), 'return')`, "3"),
	tick(`second(run(async function* () { try { yield; } finally { log('finally'); } }), 'return')`, "finally@2 3"),
	tick(`run(async function* () { yield* two(); }).next()`, "3"),
	tick(`run(async function* () { yield* [1]; }).next()`, "3"),
	tick(`second(run(async function* () { yield* two(); }), 'return')`, "6"),
	tick(`second(run(async function* () { yield* [1]; }), 'return')`, "5"),
	tick(`second(run(async function* () { yield* [1]; }), 'throw', 'e')`, "4!TypeError").since(24),
	tick(`second(run(async function* () { yield* [1]; }), 'throw', 'e')`, "4!e").until(24),
	tick(`two().next.call({})`, "1!TypeError"),

	tick(`run(async () => { for await (const x of [1, P()]) log('x'); log('end'); })`, "x@2 x@4 end@6 7"),
	tick(`run(async () => { for await (const x of two()) log(x); log('end'); })`, "1@2 2@4 end@5 6"),
	tick(`run(async (n) => { for await (const x of stream({ next: async () => ({ done: !n-- }) })) log('x'); }, 2)`, "x@1 x@2 4"),
	tick(`run(async () => { for await (const x of [1]) break; log('end'); })`, "end@3 4"),
	tick(`run(async () => { for await (const x of run(function* () { yield; })) break; log('end'); })`, "end@4 5"),
	tick(`run(async () => { for await (const x of two()) break; log('end'); })`, "end@4 5"),
	tick(`run(async () => { for await (const x of sync({ next: () => ({ value: R() }), return: closes })); })`, "closed@1 3!r").since(24),
	tick(`run(async () => { for await (const x of sync({ next: () => ({ value: R() }), return: closes })); })`, "3!r").until(24),

	tick(`Array.fromAsync([1, P(), 3])`, "9").since(22),
	tick(`Array.fromAsync([1, 2], (x, i) => x + i).then(log)`, "1,3@9 10").since(22),
	tick(`Array.fromAsync(two())`, "6").since(22),
	tick(`Array.fromAsync({ length: 2 })`, "3").since(22),
	tick(`Array.fromAsync({ length: 2 }, P)`, "5").since(22),
	tick(`Array.fromAsync({ length: 2, 0: R() })`, "2!r").since(22),
	tick(`Array.fromAsync([R()])`, "4!r").since(22),
	tick(`Array.fromAsync([], 1)`, "1!TypeError").since(22),
	tick(`Array.fromAsync(stream({ next: R, return: closes }))`, "closed@1 3!r").since(22),
	tick(`Array.fromAsync(stream({ next: () => ({}), return: closes }), boom)`, "closed@1 3!boom").since(22),
	tick(`Array.fromAsync(stream({ next: R, return: boom }))`, "").since(22),
}

// checkTicks runs every case that holds for a version of Node as one program.
func checkTicks(t *testing.T, major int, run func(source string) []string) {
	t.Helper()
	cases := slices.DeleteFunc(slices.Concat(promiseTicks, asyncTicks), func(c tickCase) bool {
		return major < c.from || c.before != 0 && major >= c.before
	})
	var source strings.Builder
	source.WriteString(tickHarness)
	for _, c := range cases {
		fmt.Fprintf(&source, "measure(() => %s);\n", c.expression)
	}
	lines := run(source.String())
	if len(lines) != len(cases) {
		t.Fatalf("%d lines for %d cases: %q", len(lines), len(cases), lines)
	}
	for i, c := range cases {
		if lines[i] != c.want {
			t.Errorf("Node %d: %s\n\tgives %q, want %q", major, c.expression, lines[i], c.want)
		}
	}
}

func TestTicks(t *testing.T) {
	for _, major := range []int{20, 22, 24, 26} {
		for _, frozen := range []bool{false, true} {
			options := semanticstest.Options{Node: major, Frozen: frozen}
			checkTicks(t, major, func(source string) []string { return options.Lines(t, source) })
		}
	}
}

// Any change to Promise turns the fast paths off, which must change nothing else.
func TestTicksWithoutFastPaths(t *testing.T) {
	checkTicks(t, 24, func(source string) []string { return semanticstest.Lines(t, "Promise.extra = 1;"+source) })
}

func TestTicksOnRealNode(t *testing.T) {
	for _, node := range runnertest.Nodes(t) {
		checkTicks(t, node.Major, func(source string) []string {
			result := node.Run(t, runner.Program{Name: "ticks.js", Source: source})
			return result.Lines
		})
	}
}
