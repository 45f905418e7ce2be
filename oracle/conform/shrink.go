package conform

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
)

const (
	// confirmations is how often a failure is tried in a process of its own before it counts as unconfirmed.
	confirmations = 8
	// candidatesAtOnce is how many smaller programs share a batch.
	candidatesAtOnce = 8
	// mostCandidates bounds the work of shrinking one failure.
	mostCandidates = 400
)

// confirm looks for a failure again in a process of its own, first with the program unchanged.
// It returns the first failure if no other turns up: an order that was seen stays seen.
func (c *campaign) confirm(ctx context.Context, t *trial, seen *Failure) (*Failure, error) {
	timings := []Timing{Unchanged}
	for n := 0; t.shared && t.isolation != gen.Together && len(timings) < confirmations; n++ {
		timings = append(timings, t.timing, timingOf(uint64(t.timing), n))
	}
	seen.Unconfirmed = t.shared
	if !t.shared && t.timing == Unchanged {
		return seen, nil
	}
	for _, timing := range timings {
		again := &trial{subject: t.subject, timing: timing}
		if err := c.alone(ctx, again); err != nil {
			return seen, err
		}
		if f := again.judge(ctx, again.result, timing).failure; f != nil && f.signature() == seen.signature() {
			return f, nil
		}
	}
	return seen, nil
}

// A shrinker looks for smaller programs that fail in the same way.
type shrinker struct {
	*campaign
	isolation gen.Isolation
	// ends is how the first program ends on an idle machine. A smaller one may not crash unless it did.
	ends      oracle.End
	signature string
	timing    Timing // of the latest failure
	// futile holds the cuts that have been tried in vain. Few work later, so they go last.
	futile map[string]bool
	budget int // of candidates
}

// A sample is a run that failed.
type sample struct {
	trial   *trial
	failure *Failure
}

// shrink returns the smallest failure that it can find. Only a run that really failed ever replaces
// another, and one that is confirmed is never replaced with one that is not.
func (c *campaign) shrink(ctx context.Context, t *trial, failure *Failure) (*Failure, error) {
	s := &shrinker{
		campaign: c, isolation: t.isolation, signature: failure.signature(), timing: failure.Timing,
		futile: map[string]bool{}, budget: mostCandidates,
	}
	if first, _ := t.model.First(ctx); first != nil {
		s.ends = first.End
	}
	var samples []sample
	for current := t.subject; ; {
		smaller, err := s.step(ctx, current)
		if err != nil {
			return failure, err
		}
		if smaller == nil {
			break
		}
		samples, current, s.timing = append(samples, *smaller), smaller.trial.subject, smaller.trial.timing
		c.progress()
	}
	for back := 1; back <= len(samples); back *= 2 {
		smallest := samples[len(samples)-back]
		if f, err := c.confirm(ctx, smallest.trial, smallest.failure); err != nil {
			return failure, err
		} else if !f.Unconfirmed || failure.Unconfirmed {
			return f, nil
		}
	}
	return failure, nil
}

// step returns a run of a reduction of current that fails, or nil.
func (s *shrinker) step(ctx context.Context, current subject) (*sample, error) {
	var fresh, stale []reduction
	for _, r := range reductions(current.model.Syntax(), current.program.Source) {
		if s.futile[r.cut] {
			stale = append(stale, r)
		} else {
			fresh = append(fresh, r)
		}
	}
	size := 1
	if s.isolation < s.most {
		size = candidatesAtOnce
	}
	for group := range slices.Chunk(append(fresh, stale...), size) {
		if s.budget <= 0 {
			break
		}
		trials := make([][]*trial, len(group))
		for i, r := range group {
			trials[i] = s.trialsOf(ctx, current, r.source)
		}
		if err := s.run(ctx, slices.Concat(trials...)); err != nil {
			return nil, err
		}
		var found *sample
		for i, r := range group {
			if failed := s.firstFailing(ctx, trials[i]); failed == nil {
				s.futile[r.cut] = true
			} else if found == nil {
				found = failed
			}
		}
		if found != nil {
			return found, nil
		}
	}
	return nil, ctx.Err()
}

// trialsOf returns the runs to make of a candidate: none if it is not a sensible program.
func (s *shrinker) trialsOf(ctx context.Context, current subject, source string) []*trial {
	candidate, err := compileGenerated(s.Host, current.program.Name, source)
	if err != nil || losesDeclaration(current.model.Syntax(), candidate.model.Syntax()) {
		return nil
	}
	first, _ := candidate.model.First(ctx)
	if first == nil || first.End != oracle.Done && first.End != s.ends || first.End == oracle.Forever {
		return nil
	}
	s.budget--
	trials := []*trial{{subject: candidate, isolation: s.isolation, timing: s.timing}}
	if s.timing != Unchanged {
		trials = append(trials, &trial{subject: candidate, isolation: s.isolation, timing: timingOf(uint64(s.budget), 0)})
	}
	return trials
}

func (s *shrinker) firstFailing(ctx context.Context, trials []*trial) *sample {
	for _, t := range trials {
		if t.result.Status == runner.TimedOut {
			s.budget -= mostCandidates / 2
		}
		if f := t.judge(ctx, t.result, t.timing).failure; f != nil && f.signature() == s.signature {
			return &sample{t, f}
		}
	}
	return nil
}
