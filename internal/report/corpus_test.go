package report

import (
	"strings"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/oracle"
)

// TestCorpusIsExplained keeps the reports in step with the hosts' traces, which they read by the names of rules.
func TestCorpusIsExplained(t *testing.T) {
	cases, err := corpus.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		host := "node24"
		if strings.HasPrefix(c.Name, "browser/") {
			host = oracle.Browser
		} else if _, ok := c.Answer(host); !ok {
			continue
		}
		p, err := oracle.Compile(c.File, []byte(c.Source), oracle.Options{Host: host})
		if err != nil {
			t.Fatalf("%s: %v", c.Name, err)
		}
		listing := oracle.Listing{Limit: 20}
		orders, err := p.Orders(t.Context(), listing)
		if err != nil {
			continue // a case may do with a failure's details what the model refuses
		}
		var text strings.Builder
		printer := NewPrinter(&text, Style{Width: 200})
		printer.Print(t.Context(), []Report{printer.Orders(t.Context(), p, listing, orders)})
		var wanted []string
		if orders.Verdict == oracle.Racy {
			wanted = append(wanted, "\n  race ", "\n  rule ")
		}
		if orders.MarginMS != nil {
			wanted = append(wanted, "if the process stalls for")
		}
		if orders.Outcomes[len(orders.Outcomes)-1].FailedIO {
			wanted = append(wanted, "\n  failure ")
		}
		for _, want := range wanted {
			if !strings.Contains(text.String(), want) {
				t.Errorf("the report of %s lacks %q:\n%s", c.Name, want, &text)
			}
		}
	}
}
