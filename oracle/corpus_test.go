package oracle_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
)

// Nearly every test here starts with one of these.
var (
	compile = oracletest.Compile
	orders  = oracletest.Orders
)

func TestCorpus(t *testing.T) {
	cases, err := corpus.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		for _, host := range oracle.Hosts() {
			if answer, ok := c.Answer(host); ok {
				t.Run(c.Name+"/"+host, func(t *testing.T) { checkCase(t, c, host, answer) })
			}
		}
	}
}

func checkCase(t *testing.T, c corpus.Case, host string, answer corpus.Answer) {
	t.Helper()
	p := compile(t, c.File, c.Source, oracletest.CorpusOptions(host))
	listing := oracle.Listing{All: true, Limit: 1000}
	if !answer.Exact {
		listing.Limit = 50 // there may be infinitely many
	}
	result, err := p.Orders(t.Context(), listing)
	if err != nil {
		t.Fatal(err)
	}
	if !result.Complete {
		t.Fatalf("the search stopped: %s", result.Stopped)
	}
	var got, want []string
	for _, o := range result.Outcomes {
		got = append(got, corpus.Outcome{Lines: o.Lines, End: corpus.End(o.End), Exit: o.Exit}.String())
	}
	for _, o := range answer.Outcomes {
		want = append(want, o.String())
		if allowed, err := p.Allows(o.Lines); !allowed {
			t.Errorf("Allows(%q) = false, %v", o.Lines, err)
		}
	}
	if slices.Sort(got); !answer.Exact {
		got = slices.DeleteFunc(got, func(o string) bool { return !slices.Contains(want, o) })
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("outcomes (-real +model):\n%s", diff)
	}
}
