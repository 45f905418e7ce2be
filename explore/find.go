package explore

import (
	"math"
	"slices"
	"sync/atomic"
)

// A Monitor reads the lines of a run, from state 0, and decides whether it is wanted.
type Monitor interface {
	// Sees reports whether a line can change the monitor's state. The fewer it sees, the faster the search.
	Sees(line string) bool
	// Next returns the state after a line, or Rejected if no run that goes on from here is wanted.
	Next(state uint32, line string) uint32
	// Accepts reports whether a run that ends in state is wanted. For Forever, repeats says whether it goes on printing.
	Accepts(state uint32, ending Ending, repeats bool) bool
}

// Rejected is the state of a [Monitor] that has lost interest in a run.
const Rejected = math.MaxUint32

// Find returns a run that monitor accepts, or nil. If there is none among the runs
// that it followed, but some went past the horizon, the error is [ErrHorizon].
func (s *Space) Find(monitor Monitor) (*Run, error) {
	var found *Run
	f := &finder{Space: s, monitor: monitor}
	f.accept = func(run *Run) bool {
		found = run
		return true
	}
	err := f.run()
	if found == nil && err == nil && f.cut {
		err = ErrHorizon
	}
	return found, err
}

// A finder searches depth first through pairs of a state and a monitor's state. It finds
// strongly connected components as Tarjan's algorithm does: one with no way out is Forever.
type finder struct {
	*Space
	monitor Monitor
	accept  func(*Run) (enough bool)
	entered func(key fingerprint) // if set, hears of each state that the search goes into

	id      uint32
	seen    table         // pairs, with their position in stack plus one
	stack   []fingerprint // pairs whose component is not complete
	pending []move
	keys    []fingerprint // of pending
	relayed struct {
		alike map[*task]bool
		legs  int // how many are left
	}
	limit int32
	cut   bool
	done  bool
}

// nearHorizon replaces the horizon after a run has been cut. The search can no
// longer be complete, so it only looks for what differs early on.
const nearHorizon = 256

var finders atomic.Uint32

// begin searches from the current state.
func (f *finder) begin() {
	f.seen.reset()
	f.stack, f.pending, f.keys, f.limit = f.stack[:0], f.pending[:0], f.keys[:0], horizon
	f.relayed.legs = 0
	f.visit(f.key(), 0, monitorHash(0))
}

func monitorHash(state uint32) fingerprint { return hashNumbers(factMonitor, state, 0) }

// sees reports whether the monitor watches any line that e prints.
func (f *finder) sees(e *effect) bool {
	if e.watcher != f.id {
		f.look(e)
	}
	return e.visible
}

func (f *finder) look(e *effect) { e.watcher, e.visible = f.id, len(f.watched(e.output)) > 0 }

func (f *finder) watched(o *output) (lines []*line) {
	for ; o != nil; o = o.rest {
		if o.first.watcher != f.id {
			o.first.watcher, o.first.visible = f.id, f.monitor.Sees(o.first.text)
		}
		if o.first.visible {
			lines = append(lines, o.first)
		}
	}
	return lines
}

func (f *finder) next(state uint32, o *output) uint32 {
	for ; o != nil && state != Rejected; o = o.rest {
		state = f.monitor.Next(state, o.first.text)
	}
	return state
}

// A component is what a visit found out about the component of its state.
type component struct {
	low    int  // the lowest position in stack that it reaches
	leaks  bool // it has a way out
	cycles bool
	prints bool
}

// visit searches from the current state, which is paired with the monitor's state as key.
func (f *finder) visit(key fingerprint, state uint32, stateHash fingerprint) component {
	position := len(f.stack)
	c := component{low: position}
	if f.places[f.at].distance > f.limit {
		f.abandonReduction()
		f.cut, f.limit, c.leaks = true, nearHorizon, true
		f.offer(state, Cut, false)
		return c
	}
	if f.entered != nil {
		f.entered(key.minus(stateHash))
	}
	f.stack = append(f.stack, key)
	origin, kept, first := f.at, len(f.places), len(f.pending)
	outer := f.relayed
	if f.relayed.legs--; f.relayed.legs <= 0 && f.justForked() {
		f.exploitFork()
	}
	f.pending = f.moves(f.pending)
	f.pending = f.pending[:first+len(f.worthTrying(f.pending[first:]))]
	end := len(f.pending)
	for _, m := range f.pending[first:] {
		f.keys = append(f.keys, f.keyAfter(m).plus(stateHash))
	}
	for _, after := range f.keys[first:] {
		f.seen.prefetch(after)
	}
	for i := first; i < end && !f.done && f.places[origin].distance <= f.limit; i++ {
		f.follow(f.pending[i], f.keys[i], state, stateHash, &c)
	}
	f.pending, f.keys, f.relayed = f.pending[:first], f.keys[:first], outer
	f.goTo(origin)
	c.leaks = c.leaks || f.places[origin].distance > f.limit
	if f.places = f.places[:kept]; c.low == position {
		if c.cycles && !c.leaks && !f.done {
			f.offer(state, Forever, c.prints)
		}
		f.stack, c.leaks = f.stack[:position], true
	}
	return c
}

// follow tries one move of a state of c. key is where it leads if the monitor stays as it is.
func (f *finder) follow(m move, key fingerprint, state uint32, stateHash fingerprint, c *component) {
	if f.sees(m.effect) {
		after := f.next(state, m.output)
		if after == Rejected {
			c.leaks = true
			return
		}
		if after != state {
			afterHash := monitorHash(after)
			key, state, stateHash = key.minus(stateHash).plus(afterHash), after, afterHash
		}
	}
	if m.ending != "" {
		c.leaks = true
		f.offer(state, m.ending, false, m)
		return
	}
	position := int(f.seen.add(key, uint32(len(f.stack)+1))) - 1
	if position < 0 {
		f.advance(m)
		child := f.visit(key, state, stateHash)
		f.retreat()
		if c.leaks = c.leaks || child.leaks; child.low < len(f.stack) {
			c.low, c.cycles, c.prints = min(c.low, child.low), true, c.prints || child.prints || m.output != nil
		}
	} else if position < len(f.stack) && f.stack[position] == key {
		f.cyclic = true
		f.abandonReduction()
		c.low, c.cycles, c.prints = min(c.low, position), true, c.prints || m.output != nil
	} else {
		c.leaks = true
	}
}

// worthTrying drops the moves that can lead to nothing that the others do not.
func (f *finder) worthTrying(moves []move) []move {
	if f.relayed.legs <= 0 {
		return f.reduce(moves, f.sees)
	}
	tried := false
	return slices.DeleteFunc(moves, func(m move) bool {
		repeats := tried && f.relayed.alike[m.task]
		tried = tried || f.relayed.alike[m.task]
		return repeats
	})
}

// exploitFork looks for a relay, or runs to their ends the strands that print nothing the
// monitor sees, since where they fall among the others makes no difference to it.
func (f *finder) exploitFork() {
	if !slices.ContainsFunc(f.moves(nil), func(m move) bool { return !f.sees(m.effect) }) {
		return // there is little to skip, and a listing may stop long before the trials would
	}
	strands := f.split()
	if strands == nil {
		if r := f.relay(); r != nil {
			f.relayed.alike, f.relayed.legs = r.alike(f.watched), len(r.widths)
		}
	}
	left := len(strands)
	for _, st := range strands {
		if left > 1 && !slices.ContainsFunc(st, func(leaf *memo) bool { return f.sees(&leaf.effects[0]) }) {
			f.runStrand(st)
			left--
		}
	}
}

// offer shows the monitor the run that reaches the current state and then makes the moves in last.
func (f *finder) offer(state uint32, ending Ending, repeats bool, last ...move) {
	if !f.monitor.Accepts(state, ending, repeats) {
		return
	}
	run := &Run{Ending: ending, moves: append(f.path(), last...)}
	run.Lines = printed(run.moves)
	if ending == Forever && len(last) == 0 { // a step that ends so has no lap
		lap := f.lap(repeats)
		run.Repeat, run.moves = printed(lap), append(run.moves, lap...)
		run.tidy()
	}
	f.done = f.accept(run)
}
