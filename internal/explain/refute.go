package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/oracle"
)

// A Refutation says why no run prints some output. It is feedback on a wrong answer.
type Refutation struct {
	// Index is the position of the first line that cannot be where it is, or the output's length if it stops too soon.
	Index int `json:"index"`
	// Next holds the lines that can come there.
	Next []string `json:"next"`
	// Summary says so in a sentence.
	Summary string `json:"summary"`
	// Links says what had to come first and why, in the run of Example.
	Links []Link `json:"links"`
	// Example is a run that starts with the lines before Index.
	Example *oracle.Outcome `json:"example"`
}

// Refute returns nil if some run of p prints exactly these lines. The error is an
// *[oracle.Error], or says which limit stopped the search.
func Refute(ctx context.Context, p *oracle.Program, lines []string) (*Refutation, error) {
	fit, err := p.Fit(ctx, lines)
	if err != nil || len(fit.Ends) > 0 {
		return nil, err
	}
	r := &Refutation{Index: fit.Matched, Next: []string{}, Links: []Link{}}
	for _, line := range fit.Next {
		if !slices.Contains(r.Next, line) {
			r.Next = append(r.Next, line)
		}
	}
	r.Summary = r.summary(lines)
	if r.Example, err = p.Witness(ctx, lines[:r.Index], true); r.Example == nil {
		return r, err
	}
	w, err := Run(ctx, p, *r.Example)
	if err == nil {
		r.Links = append(r.Links, r.argue(ctx, p, w, lines)...)
	}
	return r, err
}

func (r *Refutation) summary(lines []string) string {
	where := "first"
	if r.Index > 0 {
		where = "after " + quote(lines[r.Index-1])
	}
	switch {
	case r.Index == len(lines) && len(r.Next) == 0:
		return "the program does not end there"
	case len(lines) == 0:
		return "the program does print something: it starts with " + anyOf(r.Next)
	case r.Index == len(lines):
		return "the output does not end " + where + ": it goes on with " + anyOf(r.Next)
	case len(r.Next) == 0 && r.Index == 0:
		return quote(lines[0]) + " cannot come first: the program prints nothing"
	case len(r.Next) == 0:
		return fmt.Sprintf("%s cannot come %s: the output is over by then", quote(lines[r.Index]), where)
	default:
		return fmt.Sprintf("%s cannot come %s: only %s can", quote(lines[r.Index]), ordinal(r.Index+1), anyOf(r.Next))
	}
}

// argue finds the wrong line in a run that is right up to it.
func (r *Refutation) argue(ctx context.Context, p *oracle.Program, w *Walk, lines []string) []Link {
	next := w.StepOfLine(r.Index)
	if r.Index == len(lines) {
		if next == None {
			return nil
		}
		return []Link{{Text: sentence("in the example, " + w.Callbacks[w.Steps[next].Callback].Title + " has yet to print " + quote(w.Steps[next].Text))}}
	}
	wrong := lines[r.Index]
	if next != None {
		if later := w.find(wrong, next+1); later != None {
			return w.Chain(r.obstacle(ctx, p, w, next, later), later)
		}
	}
	switch {
	case slices.Contains(lines[:r.Index], wrong):
		return []Link{{Text: sentence(quote(wrong) + " has already been printed")}}
	case neverPrints(ctx, p, wrong):
		return []Link{{Text: "No run prints " + quote(wrong) + " at all."}}
	case w.Truncated:
		return nil
	default:
		return []Link{{Text: sentence("some runs print " + quote(wrong) + ", but the example, which starts as claimed, does not")}}
	}
}

// obstacle returns the step, from next on, of a line that has to come before that of later.
// Where several lines can come next, the one that this run happens to print may be no obstacle.
func (r *Refutation) obstacle(ctx context.Context, p *oracle.Program, w *Walk, next, later int) int {
	const mostTries = 8
	tries := 0
	for step := next; step < later && tries < mostTries && len(r.Next) > 1; step++ {
		if w.Steps[step].Kind == Prints {
			tries++
			j, err := p.Check(ctx, oracle.Claim{Lines: []string{w.Steps[later].Text, w.Steps[step].Text}, Relative: true})
			if err == nil && j.Verdict == oracle.Impossible {
				return step
			}
		}
	}
	return next
}
