package console_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

var record = flag.Bool("record", false, "rewrite the outputs in testdata from real Node 22, 24 and 26")

// A snippet is a file in testdata: main.js, and then what real Node printed.
// A section such as node24 holds for later versions too, unless they have their own.
type snippet struct {
	*txtar.Archive
	path string
}

func snippets(t *testing.T) (all []snippet) {
	t.Helper()
	for _, archive := range testkit.Archives(t, "testdata/*.txtar") {
		all = append(all, snippet{archive.Archive, archive.Path})
	}
	return all
}

func (s snippet) source() string { return string(s.Files[0].Data) }

func (s snippet) output(major int) (text string) {
	for _, file := range s.Files[1:] {
		if file.Name <= fmt.Sprint("node", major) {
			text = string(file.Data)
		}
	}
	return text
}

var (
	frames   = regexp.MustCompile(`(?m)^( +at ).*[)\d](\n +(at .*[)\d]|\.\.\. \d+ lines matching.*))*`)
	duration = regexp.MustCompile(`[\d.]+m?s\b`)
)

// scrub puts placeholders for the parts of a real output that change from run to run.
func scrub(output string) string {
	return duration.ReplaceAllString(frames.ReplaceAllString(output, "$1<stack>"), "<duration>")
}

func TestSnippetsPrintAsRecorded(t *testing.T) {
	for _, s := range snippets(t) {
		t.Run(filepath.Base(s.path), func(t *testing.T) {
			for _, major := range majors {
				for _, frozen := range []bool{false, true} {
					got, err := runModel(semanticstest.Options{Node: major, Frozen: frozen}, s.source())
					if diff := cmp.Diff(strings.Split(s.output(major), "\n"), strings.Split(visible(got), "\n")); err != nil || diff != "" {
						t.Fatalf("as Node %d, frozen %v: error %v; -real +model:\n%s", major, frozen, err, diff)
					}
				}
			}
		})
	}
}

func TestRecordingsAreWhatNodePrints(t *testing.T) {
	nodes := runnertest.Nodes(t, majors...)
	for _, s := range snippets(t) {
		if *record {
			s.record(t)
		}
		for _, node := range nodes {
			if diff := cmp.Diff(s.output(node.Major), scrub(runReal(t, node, s.source()))); diff != "" {
				t.Errorf("%s on %s: -recorded +real:\n%s", s.path, node.Host(), diff)
			}
		}
	}
}

func (s snippet) record(t *testing.T) {
	t.Helper()
	s.Files = s.Files[:1]
	for _, major := range majors {
		node := runnertest.Nodes(t, major)[0]
		if output := scrub(runReal(t, node, s.source())); output != s.output(major) {
			s.Files = append(s.Files, txtar.File{Name: node.Host(), Data: []byte(output)})
		}
	}
	if err := os.WriteFile(s.path, txtar.Format(s.Archive), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestNode20PrintsAsItsOwnVersion(t *testing.T) {
	const source = `console.assert(false, { a: 1 })
console.log(class MyPromise extends Promise {}.resolve(1), { [Symbol('key')]: 1 })`
	for _, node := range runnertest.Nodes(t, 20) {
		got, err := runModel(semanticstest.Options{Node: node.Major}, source)
		if want := runReal(t, node, source); err != nil || got != want {
			t.Errorf("got %q and error %v, want %q", got, err, want)
		}
	}
}
