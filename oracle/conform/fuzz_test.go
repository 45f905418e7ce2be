package conform_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// TestCampaign is the short seeded campaign of CI. Each version of Node gets programs of its own.
func TestCampaign(t *testing.T) {
	for _, node := range runnertest.Nodes(t) {
		t.Run(node.Host(), func(t *testing.T) {
			t.Parallel()
			report := conform.Test(t, node.Runtime(), conform.Options{Seed: uint64(node.Major), Programs: 150})
			if report.Host != node.Host() || report.Programs != 150 {
				t.Errorf("ran %d programs against %s", report.Programs, report.Host)
			}
			for _, rule := range []string{"await", "thenable-job", "tick", "timer-order", "interval", "immediate", "io", "port-message"} {
				if report.Rules[rule] == 0 {
					t.Errorf("no program exercised the rule %s", rule)
				}
			}
		})
	}
}

const (
	sharpPrograms = 200
	sharpLines    = 12
)

// catches checks that a campaign finds a fault, confirms it and shrinks it. It stops at the first.
func catches(t *testing.T, rt conform.Runtime) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	report, err := conform.Fuzz(ctx, rt, conform.Options{Seed: 1, Programs: sharpPrograms, Progress: func(r *conform.Report) {
		if len(r.Failures) > 0 {
			stop()
		}
	}})
	if err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if len(report.Failures) == 0 {
		t.Fatalf("%d programs found nothing; problems: %v", report.Programs, report.Problems)
	}
	f := report.Failures[0]
	t.Logf("program %d:\n%s", f.Number, &f)
	// Statements count as lines, so that long lines do not flatter the result.
	if statements := strings.Count(f.Source, ";"); statements > sharpLines || f.Unconfirmed || f.Rule.Name == "" {
		t.Errorf("the failure has %d statements, rule %q, unconfirmed: %v", statements, f.Rule.Name, f.Unconfirmed)
	}
}

// faulty returns a Node with one of the scripts in testdata/faults preloaded.
func faulty(t *testing.T, names ...string) runner.Runtime {
	t.Helper()
	node := runnertest.Nodes(t)[0]
	rt := node.Runtime()
	rt.Command = runner.Command{node.Path}
	for _, name := range names {
		path, err := filepath.Abs(filepath.Join("testdata", "faults", name+".cjs"))
		if err != nil {
			t.Fatal(err)
		}
		rt.Command = append(rt.Command, "--require", path)
	}
	rt.Command = append(rt.Command, runner.Placeholder)
	return rt
}

func TestPlantedFaults(t *testing.T) {
	paths, err := filepath.Glob("testdata/faults/*.cjs")
	if err != nil || len(paths) != 10 {
		t.Fatalf("found %d faults, %v", len(paths), err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".cjs")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			catches(t, faulty(t, name))
		})
	}
}

func TestNode10(t *testing.T) {
	catches(t, runnertest.Nodes(t, 10)[0].Runtime())
}

func TestOneFaultDoesNotHideAnother(t *testing.T) {
	t.Parallel()
	report, err := conform.Fuzz(t.Context(), faulty(t, "tick-is-a-microtask", "immediates-share-a-drain"), conform.Options{
		Seed: 1, Programs: 40, Groups: []string{"ticks", "immediates"},
	})
	if err != nil {
		t.Fatal(err)
	}
	failed := 0
	for _, f := range report.Failures {
		failed += f.Count
	}
	without := func(word string) bool {
		return slices.ContainsFunc(report.Failures, func(f conform.Failure) bool { return !strings.Contains(f.Source, word) })
	}
	with := func(word string) bool {
		return slices.ContainsFunc(report.Failures, func(f conform.Failure) bool { return strings.Contains(f.Source, word) })
	}
	if !without("setImmediate") || !with("setImmediate") || failed <= len(report.Failures) {
		t.Errorf("%d failing programs gave these groups: %v", failed, report.Failures)
	}
}

// recorder notes the programs that a runtime is given.
type recorder struct {
	conform.Runtime
	sources []string
}

func (r *recorder) Run(ctx context.Context, p runner.Program) (runner.Result, error) {
	r.sources = append(r.sources, p.Source)
	return r.Runtime.Run(ctx, p)
}

func TestShardsMakeUpTheCampaign(t *testing.T) {
	t.Parallel()
	programs := func(shard, shards int) []string {
		rt := &recorder{Runtime: runnertest.Nodes(t)[0].Runtime()}
		conform.Test(t, rt, conform.Options{Seed: 9, Programs: 5, Groups: []string{"promises"}, NoBatch: true, Shard: shard, Shards: shards})
		return rt.sources[1:] // without the probe
	}
	whole, parts := programs(0, 1), slices.Concat(programs(0, 2), programs(1, 2))
	slices.Sort(whole)
	if slices.Sort(parts); len(whole) != 5 || !slices.Equal(whole, parts) {
		t.Errorf("the shards ran\n%q\nand the whole\n%q", parts, whole)
	}
}

func TestBatchesSaveProcesses(t *testing.T) {
	t.Parallel()
	rt := &recorder{Runtime: runnertest.Nodes(t)[0].Runtime()}
	report := conform.Test(t, rt, conform.Options{Programs: 40, Groups: []string{"promises", "timers", "io", "errors"}})
	if len(rt.sources) > 6 || report.Runs < 40 {
		t.Errorf("%d runs took %d processes", report.Runs, len(rt.sources))
	}
}

// inProcess makes a Func of Node, as a stand-in for an embedded engine. edit may change its output.
func inProcess(t *testing.T, edit func(source string, lines []string) []string) conform.Func {
	t.Helper()
	rt := runnertest.Nodes(t)[0].Runtime()
	return func(source string) ([]string, error) {
		result, err := rt.Run(t.Context(), runner.Program{Source: source})
		return edit(source, result.Lines), err
	}
}

func TestAnOrderSeenOnceStaysAFailure(t *testing.T) {
	t.Parallel()
	swapped := false
	rt := inProcess(t, func(_ string, lines []string) []string {
		if !swapped && strings.HasPrefix(lines[0], "#0 ") {
			swapped, lines[0] = true, "#0 never"
		}
		return lines
	})
	report, err := conform.Fuzz(t.Context(), rt, conform.Options{Programs: 8, Groups: []string{"promises"}})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Failures) != 1 || !report.Failures[0].Unconfirmed || report.Failures[0].Observed[0] != "never" {
		t.Errorf("failures: %v", report.Failures)
	}
}

func TestAPanicIsACrash(t *testing.T) {
	t.Parallel()
	rt := inProcess(t, func(source string, lines []string) []string {
		if strings.Contains(source, "async") {
			panic("no async functions")
		}
		return lines
	})
	report, err := conform.Fuzz(t.Context(), rt, conform.Options{Programs: 8, Groups: []string{"promises"}})
	if err != nil {
		t.Fatal(err)
	}
	if len(report.Failures) > 0 || len(report.Problems) != 1 || report.Problems[0].Kind != conform.Crash {
		t.Errorf("failures: %v\nproblems: %v", report.Failures, report.Problems)
	}
}

func TestAMissingAPIIsNotAFault(t *testing.T) {
	t.Parallel()
	node := runnertest.Nodes(t)[0].Runtime()
	rt := conform.Func(func(source string) ([]string, error) {
		result, err := node.Run(t.Context(), runner.Program{Source: "delete Promise.any;" + source})
		return result.Lines, err
	})
	report, err := conform.Fuzz(t.Context(), rt, conform.Options{Programs: 100, Groups: []string{"promises"}})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(report.Problems); len(report.Failures) > 0 || report.Passed() || !strings.Contains(got, "missing-api the runtime lacks Promise.any") {
		t.Errorf("failures: %v\nproblems: %v", report.Failures, got)
	}
}

// BenchmarkFuzz measures programs a second against Node, from generation to verdict.
func BenchmarkFuzz(b *testing.B) {
	rt := runnertest.Nodes(b)[0].Runtime()
	for _, c := range []struct {
		name    string
		options conform.Options
	}{
		{"promises", conform.Options{Programs: 1000, Groups: []string{"promises"}}},
		{"all/batched", conform.Options{Programs: 200, Runs: 1}},
		{"all/process-each", conform.Options{Programs: 200, Runs: 1, NoBatch: true}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				conform.Test(b, rt, c.options)
			}
			b.ReportMetric(float64(b.N*c.options.Programs)/b.Elapsed().Seconds(), "programs/s")
		})
	}
}
