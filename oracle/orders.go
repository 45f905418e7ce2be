package oracle

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/orderchk/orderchk/explore"
)

// A Verdict is the answer to a question.
type Verdict string

// The verdicts of [Program.Orders] and [Program.Check].
const (
	Guaranteed  Verdict = "guaranteed"  // one outcome, or a true claim, whatever the timing and whatever fails
	Conditional Verdict = "conditional" // the same, but only for ordinary runs
	Racy        Verdict = "racy"        // several ordinary outcomes
	Possible    Verdict = "possible"    // the claim is true of some runs only
	Impossible  Verdict = "impossible"  // the claim is true of no run
	Unknown     Verdict = "unknown"     // the search stopped before it could tell
)

// Infinite is the Count of a program that has infinitely many outcomes.
const Infinite = "infinite"

// A Listing says which outcomes [Program.Orders] lists and counts.
type Listing struct {
	Limit int  // how many to list; 0 only counts
	All   bool // every outcome, not only the ordinary ones
}

// Orders is what can be said about all the outputs of a program.
type Orders struct {
	Verdict Verdict `json:"verdict"`
	// Complete is false if the search stopped early. Then Count is a lower bound, and Stopped says why.
	Complete bool `json:"complete"`
	// Count is the number of outcomes in decimal, or [Infinite].
	Count string `json:"count"`
	// MarginMS is the least stall that adds an outcome to the ordinary ones, or nil if none does.
	MarginMS *int `json:"margin_ms"`
	// Outcomes has first the one that an idle machine with prompt I/O prints, then the other
	// ordinary ones, then even without All the first that needs a stall or failed I/O.
	Outcomes []Outcome `json:"outcomes"`
	Stopped  string    `json:"stopped,omitempty"`
	Notes    []Note    `json:"notes,omitempty"`

	// OrdinaryKnown says that every ordinary run was searched, even if the search stopped afterwards.
	OrdinaryKnown bool `json:"-"`
	// Unusual says that an outcome was found which needs a stall or failed I/O, whether or not it is listed.
	Unusual bool `json:"-"`
}

// A census is the outcomes of one model.
type census struct {
	model *model
	runs  []*explore.Run
	all   bool // runs has every outcome
	count string
}

// takeCensus lists at least two outcomes, if there are so many, since that settles a race early.
// Unless that was all of them it counts, and calls counting first.
func (p *Program) takeCensus(t timing, limit int, counting func()) (census, error) {
	m := p.model(t)
	c, err := m.takeCensus(limit, counting)
	if err != nil || c.count == Infinite || !m.luckMatters() {
		return c, err
	}
	more, err := p.withLastingLuck(m).takeCensus(limit, func() {})
	if err != nil && len(more.runs) <= len(c.runs) || err == nil && more.count == c.count {
		return c, err
	}
	return more, err
}

func (m *model) takeCensus(limit int, counting func()) (census, error) {
	runs, all, err := m.List(max(limit, 2))
	c := census{m, runs, all, big.NewInt(int64(len(runs))).String()}
	if all || err != nil {
		return c, err
	}
	counting()
	count, err := m.Count()
	if count != nil {
		c.count = count.String()
	} else if err == nil {
		c.count = Infinite
	}
	return c, err
}

// addEndless counts the endless runs of a narrower model that this one does not have.
// A cycle that only a stall or a failure can break has a way out here, and so is no outcome.
func (c *census) addEndless(runs []*explore.Run) error {
	count, finite := new(big.Int).SetString(c.count, 10)
	for _, run := range runs {
		if !finite || run.Ending != explore.Forever {
			continue
		}
		found, err := c.model.FindOutcome(run)
		if err != nil {
			return err
		}
		if found == nil {
			c.count = count.Add(count, big.NewInt(1)).String()
		}
	}
	return nil
}

// Orders searches every run of p. A search that is cut short is an answer, not an
// error; any error is an *[Error].
func (p *Program) Orders(ctx context.Context, listing Listing) (*Orders, error) {
	p.startBudget(ctx)
	var other *aside
	ordinary, err := p.takeCensus(p.options.ordinary(), listing.Limit, func() { other = p.startAside(ctx) })
	m := ordinary.model
	unusual, searched := other.finish(p, err == nil)
	if refusal := p.refusal(err); refusal != nil {
		return nil, refusal
	}
	result := &Orders{Verdict: Unknown, Count: ordinary.count, Outcomes: []Outcome{}}
	for _, run := range ordinary.runs[:min(max(listing.Limit, 0), len(ordinary.runs))] {
		result.Outcomes = append(result.Outcomes, p.outcome(m, run))
	}
	if err == nil {
		if !searched {
			unusual = p.findUnusual(m.consulted(), !ordinary.all)
		}
		result.OrdinaryKnown, result.Unusual, result.MarginMS, err = true, len(unusual.outcomes) > 0, unusual.margin, unusual.err
	}
	switch {
	case len(ordinary.runs) > 1:
		result.Verdict = Racy
	case result.Unusual:
		result.Verdict = Conditional
	case err == nil && len(ordinary.runs) == 1:
		result.Verdict = Guaranteed
	case err == nil:
		err = errNoRun
	}
	if listing.Limit > 0 && result.Unusual {
		result.Outcomes = append(result.Outcomes, unusual.outcomes...)
	}
	if listing.All && result.Unusual && err == nil {
		err = p.listAll(result, ordinary, listing.Limit)
	}
	if listing.All {
		result.Outcomes = result.Outcomes[:min(max(listing.Limit, 0), len(result.Outcomes))]
	}
	result.Complete, result.Stopped = err == nil, p.reason(err)
	p.notebook.thorough = p.notebook.thorough || result.OrdinaryKnown
	result.Notes = p.Notes()
	return result, nil
}

// unusual is the first outcomes that no ordinary run has.
type unusual struct {
	outcomes []Outcome
	margin   *int
	err      error
}

// findUnusual is told whether there are more ordinary outcomes than were listed.
func (p *Program) findUnusual(by consulted, many bool) unusual {
	stalled, failed, err := p.beyondOrdinary(by, func(m *model) (*explore.Run, error) {
		ordinary := p.options.ordinary()
		ordinary.lasting = m.timing.lasting && ordinary.stall != 0
		if many && m.timing.failures {
			if run := m.earlyRunOutside(p.model(ordinary)); run != nil {
				return run, nil
			}
		}
		return p.model(ordinary).language().Outside(m.Space)
	}, true)
	found := unusual{err: err}
	if stalled != nil {
		if found.outcomes = append(found.outcomes, *stalled); err == nil {
			found.margin = new(stalled.StallMS)
		}
	}
	if failed != nil && (stalled == nil || !stalled.run.SameOutcome(failed.run)) {
		found.outcomes = append(found.outcomes, *failed)
	}
	return found
}

// earlyRunOutside returns one of the first runs of m whose outcome other lacks, or nil. A failure nearly always shows
// among them, and looking for one outcome is cheap where the automaton of all is exponential in the concurrent I/O.
func (m *model) earlyRunOutside(other *model) *explore.Run {
	const tried = 4
	runs, _, _ := m.List(tried) // the full search that follows meets any error again
	for _, run := range runs {
		if run.Ending == explore.Cut || run.Ending == explore.Forever {
			break
		}
		if same, err := other.FindOutcome(run); err != nil {
			break
		} else if same == nil {
			return run
		}
	}
	return nil
}

// listAll adds the remaining outcomes to result, each with what it needs, and counts them all.
func (p *Program) listAll(result *Orders, ordinary census, limit int) error {
	all, err := p.takeCensus(p.options.widest(), limit+len(result.Outcomes), func() {})
	m := all.model
	if err == nil {
		err = all.addEndless(ordinary.runs)
	}
	if err == nil || len(all.runs) > len(result.Outcomes) && len(result.Outcomes) < limit {
		result.Count = all.count
	}
	for _, run := range all.runs {
		if err != nil || len(result.Outcomes) >= limit {
			break
		}
		if slices.ContainsFunc(result.Outcomes, func(o Outcome) bool { return o.run.SameOutcome(run) }) {
			continue
		}
		var o *Outcome
		if o, err = p.easiest(func(m *model) (*explore.Run, error) { return m.FindOutcome(run) }); o == nil {
			o = new(p.outcome(m, run))
		}
		result.Outcomes = append(result.Outcomes, *o)
	}
	return err
}

// easiest pursues a quest among the ordinary runs, then with stalls, then with failed I/O.
func (p *Program) easiest(find quest) (*Outcome, error) {
	if o, err := p.pursue(find, p.options.ordinary()); o != nil || err != nil {
		return o, err
	}
	return p.easiestUnusual(find)
}

func (p *Program) easiestUnusual(find quest) (*Outcome, error) {
	stalled, failed, err := p.beyondOrdinary(p.model(p.options.ordinary()).consulted(), find, false)
	return cmp.Or(stalled, failed), err
}

// First returns the outcome that [Program.Orders] lists first, without searching the other runs.
// The error is an *[Error], or says which limit stopped the search.
func (p *Program) First(ctx context.Context) (*Outcome, error) {
	p.startBudget(ctx)
	o, err := p.pursue(func(m *model) (*explore.Run, error) {
		runs, _, err := m.List(1)
		if len(runs) == 0 {
			return nil, cmp.Or(err, errNoRun)
		}
		return runs[0], nil
	}, p.options.ordinary())
	return o, p.failure(err)
}
