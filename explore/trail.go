package explore

import "slices"

// A trail remembers states as a tree of the moves that reach them, so that a state
// costs a few words however large it is. Going from one to another undoes moves
// back to where their paths meet, and makes the rest.
type trail struct {
	places []place // places[0] is the first state
	at     int32
	route  []int32
}

type place struct {
	move
	parent   int32
	distance int32 // the weight of the path here, which rises with every move
	queued   int32
	started  bool
}

// horizon is the distance at which a run that has neither ended nor repeated a state
// is cut. A plain step weighs 1, and one that prints or works a lot weighs more.
const horizon = 240_000

// mark remembers the state that m leads to from a place.
func (t *trail) mark(from int32, m move) int32 {
	t.places = append(t.places, place{move: m, parent: from, distance: t.places[from].distance + m.weight})
	return int32(len(t.places) - 1)
}

// advance makes a move from the current state.
func (s *Space) advance(m move) { s.enter(s.mark(s.at, m)) }

// retreat takes back the latest advance, and forgets the places marked since.
func (s *Space) retreat() {
	latest := s.at
	s.leave()
	s.places = s.places[:latest]
}

func (s *Space) enter(child int32) {
	p := &s.places[child]
	p.queued, p.started = s.apply(p.move)
	s.at = child
}

func (s *Space) leave() {
	p := &s.places[s.at]
	s.undo(p.move, p.queued, p.started)
	s.at = p.parent
}

func (s *Space) goTo(target int32) {
	if target == s.at {
		return
	}
	s.route = s.route[:0]
	for target != s.at {
		if target > s.at { // a place is marked after its parent
			s.route = append(s.route, target)
			target = s.places[target].parent
		} else {
			s.leave()
		}
	}
	for _, child := range slices.Backward(s.route) {
		s.enter(child)
	}
}

// path returns the moves that lead to the current state.
func (t *trail) path() []move {
	var moves []move
	for at := t.at; at != 0; at = t.places[at].parent {
		moves = append(moves, t.places[at].move)
	}
	slices.Reverse(moves)
	return moves
}

// Replay runs each step of run again on system, which must behave as the space's
// own does. That lets the caller watch a run that the search has only remembered.
// It stops early once more reports false.
func (s *Space) Replay(run *Run, system System, more func() bool) error {
	return s.search(func() {
		for _, m := range run.moves {
			if !more() {
				return
			}
			s.step.begin(m.task, slices.Clone(m.choices))
			if ending, _ := s.step.run(system); ending == "" {
				s.advance(m)
			}
		}
	})
}

// Mirror returns the run of s that makes the moves of like, a run of another space that ends.
// The two systems must offer the same moves in the same order all along it.
func (s *Space) Mirror(like *Run) (run *Run, err error) {
	err = s.search(func() {
		for _, step := range like.moves {
			t := s.own
			if step.index >= 0 {
				t = s.tasks[step.index]
			}
			effects := s.recall(t).effects
			i := slices.IndexFunc(effects, func(e effect) bool { return slices.Equal(e.choices, step.choices) })
			if m := (move{&effects[i], step.index}); m.ending == "" {
				s.advance(m)
			} else {
				run = &Run{Ending: m.ending, moves: append(s.path(), m)}
				run.Lines = printed(run.moves)
			}
		}
	})
	return run, err
}
