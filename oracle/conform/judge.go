package conform

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/semantics"
)

// A ruling is what the model makes of one run. With nothing set, the run is allowed.
type ruling struct {
	failure *Failure
	problem *Problem
	// void says that the order came from the perturbation and not from the runtime.
	void bool
}

// judge compares a run that has ended with the model.
func (s subject) judge(ctx context.Context, result runner.Result, t Timing) ruling {
	if result.Status != runner.Exited {
		return ruling{problem: new(abnormal(result))}
	}
	fit, err := s.model.Fit(ctx, result.Lines)
	switch {
	case err != nil:
		return ruling{problem: &Problem{Kind: Undecided, Message: err.Error()}}
	case endsWith(fit, result.Exit):
		return ruling{}
	case t == Steered && (s.seesEveryCallback() || s.seesListeners()), t != Unchanged && s.model.Host() != oracle.Browser && s.needsMoreThreads(ctx, result):
		return ruling{void: true}
	}
	if result.Exit != 0 {
		// A run that dies early has not printed anything out of order.
		problem := abnormal(result)
		if problem.Kind == MissingAPI || fit.Matched == len(result.Lines) && (result.Diagnostics != "" || len(fit.Ends) == 0) {
			return ruling{problem: &problem}
		}
	}
	return ruling{failure: s.explain(ctx, result, fit, t)}
}

func endsWith(fit oracle.Fit, exit int) bool {
	return slices.ContainsFunc(fit.Ends, func(e oracle.Ending) bool { return e.Exit == exit && e.End != oracle.Forever })
}

// needsMoreThreads reports whether a larger pool allows a run. A result that is held back
// has given up its thread, so later jobs can overtake it in ways that slow I/O would not let them.
func (s subject) needsMoreThreads(ctx context.Context, result runner.Result) bool {
	options := s.model.Options()
	options.PoolSize = oracle.AnyPoolSize
	model, err := oracle.Compile(s.model.Source().Name, []byte(s.program.Source), options)
	if err != nil {
		return false
	}
	fit, err := model.Fit(ctx, result.Lines)
	return err == nil && endsWith(fit, result.Exit)
}

// abnormal describes a run that did not end well.
func abnormal(result runner.Result) Problem {
	cause := errorLine(result.Diagnostics)
	switch {
	case result.Status == runner.TimedOut:
		return Problem{Kind: Hang, Message: "it timed out: it was still running at the time limit"}
	case result.Status == runner.Unreadable:
		return Problem{Kind: Undecided, Message: "a page cannot record " + cause + " as text; print strings and numbers instead"}
	case result.Status == runner.Flooded:
		return Problem{Kind: Flood, Message: "it printed too much, and was stopped at the output limit"}
	case containsAny(cause, "is not defined", "is not a function", "is not a constructor", "Cannot find module", "find variable", "No such built-in"):
		return Problem{Kind: MissingAPI, Message: cause}
	}
	how := fmt.Sprint("it crashed with exit code ", result.Exit)
	if result.Status == runner.Signalled {
		how = "it was killed by a signal"
	}
	if cause != "" {
		how += ": " + cause
	}
	return Problem{Kind: Crash, Message: how}
}

// errorLine returns the line of a crash report that names the error.
func errorLine(report string) string {
	first := ""
	for line := range strings.Lines(report) {
		line = lang.Clip(strings.TrimSpace(line), 2*shownRunes)
		if word, _, _ := strings.Cut(line, " "); containsAny(word, "Error:", "error:") || strings.HasSuffix(word, "Error") {
			return line
		}
		if first == "" {
			first = line
		}
	}
	return first
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// explain finds where a run leaves the model, and follows a run of the model that stays in it there.
func (s subject) explain(ctx context.Context, result runner.Result, fit oracle.Fit, t Timing) *Failure {
	f := &Failure{
		File: s.model.Source().Name, Source: s.program.Source, Observed: append([]string{}, result.Lines...), Exit: result.Exit,
		Timing: t, Line: fit.Matched + 1, Expected: append([]string{}, fit.Next...), Count: 1,
	}
	agreed := slices.Clip(result.Lines[:fit.Matched])
	there, _ := s.model.Fit(ctx, agreed) // it was all worked out on the way to fit
	for _, ending := range there.Ends {
		if ending.End != oracle.Forever && !slices.Contains(f.Exits, ending.Exit) {
			f.Exits = append(f.Exits, ending.Exit)
		}
	}
	if len(f.Expected) > 0 {
		agreed = append(agreed, f.Expected[0])
	}
	witness, _ := s.model.Witness(ctx, agreed, true)
	if witness == nil {
		return f // it is a failure even if there was no time to name the rule
	}
	var cause, broken *semantics.Rule
	line, events := 0, 0
	_ = s.model.Trace(ctx, *witness, func(_ *semantics.Machine, e semantics.Event) bool {
		switch {
		case e.Kind == semantics.Fired && startsCallback(e.Rule):
			cause = e.Rule
		case e.Kind != semantics.Printed:
		case line == fit.Matched:
			broken, line = cause, line+1
		default:
			text, _ := semantics.SplitLine(e.Text)
			if line++; line > fit.Matched && fit.Matched < len(result.Lines) && cause != nil && text == result.Lines[fit.Matched] {
				f.early = cause.Name
			}
		}
		events++
		return f.early == "" && events < mostEvents
	})
	if broken == nil {
		broken = cause
	}
	if broken != nil {
		f.Rule = Rule{broken.Name, broken.Summary, broken.Source}
	}
	return f
}

// mostEvents bounds the trace of a run that may never end.
const mostEvents = 1_000_000

// startsCallback reports whether a rule hands control to the program, and so decides when its lines are printed.
func startsCallback(rule *semantics.Rule) bool {
	switch rule.Name {
	case "main-script", "main-module", "microtask", "promise-handler", "thenable-job", "resume", "tick", "timer", "immediate", "io",
		"port-message", "port-close", "unhandled-rejection", "rejection-handled", "uncaught-exception", "before-exit", "exit",
		"classic-script", "module-script", "listener", "mutation-observer", "animation-frame", "idle-callback", "posted-task":
		return true
	}
	return false
}

// rulesUsed adds to used the rules of a run that prints these lines.
func (s subject) rulesUsed(ctx context.Context, lines []string, used map[string]bool) {
	if witness, _ := s.model.Witness(ctx, lines, false); witness != nil {
		_ = s.model.Trace(ctx, *witness, func(_ *semantics.Machine, e semantics.Event) bool { // an error only shortens the list
			if e.Rule != nil {
				used[e.Rule.Name] = true
			}
			return true
		})
	}
}
