package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	graphStates = 5000 // the budget for what always holds
	mostChains  = 5
)

// A fact is something true of every output of a language.
type fact struct {
	text   string
	trueOf func(*language) bool
}

// always notes what holds whatever the order. unusual says that some outcomes are not ordinary.
func (d *draft) always(ctx context.Context, unusual bool) {
	ordinary := d.language(ctx, false)
	if ordinary == nil {
		return
	}
	facts, every := factsOf(ordinary), ordinary
	if unusual && len(facts) > 0 {
		every = d.language(ctx, true)
	}
	for _, f := range facts {
		if every == nil || !f.trueOf(every) {
			f.text += ", in ordinary runs"
		}
		d.note("always", f.text)
	}
	if sometimes := slices.DeleteFunc(slices.Clone(ordinary.lines), ordinary.always); len(sometimes) > 0 {
		d.note("varies", "only some orders have "+quoteAll(sometimes, "or"))
	}
}

func (d *draft) language(ctx context.Context, all bool) *language {
	graph, err := d.program.Graph(ctx, all, graphStates)
	if err != nil {
		return nil
	}
	return languageOf(graph)
}

func factsOf(l *language) []fact {
	var facts []fact
	if len(l.start) > 0 {
		facts = append(facts, fact{edge(l.start, "first"), func(other *language) bool {
			return commonStart(l.start, other.start) == len(l.start)
		}})
	}
	// A line that precedes or follows all the others is already told of, or says little.
	inner := slices.DeleteFunc(slices.Clone(l.lines), func(line string) bool {
		return !l.always(line) || slices.Contains(l.start, line) || slices.Contains(l.end, line)
	})
	chains := l.chains(inner)
	for _, chain := range chains[:min(len(chains), mostChains)] {
		facts = append(facts, fact{l.describe(chain), func(other *language) bool {
			for i := range chain[1:] {
				if !other.precedes(chain[i], chain[i+1]) {
					return false
				}
			}
			return true
		}})
	}
	if len(l.end) > 0 && !slices.Equal(l.start, l.end) {
		facts = append(facts, fact{edge(l.end, "last"), func(other *language) bool {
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

func (l *language) describe(chain []string) string {
	var names []string
	for _, line := range chain {
		if l.canFollow(line, line) {
			names = append(names, "every "+quote(line))
		} else {
			names = append(names, quote(line))
		}
	}
	if last := len(names) - 1; last > mostNamed {
		names = slices.Concat(names[:mostNamed-1], []string{"…"}, names[last:])
	}
	return strings.Join(names, " before ")
}
