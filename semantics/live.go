package semantics

import (
	"errors"
	"slices"
)

// ErrBlocked says that a live run chose a step that cannot happen, so the run does not count.
var ErrBlocked = errors.New("the chosen step cannot happen")

// RunLive runs the program once from its start, and never freezes its heap. Before
// each step world chooses among the tasks that can finish, oldest first, and then
// the host's own move. Of the pooled tasks only the oldest threads can finish, or
// any if threads is 0. The error is [ErrBlocked] or a *lang.Diagnostic.
func (m *Machine) RunLive(world World, threads int) (Ending, error) {
	m.reset(world)
	m.heap.store = nil
	ending, err := m.step(func() { m.Host.Start(m) })
	for possible := true; ending.How == "" && err == nil; {
		if !possible {
			return Ending{}, ErrBlocked
		}
		world.Poll()
		ready := m.readyTasks(threads)
		choice := 0
		if len(ready) > 0 {
			choice = world.Choose(len(ready) + 1)
		}
		ending, err = m.step(func() {
			if choice == len(ready) {
				possible = m.Host.Advance(m)
				return
			}
			finished := m.tasks[ready[choice]].value
			m.tasks = slices.Delete(m.tasks, ready[choice], ready[choice]+1)
			possible = m.Host.Complete(m, finished)
		})
	}
	return ending, err
}

func (m *Machine) readyTasks(threads int) []int {
	var ready []int
	busy := 0
	for i, t := range m.tasks {
		if t.pooled {
			busy++
		}
		if !t.pooled || threads == 0 || busy <= threads {
			ready = append(ready, i)
		}
	}
	return ready
}
