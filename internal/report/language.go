package report

import (
	"math/big"
	"slices"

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
		l.index[line], l.lines, l.later = len(l.lines), append(l.lines, line), append(l.later, new(big.Int))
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

// chains covers the order among some lines with sequences in which each line precedes the next.
// It leaves out the steps that follow from others.
func (l *language) chains(lines []string) [][]string {
	precedes := make([][]bool, len(lines))
	for a := range lines {
		for b := range lines {
			precedes[a] = append(precedes[a], l.precedes(lines[a], lines[b]))
		}
	}
	next := make([][]int, len(lines))
	for a := range lines {
		for b := range lines {
			direct := precedes[a][b]
			for between := 0; direct && between < len(lines); between++ {
				direct = !precedes[a][between] || !precedes[between][b]
			}
			if direct {
				next[a] = append(next[a], b)
			}
		}
	}
	var chains [][]string
	for first := range lines {
		for len(next[first]) > 0 {
			chain := []string{lines[first]}
			for at := first; len(next[at]) > 0; {
				to := next[at][0]
				chain, next[at], at = append(chain, lines[to]), next[at][1:], to
			}
			chains = append(chains, chain)
		}
	}
	return chains
}
