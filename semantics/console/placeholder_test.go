package console_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// Each call prints something that the model cannot know, next to the part that it must still show.
var partlyKnown = []struct{ call, shown string }{
	{"console.log({ id: 1, took: unknown(12) })", "{ id: 1, took: <random> }"},
	{"console.log(['took ' + unknown(12) + ' ms'])", "[ 'took <random> ms' ]"},
	{"console.log({ id: 'x'.repeat(45), took: unknown(1) })", "',<space…>took: <random><space…>}"},
	{"console.log({ id: 'x'.repeat(45), took: unknown(0.1 + 0.2) })", "',<space…>took: <random><space…>}"},
	{"console.log({ id: 'x'.repeat(70), took: unknown(1) })", "',\n  took: <random>\n}"},
	{"console.log([1, 2, 3, 4, 5, 6, unknown(7)])", "5,<space…>6"},
	{`console.log({ id: 1, text: unknown("it's\n".repeat(30)) })`, "id: 1"},
	{`console.log(['file: ' + unknown("'")])`, "file: <text>"},
	{"console.log('%d and %i: %s', unknown(1), unknown('2'), unknown('three'))", "<random> and <number>: <text>"},
	{"console.table([{ id: 1, took: unknown(123456) }])", "│ 0       │ 1  │ <random>"},
	{"console.log(new Error(unknown('why')))", "Error: <text>\n    at <stack>"},
	{"const p = Promise.resolve().then(() => p); p.catch(console.log)", "TypeError: Chaining cycle"},
	{"Promise.resolve(-1).then(Array).catch(console.log)", "RangeError: Invalid array length"},
	{"const e = new Error('x'); e.stack; e.name = 'Module'; console.log([1, e])", "1,"},
	{"console.log(Object.setPrototypeOf(new (class Lost {})(), null))", ": null prototype] {}"},
	{"console.log(Object.create(Object.create(null)), 'next')", " {} next"},
	{"console.log('%o next', function f() {})", " next"},
	{"console.log(console, globalThis, Error, Array.prototype, 'next')", " next"},
	{"const a = {}; a.a = a; console.log('%o', [class {}, a])", "a: [Circular *<number>]"},
	{"const a = { f() {} }; a.g = Object.assign(class {}, { a }); console.log('%o', a)", "<ref>{"},
	{"console.log(inspect, queueMicrotask, [].map)", "<function queueMicrotask…> [Function: map]"},
	{"console.dir({ a: 1 }, { colors: true })", "<coloured value…>"},
}

func TestPlaceholdersMatchWhatNodePrints(t *testing.T) {
	for _, node := range runnertest.Nodes(t, majors...) {
		calls := make([]string, len(partlyKnown))
		for i, c := range partlyKnown {
			calls[i] = "setTimeout(() => { console.log('" + divider + "'); " + c.call + " })"
		}
		outputs := strings.Split(runReal(t, node, strings.Join(calls, "\n")), divider+"\n")[1:]
		for i, c := range partlyKnown {
			got, err := runModel(semanticstest.Options{Node: node.Major}, c.call)
			printed := outputs[i]
			if err != nil || !matches(got, printed) || !strings.Contains(visible(got), c.shown) {
				t.Errorf("%s\n%s printed:\n%s\nthe model printed, with error %v:\n%s", c.call, node.Host(), printed, err, visible(got))
			}
		}
	}
}

func TestShapes(t *testing.T) {
	for want, shaper := range map[string]console.Shaper{
		"Thing {<its fields…>} { a: [<Thing…>] }": console.Unknown("its fields"),
		"<Thing 68> { a: [<Thing 68>] }":          shape(console.Shape{Whole: "<Thing 68>"}),
		"Thing { on: true } { a: [<Thing…>] }":    shape(console.Shape{Fields: []semantics.Property{{Key: "on", Value: semantics.True}}}),
		"Thing {} { a: [Thing {}] }":              shape(console.Shape{}),
	} {
		prototype := &semantics.Builtin{Name: "Thing.prototype"}
		thing := &semantics.Builtin{Name: "Thing", Construct: func(m *semantics.Machine, _ semantics.Call) semantics.Value {
			return semantics.NewBranded(prototype, m.Intrinsic(prototype)).Value()
		}}
		thing.Constructs(prototype)
		console.Register(prototype, shaper)
		got, err := runModel(semanticstest.Options{Globals: []semantics.Member{semantics.Link("Thing", thing)}},
			"console.log(new Thing(), '{ a: [' + inspect(new Thing(), { depth: -1 }) + '] }')")
		if err != nil || visible(got) != want+"\n" {
			t.Errorf("got %q and error %v, want %q", visible(got), err, want)
		}
	}
}

func shape(s console.Shape) console.Shaper {
	return func(*semantics.Machine, *semantics.Object) console.Shape { return s }
}

func TestWhatCannotBePrintedStopsTheRun(t *testing.T) {
	for source, want := range map[string]lang.Kind{
		"let v = 0; for (let i = 0; i < 60; i++) v = [v, v]; console.dir(v, { depth: null })": lang.Limit,
		"console.dir(new Array(1e6).fill('x'.repeat(9000)), { maxArrayLength: null })":        lang.Limit,
		"console.table(Array.from({ length: 1e5 }, (_, i) => ({ ['k' + i]: i })))":            lang.Limit,
		"let v = 0; for (let i = 0; i < 1e4; i++) v = [v]; console.dir(v, { depth: null })":   lang.Unsupported,
		"const fresh = () => ({ [inspect.custom]: fresh }); console.log(fresh())":             lang.Unsupported,
		"console.dir({}, { getters: true })":                                                  lang.Unsupported,
		"console.dir({}, { compact: true })":                                                  lang.Unsupported,
		"new console.Console()":                                                               lang.Unsupported,
	} {
		_, err := runModel(semanticstest.Options{}, source)
		if stop, ok := errors.AsType[*lang.Diagnostic](err); !ok || stop.Kind != want {
			t.Errorf("%s: got error %v, want kind %v", source, err, want)
		}
	}
}

func BenchmarkLog(b *testing.B) {
	for _, c := range []struct{ name, args string }{
		{"string", "'start'"}, {"several", "'task', i, 'done'"}, {"object", "{ id: i, tags: ['a', 'b'], done: true }"},
	} {
		b.Run(c.name, func(b *testing.B) {
			const calls = 10_000
			for b.Loop() {
				semanticstest.Options{Globals: globals}.Lines(b, "for (let i = 0; i < 1e4; i++) console.log("+c.args+")")
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*calls), "ns/call")
		})
	}
}

func TestMisusedLabelsAskForAWarning(t *testing.T) {
	// The test's host has no process.emitWarning, so it refuses with the warning's text.
	for _, source := range []string{"console.timeEnd('a')", "console.timeLog()", "console.time(), console.time()", "console.countReset('a')"} {
		_, err := runModel(semanticstest.Options{}, source)
		if err == nil {
			t.Fatalf("%s gave no warning", source)
		}
		message := strings.Split(err.Error(), `"`)[1]
		printed := runReal(t, runnertest.Nodes(t)[0], "process.emitWarning = console.log;"+source)
		if printed != message+"\n" {
			t.Errorf("%s: got the warning %q, want %q", source, message, printed)
		}
	}
}
