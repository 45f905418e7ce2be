package conform_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

var (
	tightPrograms = flag.Int("tight", 0, "measure repro on this many generated programs")
	tightSeed     = flag.Uint64("tight-seed", 1, "the series of those programs")
)

// reproduces reports whether real Node prints an outcome within some runs, and returns the last run.
func reproduces(t *testing.T, node runnertest.Node, p *oracle.Program, o oracle.Outcome, runs int) (ok bool, last runner.Result) {
	t.Helper()
	source, err := conform.Repro(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	for ; runs > 0 && !ok; runs-- {
		if last, err = node.Runtime().Run(t.Context(), runner.Program{Name: p.Source().Name, Source: source}); err != nil {
			t.Fatal(err)
		}
		if allowed, err := p.Allows(last.Lines); !allowed {
			t.Errorf("steered towards %q, Node printed %q, which is not allowed (%v)\n%s%s", o.Lines, last.Lines, err, p.Source().Text, last.Diagnostics)
		}
		ok = slices.Equal(last.Lines, o.Lines) && last.Exit == o.Exit
	}
	return ok, last
}

// TestTightness is a measurement, which a busy machine spoils. It runs only with -tight.
func TestTightness(t *testing.T) {
	if *tightPrograms == 0 {
		t.Log("give -tight N to measure")
		return
	}
	node := runnertest.Nodes(t)[0]
	programs := gen.Programs(gen.Options{
		// No timing can steer Math.random.
		Groups:  slices.DeleteFunc(gen.GroupNames(), func(name string) bool { return name == "random" }),
		Without: []string{"Array.fromAsync", "Promise.withResolvers"},
	})
	var listed, printed [2]int // ordinary, and not
	for n := range *tightPrograms {
		program := gen.Numbered(programs, *tightSeed, n)
		p := compile(t, program.Name, program.Source, node.Host())
		orders, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: conform.DefaultLimit})
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range orders.Outcomes {
			kind := min(o.StallMS, 1)
			listed[kind]++
			if ok, last := reproduces(t, node, p, o, 3); ok {
				printed[kind]++
			} else {
				t.Logf("program %d, stall %d\n%swant %s\ngot  %s", n, o.StallMS, program.Source, conform.Output(o.Lines), conform.Output(last.Lines))
			}
		}
	}
	t.Logf("Node %d printed %d of %d ordinary orders, and %d of %d others", node.Major, printed[0], listed[0], printed[1], listed[1])
	if 100*(printed[0]+printed[1]) < 95*(listed[0]+listed[1]) {
		t.Error("that is less than 95%")
	}
}

func compile(t testing.TB, name, source, host string) *oracle.Program {
	t.Helper()
	p, err := oracle.Compile(name, []byte(source), oracle.Options{Host: host, NoIOErrors: true, Missing: []string{gen.MissingFiles}})
	if err != nil {
		t.Fatal(err)
	}
	return p
}
