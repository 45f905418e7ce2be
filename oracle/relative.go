package oracle

import (
	"errors"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// A placeholder matches anything, but a relative claim can pick any line of the output, so
// one <time> or <content…> at the start would guarantee "a before b" whatever their order.
// So each line of a claim refers to the printed lines that spell the most of it. A vaguer
// line can still make the claim possible.

// A likeness says how much of a claimed line a printed one spells out.
type likeness int

const (
	unlike    likeness = iota
	hidden             // it may be a further line of what a placeholder stands for
	unspelt            // the printed line is nothing but placeholders
	partSpelt          // it has placeholders and text
	spelt
)

func likenessOf(printed, claimed string) likeness {
	pattern, _ := semantics.SplitLine(printed)
	switch {
	case pattern == claimed:
		return spelt
	case !semantics.CouldBe(pattern, claimed):
		if semantics.MayContinue(pattern, claimed) {
			return hidden
		}
		return unlike
	case strings.TrimSpace(strings.Join(semantics.KnownParts(pattern), "")) == "":
		return unspelt
	default:
		return partSpelt
	}
}

// A relativeClaim is lines that appear in order.
type relativeClaim struct {
	lines []string
	meant []likeness // for each line, the closest that the program is known to print
	vague []bool     // a search has matched it with a placeholder
}

func (p *Program) judgeRelative(lines []string) (*Judgement, error) {
	c := &relativeClaim{lines: lines, meant: slices.Repeat([]likeness{unspelt}, len(lines)), vague: make([]bool, len(lines))}
	for {
		j, err := p.judgeBy(func(holds bool) explore.Monitor { return subsequence{c, holds} })
		if err != nil {
			return nil, err
		}
		among := p.options.ordinary()
		if j.Verdict == Guaranteed {
			among = p.options.widest()
		}
		switch sharper, err := p.sharpen(c, among); {
		case p.refusal(err) != nil:
			return nil, p.refusal(err)
		case err != nil:
			j.Verdict, j.Stopped = Unknown, p.reason(err)
			return j, nil
		case !sharper:
			return j, nil
		}
	}
}

// sharpen looks among some runs for closer spellings of the lines that placeholders have matched.
func (p *Program) sharpen(c *relativeClaim, among timing) (sharper bool, err error) {
	for i, line := range c.lines {
		for like := spelt; c.vague[i] && like > c.meant[i]; like-- {
			o, err := p.pursue(func(m *model) (*explore.Run, error) { return m.Find(sighting{line, like}) }, among)
			if o != nil {
				c.meant[i], sharper = like, true
			} else if err != nil && !errors.Is(err, explore.ErrHorizon) {
				return false, err
			}
		}
	}
	return sharper, nil
}

// A sighting is a monitor that wants a run with a line that is at least so like this one.
type sighting struct {
	line  string
	least likeness
}

func (s sighting) Sees(printed string) bool { return likenessOf(printed, s.line) >= s.least }

func (s sighting) Next(state uint32, printed string) uint32 {
	if s.Sees(printed) {
		return 1
	}
	return state
}

func (s sighting) Accepts(state uint32, _ explore.Ending, _ bool) bool { return state == 1 }

// A subsequence is a monitor whose state is how many of the claim's lines have appeared in order.
type subsequence struct {
	*relativeClaim
	holds bool
}

func (s subsequence) Sees(printed string) bool {
	return slices.ContainsFunc(s.lines, func(line string) bool { return likenessOf(printed, line) != unlike })
}

func (s subsequence) Next(state uint32, printed string) uint32 {
	pattern, _ := semantics.SplitLine(printed)
	for int(state) < len(s.lines) && s.takes(printed, int(state)) {
		if state++; int(state) == len(s.lines) || !semantics.MayContinue(pattern, s.lines[state]) {
			break
		}
	}
	if int(state) == len(s.lines) && !s.holds {
		return explore.Rejected
	}
	return state
}

// takes reports whether a printed line counts as line i: if the claim is to hold, whether it may be that line.
func (s subsequence) takes(printed string, i int) bool {
	like := likenessOf(printed, s.lines[i])
	s.vague[i] = s.vague[i] || unlike < like && like < spelt
	if !s.holds || like >= s.meant[i] {
		return like >= s.meant[i]
	}
	pattern, _ := semantics.SplitLine(printed)
	return like != unlike && (!semantics.HidesOnlyNumbers(pattern) || strings.ContainsAny(s.lines[i], "0123456789"))
}

func (s subsequence) Accepts(state uint32, ending explore.Ending, _ bool) bool {
	if int(state) == len(s.lines) {
		return s.holds
	}
	return !s.holds && ending != explore.Cut
}
