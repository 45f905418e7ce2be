package conform_test

import (
	"cmp"
	"flag"
	"iter"
	"slices"
	"testing"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

var (
	tightPrograms = flag.Int("tight", 0, "measure repro on this many generated programs")
	tightSeed     = flag.Uint64("tight-seed", 1, "the series of those programs")
)

// listedOrders yields the first orders of some generated programs, ordinary or not.
func listedOrders(t *testing.T, host string, count int) iter.Seq2[*oracle.Program, oracle.Outcome] {
	programs := gen.Programs(gen.Options{
		// No timing can steer Math.random.
		Groups:  slices.DeleteFunc(gen.GroupNames(), func(name string) bool { return name == "random" }),
		Without: []string{"Array.fromAsync", "Promise.withResolvers"},
	})
	return func(yield func(*oracle.Program, oracle.Outcome) bool) {
		for n := range count {
			program := gen.Numbered(programs, *tightSeed, n)
			p := compile(t, program.Name, program.Source, host)
			orders, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: conform.DefaultLimit})
			if err != nil {
				t.Fatal(err)
			}
			for _, o := range orders.Outcomes {
				if !yield(p, o) {
					return
				}
			}
		}
	}
}

// A plan comes from a second account of Node's timers, with real times. An order that has none may be spurious.
func TestEveryOrderHasAPlan(t *testing.T) {
	for _, host := range []string{"node", "node20"} {
		for p, o := range listedOrders(t, host, cmp.Or(*tightPrograms, 300)) {
			if reproduction(t, p, o).Doubt == conform.NeedsChance {
				t.Errorf("no plan on %s for %s\n%s", host, conform.Output(o.Lines), p.Source().Text)
			}
		}
	}
}

// TestTightness checks that steering never leaves the model. With -tight it also measures how often it arrives,
// which a busy machine spoils, and gives each miss its cause.
func TestTightness(t *testing.T) {
	const runs, furtherRuns = 3, 60
	node := runnertest.Nodes(t)[0]
	listed, printed, causes := 0, 0, map[string]int{}
	for p, o := range listedOrders(t, node.Host(), cmp.Or(*tightPrograms, 3)) {
		listed++
		ok, last := reproduces(t, node, p, o, runs)
		if ok {
			printed++
			continue
		}
		cause := string(reproduction(t, p, o).Doubt)
		if cause == "" && *tightPrograms > 0 {
			cause = "it has a plan, which no run kept to"
			if ok, _ := reproduces(t, node, p, o, furtherRuns); ok {
				cause = "a further run printed it"
			}
		}
		causes[cause]++
		t.Logf("%s\n%swant %s\ngot  %s", cause, p.Source().Text, conform.Output(o.Lines), conform.Output(last.Lines))
	}
	t.Logf("Node %d printed %d of %d orders; the rest: %v", node.Major, printed, listed, causes)
	if *tightPrograms > 0 && 100*printed < 95*listed {
		t.Error("that is less than 95%")
	}
}
