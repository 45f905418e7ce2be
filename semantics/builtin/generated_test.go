package builtin_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

var rounds = flag.Int("rounds", 12, "how many cases the programs in testdata/generated make of each kind")

// tables returns every table that can be reached from the globals, by the expression that reaches it.
func tables() map[string]*js.Builtin {
	found := map[string]*js.Builtin{"globalThis": js.Globals}
	for _, global := range js.Globals.Members {
		if global.Object == nil || len(global.Object.Members) == 0 {
			continue
		}
		found[global.Key] = global.Object
		for _, member := range global.Object.Members {
			if member.Key == "prototype" {
				found[global.Key+".prototype"] = member.Object
			}
		}
	}
	return found
}

// firstNode is the oldest Node that has a member with each value of Needs.
var firstNode = map[js.Feature]int{js.ES2024: 22, js.ES2025: 24}

// methodsOf is JavaScript for a function that names the functions in a table.
func methodsOf(t *testing.T, major int) string {
	names := map[string][]string{}
	for path, table := range tables() {
		for _, member := range table.Members {
			isFunction := member.Object != nil && (member.Object.Call != nil || member.Object.Construct != nil)
			skipped := slices.Contains([]string{"constructor", "prototype", "fromAsync", "random", "Promise", "Date"}, member.Key)
			if isFunction && !skipped && !js.IsSymbolKey(member.Key) && major >= firstNode[member.Needs] {
				names[path] = append(names[path], member.Key)
			}
		}
	}
	encoded, err := json.Marshal(names)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("const methodNames = %s, methodsOf = (path) => methodNames[path] ?? []\n", encoded)
}

// TestGenerated runs seeded generators of calls on both the model and real Node.
func TestGenerated(t *testing.T) {
	for _, node := range runnertest.Nodes(t) {
		for _, path := range programs(t, "generated") {
			t.Run(node.Host()+"/"+filepath.Base(path), func(t *testing.T) {
				source := fmt.Sprintf("const ROUNDS = %d\n%s%s", *rounds, methodsOf(t, node.Major), readFile(t, path))
				lines := onModel(t, semanticstest.Options{Node: node.Major, Frozen: true}, source)
				compare(t, lines, onNode(t, node, source))
				refusals := strings.Count(strings.Join(lines, ""), refused)
				t.Logf("%d of %d cases are refused", refusals, len(lines))
				if refusals > len(lines)/3 {
					t.Error("too many refusals")
				}
			})
		}
	}
}
