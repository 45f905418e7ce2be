package node

import "github.com/orderchk/orderchk/semantics"

var rules []*semantics.Rule

func rule(name, summary, source string) *semantics.Rule {
	r := &semantics.Rule{Name: name, Summary: summary, Source: source}
	rules = append(rules, r)
	return r
}
