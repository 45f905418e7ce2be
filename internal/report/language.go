package report

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/oracle"
)

// A language is what a finite set of outputs has in common. Its sets of lines are bit sets, by index in lines.
type language struct {
	lines   []string // distinct, in an order in which some walk meets them
	index   map[string]int
	start   []string   // every output starts with these
	end     []string   // every output ends with these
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

// languageOf returns nil if the graph has a run that does not end, or too many lines.
func languageOf(graph oracle.Graph) *language {
	l := &language{index: map[string]int{}}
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
	l.certain, l.end = whole.certain, slices.Clone(whole.end)
	slices.Reverse(l.end)
	for n := graph[0]; len(n.Arcs) == 1 && len(n.Ends) == 0; n = graph[n.Arcs[0].To] {
		l.start = append(l.start, n.Arcs[0].Line)
	}
	return l
}

func (l *language) add(line string) int {
	if _, known := l.index[line]; !known {
		l.index[line], l.lines = len(l.lines), append(l.lines, line)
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
	f.end = f.end[:commonStart(f.end, end)]
}

// always reports whether every run prints a line.
func (l *language) always(line string) bool {
	i, known := l.index[line]
	return known && l.certain.Bit(i) == 1
}

// precedes reports whether every run prints both lines, and each a before each b.
func (l *language) precedes(a, b string) bool {
	return a != b && l.always(a) && l.always(b) && !l.canFollow(b, a)
}

// canFollow reports whether some run prints b at some point after a. Both are lines of l.
func (l *language) canFollow(a, b string) bool { return l.later[l.index[a]].Bit(l.index[b]) == 1 }

// adjacent reports whether every run prints a and b once each, and b right after a.
func (l *language) adjacent(a, b string) bool {
	return l.precedes(a, b) && !l.canFollow(a, a) && !l.canFollow(b, b) &&
		l.next[l.index[a]].Cmp(new(big.Int).SetBit(new(big.Int), l.index[b], 1)) == 0
}

// A stage is some lines that precede the same others, and follow the same others.
type stage []string

func (l *language) stages(lines []string) []stage {
	var stages []stage
	numbers := map[string]int{}
	for _, line := range lines {
		var place []byte
		for _, other := range lines {
			place = strconv.AppendBool(strconv.AppendBool(place, l.precedes(line, other)), l.precedes(other, line))
		}
		if i, known := numbers[string(place)]; known {
			stages[i] = append(stages[i], line)
		} else {
			numbers[string(place)], stages = len(stages), append(stages, stage{line})
		}
	}
	return stages
}

// chains covers the order among some lines with sequences in which each stage precedes the next.
// It leaves out the steps that follow from others.
func (l *language) chains(lines []string) [][]stage {
	stages := l.stages(lines)
	precedes := make([][]bool, len(stages))
	for a := range stages {
		for b := range stages {
			precedes[a] = append(precedes[a], l.precedes(stages[a][0], stages[b][0]))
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
	var chains [][]stage
	for first := range stages {
		for len(next[first]) > 0 {
			chain := []stage{stages[first]}
			for at := first; len(next[at]) > 0; {
				to := next[at][0]
				chain, next[at], at = append(chain, stages[to]), next[at][1:], to
			}
			chains = append(chains, chain)
		}
	}
	return chains
}
