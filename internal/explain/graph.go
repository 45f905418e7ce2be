package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/outputs"
	"github.com/orderchk/orderchk/oracle"
)

// A Graph is the always-before relation among the lines that ordinary runs print.
// Two lines that every run prints race exactly if no path joins them.
type Graph struct {
	// Nodes is in an order that the edges follow.
	Nodes []Node `json:"nodes"`
	// Edges leaves out those that follow from others.
	Edges []Edge `json:"edges"`
	// Races marks where orders part: each is some nodes that follow the same lines, and of which each races with the next.
	Races [][]int `json:"races"`
}

// A Node is a line. One that a run prints several times has a node for each.
type Node struct {
	Line string `json:"line"`
	// Occurrence counts from 1 if the line can come more than once, and is 0 otherwise.
	Occurrence int `json:"occurrence,omitempty"`
	// Sometimes says that not every ordinary run prints it.
	Sometimes bool `json:"sometimes,omitempty"`
	// Races says that it can come on either side of some other line.
	Races bool `json:"races,omitempty"`
	// Layer is the length of the longest path to it.
	Layer int `json:"layer"`
}

// An Edge says that no ordinary run prints To before From.
type Edge struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Forced says that no run at all does. Otherwise a stall or failed I/O can swap them or
	// drop one, or the search could not tell.
	Forced bool `json:"forced"`
}

// The budgets for a graph, in states. The larger holds ten concurrent fetches.
const (
	graphStates      = 20_000
	largeGraphStates = 200_000
)

// ErrNoGraph says that a program's outputs are too many or too long for a graph.
var ErrNoGraph = errors.New("the program prints too much, in too many ways or without end, so there is no graph to draw")

// Precedence returns the always-before relation of p. The error is [ErrNoGraph],
// an *[oracle.Error], or says which limit stopped the search.
func Precedence(ctx context.Context, p *oracle.Program) (*Graph, error) {
	return precedence(ctx, p, graphStates)
}

// LargePrecedence is [Precedence] for a user who has asked for the graph, and will wait some seconds.
func LargePrecedence(ctx context.Context, p *oracle.Program) (*Graph, error) {
	return precedence(ctx, p, largeGraphStates)
}

func precedence(ctx context.Context, p *oracle.Program, maxStates int) (*Graph, error) {
	ordinary, err := languageOf(ctx, p, false, maxStates)
	if err != nil {
		return nil, err
	}
	every, _ := languageOf(ctx, p, true, graphStates) // without it no edge is called forced
	return graphOf(ordinary, every), nil
}

func languageOf(ctx context.Context, p *oracle.Program, all bool, maxStates int) (*outputs.Language, error) {
	graph, err := p.Graph(ctx, all, maxStates)
	if err != nil && !errors.Is(err, oracle.ErrTooLarge) {
		return nil, err
	}
	if graph = numbered(graph); graph != nil {
		if l := outputs.Of(graph); l != nil {
			return l, nil
		}
	}
	return nil, ErrNoGraph
}

// numbered returns graph with each line prefixed by how often it has come, or nil if that is too large.
func numbered(graph oracle.Graph) oracle.Graph {
	const mostLines = 256
	type state struct {
		node   int
		counts string // a byte for each line
	}
	if graph == nil {
		return nil
	}
	indices, numbers := map[string]int{}, map[state]int{{}: 0}
	var result oracle.Graph
	for queue := []state{{}}; len(queue) > 0; queue = queue[1:] {
		n := oracle.Node{Ends: graph[queue[0].node].Ends}
		for _, arc := range graph[queue[0].node].Arcs {
			i, known := indices[arc.Line]
			if !known {
				i, indices[arc.Line] = len(indices), len(indices)
			}
			counts := append([]byte(queue[0].counts), make([]byte, max(0, i+1-len(queue[0].counts)))...)
			if counts[i]++; counts[i] == 0 || i == mostLines || len(numbers) > graphStates {
				return nil
			}
			next := state{arc.To, string(counts)}
			if _, known := numbers[next]; !known {
				numbers[next], queue = len(numbers), append(queue, next)
			}
			n.Arcs = append(n.Arcs, oracle.Arc{Line: fmt.Sprint(counts[i], " ", arc.Line), To: numbers[next]})
		}
		result = append(result, n)
	}
	return result
}

// A relation says which lines come before which, by their index.
type relation [][]bool

// relationOf relates two lines if they come in one order only, and at least one is in every run. A line
// that is not leads on only to what all the lines before it lead to, which keeps the relation transitive.
func relationOf(l *outputs.Language) relation {
	before := make(relation, len(l.Lines))
	for a, first := range l.Lines {
		for _, second := range l.Lines {
			before[a] = append(before[a], (l.Always(first) || l.Always(second)) && l.CanFollow(first, second) && !l.CanFollow(second, first))
		}
	}
	for a, line := range l.Lines {
		for earlier := range l.Lines {
			if l.Always(line) || !before[earlier][a] {
				continue
			}
			for b := range l.Lines {
				before[a][b] = before[a][b] && before[earlier][b]
			}
		}
	}
	return before
}

func graphOf(l, every *outputs.Language) *Graph {
	before := relationOf(l)
	order, layers := before.layers()
	g := &Graph{Nodes: []Node{}, Edges: []Edge{}, Races: [][]int{}}
	for from, a := range order {
		key := l.Lines[a]
		number, line, _ := strings.Cut(key, " ")
		n := Node{Line: line, Sometimes: !l.Always(key), Layer: layers[a]}
		if slices.Contains(l.Lines, "2 "+line) {
			n.Occurrence, _ = strconv.Atoi(number)
		}
		n.Races = slices.ContainsFunc(l.Lines, func(other string) bool { return races(l, key, other) })
		g.Nodes = append(g.Nodes, n)
		for to, b := range order {
			if before[a][b] && !before.follows(l, a, b) {
				g.Edges = append(g.Edges, Edge{from, to, forced(l, every, key, l.Lines[b])})
			}
		}
	}
	g.markRaces(func(a, b int) bool { return races(l, l.Lines[order[a]], l.Lines[order[b]]) })
	return g
}

// forced reports whether all runs keep two lines in order, and print them as surely as the ordinary ones do.
func forced(ordinary, every *outputs.Language, a, b string) bool {
	return every != nil && !every.CanFollow(b, a) && every.Always(a) == ordinary.Always(a) && every.Always(b) == ordinary.Always(b)
}

func races(l *outputs.Language, a, b string) bool { return l.CanFollow(a, b) && l.CanFollow(b, a) }

// follows reports whether a line that every run prints comes between a and b.
func (r relation) follows(l *outputs.Language, a, b int) bool {
	for between, line := range l.Lines {
		if r[a][between] && r[between][b] && l.Always(line) {
			return true
		}
	}
	return false
}

// layers returns the length of the longest path to each line, and the lines in that order.
func (r relation) layers() (order, layers []int) {
	layers = make([]int, len(r))
	for changed := true; changed; {
		changed = false
		for a := range r {
			for b := range r {
				if r[a][b] && layers[b] <= layers[a] {
					layers[b], changed = layers[a]+1, true
				}
			}
		}
	}
	for a := range r {
		order = append(order, a)
	}
	slices.SortStableFunc(order, func(a, b int) int { return layers[a] - layers[b] })
	return order, layers
}

// Sources returns the nodes with an edge to a node.
func (g *Graph) Sources(node int) []int {
	var sources []int
	for _, e := range g.Edges {
		if e.To == node {
			sources = append(sources, e.From)
		}
	}
	return sources
}

func (g *Graph) markRaces(race func(a, b int) bool) {
	var groups [][]int
	sources := make([][]int, len(g.Nodes))
	for node := range g.Nodes {
		sources[node] = g.Sources(node)
		at := slices.IndexFunc(groups, func(group []int) bool {
			return slices.Equal(sources[group[0]], sources[node]) && race(group[len(group)-1], node)
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], node)
	}
	for _, group := range groups {
		if len(group) > 1 {
			g.Races = append(g.Races, group)
		}
	}
}
