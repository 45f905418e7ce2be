package explore

import "slices"

// A state is a vector of words and the pending tasks. A word holds the datum of a
// cell, the number of references to an owner, or the number of tasks.
type state struct {
	values  []uint32
	tasks   []*task // those that can complete, oldest first
	waiting []*task // pooled tasks that have no thread yet, oldest first
	busy    int     // pooled tasks among tasks
	threads int
	sum     fingerprint // of the cells and all the tasks, but not of the order of waiting
}

const pendingWord = 0

// An effect is what one step does. It adds to words rather than sets them: the old
// values are known, since the effect applies only where they were read.
type effect struct {
	// What every listing of moves reads comes first, to share a cache line.
	delta   fingerprint
	ending  Ending
	output  *output
	pooled  int32  // change in the number of pooled tasks
	weight  int32  // how far it takes a run towards the horizon
	watcher uint32 // the search that worked out visible
	visible bool
	local   bool // see local.go
	noSplit bool // see trial.go
	noRelay bool

	changes []change
	spawns  []*task
	task    *task
	choices []int32
}

type change struct{ word, delta uint32 }

// A move is an effect that can happen in some state.
type move struct {
	*effect
	index int32 // of its task in tasks; -1 for the system's own move
}

// key returns the fingerprint of the state.
func (s *state) key() fingerprint {
	if len(s.waiting) == 0 {
		return s.sum
	}
	key := s.sum
	for _, t := range s.waiting {
		key = key.scramble(t.id)
	}
	return key
}

// keyAfter returns the fingerprint of the state that m leads to.
func (s *state) keyAfter(m move) fingerprint {
	if len(s.waiting) == 0 && s.busy+int(m.pooled) <= s.threads {
		return s.sum.plus(m.delta)
	}
	return s.queuedKeyAfter(m)
}

// queuedKeyAfter is key for the state after m, when tasks may have to wait for a thread.
func (s *state) queuedKeyAfter(m move) fingerprint {
	key, idle := s.sum.plus(m.delta), s.threads-s.busy+count(m.task.pooled)
	for _, queue := range [...][]*task{s.waiting, m.spawns} {
		for _, t := range queue {
			if idle -= count(t.pooled); t.pooled && idle < 0 {
				key = key.scramble(t.id)
			}
		}
	}
	return key
}

// apply makes a move that does not end the run. It returns how many tasks it left
// waiting, and whether it gave a thread to one that had waited, for undo.
func (s *state) apply(m move) (queued int32, started bool) {
	s.sum = s.sum.plus(m.delta)
	for _, c := range m.changes {
		s.values[c.word] += c.delta
	}
	if m.index >= 0 {
		// The list is short, and a loop beats a call to copy.
		tasks := s.tasks
		for i := int(m.index) + 1; i < len(tasks); i++ {
			tasks[i-1] = tasks[i]
		}
		s.tasks = tasks[:len(tasks)-1]
		s.busy -= count(m.task.pooled)
	}
	if started = len(s.waiting) > 0 && s.busy < s.threads; started {
		s.tasks = append(s.tasks, s.waiting[0])
		s.waiting = slices.Delete(s.waiting, 0, 1)
		s.busy++
	}
	for _, t := range m.spawns {
		if t.pooled && s.busy == s.threads {
			s.waiting = append(s.waiting, t)
			queued++
		} else {
			s.tasks = append(s.tasks, t)
			s.busy += count(t.pooled)
		}
	}
	return queued, started
}

func (s *state) undo(m move, queued int32, started bool) {
	s.sum = s.sum.minus(m.delta)
	for _, c := range m.changes {
		s.values[c.word] -= c.delta
	}
	s.busy -= int(m.pooled-queued) + count(started)
	s.waiting = s.waiting[:len(s.waiting)-int(queued)]
	s.tasks = s.tasks[:len(s.tasks)-len(m.spawns)+int(queued)]
	if started {
		last := len(s.tasks) - 1
		s.waiting, s.tasks = slices.Insert(s.waiting, 0, s.tasks[last]), s.tasks[:last]
	}
	if m.index >= 0 {
		s.tasks = append(s.tasks, nil)
		tasks := s.tasks
		for i := len(tasks) - 1; i > int(m.index); i-- {
			tasks[i] = tasks[i-1]
		}
		tasks[m.index] = m.task
	}
}

// moves appends what can happen in the current state: the oldest task first, the
// system's own move last, and the choices of each in order.
func (s *Space) moves(list []move) []move {
	s.visited()
	s.listing++
	for i, t := range s.tasks {
		if t.listed != s.listing { // equal tasks have equal futures
			t.listed = s.listing
			effects := s.recall(t).effects
			for j := range effects {
				list = append(list, move{&effects[j], int32(i)})
			}
		}
	}
	if s.at != 0 {
		effects := s.recall(s.own).effects
		for j := range effects {
			list = append(list, move{&effects[j], -1})
		}
	}
	return list
}
