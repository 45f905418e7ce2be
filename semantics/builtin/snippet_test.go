package builtin_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

var update = flag.Bool("update", false, "record testdata/snippets/*.out on real Node")

func recordingOf(path string) string { return strings.TrimSuffix(path, ".js") + ".out" }

// TestSnippets compares the model with what real Node printed.
func TestSnippets(t *testing.T) {
	for _, path := range programs(t, "snippets") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			lines := onModel(t, semanticstest.Options{}, readFile(t, path))
			compare(t, lines, strings.Split(strings.TrimSuffix(readFile(t, recordingOf(path)), "\n"), "\n"))
			for _, line := range lines {
				if strings.Contains(line, refused) {
					t.Error(js.ShowPlaceholders(line))
				}
			}
		})
	}
}

func TestRecordingsAreReal(t *testing.T) {
	for _, node := range runnertest.Nodes(t, 22, 24, 26) {
		for _, path := range programs(t, "snippets") {
			printed := strings.Join(onNode(t, node, readFile(t, path)), "\n") + "\n"
			if *update {
				if err := os.WriteFile(recordingOf(path), []byte(printed), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if printed != readFile(t, recordingOf(path)) {
				t.Errorf("%s prints something else for %s:\n%s", node.Host(), path, printed)
			}
		}
	}
}
