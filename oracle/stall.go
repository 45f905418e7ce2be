package oracle

import (
	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics/node"
)

// A quest looks for some sort of run in a model.
type quest func(*model) (*explore.Run, error)

// longestStall is more than a century, and as a time.Duration does not overflow.
const longestStall = 1 << 42

// beyondOrdinary pursues a quest that the ordinary runs have been searched for in vain.
// It returns the run that needs the least stall, and one that needs failed I/O; either
// may be nil. Unless both are wanted, it stops at the first.
func (p *Program) beyondOrdinary(by consulted, find quest, both bool) (stalled, failed *Outcome, err error) {
	ordinary, widest := p.options.ordinary(), p.options.widest()
	if by.clock && widest.stall != ordinary.stall {
		stalled, err = p.leastStall(find, false)
		by.failures = by.failures || p.model(timing{stall: widest.stall}).consulted().failures
	}
	if err != nil || !by.failures || !widest.failures || stalled != nil && !both {
		return stalled, nil, err
	}
	failing := timing{stall: ordinary.stall, failures: true}
	if failed, err = p.pursue(find, failing); failed != nil || stalled != nil || err != nil {
		return stalled, failed, err
	}
	if p.model(failing).consulted().clock && widest.stall != ordinary.stall {
		failed, err = p.leastStall(find, true)
	}
	return nil, failed, err
}

func (p *Program) pursue(find quest, t timing) (*Outcome, error) {
	m := p.model(t)
	run, err := find(m)
	if run == nil && err == nil && m.luckMatters() {
		m = p.withLastingLuck(m)
		run, err = find(m)
	}
	if run == nil {
		return nil, err
	}
	return new(p.outcome(m, run)), nil
}

// leastStall finds the least stall at which a quest succeeds, given that an ordinary one is too short.
// A longer bound allows every run that a shorter one does, so it can gallop and then bisect.
// After an error the outcome, if there is one, may need less than it says.
func (p *Program) leastStall(find quest, failures bool) (*Outcome, error) {
	enough := p.options.widest().stall
	best, err := p.pursue(find, timing{stall: enough, failures: failures})
	if best == nil {
		return nil, err
	}
	if enough == node.Any {
		enough = longestStall
	}
	for short := ordinaryStall; short+1 < enough; {
		t := timing{stall: min(short*8, (short+enough)/2), failures: failures}
		found, err := p.pursue(find, t)
		if err != nil {
			return best, err
		}
		if found != nil {
			best, enough = found, t.stall
		} else {
			short = t.stall
		}
		delete(p.models, t) // an outcome keeps its own
	}
	return best, nil
}
