package quiz

import (
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/oracle"
)

// A relation is a set of the ways in which outputs place two lines.
type relation uint8

const (
	inOrder relation = 1 << iota
	reversed
	absent // one of them is not printed exactly once
	either = inOrder | reversed
)

type pair struct{ a, b string }

// in returns how some outputs place the pair.
func (p pair) in(outputs ...[]string) relation {
	var r relation
	for _, lines := range outputs {
		switch a, b := onlyIndex(lines, p.a), onlyIndex(lines, p.b); {
		case a < 0 || b < 0:
			r |= absent
		case a < b:
			r |= inOrder
		default:
			r |= reversed
		}
	}
	return r
}

func onlyIndex(lines []string, line string) int {
	at := slices.Index(lines, line)
	if slices.Contains(lines[at+1:], line) {
		return -1
	}
	return at
}

// askBefore asks about two lines that race, or else about two that a mistake puts the wrong way round.
func (s *study) askBefore(wrong []*wrongAnswer) (prompt string, choices []Choice, err error) {
	all, err := s.everyOutput()
	if err != nil {
		return "", nil, err
	}
	p, found := s.bestPair(all, wrong)
	if !found {
		return "", nil, s.unaskable("no two of its lines are printed once in every run, with an order that is either fixed or plainly racy")
	}
	if s.random.IntN(2) == 0 {
		p.a, p.b = p.b, p.a
	}
	a, b, truth := quote(p.a), quote(p.b), p.in(all...)
	for _, offer := range []struct {
		claim relation
		text  string
	}{
		{inOrder, "Yes, always."}, {reversed, "No, " + b + " always comes first."},
		{either, "No, either can come first."}, {absent, "No, one of them may not be printed at all."},
	} {
		choice := Choice{Text: offer.text, Correct: offer.claim == truth}
		if !choice.Correct {
			choice.Why, choice.Mistakes = s.refute(p, offer.claim, truth, wrong)
		}
		choices = append(choices, choice)
	}
	return fmt.Sprintf("Is %s always printed before %s %s?", a, b, s.place()), choices, nil
}

// bestPair prefers a race, then a pair that a mistake reverses, and among equals the closest.
func (s *study) bestPair(all [][]string, wrong []*wrongAnswer) (best pair, found bool) {
	const farthest = 6
	answer, bestScore := s.ordinary[0], 0
	wantsRace := s.random.IntN(4) > 0 // a racy program still has lines that do not race
	for _, i := range s.random.Perm(len(answer)) {
		for j := i + 1; j < min(len(answer), i+1+farthest); j++ {
			p, score := pair{answer[i], answer[j]}, farthest+1-(j-i)
			switch r := p.in(all...); {
			case r&absent != 0 || r != p.in(s.ordinary...): // the answer would need a caveat
				continue
			case r == either && wantsRace:
				score += 1000
			}
			for rank, w := range wrong {
				if len(w.mistakes) > 0 && p.in(w.lines) == reversed {
					score += 10 * (len(wrong) - rank) * (len(wrong) - rank)
					break
				}
			}
			if score > bestScore {
				best, bestScore = p, score
			}
		}
	}
	return best, bestScore > 0
}

// refute says what is wrong with a claim about a pair.
func (s *study) refute(p pair, claim, truth relation, wrong []*wrongAnswer) (why string, mistakes []string) {
	if truth == either && claim != absent {
		other := slices.IndexFunc(s.ordinary, func(lines []string) bool { return p.in(lines) != claim })
		return "An ordinary run prints " + shortly(s.ordinary[other]) + ".", nil
	}
	for _, w := range wrong {
		dropped := !slices.Contains(w.lines, p.a) || !slices.Contains(w.lines, p.b)
		if len(w.mistakes) > 0 && p.in(w.lines) == claim && (claim != absent || dropped) {
			return w.why(), w.mistakeNames()
		}
	}
	if claim == absent {
		return "Every run prints both.", nil
	}
	if truth == reversed {
		p.a, p.b = p.b, p.a
	}
	return "No run prints " + quote(p.b) + " before " + quote(p.a) + ", whatever the timing.", nil
}

// everyOutput lists what all the runs print, ordinary or not.
func (s *study) everyOutput() ([][]string, error) {
	const mostStates, mostOutputs = 20_000, 5_000
	graph, err := s.program.Graph(s.ctx, true, mostStates)
	var outputs [][]string
	var walk func(node int, lines []string) bool
	walk = func(node int, lines []string) bool {
		if len(graph[node].Ends) > 0 {
			outputs = append(outputs, slices.Clone(lines))
		}
		return len(lines) <= mostOutput && len(outputs) <= mostOutputs &&
			!slices.ContainsFunc(graph[node].Arcs, func(arc oracle.Arc) bool { return !walk(arc.To, append(lines, arc.Line)) })
	}
	if err != nil || !walk(0, nil) {
		return nil, s.unaskable("it has too many outputs to compare two lines in all of them")
	}
	return outputs, nil
}
