package explain_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
)

func compile(t testing.TB, name, source, host string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, name, source, oracle.Options{Host: host, Missing: []string{"*.missing"}})
}

func walkOf(t testing.TB, p *oracle.Program, o oracle.Outcome) *explain.Walk {
	t.Helper()
	w, err := explain.Run(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func firstWalk(t testing.TB, p *oracle.Program) *explain.Walk {
	t.Helper()
	o, err := p.First(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return walkOf(t, p, *o)
}

// eachCase runs test on every corpus case, on one host of each family.
func eachCase(t *testing.T, test func(*testing.T, corpus.Case, *oracle.Program)) {
	t.Helper()
	cases, err := corpus.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, host := range []string{"node", "browser"} {
			if _, ok := c.Answer(host); ok {
				t.Run(c.Name+"/"+host, func(t *testing.T) { test(t, c, compile(t, c.File, c.Source, host)) })
			}
		}
	}
}

func TestWalksOfTheCorpusHoldTogether(t *testing.T) {
	eachCase(t, func(t *testing.T, c corpus.Case, p *oracle.Program) {
		w := firstWalk(t, p)
		checkWalk(t, w)
		w.FindRaces(t.Context(), p)
		if _, err := json.Marshal(w); err != nil {
			t.Fatal(err)
		}
		// A route must mean the same to a program that has searched nothing.
		fresh := compile(t, c.File, c.Source, p.Host())
		for _, race := range w.Races {
			for _, branch := range race.Branches {
				o, err := fresh.Follow(t.Context(), branch.Route)
				if err != nil {
					t.Fatal(err)
				}
				other := walkOf(t, fresh, *o)
				checkWalk(t, other)
				if !slices.Equal(o.Lines[:len(branch.Lines)], branch.Lines) {
					t.Errorf("route %s prints %q, not %q", branch.Route, o.Lines, branch.Lines)
				}
				if !slices.EqualFunc(w.Steps[:race.Step], other.Steps[:race.Step], func(a, b explain.Step) bool { return a.Text == b.Text }) {
					t.Errorf("route %s leaves the run before step %d", branch.Route, race.Step)
				}
			}
		}
	})
}

func checkWalk(t *testing.T, w *explain.Walk) {
	t.Helper()
	var printed []string
	for i, s := range w.Steps {
		if s.Kind == explain.Prints {
			printed = append(printed, s.Text)
		}
		if c := w.Callbacks[s.Callback]; i < c.First || i >= c.End {
			t.Errorf("step %d (%s) is outside its callback %+v", i, s.Text, c)
		}
		if _, known := w.Rules[s.Rule]; s.Rule != "" && !known || len(s.Waiting) != len(w.Queues) {
			t.Errorf("step %d lacks its rule or a queue: %+v", i, s)
		}
	}
	if w.Outcome.End != oracle.Forever && !w.Truncated && !slices.Equal(printed, w.Outcome.Lines) {
		t.Errorf("the steps print %q, and the run %q", printed, w.Outcome.Lines)
	}
	for i, c := range w.Callbacks {
		if c.Entry == explain.None {
			continue
		}
		entry := w.Entries[c.Entry]
		if entry.Callback != i || w.Parent(i) >= i {
			t.Errorf("%s does not follow from its entry %+v", c.Title, entry)
		}
		before := w.Steps[c.Start-1].Waiting[entry.Queue].Entries
		if w.Queues[entry.Queue].Ordered && (len(before) == 0 || before[0] != c.Entry) {
			t.Errorf("%s runs, but the %s are %v", c.Title, w.Queues[entry.Queue].Name, before)
		}
	}
}

func TestEndlessRunsAreCut(t *testing.T) {
	for _, source := range []string{
		`let n = 0; setInterval(() => console.log(n++), 10)`,
		`(async () => { for (let i = 0; i < 1e5; i++) await i })()`,
		`for (let i = 0; i < 1e4; i++) setImmediate(() => {})`,
	} {
		w := firstWalk(t, compile(t, "main.js", source, "node"))
		if checkWalk(t, w); !w.Truncated || len(w.Steps) > explain.MaxSteps+10 {
			t.Errorf("%s: %d steps, truncated: %v", source, len(w.Steps), w.Truncated)
		}
	}
}

func TestBadRoutesAreRefused(t *testing.T) {
	p := compile(t, "main.js", `setTimeout(console.log, 0, "a"); setImmediate(console.log, "b")`, "node")
	for _, route := range []oracle.Route{"", "x", "1", "1_0_9", "1_0_0.7", "1_0_50.1", "1_0_2.0_1.1", "-5_0", "1_0_1.-1", "1_0_-1.0"} {
		if o, err := p.Follow(t.Context(), route); err == nil {
			t.Errorf("Follow(%q) = %v", route, o.Lines)
		}
	}
}
