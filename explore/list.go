package explore

import (
	"errors"
	"slices"
)

// List returns up to limit runs with different outcomes, and whether there are no others.
// The first is the run in which the oldest task always completes first and every choice
// is 0, if that run ends. After an error the runs are those found so far.
func (s *Space) List(limit int) (runs []*Run, all bool, err error) {
	prefixes := &prefixTree{next: map[prefixStep]uint32{}, listed: map[prefixEnd]bool{}}
	f := &finder{Space: s, monitor: prefixes}
	var spotter cycleSpotter
	f.entered = func(key fingerprint) { spotter.enter(len(f.stack)+1, key) }
	f.accept = func(run *Run) bool {
		prefixes.listed[prefixes.offered] = true
		if run.Ending != Cut || !slices.ContainsFunc(runs, run.couldBe) {
			// A run that was cut may yet turn out to be this one, and is then no proof of a race.
			runs = append(slices.DeleteFunc(runs, func(r *Run) bool { return r.Ending == Cut && r.couldBe(run) }), run)
		}
		return len(runs) > limit
	}
	switch err = f.run(); {
	case errors.Is(err, errCyclic):
		if runs, err = s.Automaton().list(runs[:min(1, len(runs))], limit+1); errors.Is(err, ErrHorizon) && len(runs) == 0 {
			runs, err = s.someRun()
		}
	case err == nil && f.cut:
		err = ErrHorizon
	}
	return runs[:min(limit, len(runs))], err == nil && len(runs) <= limit, err
}

// couldBe reports whether r, which was cut, might go on to print what other does.
func (r *Run) couldBe(other *Run) bool {
	n := len(r.Lines)
	if other.Ending == Cut {
		n = min(n, len(other.Lines))
	}
	return n <= len(other.Lines) && slices.Equal(r.Lines[:n], other.Lines[:n])
}

// someRun returns one run of a space that has no complete list.
func (s *Space) someRun() ([]*Run, error) {
	run, err := s.Find(&spelling{open: true})
	if run == nil {
		return nil, err
	}
	return []*Run{run}, ErrHorizon
}

// A prefixTree is a monitor with a state for each output so far. It accepts the outcomes that are not listed.
type prefixTree struct {
	next    map[prefixStep]uint32
	listed  map[prefixEnd]bool
	offered prefixEnd // the latest
}

type prefixStep struct {
	state uint32
	line  string
}

type prefixEnd struct {
	state  uint32
	ending Ending
}

func (t *prefixTree) Sees(string) bool { return true }

func (t *prefixTree) Next(state uint32, line string) uint32 {
	step := prefixStep{state, line}
	if t.next[step] == 0 {
		t.next[step] = uint32(len(t.next) + 1)
	}
	return t.next[step]
}

func (t *prefixTree) Accepts(state uint32, ending Ending, _ bool) bool {
	t.offered = prefixEnd{state, ending}
	return !t.listed[t.offered]
}

// FindOutcome returns a run of s with the outcome of like, which may be from another space, or nil.
func (s *Space) FindOutcome(like *Run) (*Run, error) {
	return s.Find(&spelling{lines: slices.Concat(like.Lines, like.Repeat), repeats: len(like.Repeat), ending: like.Ending})
}

// A spelling is a monitor that wants a run with these lines and this ending,
// or if it is open, any run that starts with the lines.
type spelling struct {
	lines   []string
	repeats int // how many of the last lines come again and again
	ending  Ending
	open    bool
}

func (w *spelling) Sees(string) bool { return true }

func (w *spelling) Next(state uint32, line string) uint32 {
	switch {
	case int(state) == len(w.lines) && w.open:
		return state
	case int(state) == len(w.lines) || w.lines[state] != line:
		return Rejected
	case int(state)+1 == len(w.lines):
		return uint32(len(w.lines) - w.repeats)
	default:
		return state + 1
	}
}

func (w *spelling) Accepts(state uint32, ending Ending, repeats bool) bool {
	if w.repeats > 0 {
		return repeats
	}
	return int(state) == len(w.lines) && (w.open || ending == w.ending)
}
