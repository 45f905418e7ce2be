// Package runnertest finds the real Node binaries and browsers that tests run programs on.
//
// Browsers are on PATH. The Nodes are those listed in the environment variable ORDERCHK_NODES, separated as in PATH, or else
// the node on PATH. A test that finds none is skipped, or fails if ORDERCHK_REQUIRE_RUNTIMES is 1.
package runnertest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle/runner"
)

// patience is the time limit of one run, long enough that a busy machine does not fail a test.
const patience = time.Minute

const oldestModelled = 20

// A Node is one installed version of Node.js.
type Node struct {
	Path  string
	Major int
}

// Host returns the name of the version as the --host flag spells it, such as "node24".
func (n Node) Host() string { return fmt.Sprintf("node%d", n.Major) }

// Runtime returns a runtime that runs programs on n.
func (n Node) Runtime() runner.Runtime {
	return runner.Runtime{Command: runner.Command{n.Path, runner.Placeholder}, Timeout: patience}
}

// Run runs a program on n. Only a run that cannot start fails the test.
func (n Node) Run(t testing.TB, p runner.Program) runner.Result {
	t.Helper()
	result, err := n.Runtime().Run(t.Context(), p)
	if err != nil {
		t.Fatalf("%s: %v", n.Host(), err)
	}
	return result
}

// Lines returns what a script prints on n. The test fails unless it exits with code 0.
func (n Node) Lines(t testing.TB, source string) []string {
	t.Helper()
	result := n.Run(t, runner.Program{Name: "main.js", Source: source})
	if result.Status != runner.Exited || result.Exit != 0 {
		t.Fatalf("%s %v with code %d:\n%s", n.Host(), result.Status, result.Exit, result.Diagnostics)
	}
	return result.Lines
}

// Nodes returns the Node binaries to test on, never none. Given major versions, it keeps only
// those. Given none, it keeps those from Node 20 on: older ones order callbacks differently.
func Nodes(t testing.TB, majors ...int) []Node {
	t.Helper()
	installed, err := findNodes()
	if err != nil {
		t.Fatal(err)
	}
	nodes := slices.DeleteFunc(slices.Clone(installed), func(n Node) bool {
		if len(majors) == 0 {
			return n.Major < oldestModelled
		}
		return !slices.Contains(majors, n.Major)
	})
	if len(nodes) == 0 {
		wanted := fmt.Sprint("Node ", oldestModelled, " or later")
		if len(majors) > 0 {
			wanted = fmt.Sprint("one of Node ", majors)
		}
		Unavailable(t, wanted+" on PATH or in ORDERCHK_NODES")
	}
	return nodes
}

// Browser starts one of [runner.Browsers] for the length of a test.
func Browser(t testing.TB, name string) *runner.Browser {
	t.Helper()
	b, err := runner.StartBrowser(t.Context(), name)
	if errors.Is(err, runner.ErrNotFound) {
		Unavailable(t, name+" on PATH")
	}
	if err != nil {
		t.Fatal(err)
	}
	b.Timeout = patience
	t.Cleanup(func() {
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	})
	return b
}

// Unavailable skips a test for want of a real runtime or tool, or fails it where those are required.
func Unavailable(t testing.TB, needed string) {
	t.Helper()
	if os.Getenv("ORDERCHK_REQUIRE_RUNTIMES") == "1" {
		t.Fatalf("needs %s, and ORDERCHK_REQUIRE_RUNTIMES=1 forbids skipping", needed)
	}
	t.Skipf("needs %s", needed)
}

var findNodes = sync.OnceValues(func() ([]Node, error) {
	paths := filepath.SplitList(os.Getenv("ORDERCHK_NODES"))
	if len(paths) == 0 {
		if path, err := exec.LookPath("node"); err == nil {
			paths = []string{path}
		}
	}
	nodes := make([]Node, len(paths))
	for i, path := range paths {
		nodes[i].Path = path
		version, err := exec.Command(path, "--version").Output()
		if err == nil {
			_, err = fmt.Sscanf(string(version), "v%d.", &nodes[i].Major)
		}
		if err != nil {
			return nil, fmt.Errorf("asking %q for its Node version: %w", path, err)
		}
	}
	return nodes, nil
})
