package explore

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/testkit"
)

func TestMain(m *testing.M) { testkit.SeededMain(m, 1500) }

// before is a monitor for runs that print one line and later another, or for those that do not.
type before struct {
	lines [2]string
	holds bool
}

func (b before) Sees(line string) bool { return slices.Contains(b.lines[:], line) }

func (b before) Next(state uint32, line string) uint32 {
	return state + uint32(count(state < 2 && line == b.lines[state]))
}

func (b before) Accepts(state uint32, _ Ending, _ bool) bool { return (state == 2) == b.holds }

func (b before) wants(outcome string) bool {
	var state uint32
	for line := range strings.SplitSeq(outcome, ",") {
		state = b.Next(state, line)
	}
	return b.Accepts(state, "", false)
}

func TestSearchEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		program, threads := toys.Draw(t, "program"), rapid.SampledFrom([]int{0, 0, 0, 1, 2, 3}).Draw(t, "threads")
		want := program.bruteForce(threads, 5000)
		if want == nil {
			t.Skip("too many schedules")
		}
		// Each walk gets a space of its own, so that none learns from another which cells change.
		space := func() *Space { return New(program, Options{Threads: threads}) }

		runs, all, err := space().List(len(want))
		var got []string
		for _, run := range runs {
			got = append(got, spell(run.Lines, run.Ending))
		}
		if slices.Sort(got); !all || err != nil || !slices.Equal(want, got) {
			t.Fatalf("List: all %v, error %v, outcomes (-want +got):\n%s", all, err, cmp.Diff(want, got))
		}
		if n, err := space().Count(); err != nil || n.Int64() != int64(len(want)) {
			t.Fatalf("Count = %v, %v; want %d", n, err, len(want))
		}
		if n, err := space().Automaton().count(); err != nil || n.Int64() != int64(len(want)) {
			t.Fatalf("the automaton has %v outcomes, %v; want %d", n, err, len(want))
		}
		line := rapid.Map(rapid.IntRange(0, len(program)), func(n int) string { return "line " + strconv.Itoa(n) })
		question := before{[2]string{line.Draw(t, "first"), line.Draw(t, "second")}, rapid.Bool().Draw(t, "holds")}
		run, err := space().Find(question)
		if err != nil || (run != nil) != slices.ContainsFunc(want, question.wants) {
			t.Fatalf("Find = %v, %v; outcomes %q", run, err, want)
		}
		if relaxed := (&finder{Space: space(), monitor: question, id: finders.Add(1)}); run != nil && relaxed.nothingWithoutLimit() {
			t.Fatalf("a pool without a limit lacks %q", run.Lines)
		}
		if run != nil && !slices.Contains(want, spell(run.Lines, run.Ending)) {
			t.Fatalf("the witness %q is no outcome", run.Lines)
		}
	})
}

func TestChangingAForkLeavesItsParentIntact(t *testing.T) {
	type snapshot struct {
		Values         map[int]uint32
		Tasks, Waiting []uint32
		Key            [2]uint64
	}
	take := func(s *Space) snapshot {
		shot := snapshot{Values: map[int]uint32{}, Key: [2]uint64{s.key().lo, s.key().hi}}
		for word, value := range s.values {
			if value != 0 {
				shot.Values[word] = value
			}
		}
		for _, t := range s.tasks {
			shot.Tasks = append(shot.Tasks, t.id)
		}
		for _, t := range s.waiting {
			shot.Waiting = append(shot.Waiting, t.id)
		}
		return shot
	}
	rapid.Check(t, func(t *rapid.T) {
		s := New(toys.Draw(t, "program"), Options{Threads: rapid.IntRange(0, 3).Draw(t, "threads")})
		shots := []snapshot{take(s)}
		for range 20 {
			parent := rapid.IntRange(0, len(shots)-1).Draw(t, "parent")
			s.goTo(int32(parent))
			if diff := cmp.Diff(shots[parent], take(s)); diff != "" {
				t.Fatalf("state %d changed:\n%s", parent, diff)
			}
			moves := s.moves(nil)
			if m := moves[rapid.IntRange(0, len(moves)-1).Draw(t, "move")]; m.ending == "" {
				predicted := s.keyAfter(m)
				if s.advance(m); s.key() != predicted {
					t.Fatal("the fingerprint after a move is not the one predicted")
				}
				shots = append(shots, take(s))
			}
		}
	})
}

func TestEndlessRuns(t *testing.T) {
	again := func(routine int) instruction { return instruction{"spawn", routine} }
	tests := []struct {
		name    string
		program toy
		count   string
		first   Run
	}{
		{"a ring", toy{{{"print", 0}, again(1)}, {{"print", 1}, again(2)}, {{"print", 2}, again(1)}}, "1",
			Run{Lines: []string{"line 0"}, Repeat: []string{"line 1", "line 2"}, Ending: Forever}},
		{"a silent ring", toy{{{"print", 0}, again(1)}, {again(1)}}, "1", Run{Lines: []string{"line 0"}, Ending: Forever}},
		{"a silent ring does not hold up another task", toy{{again(1), again(2)}, {again(1)}, {{"print", 2}}}, "1",
			Run{Lines: []string{"line 2"}, Ending: Forever}},
		{"a cycle with a way out ends", toy{{again(1)}, {{"print", 1}, {"maybe", 0}, again(1)}}, "<nil>",
			Run{Lines: []string{"line 1"}, Ending: "done"}},
		{"a ring beside a task", toy{{again(2), again(1)}, {{"print", 1}, again(1)}, {{"print", 2}}}, "<nil>",
			Run{Lines: []string{"line 2"}, Repeat: []string{"line 1"}, Ending: Forever}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := New(test.program, Options{})
			runs, all, err := s.List(3)
			if err != nil || all != (test.count == "1") || !runs[0].SameOutcome(&test.first) {
				t.Errorf("List starts with %q, then %q, %s; all %v, error %v", runs[0].Lines, runs[0].Repeat, runs[0].Ending, all, err)
			}
			if n, err := s.Count(); err != nil || n.String() != test.count {
				t.Errorf("Count = %v, %v; want %s", n, err, test.count)
			}
			if run, err := s.FindOutcome(&test.first); run == nil {
				t.Errorf("FindOutcome found nothing, %v", err)
			}
		})
	}
}

func TestARunThatNeverRepeatsIsCut(t *testing.T) {
	s := New(toy{{{"spawn", 1}}, {{"add", 0}, {"show", 0}, {"spawn", 1}}}, Options{})
	runs, all, err := s.List(5)
	if !errors.Is(err, ErrHorizon) || all || len(runs) != 1 || runs[0].Ending != Cut || runs[0].Lines[2] != "value 3" {
		t.Errorf("List = %d runs, %v, %v", len(runs), all, err)
	}
	if run, err := s.Find(before{[2]string{"value 2", "value 1"}, true}); run != nil || !errors.Is(err, ErrHorizon) {
		t.Errorf("Find = %v, %v; want ErrHorizon", run, err)
	}
}

func TestTableHoldsEveryKey(t *testing.T) {
	var keys table
	for range 2 {
		keys.reset()
		const n = 50_000
		for i := range uint32(n) {
			if old := keys.add(hashNumbers(factCell, i, 0), i+1); old != 0 {
				t.Fatalf("key %d was there already, as %d", i, old)
			}
		}
		for i := range uint32(n) {
			if got := keys.get(hashNumbers(factCell, i, 0)); got != i+1 {
				t.Fatalf("key %d has %d", i, got)
			}
		}
	}
}
