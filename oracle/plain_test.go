package oracle

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/semantics"
)

func TestMain(m *testing.M) { testkit.SeededMain(m, 300) }

// A plainRun is one run of the plain search, which freezes, merges, remembers and reduces nothing.
type plainRun struct {
	choices, arities []int
	lines            []string
}

func (r *plainRun) Choose(n int) int {
	if r.arities = append(r.arities, n); len(r.arities) > len(r.choices) {
		r.choices = append(r.choices, 0)
	}
	return r.choices[len(r.arities)-1]
}

// estimate is the number of runs if all had as many choices as this one.
func (r *plainRun) estimate() float64 {
	runs := 1.0
	for _, n := range r.arities {
		runs *= float64(n)
	}
	return runs
}

func (r *plainRun) Print(line string) { r.lines = append(r.lines, shown(line)) }

func (r *plainRun) Poll() {
	if len(r.arities) > maxPlainChoices {
		panic(semantics.Ending{How: semantics.Forever})
	}
}

const (
	maxPlainRuns    = 2000
	maxPlainChoices = 200
)

func spell(lines []string, end End, exit int) string {
	return fmt.Sprintf("%s|%s %d", strings.Join(lines, "|"), end, exit)
}

// plainSearch runs p from its start once for each sequence of choices. It returns the
// sorted outcomes, or nil if there are too many runs.
func plainSearch(t *rapid.T, p *Program, when timing) (sorted []string) {
	defer func() {
		if stop := recover(); stop != nil && stop != (semantics.Ending{How: semantics.Forever}) {
			panic(stop)
		}
	}()
	machine := semantics.New(p.code, p.source, p.newHost(when))
	outcomes := map[string]bool{}
	var choices []int
	for range maxPlainRuns {
		run := &plainRun{choices: choices}
		ending, err := machine.RunLive(run, p.options.threads())
		switch {
		case ending.How == semantics.Forever || run.estimate() > 4*maxPlainRuns:
			return nil
		case err == nil:
			outcomes[spell(run.lines, End(ending.How), ending.Code)] = true
		case !errors.Is(err, semantics.ErrBlocked):
			t.Fatal(err)
		}
		for choices = run.choices; len(choices) > 0 && choices[len(choices)-1]+1 == run.arities[len(choices)-1]; {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return slices.Sorted(maps.Keys(outcomes))
		}
		choices[len(choices)-1]++
	}
	return nil
}

func TestSearchEqualsPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := workerPrograms.Draw(t, "source")
		options := Options{
			Host:     rapid.SampledFrom([]string{"node24", "node24", "node", "node20"}).Draw(t, "host"),
			PoolSize: rapid.SampledFrom([]int{AnyPoolSize, AnyPoolSize, 4, 2}).Draw(t, "pool"),
		}
		compareWithPlainSearch(t, source, options)
	})
}

func compareWithPlainSearch(t *rapid.T, source string, options Options) {
	fresh := func() *Program {
		p, err := Compile("main.js", []byte(source), options)
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	ordinary := plainSearch(t, fresh(), options.ordinary())
	if ordinary == nil {
		t.Skip("too many runs")
	}
	all := plainSearch(t, fresh(), options.widest())
	if all == nil {
		t.Skip("too many runs")
	}
	compareOrders(t, fresh, ordinary, all)
	compareCheck(t, fresh(), ordinary, all)
}

func compareOrders(t *rapid.T, fresh func() *Program, ordinary, all []string) {
	verdict := Guaranteed
	if len(ordinary) > 1 {
		verdict = Racy
	} else if len(all) > 1 {
		verdict = Conditional
	}
	for _, listing := range []Listing{{}, {All: true}, {All: true, Limit: len(all)}} {
		want := ordinary
		if listing.All {
			want = all
		}
		result, err := fresh().Orders(t.Context(), listing)
		if err != nil {
			t.Fatal(err)
		}
		if !result.Complete || result.Verdict != verdict || result.Count != strconv.Itoa(len(want)) {
			t.Fatalf("%+v: %s with %s outcomes (%s), want %s with %q", listing, result.Verdict, result.Count, result.Stopped, verdict, want)
		}
		var got []string
		for _, o := range result.Outcomes {
			outcome := spell(o.Lines, o.End, o.Exit)
			if got = append(got, outcome); o.Ordinary != slices.Contains(ordinary, outcome) {
				t.Fatalf("%s has Ordinary = %v", outcome, o.Ordinary)
			}
		}
		if slices.Sort(got); listing.Limit > 0 && !slices.Equal(want, got) {
			t.Fatalf("outcomes (-plain +search):\n%s", cmp.Diff(want, got))
		}
	}
}

func compareCheck(t *rapid.T, p *Program, ordinary, all []string) {
	linesOf := func(outcome string) []string {
		lines := strings.Split(outcome, "|")
		return slices.DeleteFunc(lines[:len(lines)-1], func(line string) bool { return line == "" })
	}
	claim := Claim{Lines: linesOf(rapid.SampledFrom(all).Draw(t, "outcome"))}
	if claim.Relative = len(claim.Lines) > 0 && rapid.IntRange(0, 3).Draw(t, "relative") > 0; claim.Relative {
		claim.Lines = rapid.SliceOfN(rapid.SampledFrom(claim.Lines), 1, 2).Draw(t, "lines")
	}
	holds := func(outcome string) bool {
		rest := claim.Lines
		for _, line := range linesOf(outcome) {
			if len(rest) > 0 && rest[0] == line {
				rest = rest[1:]
			} else if !claim.Relative {
				return false
			}
		}
		return len(rest) == 0
	}
	fails := func(outcome string) bool { return !holds(outcome) }
	want := Possible
	switch {
	case !slices.ContainsFunc(all, holds):
		want = Impossible
	case !slices.ContainsFunc(all, fails):
		want = Guaranteed
	case !slices.ContainsFunc(ordinary, fails):
		want = Conditional
	}
	j, err := p.Check(t.Context(), claim)
	if err != nil || j.Verdict != want {
		t.Fatalf("Check(%+v) = %+v, %v; want %s, from %q", claim, j, err, want, all)
	}
	for o, agrees := range map[*Outcome]func(string) bool{j.Witness: holds, j.Counterexample: fails} {
		if o != nil {
			if outcome := spell(o.Lines, o.End, o.Exit); !slices.Contains(all, outcome) || !agrees(outcome) {
				t.Fatalf("Check(%+v) shows the wrong run: %s", claim, outcome)
			}
		}
	}
}
