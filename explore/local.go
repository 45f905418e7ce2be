package explore

import (
	"errors"
	"slices"
)

// Partial-order reduction: when a task's next step is local and prints nothing that
// the search watches, only that step is tried.
//
// A step is local if it has one alternative, reads only cells that never change, and
// leaves a task like the one it completes, so that neither Pending nor the pool can
// tell. It writes only cells that it creates or removes.
//
// Soundness: such a step commutes with every other and cannot be disabled, so any run
// can be reordered to take it first, with the same watched output and ending. That
// rests on three things that the search learns only as it goes, and it starts again
// if one fails: the cells do not change (the first change in any run is reached by a
// reordered run too), no task has to wait for a thread, and there is no cycle or
// endless run, in which the other tasks would be put off for good.

var errRestart = errors.New("a reduction did not hold")

type reduction struct {
	used      bool // in the search that is running
	abandoned bool
}

func (s *Space) markLocal(leaf *memo) {
	if len(leaf.effects) != 1 {
		return
	}
	e := &leaf.effects[0]
	e.local = e.task != s.own && len(e.spawns) > 0 && e.pooled == 0 &&
		!slices.ContainsFunc(leaf.probes, func(p probe) bool { return p.word == pendingWord || s.words[p.word].cell })
}

// reduce returns the moves of the current state that have to be tried. sees says which effects are watched.
func (s *Space) reduce(moves []move, sees func(*effect) bool) []move {
	if len(s.waiting) > 0 {
		s.abandonReduction()
	}
	if s.reduction.abandoned || len(moves) < 2 {
		return moves
	}
	for _, m := range moves {
		// A tree that was dropped while the moves were listed vouches for nothing.
		if m.local && m.task.memo != nil && !sees(m.effect) {
			s.reduction.used, m.task.local = true, true
			moves[0] = m
			return moves[:1]
		}
	}
	return moves
}

func (s *Space) abandonReduction() {
	if s.reduction.abandoned = true; s.reduction.used {
		panic(stop{errRestart})
	}
}

func printsAnything(e *effect) bool { return e.output != nil }
