package explain_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
)

// These tests hold explanations against the answers of the corpus, which come from real runtimes.

// garbled matches what a sentence has when one of its parts is missing.
var garbled = regexp.MustCompile(`  |\.\.|%!|\{[ab]\}| line 0\b|^[^A-Z"(\w]|[^.)]$|several things, and this is number`)

var quoted = regexp.MustCompile(`"[^"]*"`)

func checkSentence(t *testing.T, text string) {
	t.Helper()
	if ours := quoted.ReplaceAllString(text, `"x"`); ours == "" || garbled.MatchString(ours) {
		t.Errorf("garbled: %q", text)
	}
}

// endingOutputs returns all that a case can print, or nil if its answer does not say.
func endingOutputs(c corpus.Case, host string) [][]string {
	answer, _ := c.Answer(host)
	if _, endless := answer.Endless(); !answer.Exact || endless {
		return nil
	}
	var outputs [][]string
	for _, o := range answer.Outcomes {
		outputs = append(outputs, o.Lines)
	}
	return outputs
}

func TestStoriesTellEveryLine(t *testing.T) {
	eachCase(t, func(t *testing.T, _ corpus.Case, p *oracle.Program) {
		orders, err := p.Orders(t.Context(), oracle.Listing{Limit: 3})
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range orders.Outcomes {
			w := walkOf(t, p, o)
			w.FindRaces(t.Context(), p)
			var told []string
			for _, passage := range w.Story() {
				told = append(told, passage.Lines...)
				for _, text := range append(passage.Otherwise, passage.Text) {
					checkSentence(t, text)
				}
			}
			if !w.Truncated && o.End != oracle.Forever && !slices.Equal(told, o.Lines) {
				t.Errorf("the story tells of %q, and the run prints %q", told, o.Lines)
			}
		}
	})
}

func TestEveryPairOfLinesHasAChain(t *testing.T) {
	eachCase(t, func(t *testing.T, _ corpus.Case, p *oracle.Program) {
		w := firstWalk(t, p)
		for second := range min(len(w.Outcome.Lines), 12) {
			for first := 0; first < second && w.StepOfLine(second) != explain.None; first++ {
				links := w.Chain(w.StepOfLine(first), w.StepOfLine(second))
				if len(links) == 0 || len(links) > 20 {
					t.Errorf("lines %d and %d have %d links", first, second, len(links))
				}
				for _, link := range links {
					checkSentence(t, link.Text)
				}
			}
		}
	})
}

func inOrder(lines []string, a, b string) bool {
	at := slices.Index(lines, a)
	return at >= 0 && slices.Contains(lines[at+1:], b)
}

func TestOnlyWhatAlwaysHoldsIsCalledForced(t *testing.T) {
	eachCase(t, func(t *testing.T, c corpus.Case, p *oracle.Program) {
		if outputs := endingOutputs(c, p.Host()); outputs != nil {
			checkReasons(t, compileSucceeding(t, c, p.Host()), outputs)
		}
	})
}

func checkReasons(t *testing.T, p *oracle.Program, outputs [][]string) {
	t.Helper()
	lines := outputs[0]
	for i := 1; i < min(len(lines), 6); i++ {
		a, b := lines[i-1], lines[i]
		r, err := explain.Why(t.Context(), p, a, b)
		if err != nil {
			t.Fatal(err)
		}
		always := !slices.ContainsFunc(outputs, func(output []string) bool { return !inOrder(output, a, b) })
		if strings.Contains(r.Summary, "force") != always || always && len(r.Links) == 0 || !always && r.Fork == nil {
			t.Errorf("%q before %q always holds: %v; got %+v", a, b, always, r)
		}
		if r.Fork != nil {
			checkSentence(t, r.Fork.Text)
		}
	}
}

func TestRefutationsFindTheFirstWrongLine(t *testing.T) {
	eachCase(t, func(t *testing.T, c corpus.Case, p *oracle.Program) {
		outputs := endingOutputs(c, p.Host())
		if outputs == nil {
			return
		}
		p = compileSucceeding(t, c, p.Host())
		right := outputs[0]
		claims := [][]string{right, append(slices.Clone(right), "more"), right[:len(right)/2]}
		for i := 1; i < min(len(right), 6); i++ {
			swapped := slices.Clone(right)
			swapped[i-1], swapped[i] = swapped[i], swapped[i-1]
			claims = append(claims, swapped)
		}
		for _, claim := range claims {
			checkRefutation(t, p, claim, outputs)
		}
	})
}

func checkRefutation(t *testing.T, p *oracle.Program, claim []string, outputs [][]string) {
	t.Helper()
	r, err := explain.Refute(t.Context(), p, claim)
	if err != nil {
		t.Fatal(err)
	}
	if possible := slices.ContainsFunc(outputs, func(o []string) bool { return slices.Equal(o, claim) }); possible != (r == nil) {
		t.Fatalf("%q is possible: %v; got %+v", claim, possible, r)
	}
	if r == nil {
		return
	}
	starts := func(n int) bool {
		return n <= len(claim) && slices.ContainsFunc(outputs, func(o []string) bool { return len(o) >= n && slices.Equal(o[:n], claim[:n]) })
	}
	if !starts(r.Index) || starts(r.Index+1) {
		t.Errorf("%q is not first wrong at %d", claim, r.Index)
	}
	for _, link := range r.Links {
		checkSentence(t, link.Text)
	}
}

func TestRealRunsKeepTheForcedEdges(t *testing.T) {
	eachCase(t, func(t *testing.T, c corpus.Case, p *oracle.Program) {
		g, err := explain.Precedence(t.Context(), p)
		if err != nil {
			return // see TestWhatHasNoGraph
		}
		checkPicture(t, g)
		answer, _ := c.Answer(p.Host())
		for _, o := range answer.Outcomes {
			for _, e := range g.Edges {
				from, to := position(o.Lines, g.Nodes[e.From]), position(o.Lines, g.Nodes[e.To])
				missing := from < 0 && !g.Nodes[e.From].Sometimes || to < 0 && !g.Nodes[e.To].Sometimes
				if e.Forced && (missing || to >= 0 && from > to) {
					t.Errorf("%v is said to be always before %v, but a run prints %q", g.Nodes[e.From], g.Nodes[e.To], o.Lines)
				}
			}
		}
	})
}

func position(lines []string, n explain.Node) int {
	seen := 0
	for i, line := range lines {
		if line == n.Line {
			if seen++; seen >= n.Occurrence {
				return i
			}
		}
	}
	return -1
}

// compileSucceeding compiles a case under the assumptions of its answers.
func compileSucceeding(t *testing.T, c corpus.Case, host string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, c.File, c.Source, oracletest.CorpusOptions(host))
}
