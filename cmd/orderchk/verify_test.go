//go:build unix

package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// TestRuntimeScripts runs the scripts that need a real Node, which they find on PATH.
func TestRuntimeScripts(t *testing.T) {
	node := runnertest.Nodes(t)[0]
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/runtimes",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(node.Path)+string(filepath.ListSeparator)+env.Getenv("PATH"))
			env.Setenv("HOST", node.Host())
			return nil
		},
	})
}
