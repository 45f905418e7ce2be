package playground

import (
	"context"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/internal/steer"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
)

// A run is a walk, and its outcome as the diagram would show it.
type run struct {
	*explain.Walk
	Order order `json:"order"`
}

func askRun(ctx context.Context, r request) (any, error) {
	p, o, err := r.follow(ctx)
	if err != nil {
		return nil, err
	}
	return runOf(ctx, p, *o, r.Route)
}

func runOf(ctx context.Context, p *oracle.Program, o oracle.Outcome, route oracle.Route) (*run, error) {
	w, err := explain.Run(ctx, p, o)
	if err != nil {
		return nil, err
	}
	w.FindRaces(ctx, p)
	shorten(w)
	return &run{w, order{Row: report.RowOf(o, longestText), Route: route}}, nil
}

// shownOfBranch is how many of its next lines a branch shows.
const shownOfBranch = 4

// shorten bounds the texts of a walk and makes them printable. It leaves each branch only the lines after its race.
func shorten(w *explain.Walk) {
	tidy := func(text *string) { *text = lang.Printable(brief(*text)) }
	w.Outcome.Lines, w.Outcome.Stdout = nil, "" // the steps have them
	for i := range w.Steps {
		tidy(&w.Steps[i].Text)
		for j := range w.Steps[i].Stack {
			tidy(&w.Steps[i].Stack[j].Name)
		}
	}
	for i := range w.Entries {
		tidy(&w.Entries[i].Label)
	}
	for i := range w.Callbacks {
		tidy(&w.Callbacks[i].Title)
	}
	for i := range w.Races {
		race, printed := &w.Races[i], 0
		if tidy(&race.Text); race.Step > 0 {
			printed = w.Steps[race.Step-1].Printed
		}
		for j := range race.Branches {
			b := &race.Branches[j]
			tidy(&b.Text)
			rest := b.Lines[min(printed, len(b.Lines)):]
			b.Lines = append([]string{}, rest[:min(len(rest), shownOfBranch)]...)
			for k := range b.Lines {
				tidy(&b.Lines[k])
			}
			if len(rest) > shownOfBranch {
				b.Lines = append(b.Lines, "…")
			}
		}
	}
}

func askRepro(ctx context.Context, r request) (any, error) {
	p, o, err := r.follow(ctx)
	if err != nil {
		return nil, err
	}
	if p.Host() == oracle.Browser {
		return steer.Repro(ctx, p, *o, nil)
	}
	rewritten, err := conform.Repro(ctx, p, *o)
	return rewritten.Source, err
}
