package explore

import (
	"errors"
	"math/bits"
	"slices"
)

// ErrHorizon says that an answer depends on runs that neither end nor repeat a state within the horizon.
var ErrHorizon = errors.New("the program runs on without ever repeating a state")

// errCyclic stops a walk that works only on spaces without cycles.
var errCyclic = errors.New("the space has a cycle")

// lap returns the shortest way from the current state back to it that prints something,
// or if prints is false, that prints nothing. The state has no way to end, so there is one.
func (s *Space) lap(prints bool) []move {
	type stage struct {
		key     fingerprint
		printed bool
	}
	origin, kept, goal := s.at, len(s.places), stage{s.key(), prints}
	lapStart := len(s.path())
	seen := map[stage]bool{}
	places, stages := []int32{origin}, []stage{{s.key(), false}}
	for i := 0; ; i++ {
		s.goTo(places[i])
		for _, m := range s.moves(nil) {
			next := stage{s.keyAfter(m), stages[i].printed || m.output != nil}
			if next == goal {
				moves := append(s.path(), m)[lapStart:]
				s.goTo(origin)
				s.places = s.places[:kept]
				return moves
			}
			if !seen[next] {
				seen[next] = true
				places, stages = append(places, s.mark(s.at, m)), append(stages, next)
			}
		}
	}
}

// tidy gives an endless run the shortest Repeat, and then the shortest Lines, that spell the same output.
func (r *Run) tidy() {
	for period := 1; period < len(r.Repeat); period++ {
		if len(r.Repeat)%period == 0 && slices.Equal(r.Repeat[period:], r.Repeat[:len(r.Repeat)-period]) {
			r.Repeat = r.Repeat[:period]
		}
	}
	n, turned := len(r.Repeat), 0
	for ; n > 0 && len(r.Lines) > 0 && r.Lines[len(r.Lines)-1] == r.Repeat[n-1-turned%n]; turned++ {
		r.Lines = r.Lines[:len(r.Lines)-1]
	}
	if n > 0 {
		r.Repeat = slices.Concat(r.Repeat[n-turned%n:], r.Repeat[:n-turned%n])
	}
}

// A cycleSpotter notices that a depth-first path has come back to a state, in constant
// time a step: it compares each state with the one at the last power of two (Brent).
type cycleSpotter [32]fingerprint

func (c *cycleSpotter) enter(depth int, key fingerprint) {
	level := bits.Len(uint(depth))
	if depth&(depth-1) == 0 {
		c[level] = key
	} else if c[level] == key {
		panic(stop{errCyclic})
	}
}
