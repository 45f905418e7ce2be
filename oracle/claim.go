package oracle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// monitor returns a monitor that wants the runs of which c is true, or false.
func (c Claim) monitor(holds bool) explore.Monitor {
	if c.Relative {
		return subsequence{c.Lines, holds}
	}
	return &wholeOutput{lines: c.Lines, holds: holds, sets: [][]int{{0}}}
}

// matches returns each position in lines at which a printed line that starts at from can end.
// There can be several, since a placeholder may stand for several lines.
func matches(printed string, lines []string, from int) []int {
	pattern, _ := semantics.SplitLine(printed)
	var ends []int
	for end := from + 1; end <= len(lines); end++ {
		if semantics.CouldBe(pattern, strings.Join(lines[from:end], "\n")) {
			ends = append(ends, end)
		}
		if end < len(lines) && !semantics.MayContinue(pattern, lines[end]) {
			break
		}
	}
	return ends
}

// A subsequence is a monitor whose state is how many of its lines have appeared in order.
type subsequence struct {
	lines []string
	holds bool
}

func (s subsequence) Sees(printed string) bool {
	pattern, _ := semantics.SplitLine(printed)
	return slices.ContainsFunc(s.lines, func(line string) bool { return semantics.CouldBe(pattern, line) })
}

func (s subsequence) Next(state uint32, printed string) uint32 {
	if pattern, _ := semantics.SplitLine(printed); int(state) < len(s.lines) && semantics.CouldBe(pattern, s.lines[state]) {
		state++
	}
	if int(state) == len(s.lines) && !s.holds {
		return explore.Rejected
	}
	return state
}

func (s subsequence) Accepts(state uint32, ending explore.Ending, _ bool) bool {
	if int(state) == len(s.lines) {
		return s.holds
	}
	return !s.holds && ending != explore.Cut
}

// A wholeOutput is a monitor whose state is the set of positions in its lines that the output so far can reach.
type wholeOutput struct {
	lines []string
	holds bool
	sets  [][]int
	ids   map[string]uint32
}

func (w *wholeOutput) Sees(string) bool { return true }

func (w *wholeOutput) Next(state uint32, printed string) uint32 {
	var set []int
	for _, from := range w.sets[state] {
		set = append(set, matches(printed, w.lines, from)...)
	}
	if len(set) == 0 && w.holds {
		return explore.Rejected
	}
	slices.Sort(set)
	set = slices.Compact(set)
	key := fmt.Sprint(set)
	if w.ids == nil {
		w.ids = map[string]uint32{}
	}
	if w.ids[key] == 0 {
		w.ids[key], w.sets = uint32(len(w.sets)), append(w.sets, set)
	}
	return w.ids[key]
}

func (w *wholeOutput) Accepts(state uint32, ending explore.Ending, _ bool) bool {
	if ending == explore.Cut {
		return len(w.sets[state]) == 0
	}
	return slices.Contains(w.sets[state], len(w.lines)) == w.holds
}
