package oracle

import (
	"context"
	"errors"
)

// A Graph is a program's outcomes as a deterministic automaton: each path from node 0
// to an ending spells one outcome. It has cycles only if the program can print without end.
type Graph []Node

// A Node is what can follow one output.
type Node struct {
	Arcs []Arc
	Ends []Ending
}

// An Arc is a line that can come next.
type Arc struct {
	Line string
	To   int
}

// ErrTooLarge says that a [Graph] would need more states than it was allowed.
var ErrTooLarge = errors.New("the program has too many states to draw")

// Graph returns the ordinary outcomes of p, or all of them, unless that takes more than maxStates states.
func (p *Program) Graph(ctx context.Context, all bool, maxStates int) (Graph, error) {
	t := p.options.ordinary()
	if all {
		t = p.options.widest()
	}
	p.startBudget(ctx)
	p.budget.maxStates = int64(maxStates)
	language := p.model(t).language()
	var graph Graph
	numbers := map[uint32]int{0: 0}
	for queue := []uint32{0}; len(queue) > 0; queue = queue[1:] {
		state, err := language.State(queue[0])
		if err != nil {
			return nil, p.failure(err)
		}
		n := Node{Ends: endings(state)}
		for _, arc := range state.Arcs {
			if _, known := numbers[arc.To]; !known {
				numbers[arc.To], queue = len(numbers), append(queue, arc.To)
			}
			n.Arcs = append(n.Arcs, Arc{shown(arc.Line), numbers[arc.To]})
		}
		if graph = append(graph, n); len(graph) > maxStates {
			return nil, ErrTooLarge
		}
	}
	return graph, nil
}
