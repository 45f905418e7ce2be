package conform

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
)

// A Verifier runs given programs on one runtime. Set its fields before the first [Verifier.Verify].
type Verifier struct {
	// Runs is how often each program is run with seeded timings.
	Runs int
	Seed uint64
	// Timing, if set, is used for every run.
	Timing *Timing
	// Limit is how many of the allowed orders are listed. On Node, each that the seeded runs miss gets a run from [Repro].
	Limit int
	// Jobs is how many runs may be under way at once. The default is one.
	Jobs int
	// Progress, if set, is given the report so far after each run.
	Progress func(*Report)

	runtime Runtime
	profile profile
	report  Report
}

// The defaults of a [Verifier].
const (
	DefaultVerifyRuns = 20
	DefaultLimit      = 20
)

// A File is what was seen of one program, beside what is allowed.
type File struct {
	File string `json:"file"`
	Host string `json:"host"`
	Runs int    `json:"runs"`
	// Allowed is the number of outcomes, as in [oracle.Orders]. It is a lower bound unless Complete is set.
	Allowed  string `json:"allowed"`
	Complete bool   `json:"complete"`
	// Orders holds the first allowed outcomes, and any others that were seen.
	Orders []Sighting `json:"orders"`
}

// A Sighting is an allowed outcome, and how many runs had it.
type Sighting struct {
	oracle.Outcome
	Seen int `json:"seen"`
}

// NewVerifier finds out what a runtime has. The error is an *[UnusableError] if it cannot run anything.
func NewVerifier(ctx context.Context, rt Runtime) (*Verifier, error) {
	p, err := probe(ctx, rt, gen.Options{Without: []string{gen.Modules}, Browser: isBrowser(rt)}.APIs())
	if err != nil {
		return nil, err
	}
	return &Verifier{
		Runs: DefaultVerifyRuns, Limit: DefaultLimit, runtime: rt, profile: p,
		report: Report{Failures: []Failure{}, Problems: []Problem{}},
	}, nil
}

// Host returns the model that the runtime should be held to: its own version if it is a modelled Node, or else "node".
func (v *Verifier) Host() string { return v.profile.host }

// Report returns the result for all the programs so far.
func (v *Verifier) Report() *Report { return &v.report }

// A verification is the work on one program.
type verification struct {
	*Verifier
	subject
	file    File
	endless bool // the model has a run that never ends, or may have
	stopped bool // further runs would only hang or crash as well
}

// An attempt is a program with its timing changed.
type attempt struct {
	program runner.Program
	timing  Timing
}

// Verify runs a program many times, and adds what it finds to the report. An error is an
// *[oracle.Error] if the model refuses the program, and otherwise means that a run could not be made.
func (v *Verifier) Verify(ctx context.Context, program *oracle.Program) error {
	orders, err := program.Orders(ctx, oracle.Listing{All: true, Limit: max(v.Limit, 1)})
	if err != nil {
		return err
	}
	if needs := program.Fiction(); needs != "" {
		v.report.Programs++
		v.report.Host = cmp.Or(v.report.Host, program.Host())
		v.report.addProblem(Problem{Kind: Undecided, File: program.Source().Name, Message: "it cannot really be run, since it needs " + needs})
		v.report.Files = append(v.report.Files, File{File: program.Source().Name, Host: program.Host(), Allowed: orders.Count, Complete: orders.Complete, Orders: []Sighting{}})
		return nil
	}
	w := &verification{Verifier: v, subject: newSubject(program), file: File{
		File: program.Source().Name, Host: program.Host(), Allowed: orders.Count, Complete: orders.Complete, Orders: []Sighting{},
	}}
	w.endless = orders.Count == oracle.Infinite || slices.ContainsFunc(orders.Outcomes, isEndless)
	for _, o := range orders.Outcomes[:min(v.Limit, len(orders.Outcomes))] {
		w.file.Orders = append(w.file.Orders, Sighting{Outcome: o})
	}
	v.report.Host, v.report.Seed = cmp.Or(v.report.Host, program.Host()), v.Seed
	v.report.Programs++
	if err = w.runAll(ctx, w.seeded()); err == nil {
		err = w.runAll(ctx, w.steered(ctx))
	}
	v.report.Files = append(v.report.Files, w.file)
	return err
}

func isEndless(o oracle.Outcome) bool { return o.End == oracle.Forever }

// mayPerturb reports whether stalls and slow I/O are within what the model assumes, and a script for them can run unseen.
func (w *verification) mayPerturb() bool {
	options := w.model.Options()
	return w.profile.answered && options.MaxStall == nil && options.MaxIO == nil && !w.readsItselfInChunks()
}

func (w *verification) seeded() []attempt {
	const unchangedEvery = 8
	attempts := make([]attempt, w.Runs)
	for n := range attempts {
		t := Unchanged
		if w.Timing != nil {
			t = *w.Timing
		} else if n%unchangedEvery != 0 && w.mayPerturb() {
			t = timingOf(w.Seed, n)
		}
		attempts[n] = attempt{w.perturbed(t, w.endless), t}
	}
	return attempts
}

// steered returns a run aimed at each listed order that has not been seen.
func (w *verification) steered(ctx context.Context) []attempt {
	if w.stopped || w.Timing != nil || !w.mayPerturb() || !w.profile.steers {
		return nil
	}
	var attempts []attempt
	for _, order := range w.file.Orders {
		if order.Seen > 0 || order.StallMS > longestStall || isEndless(order.Outcome) {
			continue
		}
		if r, err := Repro(ctx, w.model, order.Outcome); err == nil {
			attempts = append(attempts, attempt{runner.Program{Name: w.program.Name, Source: r.Source}, Steered})
		}
	}
	return attempts
}

func (w *verification) runAll(ctx context.Context, attempts []attempt) error {
	for wave := range slices.Chunk(attempts, max(w.Jobs, 1)) {
		if w.stopped {
			break
		}
		results, errs := make([]runner.Result, len(wave)), make([]error, len(wave))
		var runs sync.WaitGroup
		for i, a := range wave {
			runs.Go(func() { results[i], errs[i] = w.runtime.Run(ctx, a.program) })
		}
		runs.Wait()
		for i, result := range results {
			if err := cmp.Or(errs[i], ctx.Err()); err != nil {
				return err
			}
			w.record(ctx, result, wave[i].timing)
		}
	}
	return nil
}

func (w *verification) record(ctx context.Context, result runner.Result, t Timing) {
	w.file.Runs++
	if w.report.Runs++; w.Progress != nil {
		w.Progress(&w.report)
	}
	r := w.judge(ctx, result, t)
	if cut := result.Status == runner.TimedOut || result.Status == runner.Flooded; cut && w.endless {
		w.stopped = true
		w.recordEndless(ctx, result, t)
		return
	}
	if r.failure != nil {
		r.problem = w.excuse()
	}
	switch {
	case r.problem != nil:
		r.problem.File = w.file.File
		w.report.addProblem(*r.problem)
		w.stopped = r.problem.Kind != Crash
	case r.failure != nil:
		w.addFailure(r.failure)
	case !r.void:
		w.addSighting(ctx, result)
	}
}

// excuse returns a reason other than order for which the program's output may be wrong.
func (w *verification) excuse() *Problem {
	for _, api := range w.profile.missing {
		if strings.Contains(w.program.Source, api) && !hostLacks(w.model.Host(), api) {
			return &Problem{Kind: MissingAPI, Message: "the runtime lacks " + api}
		}
	}
	if w.profile.answered && !w.profile.stderr && containsAny(w.program.Source, "console.error", "console.warn", "stderr") {
		return &Problem{Kind: Undecided, Message: "the program writes to standard error, which cannot be put in order on this runtime"}
	}
	return nil
}

func (w *verification) addFailure(f *Failure) {
	at := slices.IndexFunc(w.report.Failures, func(known Failure) bool {
		return known.File == f.File && known.Source == f.Source && known.signature() == f.signature()
	})
	if at >= 0 {
		w.report.Failures[at].Count++
	} else {
		w.report.Failures = append(w.report.Failures, *f)
	}
}

func (w *verification) addSighting(ctx context.Context, result runner.Result) {
	find := func(lines []string) int {
		return slices.IndexFunc(w.file.Orders, func(s Sighting) bool {
			return s.Exit == result.Exit && !isEndless(s.Outcome) && slices.Equal(s.Lines, lines)
		})
	}
	at := find(result.Lines)
	if at < 0 {
		// The model's own lines have placeholders where the real ones have times and the like.
		judgement, _ := w.model.Check(ctx, oracle.Claim{Lines: result.Lines})
		o := oracle.Outcome{Lines: result.Lines, Stdout: result.Stdout, End: oracle.Done}
		if judgement != nil && judgement.Witness != nil {
			o = *judgement.Witness
		}
		if o.Exit = result.Exit; find(o.Lines) < 0 {
			w.file.Orders = append(w.file.Orders, Sighting{Outcome: o})
		}
		if at = find(o.Lines); at < 0 {
			at = len(w.file.Orders) - 1
		}
	}
	w.file.Orders[at].Seen++
}

// recordEndless judges a run that was stopped, of a program that may go on for ever, by how it began.
func (w *verification) recordEndless(ctx context.Context, result runner.Result, t Timing) {
	const enough = 1000
	if result.Status == runner.Flooded && len(result.Lines) > 0 {
		result.Lines = result.Lines[:len(result.Lines)-1] // it may have been cut short
	}
	result.Lines, result.Exit = result.Lines[:min(len(result.Lines), enough)], -1
	fit, err := w.model.Fit(ctx, result.Lines)
	if err == nil && fit.Matched < len(result.Lines) {
		w.addFailure(w.explain(ctx, result, fit, t))
		return
	}
	at := slices.IndexFunc(w.file.Orders, func(s Sighting) bool {
		n := min(len(s.Lines), len(result.Lines))
		return isEndless(s.Outcome) && n == len(s.Lines) && slices.Equal(s.Lines, result.Lines[:n])
	})
	if err != nil || len(fit.Next) == 0 && !slices.ContainsFunc(fit.Ends, func(e oracle.Ending) bool { return e.End == oracle.Forever }) {
		problem := abnormal(result)
		problem.File = w.file.File
		w.report.addProblem(problem)
	} else if at >= 0 {
		w.file.Orders[at].Seen++
	}
}
