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
	// These have exceptions, counted from 1, after which one of the program's immediates must run before any tick.
	// For those in Restarts it runs in the same check phase, and for those in Skips in the next.
	Restarts []int `json:"restarts"`
	Skips    []int `json:"skips"`
	// Polls has the poll phases that complete I/O, by the number of check phases before them.
	Polls map[int]*poll `json:"polls"`
	// Order has a poll and a call, counted from 1, for each I/O result. Call 0 is a callback that only lets ticks run.
	Order [][2]int `json:"order"`
	// Postponed has the calls that are really made only in a later turn, and that turn.
	Postponed map[int]int `json:"postponed"`
	IO        bool        `json:"io"`
	Hold      bool        `json:"hold"`
	// Hurry says that some stretch of the run has only a few milliseconds.
	Hurry bool `json:"hurry"`
	// Serial gives the pool one thread, which makes it known when work is done. It is unset where
	// slow work could then hold up other work that has to come before a timer.
	Serial bool `json:"serial"`

	delicate bool // it is spoilt by what Node does when its timers and I/O are first used
}

type poll struct {
	Results int  `json:"results"`
	Last    int  `json:"last"` // the last of its calls to be made since the check phase before, if any
	Bare    bool `json:"bare"` // an exception has left ticks waiting, which a spare callback would run
}

// schedule returns the plan for a run.
func schedule(ctx context.Context, entries []entry) (p plan, doubt Doubt, err error) {
	for lag := range coarseLag + 1 {
		if lag == coarseLag {
			doubt = NeedsCoarseClock
		}
		if l, err := findLayout(ctx, entries, lag); err != nil {
			return plan{}, "", err
		} else if l != nil {
			return l.finish(), doubt, nil
		}
		if !slices.ContainsFunc(entries, func(e entry) bool { return e.Kind == node.ClockUsed }) {
			break
		}
	}
	return lay(entries, nil, 0, false).finish(), NeedsChance, nil
}

// These bound the search for a layout, and how far back from a broken constraint it looks for the cause.
const (
	mostLayouts   = 2000
	recentChoices = 64
)

// findLayout returns a layout that keeps every constraint, or nil. It takes as few other branches as it can.
func findLayout(ctx context.Context, entries []entry, lag int) (*layout, error) {
	untried, furthest := [][]int{{-1}}, 0
	for tried := 0; len(untried) > 0 && tried < mostLayouts && ctx.Err() == nil; tried++ {
		turned := untried[0]
		l := lay(entries, turned, lag, true)
		if !l.broken {
			return l, nil
		}
		var next [][]int
		for choice := l.asked - 1; choice > max(turned[len(turned)-1], l.asked-recentChoices); choice-- {
			next = append(next, append(slices.Clip(turned), choice))
		}
		if l.laid > furthest {
			untried, furthest = append(next, untried[1:]...), l.laid
		} else {
			untried = append(untried[1:], next...)
		}
	}
	return nil, ctx.Err()
}

func (l *layout) finish() plan {
	limits := l.limits()
	l.partReadings()
	l.loosen(limits)
	l.Serial = len(limits) == 0
	tight := slices.DeleteFunc(limits, func(t limit) bool { return l.slack(t) >= roomy })
	l.Waits, l.Fresh, l.Late, l.Hurry = l.waits(), l.fresh(tight), l.latePoints(), len(tight) > 0
	l.Serial, l.delicate = l.Serial || l.Hurry, l.Hurry || len(l.bare) > 0
	if l.counts["timer"] == 0 && len(l.spans) == 0 && !l.IO {
		l.Turns, l.Waits = 0, map[string]int{}
	}
	return l.plan
}
