package runner_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle/runner"
)

func TestParseCommand(t *testing.T) {
	for template, want := range map[string]runner.Command{
		`node {}`:                     {"node", "{}"},
		"  deno\trun  -A {} ":         {"deno", "run", "-A", "{}"},
		`bun`:                         {"bun", "{}"},
		`"/my tools/node" '{}' ""`:    {"/my tools/node", "{}", ""},
		`/my\ tools/run --file={}`:    {"/my tools/run", "--file={}"},
		`C:\nodejs\node.exe {}`:       {`C:\nodejs\node.exe`, "{}"},
		`run "it's" "a \"b\"" 'c\' x`: {"run", "it's", `a "b"`, `c\`, "x", "{}"},
		`node {} ; $HOME | *`:         {"node", "{}", ";", "$HOME", "|", "*"},
	} {
		got, err := runner.ParseCommand(template)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("ParseCommand(%q): error %v (-want +got):\n%s", template, err, diff)
		}
	}
}

func TestParseCommandRefuses(t *testing.T) {
	for template, want := range map[string]string{" ": "empty", `"" {}`: "empty", `node "{}`: "never closed"} {
		if _, err := runner.ParseCommand(template); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ParseCommand(%q) gave error %v, want one that says %q", template, err, want)
		}
	}
}
