package conform

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/node"
)

// Options describe a campaign of generated programs. The zero value is a short one over all features.
type Options struct {
	// Host is the model to test against. The default is as for [Verifier.Host].
	Host string
	// Groups names the feature groups of [gen.Groups] to use. None means all.
	Groups []string
	// Skip names groups to leave out.
	Skip []string
	// Seed selects a series of programs, of which the first Programs are run.
	Seed     uint64
	Programs int
	// Shard, from 0, takes every Shards-th program of those, so that the shards together are the whole campaign.
	Shard, Shards int
	// Runs is the number of timings for each program that uses the event loop.
	Runs int
	// Jobs is how many runs may be under way at once. The default is one.
	Jobs int
	// NoBatch gives each run a process of its own.
	NoBatch bool
	// Progress, if set, is given the report so far from time to time.
	Progress func(*Report)
}

// The defaults of [Options].
const (
	DefaultPrograms = 200
	DefaultRuns     = 2
)

const (
	// The first rounds are small, so that a runtime on which nothing works is found out soon.
	firstRound   = 8
	largestRound = 128
	// mostFailures is how many different faults are shrunk. Later ones are reported as they were found.
	mostFailures = 12
	// mostStops is how many programs may hang or flood before the campaign gives up, since each takes long.
	mostStops = 5
)

type campaign struct {
	Options
	batcher
	generator *rapid.Generator[gen.Program]
	report    *Report
	// faults has the index in the report's failures for each signature seen.
	faults map[string]int
	stops  int
}

// Fuzz runs generated programs on a runtime, and shrinks those whose output the model does not allow.
// If ctx ends first, it returns the report so far along with the error.
func Fuzz(ctx context.Context, rt Runtime, options Options) (*Report, error) {
	c, err := newCampaign(ctx, rt, options)
	if err != nil {
		return nil, err
	}
	numbers := series{next: c.Shard, step: max(c.Shards, 1), end: cmp.Or(c.Programs, DefaultPrograms)}
	for size := firstRound; err == nil && numbers.next < numbers.end && c.stops < mostStops; size = min(size*4, largestRound) {
		findings := make([][]finding, max(c.Jobs, 1))
		errs := make([]error, len(findings))
		var workers sync.WaitGroup
		for i := range findings {
			round := numbers.take(size)
			workers.Go(func() { findings[i], errs[i] = c.examine(ctx, round) })
		}
		workers.Wait()
		err = cmp.Or(errs...)
		for _, f := range slices.Concat(findings...) {
			err = cmp.Or(c.record(ctx, f), err)
		}
		c.progress()
	}
	return c.report, cmp.Or(err, ctx.Err())
}

func newCampaign(ctx context.Context, rt Runtime, options Options) (*campaign, error) {
	features := gen.Options{Groups: options.Groups, Skip: options.Skip, Browser: options.Host == oracle.Browser || isBrowser(rt)}
	if err := features.Validate(); err != nil {
		return nil, err
	}
	if _, err := compileGenerated(options.Host, "main.js", ""); err != nil {
		return nil, err
	}
	p, err := probe(ctx, rt, features.APIs())
	if err != nil {
		return nil, err
	}
	if !p.answered {
		return nil, &UnusableError{Problem{Kind: Crash, Message: "it printed something else"}}
	}
	c := &campaign{Options: options, batcher: batcher{runtime: rt, most: gen.Alone}, faults: map[string]int{}}
	c.Host = cmp.Or(c.Host, p.host)
	if c.NoBatch {
		c.most = gen.Together
	} else if !p.batches {
		c.most = gen.InTurn
	}
	c.report = &Report{Host: c.Host, Seed: c.Seed, Failures: []Failure{}, Problems: []Problem{}, Rules: map[string]int{}}
	hostRules := node.Rules()
	if c.Host == oracle.Browser {
		hostRules = browser.Rules()
	}
	for _, rule := range slices.Concat(semantics.PromiseRules(), hostRules) {
		c.report.Rules[rule.Name] = 0
	}
	features.Without = append(absentFrom(c.Host, features), p.missing...)
	for _, api := range p.missing {
		if !hostLacks(c.Host, api) {
			c.report.addProblem(Problem{Kind: MissingAPI, Message: "the runtime lacks " + api + ", so no program uses it"})
		}
	}
	if err := features.Validate(); err != nil {
		return nil, errors.New("the runtime lacks an API that each chosen group needs: " + strings.Join(p.missing, ", "))
	}
	c.generator = gen.Programs(features)
	return c, nil
}

// absentFrom returns the APIs that programs for a host must do without.
func absentFrom(host string, features gen.Options) []string {
	return slices.DeleteFunc(features.APIs(), func(api string) bool { return !hostLacks(host, api) })
}

// A series is the numbers of the programs that are still to be run.
type series struct{ next, step, end int }

func (s *series) take(n int) []int {
	var numbers []int
	for ; len(numbers) < n && s.next < s.end; s.next += s.step {
		numbers = append(numbers, s.next)
	}
	return numbers
}

// compileGenerated reads a generated program with the assumptions that it was written under.
func compileGenerated(host, name, source string) (subject, error) {
	model, err := oracle.Compile(name, []byte(source), oracle.Options{Host: host, NoIOErrors: true, Missing: []string{gen.MissingFiles}})
	if err != nil {
		return subject{}, err
	}
	return newSubject(model), nil
}

// A finding is what came of one program.
type finding struct {
	ruling
	number int
	trial  *trial // the one that the ruling is about
	rules  map[string]bool
}

// examine runs and judges the programs with the given numbers.
func (c *campaign) examine(ctx context.Context, numbers []int) ([]finding, error) {
	trials := make([][]*trial, len(numbers))
	for i, number := range numbers {
		p := gen.Numbered(c.generator, c.Seed, number)
		s, err := compileGenerated(c.Host, p.Name, p.Source)
		if err != nil {
			return nil, fmt.Errorf("generated program %d is refused: %w", number, err)
		}
		if p.Isolation == gen.Together {
			trials[i] = []*trial{{subject: s}} // timing cannot matter
			continue
		}
		for run := range cmp.Or(c.Runs, DefaultRuns) {
			trials[i] = append(trials[i], &trial{subject: s, isolation: p.Isolation, timing: timingOf(c.Seed<<24+uint64(number), run)})
		}
	}
	if err := c.run(ctx, slices.Concat(trials...)); err != nil {
		return nil, err
	}
	findings := make([]finding, len(numbers))
	for i, number := range numbers {
		findings[i] = judgeTrials(ctx, trials[i])
		findings[i].number = number
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return findings, nil
}

func judgeTrials(ctx context.Context, trials []*trial) finding {
	f := finding{rules: map[string]bool{}}
	for i, t := range trials {
		switch r := t.judge(ctx, t.result, t.timing); {
		case r.failure != nil:
			f.ruling, f.trial = r, t
			return f
		case r.problem != nil:
			f.ruling, f.trial = r, t
		case i == 0 || !slices.Equal(t.result.Lines, trials[i-1].result.Lines):
			t.rulesUsed(ctx, t.result.Lines, f.rules)
		}
	}
	return f
}

// record adds a finding to the report, and shrinks it if it is a new fault.
func (c *campaign) record(ctx context.Context, f finding) error {
	r := c.report
	r.Programs++
	for name := range f.rules {
		r.Rules[name]++
	}
	if f.problem != nil {
		f.problem.Source = f.trial.program.Source
		if r.addProblem(*f.problem); f.problem.Kind == Hang || f.problem.Kind == Flood {
			c.stops++
		}
	}
	if f.failure == nil {
		return nil
	}
	signature := f.failure.signature()
	if at, known := c.faults[signature]; known {
		r.Failures[at].Count++
		return nil
	}
	failure, err := c.confirm(ctx, f.trial, f.failure)
	if err == nil && len(r.Failures) < mostFailures {
		failure, err = c.shrink(ctx, f.trial, failure)
	}
	failure.Number = f.number
	at := slices.IndexFunc(r.Failures, func(known Failure) bool { return known.Source == failure.Source })
	if at >= 0 {
		r.Failures[at].Count++
	} else {
		at, r.Failures = len(r.Failures), append(r.Failures, *failure)
	}
	c.faults[signature] = at
	c.progress()
	return err
}

func (c *campaign) progress() {
	if c.report.Runs = int(c.runs.Load()); c.Progress != nil {
		c.Progress(c.report)
	}
}
