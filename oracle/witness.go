package oracle

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/explore"
)

// Witness returns some run, ordinary or not, that prints exactly these lines, or if prefix is set
// starts with them. It is nil if there is none. Unlike [Program.Check] it does not look for the
// run that needs least, so it is quicker, and says nothing of what the outcome needs.
func (p *Program) Witness(ctx context.Context, lines []string, prefix bool) (*Outcome, error) {
	p.startBudget(ctx)
	whole := newWholeOutput(lines, true)
	var monitor explore.Monitor = whole
	if prefix {
		monitor = opening{whole}
	}
	o, err := p.pursue(func(m *model) (*explore.Run, error) { return m.Find(monitor) }, p.options.widest())
	return o, p.failure(err)
}

// An opening is a monitor that wants the runs which start with some lines.
type opening struct{ *wholeOutput }

func (o opening) Next(state uint32, printed string) uint32 {
	if o.Accepts(state, "", false) {
		return state
	}
	return o.wholeOutput.Next(state, printed)
}

func (o opening) Accepts(state uint32, _ explore.Ending, _ bool) bool {
	return slices.Contains(o.sets[state], len(o.lines))
}

// Outcomes returns up to limit outcomes, ordinary or not, and reports whether that is all of them.
// Like [Program.Witness], it says nothing of what each one needs.
func (p *Program) Outcomes(ctx context.Context, limit int) (outcomes []Outcome, all bool, err error) {
	p.startBudget(ctx)
	m := p.model(p.options.widest())
	runs, all, err := m.List(limit)
	for _, run := range runs {
		outcomes = append(outcomes, p.outcome(m, run))
	}
	return outcomes, all && err == nil, p.failure(err)
}
