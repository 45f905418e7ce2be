package quiz

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

var (
	sampleSize = flag.Int("questions", 40, "how many questions the tests of a sample write")
	sampleSeed = flag.Uint64("seed", 1, "their seed")
	sampleKind = flag.String("kind", string(Mixed), "their kind")
)

func generate(t testing.TB, options Options) []Question {
	t.Helper()
	quiz, err := Generate(t.Context(), options)
	if err != nil {
		t.Fatalf("%+v: %v", options, err)
	}
	return quiz.Questions
}

func sample(t *testing.T) []Question {
	t.Helper()
	return generate(t, Options{Count: *sampleSize, Seed: *sampleSeed, Kind: Kind(*sampleKind), Hosts: []string{node, browser}})
}

func compile(t testing.TB, source, host string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, "question.js", source, oracle.Options{Host: host})
}

func verdict(t *testing.T, p *oracle.Program, claim oracle.Claim) oracle.Verdict {
	t.Helper()
	j, err := p.Check(t.Context(), claim)
	if err != nil {
		t.Fatal(err)
	}
	return j.Verdict
}

// namedPair returns the lines that a question of kind Before asks about.
func namedPair(q Question) []string {
	parts := strings.Split(q.Prompt, `"`)
	return []string{parts[1], parts[3]}
}

// TestChoicesAreProved judges each choice again, by a fresh search of another sort than those that wrote it.
func TestChoicesAreProved(t *testing.T) {
	byMistakes := map[int]int{}
	for _, q := range sample(t) {
		p := compile(t, q.Source, q.Host)
		fail := func(format string, args ...any) {
			t.Errorf("%s\n%s\n%s", fmt.Sprintf(format, args...), q.Prompt, q.Source)
		}
		if len(q.choicesThatAre(false)) < 3 || len(q.Distractors) < 3 || len(q.Key()) == 0 || q.Kind != Possible && len(q.Key()) > 1 {
			fail("the choices are %+v", q.Choices)
		}
		for _, lines := range q.Distractors {
			if got := verdict(t, p, oracle.Claim{Lines: lines}); got != oracle.Impossible {
				fail("the distractor %q is %s", lines, got)
			}
		}
		for _, c := range q.Choices {
			if c.Lines != nil && (verdict(t, p, oracle.Claim{Lines: c.Lines}) != oracle.Impossible) != c.Correct || c.Correct != (c.Why == "") {
				fail("choice %+v is marked wrongly", c)
			}
			if c.Lines != nil && !c.Correct {
				byMistakes[len(c.Mistakes)]++
			}
		}
		if named := slices.DeleteFunc(slices.Clone(q.Choices), func(c Choice) bool { return c.Mistakes == nil }); q.Kind != Before && len(named) < 3 {
			fail("only %d wrong choices come from mistakes", len(named))
		}
		switch q.Kind {
		case Prints:
			got := verdict(t, p, oracle.Claim{Lines: q.Answer})
			mentioned := q.MarginMS != nil && *q.MarginMS >= 500 && strings.Contains(strings.Join(q.Notes, ""), fmt.Sprint(*q.MarginMS, " ms"))
			if got != oracle.Guaranteed && (got != oracle.Conditional || !mentioned) {
				fail("the answer is %s, with the notes %q", got, q.Notes)
			}
		case Before:
			key := map[oracle.Verdict]string{oracle.Guaranteed: "a", oracle.Impossible: "b", oracle.Possible: "c"}
			if got := verdict(t, p, oracle.Claim{Lines: namedPair(q), Relative: true}); key[got] != q.Key()[0] {
				fail("the claim is %s, but the key is %s", got, q.Key())
			}
		}
	}
	t.Logf("wrong outputs by the number of mistakes that lead to them: %v", byMistakes)
}

func TestRealRuntimesPrintTheAnswer(t *testing.T) {
	questions := sample(t)
	check := func(t *testing.T, host string, run func(context.Context, runner.Program) (runner.Result, error)) {
		ran := 0
		for _, q := range questions {
			if q.Host != host {
				continue
			}
			got, err := run(t.Context(), runner.Program{Name: "question.js", Source: q.Source})
			if err != nil {
				t.Fatal(err)
			}
			ran++
			right := slices.Equal(got.Lines, q.Answer)
			if !right && q.Kind != Prints {
				right = verdict(t, compile(t, q.Source, host), oracle.Claim{Lines: got.Lines}) != oracle.Impossible
			}
			if !right || got.Diagnostics != "" || slices.ContainsFunc(q.Distractors, equalTo(got.Lines)) {
				t.Errorf("the answer is %q, but it printed %q %s\n%s", q.Answer, got.Lines, got.Diagnostics, q.Source)
			}
		}
		t.Logf("%d questions", ran)
	}
	t.Run("node", func(t *testing.T) {
		for _, n := range runnertest.Nodes(t, 22, 24, 26) {
			t.Run(n.Host(), func(t *testing.T) { check(t, node, n.Runtime().Run) })
		}
	})
	t.Run("chromium", func(t *testing.T) { check(t, browser, runnertest.Browser(t, "chromium").Run) })
}

// skeleton returns a program without its layout, its literals or the names that it gives.
func skeleton(t *testing.T, source string) string {
	t.Helper()
	program, err := lang.Parse(&lang.Source{Text: source}, lang.Detect)
	if err != nil {
		t.Fatal(err)
	}
	kept := strings.Fields("Promise setTimeout setInterval setImmediate queueMicrotask requestAnimationFrame")
	var visit func(lang.Node) bool
	visit = func(n lang.Node) bool {
		switch n := n.(type) {
		case *lang.Member:
			lang.Inspect(n.Object, visit)
			return false
		case *lang.Ident:
			if !slices.Contains(kept, n.Name) {
				n.Name = "x"
			}
		case *lang.StringLit:
			n.Value = ""
		case *lang.NumberLit:
			n.Value = 0
		}
		return true
	}
	lang.Inspect(program, visit)
	return strings.ReplaceAll(strings.NewReplacer(`""`, "0", "''", "0").Replace(lang.Print(program)), "\n", "")
}

func TestQuestionsAreShortAndDiffer(t *testing.T) {
	questions := sample(t)
	skeletons, levels, firstIsRight := map[string]bool{}, map[int]int{}, 0
	for _, q := range questions {
		skeletons[skeleton(t, q.Source)] = true
		levels[q.Level]++
		if q.Choices[0].Correct {
			firstIsRight++
		}
		if lines := strings.Count(q.Source, "\n"); lines < 8 || lines > 25 || len(q.Explanation) == 0 {
			t.Errorf("%d lines, explained in %d steps:\n%s", lines, len(q.Explanation), q.Source)
		}
	}
	t.Logf("%d of %d differ by more than names, labels and numbers; by level: %v", len(skeletons), len(questions), levels)
	if len(skeletons)*100 < len(questions)*95 || len(levels) != MaxLevel || firstIsRight > len(questions)/2 {
		t.Errorf("%d skeletons; levels %v; (a) is right %d times", len(skeletons), levels, firstIsRight)
	}
}

func TestEveryTopicAtEveryLevel(t *testing.T) {
	lowest := map[string]int{"await": 2, "nexttick": 2, "dom": 2, "io": 3, "thenables": 3}
	only := map[string]string{"nexttick": node, "io": node, "dom": browser}
	for _, topic := range Topics() {
		for level := 1; level <= MaxLevel; level++ {
			for _, host := range []string{"node24", browser} {
				options := Options{Count: 2, Level: level, Topics: []string{topic}, Hosts: []string{host}, Kind: Mixed}
				if level < lowest[topic] || only[topic] != "" && only[topic] != familyOf(host) {
					if _, err := Generate(t.Context(), options); err == nil {
						t.Errorf("%+v was not refused", options)
					}
					continue
				}
				for _, q := range generate(t, options) {
					if q.Level != level || q.Host != host || !slices.Contains(q.Topics, topic) {
						t.Errorf("%+v gave level %d on %s about %v", options, q.Level, q.Host, q.Topics)
					}
				}
			}
		}
	}
}

// TestEveryIdiomMakesAQuestion finds a variant that is misspelt, or is not of the level that it claims.
func TestEveryIdiomMakesAQuestion(t *testing.T) {
	g := &generator{library: loadLibrary(), random: newRandom(1, 0)}
	for _, whole := range g.idioms {
		if err := oneOf("topic", Topics(), whole.topics...); err != nil {
			t.Error(whole.name, err)
		}
		for n, v := range whole.variants {
			one := &idiom{whole.name, whole.topics, whole.level, []variant{v}}
			host, made := g.hostsFor(one)[0], false
			for try := 0; try < 40 && !made; try++ {
				if d, fits := (composer{g.library, g.random, host}).compose(one, g.second(one, one.level, host, false)); fits {
					_, made = g.examine(t.Context(), d, host, Prints, one.level)
				}
			}
			if !made {
				t.Errorf("variant %d of %s makes no question of level %d", n+1, one.name, one.level)
			}
		}
	}
}

func TestSeedDecidesTheQuiz(t *testing.T) {
	first := generate(t, Options{Count: 10, Seed: 7, Kind: Mixed})
	if !reflect.DeepEqual(first, generate(t, Options{Count: 10, Seed: 7, Kind: Mixed})) {
		t.Error("one seed gave two quizzes")
	}
	if reflect.DeepEqual(first, generate(t, Options{Count: 10, Seed: 8, Kind: Mixed})) {
		t.Error("two seeds gave one quiz")
	}
}

func TestGenerateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, Options{Count: maxCount}); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

func BenchmarkHundredQuestions(b *testing.B) {
	for _, kind := range Kinds() {
		b.Run(string(kind), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				generate(b, Options{Count: 100, Seed: seed, Kind: kind})
			}
		})
	}
}
