package oracle_test

import (
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle"
)

func timers(delays ...int) string {
	var b strings.Builder
	for i, delay := range delays {
		fmt.Fprintf(&b, "setTimeout(() => console.log('timer %d'), %d)\n", i, delay)
	}
	return b.String()
}

// The figures follow from Node's timer lists: a timer's start is a fresh read of the
// clock, so a stall between two calls as long as the difference of their delays swaps them.
func TestLeastStall(t *testing.T) {
	tests := []struct {
		source        string
		verdict       oracle.Verdict
		ordinary, all string
		margin        int
	}{
		{timers(100, 200, 300, 400, 500, 600, 700, 800, 900, 1000), oracle.Guaranteed, "1", "1", 0},
		{timers(200, 100), oracle.Conditional, "1", "2", 100},
		{timers(2, 1), oracle.Racy, "2", "2", 0},
		{timers(10, 15, 10), oracle.Conditional, "1", "2", 5},
		{timers(800, 700, 600, 500, 400, 300, 200, 100), oracle.Conditional, "1", "40320", 100},
		{timers(1200, 1100, 1000, 900, 800, 700, 600, 500, 400, 300, 200, 100), oracle.Conditional, "1", "", 100},
	}
	for _, test := range tests {
		result := orders(t, test.source, oracle.Options{}, oracle.Listing{Limit: 20})
		margin := 0
		if result.MarginMS != nil {
			margin = *result.MarginMS
		}
		if !result.Complete || result.Verdict != test.verdict || result.Count != test.ordinary || margin != test.margin {
			t.Errorf("%s is %s with %s orders and margin %d (%s)", test.source, result.Verdict, result.Count, margin, result.Stopped)
		}
		if test.all == "" {
			continue
		}
		if all := orders(t, test.source, oracle.Options{}, oracle.Listing{All: true}); all.Count != test.all {
			t.Errorf("%s has %s orders in all (%s), want %s", test.source, all.Count, all.Stopped, test.all)
		}
	}
}

func TestAssumedStall(t *testing.T) {
	for stall, want := range map[time.Duration]oracle.Verdict{
		99 * time.Millisecond:    oracle.Guaranteed,
		99500 * time.Microsecond: oracle.Conditional,
		100 * time.Millisecond:   oracle.Conditional,
	} {
		if got := orders(t, timers(200, 100), oracle.Options{MaxStall: &stall}, oracle.Listing{}).Verdict; got != want {
			t.Errorf("with stalls of up to %v: %s, want %s", stall, got, want)
		}
	}
}

// Counting this takes long enough for the search for a margin to start on another core.
func TestASecondCoreDoesNotChangeTheAnswer(t *testing.T) {
	const source = `
		const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
		for (const ms of [10, 20, 30, 40, 50]) (async () => {
			for (let i = 0; i < 8; i++) { await sleep(ms); console.log(ms, i) }
		})()`
	answer := func(cores int) string {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		text, err := json.Marshal(orders(t, source, oracle.Options{Host: "node24"}, oracle.Listing{Limit: 3}))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	if one, two := answer(1), answer(2); one != two || !strings.Contains(one, `"stall_ms"`) {
		t.Errorf("on one core:\n%s\non two:\n%s", one, two)
	}
}

// Browsers round performance.now to a tenth of a millisecond or more.
func TestABrowsersFineClockNeedNotMove(t *testing.T) {
	const source = "const start = performance.now(); console.log(performance.now() > start, performance.now() >= start)"
	if result := orders(t, source, oracle.Options{Host: oracle.Browser}, oracle.Listing{}); result.Verdict != oracle.Racy || result.Count != "2" {
		t.Errorf("got %+v, want the first comparison to go both ways", result)
	}
}
