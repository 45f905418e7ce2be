package builtin_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// refused is what attempt gives for a call that the model refuses.
var refused = js.Placeholder("refused")

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func prelude(t testing.TB) string { return readFile(t, filepath.Join("testdata", "prelude.js")) }

func programs(t *testing.T, folder string) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.js"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs in %s: %v", folder, err)
	}
	return paths
}

// attempt calls its argument, and turns a refusal into a placeholder so that the program can go on.
func attempt(m *js.Machine, c js.Call) (result js.Value) {
	if _, threw := m.Try(func() {
		defer func() {
			stop := recover()
			if _, isRefusal := stop.(*lang.Diagnostic); isRefusal {
				m.Throw(js.Undefined)
			} else if stop != nil {
				panic(stop)
			}
		}()
		result = m.Call(c.Arg(0), js.Undefined)
	}); threw {
		return js.Text(refused)
	}
	return result
}

// onModel returns what a program prints after the prelude, with its placeholders.
func onModel(t *testing.T, options semanticstest.Options, source string) (lines []string) {
	t.Helper()
	options.Globals = append(options.Globals, js.Method("attempt", 1, attempt), js.Method("print", 1, func(m *js.Machine, c js.Call) js.Value {
		lines = append(lines, m.ToText(c.Arg(0)))
		return js.Undefined
	}))
	if crash := options.Lines(t, prelude(t)+source); len(crash) > 0 {
		t.Fatal(crash)
	}
	return lines
}

// onNode returns what a program prints after the prelude on real Node.
func onNode(t *testing.T, node runnertest.Node, source string) []string {
	t.Helper()
	const host = "const printed = [], print = (line) => printed.push(line), attempt = (f) => f()\n" +
		"process.once('beforeExit', () => console.log(printed.join('\\n')))\n"
	real := node.Runtime()
	real.MaxOutput = 64 << 20
	result, err := real.Run(t.Context(), runner.Program{Name: "main.js", Source: host + prelude(t) + source})
	if err != nil || result.Exit != 0 {
		t.Fatalf("%s: %v\n%s", node.Host(), err, result.Diagnostics)
	}
	return result.Lines
}

// compare checks that each line of the model could be the real one.
func compare(t *testing.T, model, real []string) {
	t.Helper()
	if len(model) != len(real) {
		t.Fatalf("the model printed %d lines, and Node %d", len(model), len(real))
	}
	for i := range model {
		if !js.CouldBe(model[i], real[i]) {
			t.Errorf("\nmodel: %s\n node: %s", js.ShowPlaceholders(model[i]), real[i])
		}
	}
}
