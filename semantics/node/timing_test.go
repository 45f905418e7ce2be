package node_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
)

var timingPrograms = flag.Int("programs", 100, "how many generated programs to compare with the reference loop")

const maxActions = 14

// generator makes small programs whose delays are close enough for every rule about ties and lists to matter.
type generator struct {
	*rand.Rand
	size, left, ids, jobs int
}

func (g *generator) actions(depth int) []action {
	var actions []action
	for g.left > 0 && (depth == 0 || g.IntN(2) == 0) {
		g.left--
		kinds := strings.Fields("timeout timeout timeout timeout interval immediate immediate tick tick io spin spin clear clear refresh unref")
		a := action{kind: kinds[g.IntN(len(kinds))], delay: 1 + g.IntN(3)}
		if a.kind == "io" { // each one multiplies the orders
			if g.jobs++; g.jobs > 1 && g.size > 6 {
				a.kind = "spin"
			}
		}
		switch a.kind {
		case "spin":
		case "clear", "refresh", "unref":
			a.id = 1 + g.IntN(g.ids+1)
		default:
			g.ids++
			a.id = g.ids
			a.inside = g.actions(depth + 1)
		}
		actions = append(actions, a)
	}
	return actions
}

func milliseconds(n int) *time.Duration { return new(time.Duration(n) * time.Millisecond) }

func search(t testing.TB, source string, options oracle.Options, listing oracle.Listing) *oracle.Orders {
	t.Helper()
	program, err := oracle.Compile("main.js", []byte(source), options)
	if err != nil {
		t.Fatal(err)
	}
	orders, err := program.Orders(t.Context(), listing)
	if err != nil || !orders.Complete {
		t.Fatalf("%s\ngave %+v, %v", source, orders, err)
	}
	return orders
}

func modelOutcomes(t *testing.T, source string, stall *time.Duration) []string {
	var outcomes []string
	options := oracle.Options{Host: "node24", MaxStall: stall, PoolSize: oracle.AnyPoolSize}
	for _, o := range search(t, source, options, oracle.Listing{All: true, Limit: 10_000}).Outcomes {
		outcomes = append(outcomes, strings.Join(o.Lines, " "))
	}
	slices.Sort(outcomes)
	return outcomes
}

// compareLoops reports whether the reference found every outcome. If not, the host must at least list the ones it found.
func compareLoops(t *testing.T, main []action, stall int) (complete bool) {
	const maxRuns = 20_000
	source := fmt.Sprintf("const t = [], n = Array(%d).fill(0); %s", maxActions+1, script(main))
	want, complete := referenceOutcomes(main, stall, maxRuns)
	got := modelOutcomes(t, source, milliseconds(stall))
	if !complete {
		got = slices.DeleteFunc(got, func(o string) bool { return !slices.Contains(want, o) })
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("with stall %d: %s\n(-concrete +symbolic):\n%s", stall, source, diff)
	}
	return complete
}

func TestSymbolicLoopEqualsConcreteLoop(t *testing.T) {
	exact := 0
	for seed := range *timingPrograms {
		// The reference can afford long programs only without stalls. Busy-waits make timers overdue there.
		for stall, size := range []int{maxActions, 6, 4} {
			g := generator{Rand: rand.New(rand.NewPCG(uint64(stall), uint64(seed))), size: size, left: size}
			if compareLoops(t, g.actions(0), stall) {
				exact++
			}
		}
	}
	if exact < *timingPrograms*2 {
		t.Errorf("the reference finished only %d searches", exact)
	}
}

// These need more to coincide than the generator is likely to give.
func TestSymbolicLoopInRareCorners(t *testing.T) {
	spin := func(ms int) action { return action{kind: "spin", delay: ms} }
	timeout := func(id, ms int, inside ...action) action { return action{"timeout", id, ms, inside} }
	tick := func(inside ...action) action { return action{"tick", 9, 0, inside} }
	twoTurns := action{"immediate", 7, 0, []action{{kind: "immediate", id: 8}}}
	for name, main := range map[string][]action{
		"an overdue timer waits for the next millisecond": {timeout(1, 1, spin(3), timeout(3, 3), twoTurns), timeout(2, 3)},
		"a drain clears the list that the pass had picked": {
			timeout(1, 1, tick(action{kind: "clear", id: 2}, spin(3), timeout(4, 3), twoTurns)), timeout(2, 2), timeout(3, 4), spin(2),
		},
		"a drain refreshes the timer that the pass had picked": {
			timeout(1, 1, tick(action{kind: "refresh", id: 2})), timeout(2, 1), timeout(3, 1),
		},
	} {
		t.Run(name, func(t *testing.T) {
			compareLoops(t, main, 1)
			if !compareLoops(t, main, 0) {
				t.Error("the reference did not finish")
			}
		})
	}
}
