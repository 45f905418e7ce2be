package explore

import (
	"math/big"
	"slices"
)

// Decomposition: after a step that starts many tasks, each may be a strand, a chain
// of steps with no choices that has nothing to do with the others, apart from a join
// such as a countdown in its last step. Then the runs from there are all the ways to
// interleave the strands, each followed by the same things, and n strands cost n²
// steps rather than 2ⁿ states.
//
// Soundness: split runs each strand alone, and checks that
//
//  1. the system's own move is blocked for as long as any task is pending, no strand
//     asks whether one is, and none ever waits for a thread;
//  2. a cell that one strand writes and another touches, a join cell, is touched by
//     last steps only;
//  3. for each k below n-1, every last step, given the join cells as k others leave
//     them, reads, prints and writes the same as it did alone, and leaves the join
//     cells as any other would;
//  4. whichever strand finishes last prints its own lines and then the same further
//     ones, and reaches the same state or ending.
//
// By induction on an interleaving, every step before the very last reads what it read
// in one of those trials, so it does what it did there.

// A strand is the steps of one task and its successors.
type strand []*memo

func (st strand) last() *memo { return st[len(st)-1] }

// split returns the strands of the current state, in the order of its tasks, or nil.
func (s *Space) split() []strand {
	strands := atFork(s, func(e *effect) *bool { return &e.noSplit }, func() *[]strand {
		if strands := s.traceStrands(); strands != nil && s.independent(strands) {
			return &strands
		}
		return nil
	})
	if strands == nil {
		return nil
	}
	return *strands
}

func (s *Space) traceStrands() []strand {
	origin := s.at
	strands := make([]strand, len(s.tasks))
	for i, t := range slices.Clone(s.tasks) {
		for {
			leaf := s.alone(t)
			if leaf == nil || len(strands[i]) == maxTrialSteps {
				return nil
			}
			e := &leaf.effects[0]
			if e.ending != "" || len(e.spawns) > 1 || e.pooled > 0 {
				return nil
			}
			if strands[i] = append(strands[i], leaf); len(e.spawns) == 0 {
				break
			}
			s.take(leaf)
			t = e.spawns[0]
		}
		s.goTo(origin)
	}
	return strands
}

func (s *Space) independent(strands []strand) bool {
	joins, ok := s.joinCells(strands)
	if !ok {
		return false
	}
	for _, st := range strands {
		for _, leaf := range st[:len(st)-1] {
			s.take(leaf)
		}
	}
	return s.joinCommutes(strands, joins) && s.endsAlike(strands)
}

// joinCells checks conditions 1 and 2, and returns the join cells.
func (s *Space) joinCells(strands []strand) (joins []uint32, ok bool) {
	cells, own := footprints{}, s.recall(s.own)
	cells.add(s, own, -1, true)
	for i, st := range strands {
		for _, leaf := range st {
			cells.add(s, leaf, i, leaf != st.last())
		}
	}
	for word, use := range cells {
		if use.conflicts() {
			if use.marked {
				return nil, false
			}
			joins = append(joins, word)
		}
	}
	return joins, len(own.effects) == 0
}

// joinCommutes checks condition 3, in the state where only the last steps are left.
func (s *Space) joinCommutes(strands []strand, joins []uint32) bool {
	if len(joins) == 0 {
		return true
	}
	isJoin := func(word uint32) bool { return slices.Contains(joins, word) }
	current := make([]uint32, len(joins))
	for j, word := range joins {
		current[j] = s.values[word]
		defer func(original uint32) { s.values[word] = original }(current[j])
	}
	for range len(strands) - 1 {
		var agreed []uint32
		for j, word := range joins {
			// Setting a cell by hand would leave the counts of what it refers to wrong.
			if s.values[word] = current[j]; current[j] == 0 || len(s.data[current[j]].refs) > 0 {
				return false
			}
		}
		for _, st := range strands {
			leaf := s.alone(st.last().effects[0].task)
			if leaf == nil || !s.sameApartFrom(isJoin, leaf, st.last()) {
				return false
			}
			next := slices.Clone(current)
			for _, c := range leaf.effects[0].changes {
				if j := slices.Index(joins, c.word); j >= 0 {
					next[j] += c.delta
				}
			}
			if agreed != nil && !slices.Equal(agreed, next) {
				return false
			}
			agreed = next
		}
		current = agreed
	}
	return true
}

func (s *Space) sameApartFrom(isJoin func(uint32) bool, a, b *memo) bool {
	x, y := &a.effects[0], &b.effects[0]
	sameProbe := func(p, q probe) bool { return p == q || p.word == q.word && isJoin(p.word) }
	sameChange := func(c, d change) bool { return c == d || c.word == d.word && isJoin(c.word) }
	return x.output == y.output && x.ending == "" && len(x.spawns) == 0 &&
		slices.EqualFunc(a.probes, b.probes, sameProbe) && slices.EqualFunc(x.changes, y.changes, sameChange)
}

// finish runs the last step of st, unless it has ceased to be a plain step.
func (s *Space) finish(st strand) bool {
	leaf := s.alone(st.last().effects[0].task)
	if leaf == nil || leaf.effects[0].ending != "" {
		return false
	}
	s.take(leaf)
	return true
}

// endsAlike checks condition 4, in the state where only the last steps are left.
func (s *Space) endsAlike(strands []strand) bool {
	var agreed sequel
	for i, st := range strands {
		origin, kept := s.at, len(s.places)
		for _, other := range strands[i+1:] {
			if !s.finish(other) {
				return false
			}
		}
		this, ok := s.sequelOf(st.last().effects[0].task)
		if ok {
			this.output, ok = this.output.after(st.last().effects[0].output)
		}
		if !ok || i > 0 && this != agreed {
			return false
		}
		agreed = this
		s.goTo(origin)
		if s.places = s.places[:kept]; i < len(strands)-1 && !s.finish(st) {
			return false
		}
	}
	return true
}

// runStrand takes a strand to its end. It must not be the last one left.
func (s *Space) runStrand(st strand) {
	for t := st[0].effects[0].task; t != nil; {
		leaf := s.recall(t)
		s.take(leaf)
		if t = nil; len(leaf.effects[0].spawns) > 0 {
			t = leaf.effects[0].spawns[0]
		}
	}
}

// interleavings returns how many different outputs the strands give together, or nil
// if two of them have steps that start with the same line, so that some may be equal.
func interleavings(strands []strand) *big.Int {
	printer := map[*line]int{}
	ways, total := big.NewInt(1), int64(0)
	for i, st := range strands {
		steps := int64(0)
		for _, leaf := range st {
			if o := leaf.effects[0].output; o != nil {
				if other, seen := printer[o.first]; seen && other != i {
					return nil
				}
				printer[o.first] = i
				steps++
			}
		}
		total += steps
		ways.Mul(ways, new(big.Int).Binomial(total, steps))
	}
	return ways
}
