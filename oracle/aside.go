package oracle

import (
	"context"
	"runtime"
	"time"
)

// A long count of the ordinary outcomes and the search for unusual ones need nothing
// from each other, so the second runs on another core, on a copy of the program. Both
// are deterministic, and the copy's result is used only if it searched what the program
// itself would have, so the answer does not depend on which finishes first.

// asideDelay keeps short searches on one core, where they cost less.
const asideDelay = 100 * time.Millisecond

// consulted is what a search has learnt about whether stalls and failures can matter.
type consulted struct{ clock, failures bool }

func (m *model) consulted() consulted {
	clock, failures := m.host.Consulted()
	return consulted{clock, failures}
}

// An aside is a search for unusual outcomes that may be running on another core.
type aside struct {
	copy    *Program
	assumed consulted
	timer   *time.Timer
	cancel  context.CancelFunc
	done    chan struct{}
	found   unusual
}

// startAside is called when the ordinary outcomes are about to be counted. It returns nil if there is nothing to gain.
func (p *Program) startAside(ctx context.Context) *aside {
	assumed := p.model(p.options.ordinary()).consulted()
	// A page can compile more code as it runs, which the copy would have to share.
	if assumed == (consulted{}) || runtime.GOMAXPROCS(0) < 2 || p.options.Host == Browser {
		return nil
	}
	a := &aside{copy: new(*p), assumed: assumed, done: make(chan struct{})}
	ctx, a.cancel = context.WithCancel(ctx)
	a.copy.options.Progress, a.copy.models, a.copy.budget = nil, map[timing]*model{}, &budget{}
	a.copy.startBudget(ctx)
	a.copy.budget.started = p.budget.started
	a.timer = time.AfterFunc(asideDelay, func() {
		defer close(a.done)
		a.found = a.copy.findUnusual(assumed, true)
	})
	return a
}

// finish returns what the aside found, if it started and what it assumed is all that has to be searched.
func (a *aside) finish(p *Program, wanted bool) (found unusual, ok bool) {
	if a == nil {
		return unusual{}, false
	}
	defer a.cancel()
	if a.timer.Stop() {
		return unusual{}, false
	}
	if ok = wanted && a.assumed == p.model(p.options.ordinary()).consulted(); !ok {
		a.cancel()
	}
	for waiting := time.NewTicker(reportInterval); ; {
		select {
		case <-a.done:
			a.copy.budget.handedTo = p.budget // its outcomes can be traced later
			return a.found, ok
		case <-waiting.C:
			_ = p.budget.poll(0) // for the progress; the copy keeps to the same limits
		}
	}
}
