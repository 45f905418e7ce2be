package oracle

import (
	"cmp"
	"context"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// Misread returns the lines that someone who makes these mistakes would expect p to print on an idle
// machine, and the ending. They are no outcome of p, and nothing about the run is kept for later questions.
// The error is an *[Error], or says which limit stopped the run.
func (p *Program) Misread(ctx context.Context, mistakes semantics.Mistakes) ([]string, End, error) {
	p.startBudget(ctx)
	machine := semantics.NewMistaken(p.code, p.source, p.newHost(timing{}), mistakes)
	runs, _, err := explore.New(system{machine}, explore.Options{Threads: p.options.threads(), Poll: p.budget.poll}).List(1)
	switch {
	case len(runs) == 0:
		return nil, "", p.failure(cmp.Or(err, errNoRun))
	case runs[0].Ending == explore.Cut || len(runs[0].Repeat) > 0:
		return nil, "", explore.ErrHorizon
	}
	lines := make([]string, len(runs[0].Lines))
	for i, printed := range runs[0].Lines {
		lines[i] = shown(printed)
	}
	end, _ := decodeEnding(runs[0].Ending)
	return lines, end, nil
}
