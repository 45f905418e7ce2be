package oracle

import (
	"context"
	"errors"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/node"
)

// Journal is [Program.Trace] for a program on Node, with the journals of the loop and the clock interleaved.
func (p *Program) Journal(ctx context.Context, o Outcome, visit func(semantics.Event) bool, note func(node.Entry)) error {
	p.startBudget(ctx)
	h, ok := p.newHost(o.model.timing).(*node.Host)
	if !ok {
		return errors.New("only Node keeps a journal")
	}
	machine, wanted := semantics.New(p.code, p.source, h), true
	h.KeepJournal(func(e node.Entry) {
		if wanted {
			note(e)
		}
	})
	writes := 0
	machine.Trace = func(event semantics.Event) {
		if event.Kind == semantics.Printed && machine.Printing != writes && wanted {
			writes = machine.Printing
			note(node.Entry{Kind: node.Wrote})
		}
		wanted = wanted && visit(event)
	}
	return o.model.Replay(o.run, &journalled{machine: machine, note: note, trips: map[string][]int{}}, func() bool { return wanted })
}

// journalled is a system that says which round trip each task is. Tasks are spawned in the order of submission.
type journalled struct {
	*explore.Step
	machine *semantics.Machine
	note    func(node.Entry)
	spawned int
	trips   map[string][]int // equal tasks are interchangeable, so the oldest is taken
}

func (j *journalled) Start(step *explore.Step) (explore.Ending, error) {
	j.Step = step
	return stepResult(j.machine.Start(j))
}

func (j *journalled) Resume(step *explore.Step, task string) (explore.Ending, error) {
	j.Step = step
	if trips := j.trips[task]; len(trips) > 0 {
		j.note(node.Entry{Kind: node.TripCompleted, Index: trips[0]})
		j.trips[task] = trips[1:]
	}
	return stepResult(j.machine.Resume(j, task))
}

func (j *journalled) Spawn(data []byte, refs []uint32, pooled bool) {
	j.trips[string(data)] = append(j.trips[string(data)], j.spawned)
	j.spawned++
	j.Step.Spawn(data, refs, pooled)
}
