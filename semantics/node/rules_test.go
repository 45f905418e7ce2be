package node

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/semantics"
)

var updateRules = flag.Bool("update-rules", false, "rewrite the table in docs/node.md")

func TestRulesPageIsCurrent(t *testing.T) {
	const command = "go test ./semantics/node -run RulesPage -update-rules"
	want := "\n| Rule | What happens | Source |\n|---|---|---|\n"
	rules := Rules()
	slices.SortFunc(rules, func(a, b *semantics.Rule) int { return strings.Compare(a.Name, b.Name) })
	for i, r := range rules {
		if r.Summary == "" || r.Source == "" || i > 0 && r.Name == rules[i-1].Name {
			t.Errorf("rule %q needs a summary, a source and a name of its own", r.Name)
		}
		want += fmt.Sprintf("| `%s` | %s | %s |\n", r.Name, r.Summary, strings.ReplaceAll(r.Source, "__", `\_\_`))
	}
	testkit.CheckGenerated(t, "../../docs/node.md", command, want, *updateRules)
}
