package explore

import (
	"errors"
	"math/big"
	"slices"
)

// Count returns how many different outcomes there are, or nil if they are infinitely many.
//
// Different schedules can print the same lines, so it counts paths in the subset
// construction: from each set of states that one output can leave, by the next line.
// Only the sets on the current path are held. Of the others it keeps a fingerprint
// and a count.
func (s *Space) Count() (*big.Int, error) {
	c := &counter{Space: s}
	var total *big.Int
	err := s.search(func() {
		c.memo.reset()
		c.items, c.groups, c.pending, c.quiet, c.depth = nil, nil, nil, nil, 0
		total = new(big.Int).Set(c.fromHere())
	})
	if errors.Is(err, errCyclic) {
		return s.Automaton().count()
	}
	return total, err
}

type counter struct {
	*Space
	memo    table // sets, with the numbers of their counts
	numbers numbers
	spotter cycleSpotter
	depth   int

	items   []item  // a stack of frames, one for each set on the path
	groups  []group // likewise
	closed  table   // scratch: the members of one set
	quiet   []fingerprint
	pending []move
	endings []Ending
}

// An item is a state that a run reaches once it has printed rest.
type item struct {
	move
	from int32 // the place that the move starts from
	next int32 // the following item of its group, or 0
	key  fingerprint
	rest *output
}

// A group is the items that print the same next line, linked in order.
type group struct {
	first, last int32
	key         fingerprint
}

// fromHere counts the outcomes of the current state alone.
func (c *counter) fromHere() *big.Int {
	if c.justForked() {
		if n := c.afterFork(); n != nil {
			return n
		}
	}
	frame, start := len(c.items), c.listMoves()
	if only := c.pending[start:]; len(only) == 1 && only[0].output == nil && only[0].ending == "" {
		// The set is as good as the next state alone, which may split.
		c.pending = c.pending[:start]
		c.advance(only[0])
		c.depth++
		c.spotter.enter(c.depth, c.key())
		number := c.fromHere()
		c.depth--
		return number
	}
	c.endings = c.endings[:0]
	c.closed.reset()
	c.close(c.key(), start)
	return c.branch(frame)
}

// listMoves adds the moves that have to be tried to pending, and returns where they start.
func (c *counter) listMoves() int {
	if c.places[c.at].distance > horizon {
		c.abandonReduction()
		panic(stop{ErrHorizon})
	}
	start := len(c.pending)
	c.pending = c.moves(c.pending)
	c.pending = c.pending[:start+len(c.reduce(c.pending[start:], printsAnything))]
	return start
}

// afterFork counts without visiting every state, if the tasks are strands or a relay.
// All their orders lead to the same state, so it goes on from the end of one.
func (c *counter) afterFork() (ways *big.Int) {
	strands := c.split()
	if strands != nil {
		ways = interleavings(strands)
	}
	if ways != nil {
		for _, st := range strands[1:] {
			c.runStrand(st)
		}
	} else if r := c.relay(); r != nil {
		for ways = r.orders(); ways != nil && len(c.tasks) > 1; {
			c.take(c.recall(c.tasks[0]))
		}
	}
	if ways == nil {
		return nil
	}
	return ways.Mul(ways, c.fromHere())
}

// close adds an item for each printing move from the current state, and from all that it reaches silently.
// The state's moves are those in pending from start on.
func (c *counter) close(key fingerprint, start int) {
	c.quiet = append(c.quiet, key)
	for i, end := start, len(c.pending); i < end; i++ {
		m := c.pending[i]
		switch after := c.keyAfter(m); {
		case m.output != nil:
			c.items = append(c.items, item{move: m, from: c.at, key: after, rest: m.output})
		case m.ending != "":
			c.end(m.ending)
		case c.joins(after):
			c.advance(m)
			c.close(after, c.listMoves())
			c.leave()
		}
	}
	c.pending, c.quiet = c.pending[:start], c.quiet[:len(c.quiet)-1]
}

// joins adds a state to the set that is being closed, and reports whether it is new there.
func (c *counter) joins(key fingerprint) bool {
	depth := int(c.closed.add(key, uint32(len(c.quiet)+1))) - 1
	if depth >= 0 && depth < len(c.quiet) && c.quiet[depth] == key {
		panic(stop{errCyclic})
	}
	return depth < 0
}

func (c *counter) end(ending Ending) {
	if !slices.Contains(c.endings, ending) {
		c.endings = append(c.endings, ending)
	}
}

// branch counts the outcomes of a closed set, which has the endings so far and the items from frame on.
func (c *counter) branch(frame int) *big.Int {
	c.depth++
	sum := c.numbers.accumulator(c.depth).SetUint64(uint64(len(c.endings)))
	first := len(c.groups)
	c.groupByLine(frame)
	end := len(c.groups)
	for i := first; i < end; i++ {
		c.identify(&c.groups[i])
	}
	for i := first; i < end; i++ {
		c.memo.prefetch(c.groups[i].key)
	}
	for i := first; i < end; i++ {
		sum.Add(sum, c.recallGroup(c.groups[i]))
	}
	c.items, c.groups = c.items[:frame], c.groups[:first]
	c.depth--
	return sum
}

// recallGroup returns the count of a set, which is valid until the next is asked for.
func (c *counter) recallGroup(g group) *big.Int {
	if number := c.memo.get(g.key); number != 0 {
		return c.numbers.get(number)
	}
	c.spotter.enter(c.depth, g.key)
	n := c.countGroup(g)
	c.memo.add(g.key, c.numbers.add(n))
	return n
}

func (c *counter) groupByLine(frame int) {
	c.outputs.stamp++
	for i := int32(frame); int(i) < len(c.items); i++ {
		if l := c.items[i].rest.first; l.stamp != c.outputs.stamp {
			l.stamp, l.group = c.outputs.stamp, int32(len(c.groups))
			c.groups = append(c.groups, group{first: i, last: i})
		} else {
			g := &c.groups[l.group]
			c.items[g.last].next, g.last = i, i
		}
	}
}

// identify moves a group past the lines that all its items print, drops repeated items and sets its key.
func (c *counter) identify(g *group) {
	if it := &c.items[g.first]; g.first == g.last {
		it.rest, g.key = nil, it.identity()
		return
	}
	for agree := true; agree; {
		lead := c.items[g.first].rest.rest
		agree = lead != nil
		for it := range c.members(*g) {
			it.rest = it.rest.rest
			agree = agree && it.rest != nil && it.rest.first == lead.first
		}
	}
	c.closed.reset()
	kept := g.first
	for i, more := g.first, true; more; i, more = c.items[i].next, i != g.last {
		it := &c.items[i]
		if key := it.identity().scramble(it.rest.number()); c.closed.add(key, 1) == 0 {
			if g.key = g.key.plus(key); i != kept {
				c.items[kept].next, kept = i, i
			}
		}
	}
	if g.last = kept; kept == g.first {
		g.key = c.items[kept].identity()
	}
}

func (it *item) identity() fingerprint {
	if it.ending != "" {
		return endingHash(it.ending)
	}
	return it.key
}

func (c *counter) members(g group) func(func(*item) bool) {
	return func(yield func(*item) bool) {
		for i := g.first; yield(&c.items[i]) && i != g.last; {
			i = c.items[i].next
		}
	}
}

// countGroup counts the outcomes of a set that has not been seen.
func (c *counter) countGroup(g group) (number *big.Int) {
	if it := &c.items[g.first]; g.first == g.last {
		if it.ending != "" {
			return c.numbers.accumulator(c.depth + 1).SetUint64(1)
		}
		c.goTo(it.from)
		c.advance(it.move)
		here := c.at
		number = c.fromHere()
		c.goTo(here)
		c.retreat()
		return number
	}
	origin, kept, frame := c.at, len(c.places), len(c.items)
	c.endings = c.endings[:0]
	c.closed.reset()
	for member := range c.members(g) {
		switch it := *member; {
		case it.rest != nil:
			c.items = append(c.items, it)
		case it.ending != "":
			c.end(it.ending)
		case c.joins(it.key):
			c.goTo(it.from)
			c.advance(it.move)
			c.close(it.key, c.listMoves())
		}
	}
	number = c.branch(frame)
	c.goTo(origin)
	c.places = c.places[:kept]
	return number
}
