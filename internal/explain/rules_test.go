package explain_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// families maps a name for each list of rules to the hosts that share it.
func families() map[string][]string {
	return map[string][]string{oracle.AnyNode: {oracle.AnyNode, "node20"}, oracle.Browser: {oracle.Browser}}
}

func TestEveryRuleHasASentenceAndACitation(t *testing.T) {
	citation := regexp.MustCompile(`https://\S+|\w/[\w/-]+\.(js|cc|cpp|c|h)\b|docs/[\w-]+\.md`)
	for family := range families() {
		var names []string
		for _, r := range explain.RulesOf(family) {
			if r.Name == "" || slices.Contains(names, r.Name) {
				t.Errorf("%s: the name %q is empty or taken", family, r.Name)
			}
			if names = append(names, r.Name); len(strings.Fields(r.Sentence)) < 4 || !strings.HasSuffix(r.Sentence, ".") {
				t.Errorf("%s: %s has no plain sentence: %q", family, r.Name, r.Sentence)
			}
			if !citation.MatchString(r.Source) {
				t.Errorf("%s: %s cites no standard and no source file: %q", family, r.Name, r.Source)
			}
		}
	}
}

func TestEveryRuleIsFiredByACorpusCase(t *testing.T) {
	cases, err := corpus.All()
	if err != nil {
		t.Fatal(err)
	}
	for family, hosts := range families() {
		fired := map[string]bool{}
		for _, c := range cases {
			for _, host := range hosts {
				if _, ok := c.Answer(host); ok {
					noteRules(t, compile(t, c.File, c.Source, host), fired)
				}
			}
		}
		for _, r := range explain.RulesOf(family) {
			if !fired[r.Name] {
				t.Errorf("%s: no corpus case fires %s", family, r.Name)
			}
			delete(fired, r.Name)
		}
		for name := range fired {
			t.Errorf("%s: %s fires, but is not among the host's rules", family, name)
		}
	}
}

// noteRules adds the rules that some runs of p apply.
func noteRules(t *testing.T, p *oracle.Program, fired map[string]bool) {
	t.Helper()
	orders, err := p.Orders(t.Context(), oracle.Listing{Limit: 8})
	if err != nil {
		t.Errorf("%s: %v", p.Source().Text, err)
		return
	}
	for _, o := range orders.Outcomes {
		err := p.Trace(t.Context(), o, func(_ *semantics.Machine, e semantics.Event) bool {
			if e.Rule != nil {
				fired[e.Rule.Name] = true
			}
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
