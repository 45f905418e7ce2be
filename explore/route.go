package explore

import (
	"errors"
	"slices"
)

// A Turn is a place where a run does not make the first of the moves that it could.
// The turns of a run name it, in any space of the same system.
type Turn struct {
	Step int // how many moves come before
	Move int // which move it makes
}

// A Junction is a place where a run could make any of several moves.
type Junction struct {
	Turn      // the one that it makes
	Moves int // how many there are
}

// ErrNoRoute says that some turns do not describe a run.
var ErrNoRoute = errors.New("the program has no such run")

// Junctions returns the places in the first steps of run where it had a choice.
func (s *Space) Junctions(run *Run, steps int) ([]Junction, error) {
	var junctions []Junction
	err := s.search(func() {
		junctions = nil
		for i, taken := range run.moves[:min(steps, len(run.moves))] {
			moves := s.moves(nil)
			at := slices.IndexFunc(moves, func(m move) bool { return m.task == taken.task && slices.Equal(m.choices, taken.choices) })
			if at < 0 {
				panic(stop{ErrNoRoute})
			}
			if len(moves) > 1 {
				junctions = append(junctions, Junction{Turn{i, at}, len(moves)})
			}
			if taken.ending == "" {
				s.advance(taken)
			}
		}
	})
	return junctions, err
}

// Retrace returns a run that takes the turns, which are in order, and makes the first move at each
// other step before the last turn. After that it goes on as the first run of [Space.List] does.
func (s *Space) Retrace(turns []Turn) (*Run, error) {
	var found *Run
	f := &finder{Space: s, monitor: &spelling{open: true}, id: finders.Add(1)}
	f.accept = func(run *Run) bool {
		found = run
		return true
	}
	err := s.search(func() {
		for step, left := 0, turns; len(left) > 0; step++ {
			moves, wanted := s.moves(nil), 0
			if left[0].Step == step {
				wanted, left = left[0].Move, left[1:]
			}
			if wanted < 0 || wanted >= len(moves) || s.places[s.at].distance > horizon {
				return
			}
			if m := moves[wanted]; m.ending == "" {
				s.advance(m)
			} else {
				if len(left) == 0 {
					f.offer(0, m.ending, false, m)
				}
				return
			}
		}
		f.begin()
	})
	if found == nil && err == nil {
		err = ErrNoRoute
	}
	return found, err
}
