package lang

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// compileAll prints, for each text, whether it compiles as a script and as a module.
const compileAll = `
const vm = require('node:vm')
const compiles = f => { try { f(); return true } catch { return false } }
for (const text of %s) console.log(compiles(() => vm.compileFunction(text)), compiles(() => new vm.SourceTextModule(text)))
`

// Node 24 is the first with all of ECMAScript 2025.
func TestVerdictsAgreeWithNode(t *testing.T) {
	var texts []string
	for _, c := range allChunks(t) {
		if !strings.HasPrefix(c.want, "unsupported") && !strings.Contains(c.want, "Markdown") { // refused although valid
			texts = append(texts, c.text)
		}
	}
	list, err := json.Marshal(texts)
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range runnertest.Nodes(t, 24, 26) {
		runtime := node.Runtime()
		runtime.Command = slices.Insert(runtime.Command, 1, "--experimental-vm-modules", "--no-warnings")
		result, err := runtime.Run(t.Context(), runner.Program{Name: "main.cjs", Source: fmt.Sprintf(compileAll, list)})
		if err != nil || len(result.Lines) != len(texts) {
			t.Fatalf("%s: %v %s", node.Host(), err, result.Diagnostics)
		}
		for i, text := range texts {
			_, script := Parse(&Source{Text: text}, CommonJS)
			_, module := Parse(&Source{Text: text}, Module)
			if got := fmt.Sprint(script == nil, module == nil); got != result.Lines[i] {
				t.Errorf("%sparses as a script and as a module: got %s, %s says %s", text, got, node.Host(), result.Lines[i])
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for text, want := range map[string]string{
		"1":                             "script",
		"import('node:os')":             "script",
		"var await = f => f; await (1)": "script",
		"var module; { let require }":   "script",
		"import 'node:os'":              "module",
		"export {}":                     "module",
		"import.meta":                   "module",
		"String(await 1)":               "module",
		"for await (const a of []);":    "module",
		"const { exports } = {}":        "module",
		"`${String(await 1)}`":          "module",
		"await 1; `${await 1}`":         "module",
		"`${await 1}`":                  "error",
		"const module = 1; with ({});":  "error",
	} {
		t.Run(text, func(t *testing.T) {
			got := "error"
			if program, err := Parse(&Source{Text: text}, Detect); err == nil {
				got = map[bool]string{false: "script", true: "module"}[program.Module]
			}
			if got != want {
				t.Fatalf("got %s, want %s", got, want)
			}
			t.Run("node", func(t *testing.T) {
				node := runnertest.Nodes(t, 22, 24, 26)[0]
				result, err := node.Runtime().Run(t.Context(), runner.Program{Name: "main.js", Source: text + "\nconsole.log(this ? 'script' : 'module')"})
				if got := append(result.Lines, "error")[0]; err != nil || got != want {
					t.Errorf("%s says %s, want %s (%v)", node.Host(), got, want, err)
				}
			})
		})
	}
}
