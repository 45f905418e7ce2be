// Package outputs works out what all the outputs of a program have in common: which lines always come, and in what order.
//
// Outputs can be too many to list, so it works on their automaton, an [oracle.Graph], and visits
// each node once. What can follow a node is worked out from what can follow its successors.
package outputs

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/oracle"
)

// A Language is what a finite set of outputs has in common. Its sets of lines are bit sets, by index in Lines.
type Language struct {
	Lines   []string // distinct, in an order in which some walk meets them
	index   map[string]int
	Start   []string   // every output starts with these
	End     []string   // every output ends with these
	certain *big.Int   // printed by every run
	later   []*big.Int // for each line, those that some run prints after it
	next    []*big.Int // for each line, those that some run prints right after it
}

// mostLines bounds the distinct lines of a language, since comparing them takes cubic time.
const mostLines = 256

// A future is what the outputs from one node of a graph have in common.
type future struct {
	possible, certain *big.Int
	end               []string // reversed
	exact             bool     // there is one output, and end is all of it
}

// Of returns the language of a graph, or nil if the graph has a run that does not end, or too many lines.
func Of(graph oracle.Graph) *Language {
	l := &Language{index: map[string]int{}}
	futures := make([]*future, len(graph))
	entered := make([]bool, len(graph))
	var visit func(n int) *future
	visit = func(n int) *future {
		endless := func(e oracle.Ending) bool { return e.End == oracle.Forever }
		if entered[n] || slices.ContainsFunc(graph[n].Ends, endless) {
			return futures[n] // nil on a cycle
		}
		entered[n] = true
		f := &future{possible: new(big.Int)}
		if len(graph[n].Ends) > 0 {
			f.certain, f.exact = new(big.Int), true
		}
		for _, arc := range graph[n].Arcs {
			line := l.add(arc.Line)
			if line >= mostLines {
				return nil
			}
			next := visit(arc.To)
			if next == nil {
				return nil
			}
			l.later[line].Or(l.later[line], next.possible)
			for _, following := range graph[arc.To].Arcs {
				l.next[line].SetBit(l.next[line], l.index[following.Line], 1)
			}
			f.merge(next, line, arc.Line)
		}
		if f.certain != nil { // or else no run goes this way, which the caller must not hear of as a fact
			futures[n] = f
		}
		return futures[n]
	}
	whole := visit(0)
	if whole == nil {
		return nil
	}
	l.certain, l.End = whole.certain, slices.Clone(whole.end)
	slices.Reverse(l.End)
	for n := graph[0]; len(n.Arcs) == 1 && len(n.Ends) == 0; n = graph[n.Arcs[0].To] {
		l.Start = append(l.Start, n.Arcs[0].Line)
	}
	return l
}

func (l *Language) add(line string) int {
	if _, known := l.index[line]; !known {
		l.index[line], l.Lines = len(l.Lines), append(l.Lines, line)
		l.later, l.next = append(l.later, new(big.Int)), append(l.next, new(big.Int))
	}
	return l.index[line]
}

// merge adds the outputs that are a line and then one of next.
func (f *future) merge(next *future, line int, text string) {
	f.possible.Or(f.possible, next.possible).SetBit(f.possible, line, 1)
	certain, end := new(big.Int).SetBit(next.certain, line, 1), next.end
	exact := next.exact && len(end) < mostLines
	if exact {
		end = append(slices.Clip(end), text)
	}
	if f.certain == nil {
		f.certain, f.end, f.exact = certain, end, exact
		return
	}
	f.certain.And(f.certain, certain)
	f.exact = f.exact && exact && slices.Equal(f.end, end)
	for i, last := range f.end {
		if i == len(end) || last != end[i] {
			f.end = f.end[:i]
			break
		}
	}
}

// Always reports whether every run prints a line.
func (l *Language) Always(line string) bool {
	i, known := l.index[line]
	return known && l.certain.Bit(i) == 1
}

// Precedes reports whether every run prints both lines, and each a before each b.
func (l *Language) Precedes(a, b string) bool {
	return a != b && l.Always(a) && l.Always(b) && !l.CanFollow(b, a)
}

// CanFollow reports whether some run prints b at some point after a. Both are lines of l.
func (l *Language) CanFollow(a, b string) bool { return l.later[l.index[a]].Bit(l.index[b]) == 1 }

// Adjacent reports whether every run prints a and b once each, and b right after a.
func (l *Language) Adjacent(a, b string) bool {
	return l.Precedes(a, b) && !l.CanFollow(a, a) && !l.CanFollow(b, b) &&
		l.next[l.index[a]].Cmp(new(big.Int).SetBit(new(big.Int), l.index[b], 1)) == 0
}

// A Stage is some lines that precede the same others, and follow the same others.
type Stage []string

func (l *Language) stages(lines []string) []Stage {
	var stages []Stage
	numbers := map[string]int{}
	for _, line := range lines {
		var place []byte
		for _, other := range lines {
			place = strconv.AppendBool(strconv.AppendBool(place, l.Precedes(line, other)), l.Precedes(other, line))
		}
		if i, known := numbers[string(place)]; known {
			stages[i] = append(stages[i], line)
		} else {
			numbers[string(place)], stages = len(stages), append(stages, Stage{line})
		}
	}
	return stages
}

// Chains covers the order among some lines with sequences in which each stage precedes the next.
// It leaves out the steps that follow from others.
func (l *Language) Chains(lines []string) [][]Stage {
	stages := l.stages(lines)
	precedes := make([][]bool, len(stages))
	for a := range stages {
		for b := range stages {
			precedes[a] = append(precedes[a], l.Precedes(stages[a][0], stages[b][0]))
		}
	}
	next := make([][]int, len(stages))
	for a := range stages {
		for b := range stages {
			direct := precedes[a][b]
			for between := 0; direct && between < len(stages); between++ {
				direct = !precedes[a][between] || !precedes[between][b]
			}
			if direct {
				next[a] = append(next[a], b)
			}
		}
	}
	var chains [][]Stage
	for first := range stages {
		for len(next[first]) > 0 {
			chain := []Stage{stages[first]}
			for at := first; len(next[at]) > 0; {
				to := next[at][0]
				chain, next[at], at = append(chain, stages[to]), next[at][1:], to
			}
			chains = append(chains, chain)
		}
	}
	return chains
}
