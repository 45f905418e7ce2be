package conform

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/semantics/node"
)

// The model's clock is symbolic, and does not tell apart times that print the same. So a run's
// callbacks are laid out again here, in as few turns of the loop as they fit, and each read of
// the clock is given the earliest time at which Node's timer lists do what the run needs.

// A plan tells js/planned.js when things must happen.
type plan struct {
	// Waits has the time, in milliseconds from the first, for points such as "timer2": just before the second timer starts.
	Waits map[string]int `json:"waits"`
	// At the points in Fresh the clock must just have ticked, and at those in Late, Date must have.
	Fresh []string `json:"fresh"`
	Late  []string `json:"late"`
	// Turns is the number of check phases. After those in Rests the loop runs dry.
	Turns int   `json:"turns"`
	Rests []int `json:"rests"`
	// Restarts has the exceptions, counted from 1, after which a check phase goes on with the next one's immediates.
	Restarts []int `json:"restarts"`
	// Polls has the poll phases that complete I/O, by the number of check phases before them.
	Polls map[int]*poll `json:"polls"`
	// Order has a poll and a call, counted from 1, for each I/O result. Call 0 is a callback that only lets ticks run.
	Order [][2]int `json:"order"`
	IO    bool     `json:"io"`
	Hold  bool     `json:"hold"`
	// Hurry says that some stretch of the run has only a few milliseconds.
	Hurry bool `json:"hurry"`
}

type poll struct {
	Results int  `json:"results"`
	Last    int  `json:"last"` // the last of its calls to be made since the check phase before, if any
	Bare    bool `json:"bare"` // an exception has left ticks waiting, which a spare callback would run
}

// delicate reports whether the plan is spoilt by what Node does when its timers and I/O are first used.
func (p plan) delicate() bool {
	for _, poll := range p.Polls {
		if poll.Bare {
			return true
		}
	}
	return p.Hurry
}

// Why a plan may not bring its order about.
const (
	needsCoarseClock = "this order needs the timers' clock to lag behind the program's, as libuv's does on Linux at 1000 Hz"
	needsPause       = "no waits were found that suit every timer, so part of this order is left to chance"
)

// mostLayouts bounds the search for a layout that keeps every constraint.
const mostLayouts = 2000

// schedule returns the plan for a run. If it cannot be relied on, doubt says why.
func schedule(ctx context.Context, entries []entry) (p plan, doubt string, err error) {
	for lag := range coarseLag + 1 {
		if lag == coarseLag {
			doubt = needsCoarseClock
		}
		var choices []bool
		for range mostLayouts {
			l := lay(entries, choices, lag, true)
			if err := ctx.Err(); err != nil {
				return plan{}, "", err
			}
			if !l.broken {
				return l.finish(), doubt, nil
			}
			if choices = otherChoices(l.choices[:l.asked]); choices == nil {
				break
			}
		}
		if !slices.ContainsFunc(entries, func(e entry) bool { return e.Kind == node.ClockUsed }) {
			break
		}
	}
	return lay(entries, nil, 0, false).finish(), needsPause, nil
}

// otherChoices takes the other branch of the latest choice that has one left. It returns nil if none has.
func otherChoices(choices []bool) []bool {
	for at, taken := range slices.Backward(choices) {
		if !taken {
			return append(choices[:at], true)
		}
	}
	return nil
}

func (l *layout) finish() plan {
	limits := l.limits()
	l.partReadings()
	l.loosen(limits)
	tight := slices.DeleteFunc(limits, func(t limit) bool { return l.slack(t) >= roomy })
	l.Waits, l.Fresh, l.Late, l.Hurry = l.waits(), l.fresh(tight), l.latePoints(), len(tight) > 0
	if l.counts["timer"] == 0 && len(l.spans) == 0 && !l.IO {
		l.Turns, l.Waits = 0, map[string]int{}
	}
	return l.plan
}
