package runner_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func run(t *testing.T, r runner.Runtime, name, source string) runner.Result {
	t.Helper()
	result, err := r.Run(t.Context(), runner.Program{Name: name, Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOutput(t *testing.T) {
	tests := []struct {
		name, source string
		want         runner.Result
	}{
		{"silent.js", ``, runner.Result{}},
		{"blank-line.js", `console.log()`, runner.Result{Lines: []string{""}, Stdout: "\n"}},
		{"both-streams.js", `console.log(1); console.error(2); console.log(3); console.warn(4)`,
			runner.Result{Lines: []string{"1", "2", "3", "4"}, Stdout: "1\n3\n"}},
		{"part-lines.js", `process.stdout.write('a'); process.stderr.write('b\nc')`,
			runner.Result{Lines: []string{"ab", "c"}, Stdout: "a"}},
		{"crash.js", `console.error('Error: mine\n    at here'); throw new Error('fatal')`,
			runner.Result{Exit: 1, Lines: []string{"Error: mine", "    at here"}}},
		{"warning.js", `setTimeout(() => console.log('ran'), 2 ** 31)`,
			runner.Result{Lines: []string{"ran"}, Stdout: "ran\n"}},
		{"exit.js", `process.exit(3)`, runner.Result{Exit: 3}},
		{"unsettled.mjs", `await new Promise(() => {})`, runner.Result{Exit: 13}},
		{"a b; $(c).cjs", `console.log(require('path').basename(__filename))`,
			runner.Result{Lines: []string{"main.cjs"}, Stdout: "main.cjs\n"}},
	}
	for _, node := range runnertest.Nodes(t) {
		for _, test := range tests {
			t.Run(node.Host()+"/"+test.name, func(t *testing.T) {
				t.Parallel()
				got := run(t, node.Runtime(), test.name, test.source)
				if diff := cmp.Diff(test.want, got, cmpopts.IgnoreFields(got, "Diagnostics")); diff != "" {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
	}
}

func TestNode10LoadsThePreload(t *testing.T) {
	got := run(t, runnertest.Nodes(t, 10)[0].Runtime(), "", `console.log(1); console.error(2)`)
	if diff := cmp.Diff(runner.Result{Lines: []string{"1", "2"}, Stdout: "1\n"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCrashReportIsKeptApart(t *testing.T) {
	got := run(t, runnertest.Nodes(t)[0].Runtime(), "", `Promise.reject(new Error('fatal'))`)
	if len(got.Lines) > 0 || !strings.Contains(got.Diagnostics, "Error: fatal") {
		t.Errorf("got %+v, want no lines and the crash report in Diagnostics", got)
	}
}

func TestTemporaryFolder(t *testing.T) {
	node := runnertest.Nodes(t)[0].Runtime()
	parent := filepath.Join(t.TempDir(), "it's a folder")
	err := errors.Join(os.Mkdir(parent, 0o700),
		os.WriteFile(filepath.Join(parent, "package.json"), []byte(`{"type": "module"}`), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", parent)

	got := run(t, node, "", `console.error(typeof require)`)
	if diff := cmp.Diff([]string{"function"}, got.Lines); diff != "" {
		t.Errorf("the program should run as CommonJS (-want +got):\n%s%s", diff, got.Diagnostics)
	}
	if left, err := os.ReadDir(parent); err != nil || len(left) != 1 {
		t.Errorf("the folder holds %v (error %v), want only package.json", left, err)
	}
}

func TestHang(t *testing.T) {
	node := runnertest.Nodes(t)[0].Runtime()
	node.Timeout = 100 * time.Millisecond
	if got := run(t, node, "", `for (;;);`); got.Status != runner.TimedOut || got.Exit != -1 {
		t.Errorf("got %+v, want a run that timed out", got)
	}
}

func TestFlood(t *testing.T) {
	node := runnertest.Nodes(t)[0].Runtime()
	node.MaxOutput = 6
	for _, source := range []string{`for (;;) console.log('ab')`, `console.log('ab\nab\nab')`} {
		want := runner.Result{Status: runner.Flooded, Exit: -1, Lines: []string{"ab", "ab"}, Stdout: "ab\nab\n"}
		if diff := cmp.Diff(want, run(t, node, "", source)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", source, diff)
		}
	}
}

func TestCancel(t *testing.T) {
	node := runnertest.Nodes(t)[0].Runtime()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := node.Run(ctx, runner.Program{Source: `for (;;);`}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v, want %v", err, context.Canceled)
	}
}

func TestMissingCommand(t *testing.T) {
	for _, name := range []string{"no-such-runtime", filepath.Join(t.TempDir(), "node")} {
		_, err := runner.Runtime{Command: runner.Command{name, "{}"}}.Run(t.Context(), runner.Program{})
		if !errors.Is(err, runner.ErrNotFound) {
			t.Errorf("%s: got error %v, want %v", name, err, runner.ErrNotFound)
		}
	}
}
