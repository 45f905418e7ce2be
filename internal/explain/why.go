package explain

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/oracle"
)

// A Reason says whether one line comes before another, and why.
type Reason struct {
	// Verdict judges the claim that Before and then After are both printed.
	Verdict oracle.Verdict `json:"verdict"`
	Before  string         `json:"before"`
	After   string         `json:"after"`
	// Summary is the answer in one sentence. It calls the order forced only if the verdict proves that.
	Summary string `json:"summary"`
	// Links is the chain of rules in the witness, or for an impossible claim, in a run with the opposite order.
	Links []Link `json:"links"`
	// Fork is where the witness and the counterexample part, if there are both.
	Fork *Fork `json:"fork,omitempty"`

	Witness        *oracle.Outcome `json:"witness"`
	Counterexample *oracle.Outcome `json:"counterexample"`
	Stopped        string          `json:"stopped,omitempty"`
}

// A Fork is the first step at which two runs differ.
type Fork struct {
	Step int `json:"step"`
	// Text says what each run does there.
	Text  string `json:"text"`
	Place Place  `json:"place,omitzero"`
	Rule  Rule   `json:"rule,omitzero"`
}

// Why says whether p prints a before b, and why. Any error is an *[oracle.Error].
func Why(ctx context.Context, p *oracle.Program, a, b string) (*Reason, error) {
	j, err := p.Check(ctx, oracle.Claim{Lines: []string{a, b}, Relative: true})
	if err != nil {
		return nil, err
	}
	r := &Reason{Verdict: j.Verdict, Before: a, After: b, Links: []Link{}, Witness: j.Witness, Counterexample: j.Counterexample, Stopped: j.Stopped}
	order := quote(a) + " comes before " + quote(b)
	switch j.Verdict {
	case oracle.Guaranteed:
		r.Summary = order + " in every run: the rules force it"
	case oracle.Conditional:
		r.Summary = order + " in every ordinary run, but not in all runs"
	case oracle.Possible:
		r.Summary = order + " only in some runs"
	case oracle.Impossible:
		r.Summary, r.Links = contrary(ctx, p, a, b)
	default:
		r.Summary = "the search stopped before it could tell whether " + order
	}
	if j.Witness != nil && j.Verdict != oracle.Possible {
		r.Links = chainOf(ctx, p, *j.Witness, a, b)
	}
	if j.Witness != nil && j.Counterexample != nil {
		r.Fork = forkOf(ctx, p, *j.Witness, *j.Counterexample)
	}
	return r, nil
}

// contrary says what happens instead, when a never comes before b.
func contrary(ctx context.Context, p *oracle.Program, a, b string) (summary string, links []Link) {
	never := quote(a) + " never comes before " + quote(b)
	if j, err := p.Check(ctx, oracle.Claim{Lines: []string{b, a}, Relative: true}); err == nil && j.Witness != nil {
		if j.Verdict == oracle.Guaranteed {
			never += ": the rules force the opposite"
		}
		return never, chainOf(ctx, p, *j.Witness, b, a)
	}
	for _, line := range []string{a, b} {
		if neverPrints(ctx, p, line) {
			return "no run prints " + quote(line) + " as a whole line", []Link{}
		}
	}
	if a == b {
		return "no run prints " + quote(a) + " twice", []Link{}
	}
	return never, []Link{}
}

func neverPrints(ctx context.Context, p *oracle.Program, line string) bool {
	j, err := p.Check(ctx, oracle.Claim{Lines: []string{line}, Relative: true})
	return err == nil && j.Verdict == oracle.Impossible
}

// chainOf says why a run prints its first a before the next b.
func chainOf(ctx context.Context, p *oracle.Program, o oracle.Outcome, a, b string) []Link {
	if w, err := Run(ctx, p, o); err == nil {
		if first := w.find(a, 0); first != None {
			if second := w.find(b, first+1); second != None {
				return w.Chain(first, second)
			}
		}
	}
	return []Link{{Text: "The run is too long to follow that far."}}
}

// find returns the first step from some step on that can print a line, or None.
func (w *Walk) find(line string, from int) int {
	if at := slices.IndexFunc(w.Steps[from:], func(s Step) bool { return s.CouldPrint(line) }); at >= 0 {
		return from + at
	}
	return None
}

// forkOf returns where two runs part, or nil if that is too far in.
func forkOf(ctx context.Context, p *oracle.Program, a, b oracle.Outcome) *Fork {
	first, err := Run(ctx, p, a)
	if err != nil {
		return nil
	}
	second, err := Run(ctx, p, b)
	if err != nil {
		return nil
	}
	return parting(first, second)
}

// parting returns the choice at which two runs part, or nil if their walks are the same.
// It ignores choices that only one of them records, since a longer stall opens more.
func parting(a, b *Walk) *Fork {
	i, j := 0, 0
	for {
		fromA, fromB := i, j
		for a.Steps[i].Kind == Chooses {
			i++
		}
		for b.Steps[j].Kind == Chooses {
			j++
		}
		if !sameStep(a.Steps[i], b.Steps[j]) {
			return forkAt(a, b, [2]int{fromA, i}, [2]int{fromB, j})
		}
		if a.Steps[i].Kind == Ends {
			return nil
		}
		i, j = i+1, j+1
	}
}

// forkAt describes a parting. Each range is some choices and then the first step that differs.
func forkAt(a, b *Walk, inA, inB [2]int) *Fork {
	i, j := a.decisive(inA, b.Steps[inB[0]:inB[1]]), b.decisive(inB, a.Steps[inA[0]:inA[1]])
	s, t := a.Steps[i], b.Steps[j]
	f := &Fork{Step: i, Place: s.Place, Rule: a.Rules[s.Rule]}
	// The rule that leaves the order open is that of a choice, or else that of the I/O.
	if s.choice == 0 && t.choice > 0 || s.Kind != Chooses && t.Rule == "io" {
		f.Place, f.Rule = t.Place, b.Rules[t.Rule]
	}
	switch {
	case s.Rule != t.Rule && t.choice > 0 && s.Kind != Starts:
		f.Text = "In the second run, " + b.way(j) + "."
	case s.Rule != t.Rule && s.choice > 0 && t.Kind != Starts:
		f.Text = "In the first run, " + a.way(i) + "."
	default:
		f.Text = "In the first run, " + a.way(i) + ". In the second, " + otherWay(a.way(i), b.way(j)) + "."
	}
	if printed := a.Steps[inA[0]-min(inA[0], 1)].Printed; printed > 0 && printed <= len(a.Outcome.Lines) {
		f.Text = "The runs part after " + quote(a.Outcome.Lines[printed-1]) + ". " + f.Text
	}
	return f
}

// decisive returns the first of a range of choices that is not among others, or else the step after the range.
func (w *Walk) decisive(choices [2]int, others []Step) int {
	for at := choices[0]; at < choices[1]; at++ {
		if !slices.ContainsFunc(others, func(s Step) bool { return s.Text == w.Steps[at].Text && s.Place == w.Steps[at].Place }) {
			return at
		}
	}
	return choices[1]
}
