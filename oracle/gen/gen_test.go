package gen_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
)

func TestProgramsAreModelledAndEnd(t *testing.T) {
	for _, group := range append(gen.GroupNames(), "") {
		t.Run(group, func(t *testing.T) {
			programs := gen.Programs(gen.Options{Groups: strings.Fields(group)})
			for n := range 25 {
				p := gen.Numbered(programs, 1, n)
				if group != "" && len(p.Groups) > 0 && !slices.Equal(p.Groups, []string{group}) {
					t.Errorf("groups %v:\n%s", p.Groups, p.Source)
				}
				checkEnding(t, p)
			}
		})
	}
}

// checkEnding checks what batches rely on: a program that shares a process does not crash it.
func checkEnding(t *testing.T, p gen.Program) {
	t.Helper()
	model, err := oracle.Compile(p.Name, []byte(p.Source), oracle.Options{Host: "node24", NoIOErrors: true, Missing: []string{gen.MissingFiles}})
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
		checkEnding(t, gen.Numbered(programs, 2, n))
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
