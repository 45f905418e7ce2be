package conform_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// TestExport uses the suite as a harness in another language would: with nothing but its JSON and a runtime.
func TestExport(t *testing.T) {
	t.Parallel()
	const programs = 10
	node := runnertest.Nodes(t)[0]
	var text bytes.Buffer
	if err := conform.Export(t.Context(), &text, conform.ExportOptions{Host: node.Host(), Corpus: true, Programs: programs, Seed: 3}); err != nil {
		t.Fatal(err)
	}
	var suite conform.Suite
	if err := json.Unmarshal(text.Bytes(), &suite); err != nil {
		t.Fatal(err)
	}
	generated := slices.IndexFunc(suite.Cases, func(c conform.Case) bool { return strings.HasPrefix(c.Name, "generated/") })
	if suite.Format != conform.SuiteFormat || suite.Host != node.Host() || generated < 100 || len(suite.Cases) != generated+programs {
		t.Fatalf("format %d, host %s, %d cases, the generated ones from %d", suite.Format, suite.Host, len(suite.Cases), generated)
	}
	for _, c := range suite.Cases[generated-3:] {
		program := runner.Program{Name: "main.cjs", Source: c.Source}
		if c.Module {
			program.Name = "main.mjs"
		}
		result := node.Run(t, program)
		if !slices.ContainsFunc(c.Outcomes, func(o conform.Allowed) bool { return slices.Equal(o.Lines, result.Lines) && o.Exit == result.Exit }) {
			t.Errorf("%s printed %q with code %d, which is not among %v", c.Name, result.Lines, result.Exit, c.Outcomes)
		}
	}
}
