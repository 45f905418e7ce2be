package oracle

import (
	"cmp"
	"context"

	"github.com/orderchk/orderchk/explore"
)

// A Claim is a statement about what a run prints. A placeholder in the output matches anything.
type Claim struct {
	// Lines is the whole output, of both streams.
	Lines []string
	// Relative claims only that Lines all appear, in this order, among any others. A line
	// that the program can spell out is not guaranteed by a placeholder that might hide it.
	Relative bool
}

// A Judgement says how far a [Claim] holds.
type Judgement struct {
	Verdict Verdict `json:"verdict"`
	// Witness is a run of which the claim is true, and Counterexample one of which it is
	// false. Each is an ordinary run if there is one, and otherwise needs as little as it can.
	Witness        *Outcome `json:"witness"`
	Counterexample *Outcome `json:"counterexample"`
	// Stopped says why the search stopped early, if it did.
	Stopped string `json:"stopped,omitempty"`
	Notes   []Note `json:"notes,omitempty"`
}

// Check judges a claim. A search that is cut short is an answer, not an error; any error is an *[Error].
func (p *Program) Check(ctx context.Context, claim Claim) (*Judgement, error) {
	p.startBudget(ctx)
	j := p.judgeAnonymously(claim)
	if j == nil {
		var err error
		if j, err = p.judge(claim); err != nil {
			return nil, err
		}
	}
	p.notebook.thorough = p.notebook.thorough || j.Verdict == Guaranteed || j.Verdict == Conditional
	j.Notes = p.Notes()
	return j, nil
}

func (p *Program) judge(claim Claim) (*Judgement, error) {
	if claim.Relative {
		return p.judgeRelative(claim.Lines)
	}
	return p.judgeBy(func(holds bool) explore.Monitor { return newWholeOutput(claim.Lines, holds) })
}

// judgeBy judges a claim, given monitors that want the runs of which it holds, or does not.
func (p *Program) judgeBy(monitor func(holds bool) explore.Monitor) (*Judgement, error) {
	j := &Judgement{Verdict: Unknown}
	search := func(holds bool) quest {
		return func(m *model) (*explore.Run, error) { return m.Find(monitor(holds)) }
	}
	var against, forIt error
	if j.Counterexample, against = p.pursue(search(false), p.options.ordinary()); p.refusal(against) != nil {
		return nil, p.refusal(against)
	}
	if j.Witness, forIt = p.pursue(search(true), p.options.ordinary()); p.refusal(forIt) != nil {
		return nil, p.refusal(forIt)
	}
	if j.Counterexample == nil && against == nil {
		j.Counterexample, against = p.easiestUnusual(search(false))
	}
	if j.Witness == nil && forIt == nil {
		j.Witness, forIt = p.easiestUnusual(search(true))
	}
	err := cmp.Or(against, forIt)
	switch {
	case j.Witness != nil && j.Counterexample != nil && j.Counterexample.Ordinary:
		j.Verdict = Possible
	case j.Witness != nil && j.Counterexample != nil:
		j.Verdict = Conditional
	case j.Witness != nil && against == nil:
		j.Verdict = Guaranteed
	case j.Counterexample != nil && forIt == nil:
		j.Verdict = Impossible
	case err == nil:
		err = errNoRun
	}
	j.Stopped = p.reason(err)
	return j, nil
}
