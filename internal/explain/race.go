package explain

import (
	"context"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// A Race is a step at which a run could have gone another way.
type Race struct {
	Step int `json:"step"`
	// Text says what this run does there.
	Text     string   `json:"text"`
	Branches []Branch `json:"branches"`
}

// A Branch is another way. Its run has the same steps before that of its race.
type Branch struct {
	Text string `json:"text"`
	// Route gives the run to [oracle.Program.Follow].
	Route oracle.Route `json:"route"`
	// Lines is how that run's output begins, and Differs says that its outcome is not the walk's.
	Lines   []string `json:"lines"`
	Differs bool     `json:"differs"`
}

// The budget for the races of one walk.
const (
	mostDetours     = 200
	mostDetourSteps = 40_000
	mostBranchLines = 200
)

// FindRaces fills in the races of a walk of p: the other ways that need no longer stall than it does.
// If a limit stops it, MoreRaces is set.
func (w *Walk) FindRaces(ctx context.Context, p *oracle.Program) {
	routes, all, _ := p.Detours(ctx, w.Outcome, w.moves, min(mostDetours, mostDetourSteps/len(w.Steps)))
	w.MoreRaces = !all
	for _, route := range routes {
		o, err := p.Follow(ctx, route)
		var other *Walk
		if err == nil {
			other, err = Run(ctx, p, *o)
		}
		if err != nil {
			w.MoreRaces = true
			break
		}
		w.addBranch(other, route)
	}
	slices.SortStableFunc(w.Races, func(a, b Race) int { return a.Step - b.Step })
}

func (w *Walk) addBranch(other *Walk, route oracle.Route) {
	step, differs := part(w, other), !sameOutcome(w.Outcome, other.Outcome)
	if step == None || !differs && sameCallbacks(w, other) {
		return // only the loop's idle turns differ
	}
	at := slices.IndexFunc(w.Races, func(r Race) bool { return r.Step == step })
	if at < 0 {
		at, w.Races = len(w.Races), append(w.Races, Race{Step: step, Text: w.way(step)})
	}
	lines := other.Outcome.Lines
	b := Branch{Text: otherWay(w.way(step), other.way(step)), Route: route, Lines: lines[:min(len(lines), mostBranchLines)], Differs: differs}
	race := &w.Races[at]
	if !slices.ContainsFunc(race.Branches, func(known Branch) bool { return known.Text == b.Text && slices.Equal(known.Lines, b.Lines) }) {
		race.Branches = append(race.Branches, b)
	}
}

// way says what a run does at a step where another does something else.
func (w *Walk) way(step int) string {
	switch s := w.Steps[step]; {
	case s.Kind == Starts && w.Callbacks[s.Callback].Kind == "io" && s.Rule != ruleUserEvent:
		return w.Callbacks[s.Callback].Title + " finishes first"
	case s.Kind == Starts:
		return s.Text + " first"
	case s.Kind == Prints:
		return "the program prints " + quote(s.Text)
	default:
		return s.Text
	}
}

// otherWay tells a way from one that reads the same, as when one line starts several reads.
func otherWay(ours, theirs string) string {
	if rest, definite := strings.CutPrefix(theirs, "the "); definite && ours == theirs {
		return "another " + rest
	}
	return theirs
}

// part returns the first step at which two walks differ, or None.
func part(a, b *Walk) int {
	for i := range min(len(a.Steps), len(b.Steps)) {
		if !sameStep(a.Steps[i], b.Steps[i]) {
			return i
		}
	}
	return None
}

func sameStep(s, t Step) bool {
	return s.Kind == t.Kind && s.Text == t.Text && s.Place == t.Place && s.choice == t.choice && slices.Equal(s.Entries, t.Entries)
}

func sameOutcome(a, b oracle.Outcome) bool {
	return slices.Equal(a.Lines, b.Lines) && a.End == b.End && a.Exit == b.Exit
}

func sameCallbacks(a, b *Walk) bool {
	return slices.EqualFunc(a.Callbacks, b.Callbacks, func(c, d Callback) bool { return c.Entry == d.Entry && c.Title == d.Title })
}
