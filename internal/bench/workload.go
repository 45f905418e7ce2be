package bench

import (
	"fmt"
	"math/big"
	"path"
	"slices"
	"time"

	"github.com/orderchk/orderchk/corpus"
)

// A Workload is one CommonJS program, what the checker must say of it, and how fast.
type Workload struct {
	Name   string
	Source string

	DefaultPool bool // four threads, and not a pool with no limit
	CountOnly   bool // list no outcome

	Want Answer

	Budget time.Duration // zero for an everyday snippet, which is measured against Node itself
	Tenth  string        // the workload that does a tenth of this one's work, if time must be linear
}

// An Answer is what is known of a program without the checker. A zero field is not known.
type Answer struct {
	Verdict  string
	Count    *big.Int // of ordinary outcomes
	MarginMS int      // the least stall that adds an outcome
	Lines    []string // of the first outcome
}

// Workloads returns every workload.
func Workloads() ([]Workload, error) {
	everyday, err := everydayWorkloads()
	if err != nil {
		return nil, err
	}
	return slices.Concat(independentWorkloads(), timerWorkloads(), jobWorkloads(), everyday), nil
}

func independentWorkloads() []Workload {
	const threads = 4
	return []Workload{
		{
			Name: "fanout-200", Source: render("families/fanout.js", 200), CountOnly: true,
			Want: Answer{Verdict: "racy", Count: factorial(200)}, Budget: time.Second,
		},
		{
			Name: "chains-100", Source: render("families/chains.js", 100), CountOnly: true,
			Want: Answer{Verdict: "racy", Count: countChains(100)}, Budget: time.Second,
		},
		{
			Name: "fanout-60-four-threads", Source: render("families/fanout.js", 60), CountOnly: true, DefaultPool: true,
			Want: Answer{Verdict: "racy", Count: countWindow(60, threads)}, Budget: 2 * time.Second,
		},
	}
}

func timerWorkloads() []Workload {
	workload := func(name, template string, n int, want Answer) Workload {
		return Workload{Name: name, Source: render("workloads/"+template+".js", n), Want: want, Budget: time.Second}
	}
	guaranteed := Answer{Verdict: "guaranteed", Count: number(1)}
	// Some timer is made before one that is 10 ms shorter, so that stall makes their deadlines tie.
	overtaken := Answer{Verdict: "conditional", Count: number(1), MarginMS: 10}
	return []Workload{
		workload("timers-30-ascending", "timers", 1, guaranteed),
		workload("timers-30-descending", "timers", 30, overtaken),
		workload("timers-30-shuffled", "timers", 12, overtaken),
		// Equal delays share one first-in, first-out list.
		workload("loops-5x10-equal", "loops", 0, guaranteed),
		// The loops drift apart by 20 ms a round, and the last is never lapped.
		workload("loops-5x10-apart", "loops", 20, Answer{Verdict: "conditional", Count: number(1)}),
		// The deadlines meet at multiples of a second, where one tick of the clock decides.
		workload("loops-5x10-meeting", "loops", 1000, Answer{Verdict: "racy"}),
		workload("interval-1000", "interval", 1000, guaranteed),
	}
}

func jobWorkloads() []Workload {
	var workloads []Workload
	for _, style := range []string{"awaits", "thens"} {
		workload := func(jobs int, budget time.Duration) Workload {
			return Workload{
				Name: fmt.Sprint(style, "-", jobs), Source: render("workloads/"+style+".js", jobs), Budget: budget,
				Want: Answer{Verdict: "guaranteed", Count: number(1), Lines: []string{fmt.Sprint(jobs, " jobs")}},
			}
		}
		small, large := workload(100_000, 500*time.Millisecond), workload(1_000_000, 5*time.Second)
		large.Tenth = small.Name
		workloads = append(workloads, small, large)
	}
	return workloads
}

func everydayWorkloads() ([]Workload, error) {
	var workloads []Workload
	for _, snippet := range []struct {
		name string
		want Answer
	}{
		{"textbook/async-returns-promise", Answer{Verdict: "guaranteed", Count: number(1)}},
		{"textbook/timeout-vs-immediate-at-top-level", Answer{Verdict: "racy", Count: number(2)}},
		{"textbook/timeout-vs-immediate-inside-io", Answer{Verdict: "guaranteed", Count: number(1)}},
		{"textbook/job-polling", Answer{Verdict: "conditional", Count: number(1)}},
		{"node/timeout-descending", Answer{Verdict: "conditional", Count: number(1), MarginMS: 100}},
	} {
		c, err := corpus.Load(snippet.name)
		if err != nil {
			return nil, err
		}
		workloads = append(workloads, Workload{Name: path.Base(c.Name), Source: c.Source, Want: snippet.want})
	}
	return workloads, nil
}
