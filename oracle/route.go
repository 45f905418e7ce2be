package oracle

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/node"
)

// A Route names one run of a program, for any [Program] with the same source and options.
// It is short, and can stand in a URL.
type Route string

const (
	failuresFlag = 1 << iota
	lastingFlag
)

// routeOf spells a timing and some turns, as in "1_0_2.1_5.1".
func routeOf(t timing, turns []explore.Turn) Route {
	flags := 0
	if t.failures {
		flags |= failuresFlag
	}
	if t.lasting {
		flags |= lastingFlag
	}
	text := fmt.Appendf(nil, "%d_%d", t.stall, flags)
	for _, turn := range turns {
		text = fmt.Appendf(text, "_%d.%d", turn.Step, turn.Move)
	}
	return Route(text)
}

func (r Route) parse() (t timing, turns []explore.Turn, ok bool) {
	var numbers []int
	for _, field := range strings.FieldsFunc(string(r), func(c rune) bool { return c == '_' || c == '.' }) {
		n, _ := strconv.Atoi(field) // what is not a number fails the comparison below
		numbers = append(numbers, n)
	}
	if len(numbers) < 2 {
		return t, nil, false
	}
	t = timing{stall: numbers[0], failures: numbers[1]&failuresFlag != 0, lasting: numbers[1]&lastingFlag != 0}
	for rest := numbers[2:]; len(rest) >= 2; rest = rest[2:] {
		turns = append(turns, explore.Turn{Step: rest[0], Move: rest[1]})
	}
	return t, turns, routeOf(t, turns) == r
}

// allows reports whether all the runs of t meet the assumptions.
func (o *Options) allows(t timing) bool {
	widest := o.widest()
	bounded := t.stall >= 0 && t.stall <= longestStall && (widest.stall == node.Any || t.stall <= widest.stall)
	return (bounded || t.stall == widest.stall) && (widest.failures || !t.failures)
}

// Detours returns up to limit routes that follow the run behind o for a while, and then go another way
// within its first steps. They need no longer stall than o does, and may print what it prints.
func (p *Program) Detours(ctx context.Context, o Outcome, steps, limit int) (routes []Route, all bool, err error) {
	p.startBudget(ctx)
	junctions, err := o.model.Junctions(o.run, steps)
	var turns []explore.Turn
	for _, j := range junctions {
		for move := range j.Moves {
			if move == j.Move {
				continue
			}
			if len(routes) == limit {
				return routes, false, nil
			}
			routes = append(routes, routeOf(o.model.timing, append(turns, explore.Turn{Step: j.Step, Move: move})))
		}
		if j.Move != 0 {
			turns = append(turns, j.Turn)
		}
	}
	return routes, err == nil, p.failure(err)
}

// Follow returns the outcome of the run that a route names. Its Ordinary, StallMS and FailedIO say what
// the route allows; the outcome may need less. The error is an *[Error], or says which limit stopped the search.
func (p *Program) Follow(ctx context.Context, r Route) (*Outcome, error) {
	t, turns, ok := r.parse()
	if !ok || !p.options.allows(t) {
		return nil, p.refusal(&lang.Diagnostic{Kind: lang.Input, Message: fmt.Sprintf("%q does not name a run", r)})
	}
	p.startBudget(ctx)
	o, err := p.pursue(func(m *model) (*explore.Run, error) { return m.Retrace(turns) }, t)
	return o, p.failure(err)
}

// RouteOf returns the route of the run behind o. Of a run that is cut off, it fixes only the first steps.
func (p *Program) RouteOf(ctx context.Context, o Outcome) (Route, error) {
	p.startBudget(ctx)
	steps := math.MaxInt
	if o.Prefix {
		steps = maxPrefixLines
	}
	junctions, err := o.model.Junctions(o.run, steps)
	var turns []explore.Turn
	for i, j := range junctions {
		// Past its last turn a route may go any way, so the last junction is always named.
		if j.Move != 0 || i == len(junctions)-1 {
			turns = append(turns, j.Turn)
		}
	}
	return routeOf(o.model.timing, turns), p.failure(err)
}
