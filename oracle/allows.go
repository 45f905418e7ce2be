package oracle

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// Allows reports whether some run, ordinary or not, prints exactly these lines and then ends.
// What it works out is kept, so asking again takes microseconds.
func (p *Program) Allows(lines []string) (bool, error) {
	fit, err := p.Fit(context.Background(), lines)
	return len(fit.Ends) > 0, err
}

// A Fit says how far an output stays within the model.
type Fit struct {
	// Matched is the number of lines at the start of the output that some run also starts with.
	Matched int
	// Next holds the lines that can follow those.
	Next []string
	// Ends holds the ways in which a run can end after the whole output. If it is empty, the output is not allowed.
	Ends []Ending
}

// An Ending is how a run ends, with its exit code.
type Ending struct {
	End  End
	Exit int
}

// Fit follows an output through every run of p. The error is an *[Error], or says which limit stopped the search.
func (p *Program) Fit(ctx context.Context, lines []string) (Fit, error) {
	type position struct {
		state uint32
		line  int
	}
	p.startBudget(ctx)
	language := p.model(p.options.widest()).language()
	var fit Fit
	var next []explore.Arc
	seen := map[position]bool{}
	for stack := []position{{}}; len(stack) > 0; {
		at := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		state, err := language.State(at.state)
		if slices.Contains(state.Endings, explore.Cut) {
			err = explore.ErrHorizon
		}
		if err != nil {
			return Fit{}, p.failure(err)
		}
		if at.line > fit.Matched {
			fit.Matched, next = at.line, next[:0]
		}
		if at.line == fit.Matched {
			next = append(next, state.Arcs...)
		}
		if at.line == len(lines) {
			fit.Ends = append(fit.Ends, endings(state)...)
		}
		for _, arc := range state.Arcs {
			for _, end := range matches(arc.Line, lines, at.line) {
				if to := (position{arc.To, end}); !seen[to] {
					seen[to], stack = true, append(stack, to)
				}
			}
		}
	}
	for _, arc := range next {
		fit.Next = append(fit.Next, shown(arc.Line))
	}
	return fit, nil
}

func endings(state explore.State) []Ending {
	var list []Ending
	for _, ending := range state.Endings {
		end, exit := decodeEnding(ending)
		list = append(list, Ending{end, exit})
	}
	return list
}

// shown returns a printed line as an [Outcome] has it.
func shown(printed string) string {
	line, _ := semantics.SplitLine(printed)
	return semantics.ShowPlaceholders(line)
}
