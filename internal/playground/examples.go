package playground

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/oracle"
)

// An example is a case of the corpus, without its answers.
type example struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
	Source string `json:"source"`
	Module bool   `json:"module"`
	// Host is set if the case is about one kind of runtime, though its APIs may fit both.
	Host string `json:"host"`
}

// firstExample is what the page opens with.
const firstExample = "textbook/timeout-vs-immediate-at-top-level"

func examples() []example {
	var list []example
	cases, _ := corpus.All() // its own tests parse every case
	for _, c := range cases {
		e := example{Name: c.Name, Reason: c.Reason, Source: strings.TrimSpace(c.Source), Module: strings.HasSuffix(c.File, ".mjs")}
		if set, _, _ := strings.Cut(c.Name, "/"); set == oracle.AnyNode || set == oracle.Browser {
			e.Host = set
		}
		if c.Name == firstExample {
			list = slices.Insert(list, 0, e)
		} else {
			list = append(list, e)
		}
	}
	return list
}
