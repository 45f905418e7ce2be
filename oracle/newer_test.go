package oracle_test

import (
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

func TestAFunctionThatNode22Lacks(t *testing.T) {
	const call = "Promise.try(() => console.log('tried'))"
	tests := []struct {
		host, source string
		count        string
		end          oracle.End
		notes        int
	}{
		{"node", call, "1", oracle.Done, 1},
		{"node22", call, "1", oracle.Uncaught, 0},
		{"node", "if (Promise.try) " + call, "2", oracle.Done, 0},
	}
	for _, test := range tests {
		got := orders(t, test.source, oracle.Options{Host: test.host}, oracle.Listing{Limit: 1})
		if got.Count != test.count || got.Outcomes[0].End != test.end || len(got.Notes) != test.notes {
			t.Errorf("%s on %s: %+v", test.source, test.host, got)
		}
	}
}
