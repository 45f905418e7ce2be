package conform

import (
	"context"
	"slices"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
)

const (
	// confirmations is how often a failure is tried in a process of its own before it counts as unconfirmed.
	confirmations = 8
	// candidatesAtOnce is how many smaller programs share a batch.
	candidatesAtOnce = 16
	// mostCandidates bounds the work of shrinking one failure.
	mostCandidates = 600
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
	ends  oracle.End
	best  *Failure
	tried map[string]bool
}

// shrink returns the smallest failure that it can find. Only a run that really failed ever replaces another.
func (c *campaign) shrink(ctx context.Context, t *trial, failure *Failure) (*Failure, error) {
	s := &shrinker{campaign: c, isolation: t.isolation, best: failure, tried: map[string]bool{}}
	if first, _ := t.model.First(ctx); first != nil {
		s.ends = first.End
	}
	for current := t.subject; ; {
		smaller, err := s.step(ctx, current)
		if smaller == nil || err != nil {
			return s.best, err
		}
		current = *smaller
	}
}

// step returns a reduction of current that fails, or nil.
func (s *shrinker) step(ctx context.Context, current subject) (*subject, error) {
	var trials []*trial
	sources := reductions(current.model.Syntax(), current.program.Source)
	for i, source := range sources {
		if len(s.tried) < mostCandidates && !s.tried[source] {
			trials = append(trials, s.trialsOf(ctx, current.program.Name, source)...)
		}
		if len(trials) < candidatesAtOnce && s.isolation < s.most && i < len(sources)-1 {
			continue
		}
		if err := s.run(ctx, trials); err != nil {
			return nil, err
		}
		if smaller, err := s.firstFailing(ctx, trials); smaller != nil || err != nil {
			return smaller, err
		}
		trials = nil
	}
	return nil, ctx.Err()
}

// trialsOf returns the runs to make of a candidate: none if it is not a sensible program.
func (s *shrinker) trialsOf(ctx context.Context, name, source string) []*trial {
	candidate, err := compileGenerated(s.Host, name, source)
	if err != nil {
		return nil
	}
	first, _ := candidate.model.First(ctx)
	if first == nil || first.End != oracle.Done && first.End != s.ends || first.End == oracle.Forever {
		return nil
	}
	s.tried[source] = true
	timings := []Timing{s.best.Timing}
	if s.isolation != gen.Together && (s.isolation < s.most || s.best.Timing != Unchanged) {
		timings = append(timings, timingOf(uint64(len(s.tried)), 0), timingOf(uint64(len(s.tried)), 1))
	}
	var trials []*trial
	for _, timing := range slices.Compact(timings) {
		trials = append(trials, &trial{subject: candidate, isolation: s.isolation, timing: timing})
	}
	return trials
}

func (s *shrinker) firstFailing(ctx context.Context, trials []*trial) (*subject, error) {
	var rejected *oracle.Program
	for _, t := range trials {
		f := t.judge(ctx, t.result, t.timing).failure
		if f == nil || f.signature() != s.best.signature() || t.model == rejected {
			continue
		}
		f, err := s.confirm(ctx, t, f)
		if err != nil {
			return nil, err
		}
		if !f.Unconfirmed || s.best.Unconfirmed {
			s.best = f
			return &t.subject, nil
		}
		rejected = t.model
	}
	return nil, nil
}
