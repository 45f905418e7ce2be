package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/outputs"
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
	trueOf func(*outputs.Language) bool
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
	if sometimes := slices.DeleteFunc(slices.Clone(ordinary.Lines), ordinary.Always); len(sometimes) > 0 {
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

func (d *draft) language(ctx context.Context, all bool, states int) *outputs.Language {
	graph, err := d.program.Graph(ctx, all, states)
	if err != nil {
		return nil
	}
	return outputs.Of(graph)
}

func factsOf(l *outputs.Language) []fact {
	var facts []fact
	if len(l.Start) > 0 {
		facts = append(facts, fact{text: edge(l.Start, "first"), trueOf: func(other *outputs.Language) bool {
			return commonStart(l.Start, other.Start) == len(l.Start)
		}})
	}
	// A line that precedes or follows all the others is already told of, or says little.
	inner := slices.DeleteFunc(slices.Clone(l.Lines), func(line string) bool {
		return !l.Always(line) || slices.Contains(l.Start, line) || slices.Contains(l.End, line)
	})
	chains := l.Chains(inner)
	for _, chain := range chains[:min(len(chains), mostChains)] {
		facts = append(facts, chainFact(l, chain))
	}
	if len(chains) > mostChains {
		facts[len(facts)-1].more = len(chains) - mostChains
	}
	if len(l.End) > 0 && !slices.Equal(l.Start, l.End) {
		facts = append(facts, fact{text: edge(l.End, "last"), trueOf: func(other *outputs.Language) bool {
			return commonEnd(l.End, other.End) == len(l.End)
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

func chainFact(l *outputs.Language, chain []outputs.Stage) fact {
	words := []string{describe(l, chain[0])}
	var steps []func(*outputs.Language) bool
	for i, to := range chain[1:] {
		from := chain[i]
		word, holds := "before ", (*outputs.Language).Precedes
		if l.Adjacent(from[0], to[0]) {
			word, holds = "right before ", (*outputs.Language).Adjacent
		}
		words = append(words, word+describe(l, to))
		for _, a := range from {
			for _, b := range to {
				steps = append(steps, func(other *outputs.Language) bool { return holds(other, a, b) })
			}
		}
	}
	if last := len(words) - 1; last > mostNamed {
		words = slices.Concat(words[:mostNamed-1], []string{"before … before " + describe(l, chain[last])})
	}
	return fact{text: strings.Join(words, " "), trueOf: func(other *outputs.Language) bool {
		return !slices.ContainsFunc(steps, func(step func(*outputs.Language) bool) bool { return !step(other) })
	}}
}

func describe(l *outputs.Language, s outputs.Stage) string {
	switch {
	case len(s) > 1:
		return "all of " + quoteAll(s, "and")
	case l.CanFollow(s[0], s[0]):
		return "every " + quote(s[0])
	default:
		return quote(s[0])
	}
}
