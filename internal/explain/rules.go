package explain

import (
	"slices"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/node"
)

// RulesOf returns every rule that a run on a host can apply.
func RulesOf(host string) []Rule {
	own := node.Rules()
	if host == oracle.Browser {
		own = browser.Rules()
	}
	var rules []Rule
	for _, r := range slices.Concat(semantics.PromiseRules(), own) {
		rules = append(rules, ruleOf(r))
	}
	return rules
}

func ruleOf(r *semantics.Rule) Rule { return Rule{r.Name, r.Summary, r.Source} }

// hostRule returns the host's rule with one of these names, whether or not the run has applied it.
func (w *Walk) hostRule(names ...string) Rule {
	for _, r := range RulesOf(w.Host) {
		if slices.Contains(names, r.Name) {
			return r
		}
	}
	return Rule{}
}

// drainRule returns the rule that runs microtasks before the loop moves on.
func (w *Walk) drainRule() Rule { return w.hostRule("tick", "checkpoint") }

// timerRule returns the rule that orders timers of different delays.
func (w *Walk) timerRule() Rule { return w.hostRule("timer-guarantee", "timer-order") }

// jobOrder is what every microtask relies on. It has no moment at which it could fire.
var jobOrder = Rule{
	"job-order", "Promise jobs run in the order in which they were queued.",
	"https://tc39.es/ecma262/#sec-hostenqueuepromisejob",
}
