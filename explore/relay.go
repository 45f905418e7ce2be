package explore

import (
	"math/big"
	"slices"
)

// Symmetry among different tasks: in a pool of workers, or under a progress counter,
// whichever task completes next does the same to what is shared. It takes the next
// job, say, and otherwise touches only its own cells. Call that a relay, and its k-th
// step a leg. Then a state is only a leg and a set of pending tasks, and n tasks cost
// n² steps however many can be pending at once.
//
// Soundness: for each task, relay runs a path that puts it off to the very end, and on
// every leg looks at both its step and the one that is taken. It checks that
//
//  1. the system's own move is blocked, no task asks whether others are pending or has
//     a choice, and none waits for a thread;
//  2. all steps on a leg change the shared cells alike, and start the same tasks;
//  3. a task reads and writes the other cells in the same way on every leg, and no
//     other task touches one that it writes;
//  4. whichever task is last reaches the same state or ending.
//
// By induction, on leg k of any run the shared cells are as they were on leg k of those
// paths, and a pending task's own cells are untouched, so it does what it did there.

// A relay is what each task prints on each leg. The last leg has one task left.
type relay struct {
	prints map[*task][]*output // from the leg after the task's start to the last
	widths []int               // how many tasks are pending on each leg
}

type relayCheck struct {
	*Space
	relay
	legs    []*effect // as the first path takes them
	shared  map[uint32]bool
	private map[*task]*memo
}

// relay returns the relay that starts in the current state, or nil.
func (s *Space) relay() *relay {
	return atFork(s, func(e *effect) *bool { return &e.noRelay }, func() *relay {
		c := &relayCheck{Space: s, relay: relay{prints: map[*task][]*output{}}, shared: map[uint32]bool{}, private: map[*task]*memo{}}
		if !c.holds() {
			return nil
		}
		return &c.relay
	})
}

func (c *relayCheck) holds() bool {
	starts, ok := c.traceLegs()
	if !ok {
		return false
	}
	var agreed sequel
	for leg, start := range starts {
		c.goTo(start)
		started := c.tasks
		if leg > 0 {
			started = c.legs[leg-1].spawns
		}
		for _, t := range slices.Clone(started) {
			kept := len(c.places)
			end, ok := c.putOff(t, leg)
			if !ok || len(c.prints) > 1 && end != agreed {
				return false
			}
			agreed = end
			c.goTo(start)
			c.places = c.places[:kept]
		}
	}
	return c.ownCellsAreDisjoint()
}

// traceLegs takes the oldest task until one is left, and returns the place where each leg starts.
// A cell is shared if one of those steps writes it and another touches it.
func (c *relayCheck) traceLegs() (starts []int32, ok bool) {
	cells := footprints{}
	for {
		starts, c.widths = append(starts, c.at), append(c.widths, len(c.tasks))
		if len(c.tasks)+len(c.waiting) == 1 {
			break
		}
		leaf := c.alone(c.tasks[0])
		if leaf == nil || leaf.effects[0].ending != "" || len(c.legs) == maxTrialSteps || len(c.waiting) > 0 {
			return nil, false
		}
		cells.add(c.Space, leaf, len(c.legs), false)
		c.legs = append(c.legs, &leaf.effects[0])
		c.take(leaf)
	}
	for word, use := range cells {
		c.shared[word] = use.conflicts()
	}
	return starts, true
}

// putOff checks conditions 1 to 3 on the path that leaves t to the end, from the first leg that has it.
func (c *relayCheck) putOff(t *task, leg int) (end sequel, ok bool) {
	if c.prints[t] != nil {
		return end, false // it is started twice, so its cells are not its own
	}
	outputs := make([]*output, 0, len(c.widths)-leg)
	for _, norm := range c.legs[leg:] {
		other := c.tasks[count(c.tasks[0] == t)]
		mine, taken, own := c.alone(t), c.alone(other), c.recall(c.own)
		if !c.conforms(mine, norm) || !c.conforms(taken, norm) || len(own.effects) > 0 || !c.keepsToItsCells(c.own, own) {
			return end, false
		}
		outputs = append(outputs, mine.effects[0].output)
		c.take(taken)
	}
	end, ok = c.sequelOf(t)
	c.prints[t], end.output = append(outputs, end.output), nil
	own := c.recall(c.own)
	return end, ok && len(own.effects) == 0 && c.keepsToItsCells(c.own, own)
}

func (c *relayCheck) conforms(leaf *memo, norm *effect) bool {
	if leaf == nil {
		return false
	}
	e := &leaf.effects[0]
	return e.ending == "" && e.pooled == norm.pooled && slices.Equal(e.spawns, norm.spawns) &&
		equalWhere(e.changes, norm.changes, func(x change) bool { return c.shared[x.word] }) && c.keepsToItsCells(e.task, leaf)
}

// keepsToItsCells reports whether leaf treats the cells that are not shared as t first did.
func (c *relayCheck) keepsToItsCells(t *task, leaf *memo) bool {
	first := c.private[t]
	if first == nil {
		c.private[t] = leaf
		return true
	}
	own := func(word uint32) bool { return c.words[word].cell && !c.shared[word] }
	return equalWhere(leaf.probes, first.probes, func(p probe) bool { return own(p.word) }) &&
		(t == c.own || equalWhere(leaf.effects[0].changes, first.effects[0].changes, func(x change) bool { return own(x.word) }))
}

func (c *relayCheck) ownCellsAreDisjoint() bool {
	cells := footprints{}
	for t, leaf := range c.private {
		cells.add(c.Space, leaf, int(t.id), false)
	}
	for word, use := range cells {
		if use.conflicts() && !c.shared[word] {
			return false
		}
	}
	return true
}

// equalWhere reports whether the elements of a and b that matter are the same, in order.
func equalWhere[T comparable](a, b []T, matters func(T) bool) bool {
	for _, x := range a {
		if matters(x) {
			i := slices.IndexFunc(b, matters)
			if i < 0 || b[i] != x {
				return false
			}
			b = b[i+1:]
		}
	}
	return !slices.ContainsFunc(b, matters)
}

// orders returns how many different outputs the relay has, or nil unless the first line of each step tells its task.
func (r *relay) orders() *big.Int {
	type printing struct {
		legsLeft int
		first    *line
	}
	seen := map[printing]bool{}
	for _, outputs := range r.prints {
		for i, o := range outputs[:len(outputs)-1] {
			if o == nil || seen[printing{len(outputs) - i, o.first}] {
				return nil
			}
			seen[printing{len(outputs) - i, o.first}] = true
		}
	}
	orders := big.NewInt(1)
	for _, width := range r.widths {
		orders.Mul(orders, big.NewInt(int64(width)))
	}
	return orders
}

// alike returns the tasks that print, on every leg, only those watched lines that all tasks do.
// Swapping two of them changes nothing that is watched, so a search need try only one at a time.
func (r *relay) alike(watched func(*output) []*line) map[*task]bool {
	fewest := map[int][]*line{} // by the number of legs left
	for _, outputs := range r.prints {
		for i, o := range outputs {
			if lines, ok := fewest[len(outputs)-i]; !ok || len(lines) > 0 && len(watched(o)) < len(lines) {
				fewest[len(outputs)-i] = watched(o)
			}
		}
	}
	alike := map[*task]bool{}
	for t, outputs := range r.prints {
		alike[t] = true
		for i, o := range outputs {
			alike[t] = alike[t] && slices.Equal(watched(o), fewest[len(outputs)-i])
		}
	}
	return alike
}
