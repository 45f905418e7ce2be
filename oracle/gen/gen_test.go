package gen_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
)

func TestMain(m *testing.M) { testkit.SeededMain(m, 100) }

func TestProgramsAreModelledAndEnd(t *testing.T) {
	for _, g := range append(gen.Groups(), gen.Group{}, gen.Group{Runs: gen.OnBrowsers}) {
		options, host := gen.Options{Groups: strings.Fields(g.Name), Browser: g.Runs == gen.OnBrowsers}, "node24"
		if options.Browser {
			host = oracle.Browser
		}
		t.Run(host+"/"+g.Name, func(t *testing.T) {
			programs := gen.Programs(options)
			for n := range 25 {
				p := gen.Numbered(programs, 1, n)
				if g.Name != "" && len(p.Groups) > 0 && !slices.Equal(p.Groups, []string{g.Name}) {
					t.Errorf("groups %v:\n%s", p.Groups, p.Source)
				}
				checkEnding(t, p, host)
			}
		})
	}
}

// checkEnding checks what batches rely on: a program that shares a process does not crash it.
func checkEnding(t *testing.T, p gen.Program, host string) {
	t.Helper()
	model, err := oracle.Compile(p.Name, []byte(p.Source), oracle.Options{Host: host, NoIOErrors: true, Missing: []string{gen.MissingFiles}})
	if err != nil {
		t.Fatalf("%v\n%s", err, p.Source)
	}
	first, err := model.First(t.Context())
	if err != nil {
		t.Fatalf("%v\n%s", err, p.Source)
	}
	if first.End == oracle.Forever || p.Isolation != gen.Alone && (first.End != oracle.Done || first.Exit != 0) {
		t.Errorf("it ends with %s %d:\n%s", first.End, first.Exit, p.Source)
	}
}

func TestPromiseProgramsHandleEveryRejection(t *testing.T) {
	programs := gen.Programs(gen.Options{Groups: []string{"promises"}})
	for n := range 400 {
		checkEnding(t, gen.Numbered(programs, 2, n), "node24")
	}
}

func TestSeriesRepeat(t *testing.T) {
	source := func(seed uint64, n int) string { return gen.Numbered(gen.Programs(gen.Options{}), seed, n).Source }
	if first := source(7, 3); first != source(7, 3) || first == source(7, 4) || first == source(8, 2) {
		t.Error("a seed and a number must stand for one program of their own")
	}
}

func TestWithout(t *testing.T) {
	programs := gen.Programs(gen.Options{Without: []string{"Promise.any", "MessageChannel", gen.Modules}})
	rapid.Check(t, func(t *rapid.T) {
		p := programs.Draw(t, "program")
		if p.Name != "main.js" || strings.Contains(p.Source, "Promise.any") || strings.Contains(p.Source, "MessageChannel") {
			t.Fatalf("%s:\n%s", p.Name, p.Source)
		}
	})
}

func TestValidate(t *testing.T) {
	for _, o := range []gen.Options{{Groups: []string{"promise"}}, {Groups: []string{"timers"}, Without: []string{"setTimeout"}}} {
		if o.Validate() == nil {
			t.Errorf("%+v was accepted", o)
		}
	}
}
