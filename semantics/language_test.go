package semantics_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// eachLanguageCase calls check for each program in testdata/language. What a
// program prints on real Node follows it, in comments that start with //>.
func eachLanguageCase(t *testing.T, check func(t *testing.T, source string, want []string)) {
	t.Helper()
	for _, archive := range testkit.Archives(t, "testdata/language/*.txtar") {
		for _, file := range archive.Files {
			var want []string
			for line := range strings.Lines(string(file.Data)) {
				if printed, ok := strings.CutPrefix(line, "//> "); ok {
					want = append(want, strings.TrimSuffix(printed, "\n"))
				}
			}
			name := strings.TrimSuffix(filepath.Base(archive.Path), ".txtar") + "/" + file.Name
			t.Run(name, func(t *testing.T) { check(t, string(file.Data), want) })
		}
	}
}

func TestLanguage(t *testing.T) {
	eachLanguageCase(t, func(t *testing.T, source string, want []string) {
		for _, frozen := range []bool{false, true} {
			if diff := cmp.Diff(want, semanticstest.Options{Frozen: frozen}.Lines(t, source)); diff != "" {
				t.Errorf("frozen %v (-Node +model):\n%s", frozen, diff)
			}
		}
	})
}

func TestLanguageCasesOnRealNode(t *testing.T) {
	node := runnertest.Nodes(t, 22, 24, 26)[0]
	eachLanguageCase(t, func(t *testing.T, source string, want []string) {
		t.Parallel()
		result := node.Run(t, runner.Program{Name: "main.js", Source: source})
		if diff := cmp.Diff(want, result.Lines); diff != "" {
			t.Errorf("(-recorded +%s):\n%s", node.Host(), diff)
		}
	})
}
