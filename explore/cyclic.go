package explore

import (
	"errors"
	"math/big"
	"slices"
)

// A space with cycles is listed and counted on its automaton, where an output has
// just one path. A ring, a cycle that is the only way on, is one endless outcome.
// Any other cycle can be gone round any number of times, so the outcomes are infinite.

// whole builds every state.
func (a *Automaton) whole() error {
	return guard(func() {
		// Depth first, so that a run with no end meets the horizon soon.
		for stack := []uint32{0}; len(stack) > 0; {
			id := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; a.states[id].kernel == nil {
				continue
			}
			state := a.must(id)
			if slices.Contains(state.Endings, Cut) {
				panic(stop{ErrHorizon})
			}
			for _, arc := range state.Arcs {
				stack = append(stack, arc.To)
			}
		}
	})
}

// forced reports whether a state has exactly one way on, which prints.
func (s State) forced() bool { return len(s.Arcs) == 1 && len(s.Endings) == 0 }

func (a *Automaton) count() (*big.Int, error) {
	if err := a.whole(); err != nil {
		return nil, err
	}
	counts := make([]*big.Int, len(a.states))
	branchesAt := make([]int, len(a.states)) // for states on the path: how many before them branch, plus one
	var from func(id uint32, branches int) *big.Int
	from = func(id uint32, branches int) *big.Int {
		if counts[id] != nil {
			return counts[id]
		}
		if branchesAt[id] == branches+1 {
			return big.NewInt(1)
		}
		if branchesAt[id] != 0 {
			return nil
		}
		state := a.states[id]
		branchesAt[id] = branches + 1
		sum := big.NewInt(int64(len(state.Endings)))
		for _, arc := range state.Arcs {
			n := from(arc.To, branches+count(!state.forced()))
			if n == nil {
				return nil
			}
			sum.Add(sum, n)
		}
		counts[id] = sum
		return sum
	}
	return from(0, 0), nil
}

// A word is a path from the first state of the automaton.
type word struct {
	parent *word
	line   string
	state  uint32
}

func (w *word) lines() []string {
	var lines []string
	for ; w.parent != nil; w = w.parent {
		lines = append(lines, w.line)
	}
	slices.Reverse(lines)
	return lines
}

// list adds to runs until it has limit different outcomes, shortest first.
func (a *Automaton) list(runs []*Run, limit int) ([]*Run, error) {
	if err := a.whole(); err != nil {
		return runs, err
	}
	witness := func(w *spelling) {
		run, err := a.space.Find(w)
		if err != nil {
			panic(stop{err})
		}
		if run != nil && len(runs) < limit && !slices.ContainsFunc(runs, run.SameOutcome) {
			runs = append(runs, run)
		}
	}
	err := guard(func() {
		// Each state is gone through a bounded number of times, which is enough for the shortest.
		passes := make([]int, len(a.states))
		for queue := []*word{{}}; len(queue) > 0 && len(runs) < limit; queue = queue[1:] {
			w := queue[0]
			a.space.visited()
			if passes[w.state]++; passes[w.state] > 2*limit {
				continue
			}
			state := a.states[w.state]
			for _, ending := range state.Endings {
				witness(&spelling{lines: w.lines(), ending: ending})
			}
			if passes[w.state] > 1 && w.returns() {
				witness(&spelling{lines: w.lines(), open: true})
				if a.onRing(w.state) {
					continue
				}
			}
			for _, arc := range state.Arcs {
				queue = append(queue, &word{w, arc.Line, arc.To})
			}
		}
		// Endless witnesses of different words can be the same outcome, so that may not have been all.
		total, _ := a.count() // every state is built
		for len(runs) < limit && (total == nil || total.Cmp(big.NewInt(int64(len(runs)))) > 0) {
			listed := len(runs)
			if witness(a.unlisted(runs)); len(runs) == listed {
				panic(stop{errUnlisted})
			}
		}
	})
	return runs, err
}

var errUnlisted = errors.New("an outcome was counted that no run has")

// unlisted spells the shortest output that no run in runs has or starts with. There must be one.
func (a *Automaton) unlisted(runs []*Run) *spelling {
	type prefix struct {
		*word
		length int
		runs   []*Run // those that start with it
	}
	for queue := []prefix{{&word{}, 0, runs}}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		a.space.visited()
		if len(p.runs) == 0 {
			return &spelling{lines: p.lines(), open: true}
		}
		for _, ending := range a.states[p.state].Endings {
			if !slices.ContainsFunc(p.runs, func(r *Run) bool { return r.Ending == ending && len(r.Repeat) == 0 && len(r.Lines) == p.length }) {
				return &spelling{lines: p.lines(), ending: ending}
			}
		}
		for _, arc := range a.states[p.state].Arcs {
			following := slices.DeleteFunc(slices.Clone(p.runs), func(r *Run) bool { return !r.printsAt(p.length, arc.Line) })
			queue = append(queue, prefix{&word{p.word, arc.Line, arc.To}, p.length + 1, following})
		}
	}
	panic(stop{errUnlisted})
}

// printsAt reports whether line number i of r, from 0, is line.
func (r *Run) printsAt(i int, line string) bool {
	if i < len(r.Lines) {
		return r.Lines[i] == line
	}
	return len(r.Repeat) > 0 && r.Repeat[(i-len(r.Lines))%len(r.Repeat)] == line
}

// returns reports whether w has been in its last state before.
func (w *word) returns() bool {
	for earlier := w.parent; earlier != nil; earlier = earlier.parent {
		if earlier.state == w.state {
			return true
		}
	}
	return false
}

// onRing reports whether every step from a state that lies on a cycle is forced.
func (a *Automaton) onRing(id uint32) bool {
	for at := id; a.states[at].forced(); {
		if at = a.states[at].Arcs[0].To; at == id {
			return true
		}
	}
	return false
}

// SameOutcome reports whether two runs print the same lines and end in the same way.
func (r *Run) SameOutcome(other *Run) bool {
	return r.Ending == other.Ending && slices.Equal(r.Lines, other.Lines) && slices.Equal(r.Repeat, other.Repeat)
}
