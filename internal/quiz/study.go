package quiz

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

const (
	leastWrong = 3
	// Every question of kind Possible has as many choices, so that their number does not tell how many are right.
	possibleChoices = 5
	mostOutcomes    = 24  // of a program whose orders a question compares
	mostOutput      = 200 // lines
	// misreadingTime stops a run that a mistake has made endless.
	misreadingTime = 2 * time.Second
)

// A study is what the oracle has said about one program.
type study struct {
	ctx      context.Context
	program  *oracle.Program
	random   *rand.Rand
	orders   *oracle.Orders
	ordinary [][]string     // what ordinary runs print; an idle machine prints the first
	rules    map[string]int // how often the first run applies each
	tried    map[*mistake]*wrongAnswer

	placeholders bool // the first run prints text that cannot be known
}

// A wrongAnswer is an output that the oracle has proved no run to print.
type wrongAnswer struct {
	lines    []string
	fit      oracle.Fit
	mistakes []*mistake // that lead to it; none if it is only the answer, altered
}

// newStudy searches a program. The error is an *[oracle.Error] or an *[Unaskable].
func newStudy(ctx context.Context, p *oracle.Program, random *rand.Rand) (*study, error) {
	orders, err := p.Orders(ctx, oracle.Listing{Limit: mostOutcomes})
	if err != nil {
		return nil, err
	}
	s := &study{ctx: ctx, program: p, random: random, orders: orders, tried: map[*mistake]*wrongAnswer{}}
	if !orders.Complete {
		return nil, &Unaskable{oracle.Unknown, "no answer could be proved: " + orders.Stopped}
	}
	for _, o := range orders.Outcomes {
		switch {
		case !o.Ordinary:
		case o.End == oracle.Forever:
			return nil, s.unaskable("it has no single answer, because it can run for ever")
		case len(o.Lines) > mostOutput:
			return nil, s.unaskable("it prints more than %d lines, which is too many for a question", mostOutput)
		case !slices.ContainsFunc(s.ordinary, equalTo(o.Lines)):
			s.ordinary = append(s.ordinary, o.Lines)
		}
	}
	if err := s.traceRules(); err != nil {
		return nil, &Unaskable{oracle.Unknown, "no answer could be proved: " + err.Error()}
	}
	return s, nil
}

func equalTo(lines []string) func([]string) bool {
	return func(other []string) bool { return slices.Equal(lines, other) }
}

// disprove returns nil unless no run prints these lines, whatever its timing and whatever fails.
func (s *study) disprove(lines []string, mistakes ...*mistake) *wrongAnswer {
	if len(lines) == 0 || len(lines) > mostOutput || slices.ContainsFunc(s.ordinary, equalTo(lines)) {
		return nil
	}
	fit, err := s.program.Fit(s.ctx, lines)
	if err != nil || len(fit.Ends) > 0 {
		return nil
	}
	return &wrongAnswer{lines, fit, mistakes}
}

// misread returns what a mistake leads to, or nil if that is not a wrong answer.
func (s *study) misread(m *mistake) *wrongAnswer {
	wrong, tried := s.tried[m]
	if !tried && (m.after == "" || s.rules[m.after] > 0) {
		wrong = s.runUnder(m)
		s.tried[m] = wrong
	}
	return wrong
}

func (s *study) runUnder(mistakes ...*mistake) *wrongAnswer {
	var switches semantics.Mistakes
	var rewrites []rewrite
	for _, m := range mistakes {
		if switches |= m.switches; m.rewrite != nil {
			rewrites = append(rewrites, m.rewrite)
		}
	}
	p, err := s.rewrittenBy(rewrites)
	if err != nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(s.ctx, misreadingTime)
	defer cancel()
	lines, end, err := p.Misread(ctx, switches)
	if err != nil || end != s.orders.Outcomes[0].End {
		return nil // no reader expects a crash that only the wrong rule causes
	}
	return s.disprove(lines, mistakes...)
}

var errNoChange = errors.New("the rewrite does not apply")

func (s *study) rewrittenBy(rewrites []rewrite) (*oracle.Program, error) {
	p := s.program
	if len(rewrites) == 0 {
		return p, nil
	}
	text, changed := rewritten(p.Source(), p.Syntax(), rewrites)
	if !changed {
		return nil, errNoChange
	}
	options := p.Options()
	options.Module = p.IsModule()
	return oracle.Compile(p.Source().Name, []byte(text), options)
}

// wrongWanted returns how many wrong answers a kind of question needs.
func (s *study) wrongWanted(kind Kind) int {
	if kind == Possible {
		return max(leastWrong, possibleChoices-len(s.ordinary))
	}
	return leastWrong
}

// misreadings returns up to so many different wrong answers: from single mistakes, and then from pairs.
func (s *study) misreadings(wanted int) []*wrongAnswer {
	var found []*wrongAnswer
	var misleading []*mistake
	all := slices.Clone(allMistakes())
	shuffled(s.random, all[slices.IndexFunc(all, func(m *mistake) bool { return m.general }):])
	for _, m := range all {
		if wrong := s.misread(m); wrong != nil {
			if misleading, found = append(misleading, m), addNew(found, wrong); len(found) == wanted {
				return found
			}
		}
	}
	for i, second := range misleading {
		for _, first := range misleading[:i] {
			if found = addNew(found, s.runUnder(first, second)); len(found) == wanted {
				return found
			}
		}
	}
	return found
}

func addNew(list []*wrongAnswer, wrong *wrongAnswer) []*wrongAnswer {
	if wrong == nil || slices.ContainsFunc(list, func(w *wrongAnswer) bool { return slices.Equal(w.lines, wrong.lines) }) {
		return list
	}
	return append(list, wrong)
}

// padded adds altered copies of the answer, until there are enough wrong ones.
// It swaps two lines, the nearest first, and failing that drops or repeats one.
func (s *study) padded(found []*wrongAnswer, wanted int) []*wrongAnswer {
	const farthest = 8
	answer := s.ordinary[0]
	places := s.random.Perm(len(answer))
	alter := func(at int, change func(lines []string) []string) {
		if len(found) < wanted && at < len(answer) {
			found = addNew(found, s.disprove(change(slices.Clone(answer))))
		}
	}
	for distance := 1; distance <= farthest; distance++ {
		for _, i := range places {
			alter(i+distance, func(l []string) []string { l[i], l[i+distance] = l[i+distance], l[i]; return l })
		}
	}
	for _, i := range places {
		alter(i, func(l []string) []string { return slices.Delete(l, i, i+1) })
	}
	for _, i := range places {
		alter(i, func(l []string) []string { return slices.Insert(l, i, l[i]) })
	}
	return found
}

// why says which mistakes lead to a wrong answer, or else where it goes wrong.
func (w *wrongAnswer) why() string {
	if len(w.mistakes) == 0 {
		return w.firstFault()
	}
	var beliefs, truths []string
	for _, m := range w.mistakes {
		beliefs, truths = append(beliefs, m.belief), append(truths, m.truth)
	}
	if len(beliefs) > 1 {
		return "Two mistakes. This assumes that " + beliefs[0] + ". " + truths[0] + " It also assumes that " + beliefs[1] + ". " + truths[1]
	}
	return "This assumes that " + beliefs[0] + ". " + truths[0]
}

func (w *wrongAnswer) firstFault() string {
	place := "The first line"
	if w.fit.Matched > 0 {
		place = "The line after " + quote(w.lines[w.fit.Matched-1])
	}
	var next []string
	for _, line := range w.fit.Next {
		next = append(next, quote(line))
	}
	switch {
	case len(next) == 0:
		return "Nothing is printed after line " + strconv.Itoa(w.fit.Matched) + " of this."
	case w.fit.Matched == len(w.lines):
		return "This stops too soon: " + strings.Join(next, " or ") + " comes next."
	default:
		return place + " must be " + strings.Join(next, " or ") + ", not " + quote(w.lines[w.fit.Matched]) + "."
	}
}

func (w *wrongAnswer) mistakeNames() []string {
	var names []string
	for _, m := range w.mistakes {
		names = append(names, m.name)
	}
	return names
}
