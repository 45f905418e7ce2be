package explore

import "slices"

// What split.go and relay.go have in common: both try a few paths from a step that
// starts many tasks, to show that the other paths hold nothing new. Both leave
// reference counts out, which decide only when cells that no step can see are removed.

const (
	minForkWidth  = 3 // fewer tasks are searched faster than they are tried
	maxTrialSteps = 1 << 12
)

// atFork runs a trial from the current state, if the step into it started many tasks.
// A step whose trial has failed once is marked, and not tried again.
func atFork[T any](s *Space, failed func(*effect) *bool, trial func() *T) (result *T) {
	if !s.justForked() {
		return nil
	}
	origin, kept, mark := s.at, len(s.places), failed(s.places[s.at].effect)
	// Trials teach which cells change, and until then reads of them go unrecorded.
	for revisions := -1; revisions != s.revisions && !*mark; {
		revisions = s.revisions
		result = trial()
		s.goTo(origin)
		s.places, *mark = s.places[:kept], result == nil && revisions == s.revisions
	}
	return result
}

func (s *Space) justForked() bool {
	fork := s.places[s.at].effect
	return fork != nil && len(fork.spawns) >= minForkWidth && len(s.waiting) == 0
}

// alone returns the leaf of t if t has exactly one step, which does not ask whether tasks are pending.
func (s *Space) alone(t *task) *memo {
	s.visited()
	leaf := s.recall(t)
	if len(leaf.effects) != 1 || slices.ContainsFunc(leaf.probes, func(p probe) bool { return p.word == pendingWord }) {
		return nil
	}
	return leaf
}

// take makes the one move of leaf.
func (s *Space) take(leaf *memo) {
	e := &leaf.effects[0]
	s.advance(move{e, int32(slices.Index(s.tasks, e.task))})
}

// A sequel is what the step of the last pending task prints, and where it leads.
type sequel struct {
	output *output
	ending Ending
	key    fingerprint
}

func (s *Space) sequelOf(t *task) (sequel, bool) {
	leaf := s.recall(t)
	if len(leaf.effects) != 1 {
		return sequel{}, false
	}
	e := &leaf.effects[0]
	if e.ending != "" {
		return sequel{output: e.output, ending: e.ending}, true
	}
	return sequel{output: e.output, key: s.keyAfter(move{effect: e})}, true
}

// footprints says who has touched each cell.
type footprints map[uint32]footprint

type footprint struct {
	user                     int
	several, written, marked bool
}

func (f footprint) conflicts() bool { return f.several && f.written }

// add notes the cells that leaf touches on behalf of user, and marks them if asked.
func (f footprints) add(s *Space, leaf *memo, user int, mark bool) {
	touch := func(word uint32, written bool) {
		if old, seen := f[word]; s.words[word].cell {
			f[word] = footprint{user, old.several || seen && old.user != user, old.written || written, old.marked || mark}
		}
	}
	for _, p := range leaf.probes {
		touch(p.word, false)
	}
	for _, e := range leaf.effects {
		for _, c := range e.changes {
			touch(c.word, true)
		}
	}
}
