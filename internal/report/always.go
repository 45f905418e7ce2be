package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

const (
	graphStates = 5000    // the budget for what always holds
	graphWork   = 150_000 // likewise, in states times lines: the states of a longer program cost more
	mostChains  = 5
)

// A fact is something true of every output of a language.
type fact struct {
	text   string
	trueOf func(*language) bool
	more   int // how many like it are left out
}

// always notes what holds whatever the order. The search behind orders was complete.
func (d *draft) always(ctx context.Context, orders *oracle.Orders) {
	lines := len(orders.Outcomes[0].Lines)
	states := min(graphStates, graphWork/(lines+1))
	if states < lines {
		return
	}
	ordinary := d.language(ctx, false, states)
	if ordinary == nil {
		return
	}
	facts, every := factsOf(ordinary), ordinary
	if orders.Unusual && len(facts) > 0 {
		every = d.language(ctx, true, states)
	}
	for _, f := range facts {
		if every == nil || !f.trueOf(every) {
			f.text += ", in ordinary runs"
		}
		if d.note("always", f.text); f.more > 0 {
			d.note("always", d.paint(dim, fmt.Sprintf("(%d more like these; check --relative asks about any lines)", f.more)))
		}
	}
	if sometimes := slices.DeleteFunc(slices.Clone(ordinary.lines), ordinary.always); len(sometimes) > 0 {
		d.note("varies", "not every order has "+quoteAll(sometimes, "or"))
	}
}

// repeats notes the lines that make the outcomes infinitely many.
func (d *draft) repeats(ctx context.Context, all bool) {
	graph, err := d.program.Graph(ctx, all, graphStates/10) // the search for cycles is quadratic
	if err != nil {
		return
	}
	var lines []string
	for from, node := range graph {
		for _, arc := range node.Arcs {
			if !slices.Contains(lines, arc.Line) && reaches(graph, arc.To, from, make([]bool, len(graph))) {
				lines = append(lines, arc.Line)
			}
		}
	}
	if len(lines) > 0 {
		d.note("repeats", quoteAll(lines, "and")+" can come any number of times")
	}
}

func reaches(graph oracle.Graph, from, to int, seen []bool) bool {
	seen[from] = true
	return from == to || slices.ContainsFunc(graph[from].Arcs, func(arc oracle.Arc) bool {
		return !seen[arc.To] && reaches(graph, arc.To, to, seen)
	})
}

func (d *draft) language(ctx context.Context, all bool, states int) *language {
	graph, err := d.program.Graph(ctx, all, states)
	if err != nil {
		return nil
	}
	return languageOf(graph)
}

func factsOf(l *language) []fact {
	var facts []fact
	if len(l.start) > 0 {
		facts = append(facts, fact{text: edge(l.start, "first"), trueOf: func(other *language) bool {
			return commonStart(l.start, other.start) == len(l.start)
		}})
	}
	// A line that precedes or follows all the others is already told of, or says little.
	inner := slices.DeleteFunc(slices.Clone(l.lines), func(line string) bool {
		return !l.always(line) || slices.Contains(l.start, line) || slices.Contains(l.end, line)
	})
	chains := l.chains(inner)
	for _, chain := range chains[:min(len(chains), mostChains)] {
		facts = append(facts, l.chainFact(chain))
	}
	if len(chains) > mostChains {
		facts[len(facts)-1].more = len(chains) - mostChains
	}
	if len(l.end) > 0 && !slices.Equal(l.start, l.end) {
		facts = append(facts, fact{text: edge(l.end, "last"), trueOf: func(other *language) bool {
			return commonEnd(l.end, other.end) == len(l.end)
		}})
	}
	return facts
}

// edge says that lines come first, or last.
func edge(lines []string, where string) string {
	switch last := len(lines) - 1; last {
	case 0:
		return fmt.Sprintf("%s comes %s", quote(lines[0]), where)
	case 1:
		return fmt.Sprintf("%s and then %s come %s", quote(lines[0]), quote(lines[1]), where)
	default:
		return fmt.Sprintf("the same %d lines come %s, from %s to %s", len(lines), where, quote(lines[0]), quote(lines[last]))
	}
}

func (l *language) chainFact(chain []stage) fact {
	words := []string{l.describe(chain[0])}
	var steps []func(*language) bool
	for i, to := range chain[1:] {
		from := chain[i]
		word, holds := "before ", (*language).precedes
		if l.adjacent(from[0], to[0]) {
			word, holds = "right before ", (*language).adjacent
		}
		words = append(words, word+l.describe(to))
		for _, a := range from {
			for _, b := range to {
				steps = append(steps, func(other *language) bool { return holds(other, a, b) })
			}
		}
	}
	if last := len(words) - 1; last > mostNamed {
		words = slices.Concat(words[:mostNamed-1], []string{"before … before " + l.describe(chain[last])})
	}
	return fact{text: strings.Join(words, " "), trueOf: func(other *language) bool {
		return !slices.ContainsFunc(steps, func(step func(*language) bool) bool { return !step(other) })
	}}
}

func (l *language) describe(s stage) string {
	switch {
	case len(s) > 1:
		return "all of " + quoteAll(s, "and")
	case l.canFollow(s[0], s[0]):
		return "every " + quote(s[0])
	default:
		return quote(s[0])
	}
}
