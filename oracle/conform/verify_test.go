package conform_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func verify(t *testing.T, rt conform.Runtime, runs int, source string) *conform.Report {
	t.Helper()
	v, err := conform.NewVerifier(t.Context(), rt)
	if err != nil {
		t.Fatal(err)
	}
	v.Runs = runs
	if err := v.Verify(t.Context(), compile(t, "main.js", source, v.Host())); err != nil {
		t.Fatal(err)
	}
	return v.Report()
}

func TestVerifySeesTheSlowOrders(t *testing.T) {
	t.Parallel()
	report := verify(t, runnertest.Nodes(t)[0].Runtime(), 4, `
		setTimeout(() => console.log('timer'), 250);
		require('fs').stat(__filename, () => console.error('stat', { at: Date.now() }));`)
	orders := report.Files[0].Orders
	if !report.Passed() || len(orders) != 2 || orders[0].Seen == 0 || orders[1].Seen == 0 {
		t.Errorf("%+v", report)
	}
}

// A result that is held back frees its thread, which a slow disk would not.
func TestSlowIOKeepsToThePool(t *testing.T) {
	t.Parallel()
	report := verify(t, runnertest.Nodes(t)[0].Runtime(), 12, `
		let first = true;
		for (let n = 0; n < 7; n++) require('fs').stat(__filename, () => { if (first) console.log(n); first = false; });`)
	if !report.Passed() || len(report.Files[0].Orders) != 4 {
		t.Errorf("%+v", report)
	}
}

func TestVerifyDoesNotBlameNodeForItsOwnScript(t *testing.T) {
	t.Parallel()
	for _, source := range []string{
		"console.log('before'); process.removeAllListeners(); console.log('after');",
		"console.log(process.listenerCount('exit'), process.listenerCount('beforeExit')); setTimeout(() => console.log('timer'), 50); setImmediate(() => console.log('immediate'));",
		"require('fs').createReadStream(__filename, { highWaterMark: 1024 }).on('data', () => console.log('chunk'));",
	} {
		if report := verify(t, runnertest.Nodes(t)[0].Runtime(), 3, source); !report.Passed() {
			t.Errorf("%s: %+v", source, report)
		}
	}
}

// The script of a repro is for recent Node. Elsewhere its own failures would be blamed on the runtime.
func TestVerifySteersOnlyRecentNode(t *testing.T) {
	t.Parallel()
	const race = "setTimeout(() => console.log('timer')); require('fs').stat(__filename, () => console.log('stat'));"
	for major, runs := range map[int]int{10: 1, 24: 2} {
		if report := verify(t, runnertest.Nodes(t, major)[0].Runtime(), 1, race); !report.Passed() || report.Runs != runs {
			t.Errorf("Node %d: %+v", major, report)
		}
	}
}

// canned is a runtime that gives one result for every program but the first, which is the probe.
type canned struct {
	result runner.Result
	probed bool
}

func (c *canned) Run(context.Context, runner.Program) (runner.Result, error) {
	if !c.probed {
		c.probed = true
		return runner.Result{Lines: []string{"ready"}}, nil
	}
	return c.result, nil
}

const tickFirst = "Promise.resolve().then(() => console.log('job')); process.nextTick(() => console.log('tick')); console.log('main');"

func TestVerifyNamesTheLineAndTheRule(t *testing.T) {
	for _, c := range []struct {
		printed string
		exit    int
		line    int
		rule    string
		says    string
	}{
		{"main job tick", 0, 2, "tick", `line 2 of the output is "job", but the model allows only "tick" there`},
		{"main tick", 0, 3, "promise-handler", `it exits with code 0 after 2 lines, but the model allows only "job" there`},
		{"main tick job job", 0, 4, "exit", `line 4 of the output is "job", but the model allows only an exit with code 0 there`},
		{"main tick job", 5, 4, "exit", `it exits with code 5 after 3 lines, but the model allows only an exit with code 0 there`},
	} {
		report := verify(t, &canned{result: runner.Result{Lines: strings.Fields(c.printed), Exit: c.exit}}, 3, tickFirst)
		if len(report.Failures) != 1 || len(report.Problems) > 0 {
			t.Fatalf("%s: %+v", c.printed, report)
		}
		if f := report.Failures[0]; f.Line != c.line || f.Rule.Name != c.rule || f.Departure() != c.says || f.Count != 3 {
			t.Errorf("%s: line %d, %d runs:\n%s", c.printed, f.Line, f.Count, &f)
		}
	}
}

func TestVerifyTellsProblemsFromFaults(t *testing.T) {
	main := []string{"main"}
	for want, results := range map[conform.ProblemKind][]runner.Result{
		conform.Hang:  {{Status: runner.TimedOut, Lines: main}, {Status: runner.TimedOut, Lines: strings.Fields("main tick job")}},
		conform.Flood: {{Status: runner.Flooded, Lines: slices.Repeat(main, 100)}},
		conform.Crash: {{Status: runner.Signalled}, {Exit: 134, Lines: main}, {Exit: 1, Diagnostics: "at x\nRangeError: no\n"}},
		conform.MissingAPI: {
			{Exit: 1, Diagnostics: "main.js:1\n\nReferenceError: process is not defined\n"},
			{Exit: 1, Lines: []string{"job"}, Diagnostics: "TypeError: process.nextTick is not a function"},
		},
	} {
		for _, result := range results {
			report := verify(t, &canned{result: result}, 2, tickFirst)
			if len(report.Failures) > 0 || len(report.Problems) != 1 || report.Problems[0].Kind != want {
				t.Errorf("%+v is not just a %s: %+v", result, want, report)
			}
		}
	}
}

func TestVerifyJudgesAnEndlessRunByItsStart(t *testing.T) {
	const source = "console.log('start'); setInterval(() => console.log('again'), 10)"
	for printed, passes := range map[string]bool{"start again again": true, "start again start": false} {
		report := verify(t, &canned{result: runner.Result{Status: runner.TimedOut, Lines: strings.Fields(printed)}}, 5, source)
		if report.Passed() != passes || report.Runs != 1 {
			t.Errorf("%s: %+v", printed, report)
		}
	}
}

func TestASilentRuntimeIsUnusable(t *testing.T) {
	_, err := conform.NewVerifier(t.Context(), conform.Func(func(string) ([]string, error) { return nil, nil }))
	if _, ok := errors.AsType[*conform.UnusableError](err); !ok {
		t.Errorf("got %v", err)
	}
}

// BenchmarkAllows measures asking a compiled program about an output again.
func BenchmarkAllows(b *testing.B) {
	p := compile(b, "main.js", "setTimeout(() => console.log('timer')); setImmediate(() => console.log('immediate')); console.log('main')", "node")
	for lines := []string{"main", "immediate", "timer"}; b.Loop(); {
		if allowed, err := p.Allows(lines); !allowed {
			b.Fatal(err)
		}
	}
}
