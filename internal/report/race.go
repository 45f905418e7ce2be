package report

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

const (
	mostRaces    = 3
	mostCompared = 8 // pairs of runs
)

// A cause is why two runs part.
type cause struct {
	text  string
	rule  *semantics.Rule
	spans []lang.Span
}

// races notes which lines of some ordinary outcomes race, and why.
func (d *draft) races(ctx context.Context, outcomes []oracle.Outcome) {
	var rules []*semantics.Rule
	var told, texts []string
	var shown []lang.Span
	previous := ""
	for _, pair := range forks(outcomes) {
		sides, ok := d.part(ctx, pair[0], pair[1])
		if !ok || len(told) == mostRaces {
			break
		}
		c := d.causeOfRace(sides)
		spans := append([]lang.Span{sides[0].span, sides[1].span}, c.spans...)
		// The same code racing for the same reason is told once.
		key := fmt.Sprint(d.excerpts(spans), c.rule)
		if slices.Contains(told, key) {
			continue
		}
		why := c.text
		if why != "" && why == previous {
			why = "likewise"
		}
		texts = append(texts, strings.TrimSuffix(d.contest(sides, pair)+": "+why, ": "))
		told, shown, previous = append(told, key), append(shown, spans...), c.text
		if c.rule != nil && !slices.Contains(rules, c.rule) {
			rules = append(rules, c.rule)
		}
	}
	for i, text := range texts {
		if i < len(texts)-1 {
			d.note("race", text)
		} else {
			d.note("race", text, shown...)
		}
	}
	for _, rule := range rules {
		d.rule(rule)
	}
}

func (d *draft) rule(rule *semantics.Rule) {
	if mentions(d.notes, rule) {
		return
	}
	d.note("rule", rule.Summary+" "+d.paint(dim, "["+rule.Name+"]"))
}

// forks returns a pair of outcomes for each different way in which two of them part, the earliest first.
func forks(outcomes []oracle.Outcome) [][2]oracle.Outcome {
	const mostOutcomes = 50
	outcomes = outcomes[:min(len(outcomes), mostOutcomes)]
	type fork struct {
		at   int
		pair [2]oracle.Outcome
	}
	var all []fork
	for i, b := range outcomes {
		// The earlier outcome that is most like this one differs from it for the fewest reasons.
		nearest := fork{at: -1}
		for _, a := range outcomes[:i] {
			if at := commonStart(a.Lines, b.Lines); at > nearest.at {
				nearest = fork{at, [2]oracle.Outcome{a, b}}
			}
		}
		if i > 0 {
			all = append(all, nearest)
		}
	}
	slices.SortStableFunc(all, func(a, b fork) int { return a.at - b.at })
	var pairs [][2]oracle.Outcome
	seen := map[[2]string]bool{}
	for _, f := range all {
		a, b := nextOf(f.pair[0], f.at), nextOf(f.pair[1], f.at)
		if key := [2]string{min(a, b), max(a, b)}; !seen[key] && len(pairs) < mostCompared {
			seen[key], pairs = true, append(pairs, f.pair)
		}
	}
	return pairs
}

// nextOf names what an outcome does after some lines.
func nextOf(o oracle.Outcome, lines int) string {
	switch {
	case lines < len(o.Lines):
		return quote(o.Lines[lines])
	case o.Repeats > 0 || o.Prefix:
		return "going on for ever"
	case ending(o.End, o.Exit) == "":
		return "the end of the run"
	default:
		return "the end of the run (" + ending(o.End, o.Exit) + ")"
	}
}

// contest names the two things that can come next where two runs part.
func (d *draft) contest(sides [2]side, pair [2]oracle.Outcome) string {
	at := commonStart(pair[0].Lines, pair[1].Lines)
	a, b := nextOf(pair[0], at), nextOf(pair[1], at)
	if d.lineOf(sides[0].span) != d.lineOf(sides[1].span) || !sides[0].prints {
		a += d.place(sides[0].span)
	}
	return a + " and " + b + d.place(sides[1].span)
}

// place returns " (line 3)", or nothing if span has no place.
func (d *draft) place(span lang.Span) string {
	if d.lineOf(span) == 0 {
		return ""
	}
	return " (" + d.lineName(span) + ")"
}

func (d *draft) lineName(span lang.Span) string { return fmt.Sprint("line", glue, d.lineOf(span)) }

func (d *draft) causeOfRace(sides [2]side) cause {
	pair, reordered := rivals(sides)
	// A choice about values, such as a random number, comes before any order that follows from it.
	for _, e := range sides[0].own.only(event.isChoice) {
		opposed := slices.ContainsFunc(sides[1].own, func(other event) bool {
			return other.Rule == e.Rule && other.Span == e.Span && other.Choice != e.Choice
		})
		if opposed && !e.is(ruleTimerDue, ruleTimerOrder, ruleTaskSource, ruleTimerGuarantee) && (!reordered || !e.is(ruleVersion, ruleMoreTrips)) {
			return d.choice(e)
		}
	}
	if pair[0].is(ruleIO) || pair[1].is(ruleIO) {
		return d.causeOfIORace(pair, sides)
	}
	if user := slices.IndexFunc(pair[:], func(e event) bool { return e.is(ruleUserEvent) }); user >= 0 && !pair[1-user].is(ruleUserEvent) {
		other := pair[1-user]
		text := fmt.Sprintf("the user can act before or after the %s%s runs", other.callbackName(), d.origin(other))
		return cause{text, pair[user].Rule, []lang.Span{pair[0].Span, pair[1].Span}}
	}
	choices := slices.Concat(sides[1].own, sides[0].own).only(event.isChoice)
	if e, ok := choices.last(func(e event) bool { return reordered && (e.Span == pair[0].Span || e.Span == pair[1].Span) }); ok {
		return d.choice(e)
	}
	if len(choices) > 0 {
		return d.choice(choices[0])
	}
	// No choice differs, which leaves the order or the time in which like operations finish.
	if e, ok := slices.Concat(sides[1].story, sides[0].story).last(func(e event) bool { return e.is(ruleIO) }); ok {
		text := "it depends on when the I/O" + d.origin(e) + " finishes"
		if sides[0].prints && sides[1].prints {
			text = "the operations started" + strings.Replace(d.origin(e), " of ", " on ", 1) + " can finish in any order"
		}
		return cause{text, e.Rule, []lang.Span{e.Span}}
	}
	return cause{}
}

// causeOfIORace is for two callbacks of which one or both are from I/O.
func (d *draft) causeOfIORace(pair [2]event, sides [2]side) cause {
	origins := [2]string{d.origin(pair[0]), d.origin(pair[1])}
	if d.lineOf(pair[0].Span) == d.lineOf(sides[0].span) && d.lineOf(pair[1].Span) == d.lineOf(sides[1].span) {
		origins = [2]string{} // the lines have just been named
	}
	io := slices.IndexFunc(pair[:], func(e event) bool { return e.is(ruleIO) })
	c := cause{rule: pair[io].Rule, spans: []lang.Span{pair[0].Span, pair[1].Span}}
	switch other := pair[1-io]; {
	case !other.is(ruleIO):
		c.text = fmt.Sprintf("the I/O%s can finish before or after the %s%s runs", origins[io], other.callbackName(), origins[1-io])
	case origins[0] == origins[1]:
		c.text = "either I/O" + origins[0] + " can finish first"
	default:
		c.text = fmt.Sprintf("the I/O%s can finish before or after that%s", origins[0], origins[1])
	}
	return c
}

// origin returns " of line 3" for a callback that was scheduled there.
func (d *draft) origin(e event) string {
	if d.lineOf(e.Span) == 0 {
		return ""
	}
	return " of " + d.lineName(e.Span)
}

func (d *draft) choice(e event) cause {
	c := cause{rule: e.Rule, spans: []lang.Span{e.Span}}
	first, second, _ := strings.Cut(said(e), " falls due before ")
	switch {
	case first == second && first != "":
		c.text = "it depends on whether " + first + " falls due before another like it"
	case e.is(ruleVersion):
		c.text = "it depends on whether " + said(e) + "; --host picks a version"
	case e.Text != "":
		c.text = "it depends on whether " + strings.Replace(said(e), "not yet due", "already due", 1)
	case d.lineOf(e.Span) > 0:
		c.text = d.lineName(e.Span) + " can go more than one way"
	}
	return c
}

// said returns the words of an event, which may hold a user's text.
func said(e event) string {
	return lang.Printable(semantics.ShowPlaceholders(strings.ReplaceAll(e.Text, semantics.Placeholder("quote"), "'")))
}
