package oracle

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// A model is the state space of a program under one timing.
type model struct {
	*explore.Space
	timing    timing
	host      host
	automaton *explore.Automaton
}

func (p *Program) model(t timing) *model {
	if p.models[t] == nil {
		h := p.newHost(t)
		machine := semantics.New(p.code, p.source, h)
		machine.Anonymous = p.anonymous
		p.notebook.sets = append(p.notebook.sets, machine.Noted())
		space := explore.New(system{machine}, explore.Options{Threads: p.options.threads(), Poll: p.pollFor(machine)})
		p.models[t] = &model{Space: space, timing: t, host: h}
	}
	return p.models[t]
}

// luckMatters reports whether I/O that fails for good, or is quick for good, could add a run to those that have been
// searched. Such a run never ends, so it goes round a cycle. Other programs are spared the states that it takes.
func (m *model) luckMatters() bool {
	// With no stall at all, quick I/O would keep time from passing.
	return !m.timing.lasting && m.Cyclic() && (m.timing.failures && m.consulted().failures || m.timing.stall != 0 && m.host.Raced())
}

func (p *Program) withLastingLuck(m *model) *model {
	t := m.timing
	t.lasting = true
	return p.model(t)
}

// pollFor is the budget's poll, which also says where a limit interrupts a callback that may never end.
func (p *Program) pollFor(machine *semantics.Machine) func(states int) error {
	return func(states int) error {
		err := p.budget.poll(states)
		if site, long := machine.LongRunning(); err != nil && long {
			return fmt.Errorf("%w, while line %d was still running", err, p.source.Position(site.Start).Line)
		}
		return err
	}
}

// language returns the outcomes of m as an automaton.
func (m *model) language() *explore.Automaton {
	if m.automaton == nil {
		m.automaton = m.Automaton()
	}
	return m.automaton
}

// A system presents a machine to the search.
type system struct{ machine *semantics.Machine }

func (s system) Start(step *explore.Step) (explore.Ending, error) {
	return s.checkConsole(stepResult(s.machine.Start(step)))
}

func (s system) Resume(step *explore.Step, task string) (explore.Ending, error) {
	return s.checkConsole(stepResult(s.machine.Resume(step, task)))
}

func stepResult(ending semantics.Ending, err error) (explore.Ending, error) {
	switch {
	case errors.Is(err, semantics.ErrBlocked):
		return "", explore.ErrBlocked
	case ending.How == "":
		return "", err
	case ending.How == semantics.Forever:
		return explore.Forever, nil
	default:
		return explore.Ending(string(ending.How) + " " + strconv.Itoa(ending.Code)), nil
	}
}

// decodeEnding undoes stepResult.
func decodeEnding(ending explore.Ending) (End, int) {
	if ending == explore.Cut {
		return Forever, 0
	}
	how, code, _ := strings.Cut(string(ending), " ")
	exit, _ := strconv.Atoi(code) // Forever has none
	return End(how), exit
}
