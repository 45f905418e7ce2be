package oracle

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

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

func newWholeOutput(lines []string, holds bool) *wholeOutput {
	return &wholeOutput{lines: lines, holds: holds, sets: [][]int{{0}}}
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
