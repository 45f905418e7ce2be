package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/steer"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
)

func reproCommand() command {
	return command{
		name: "repro", usage: "[flags] FILE LINE...", action: &reproAction{},
		summary: "Print a program that differs only in its timing, and really prints the given lines.",
		examples: `orderchk repro race.js start tick immediate timeout > repro.js && node repro.js
orderchk repro --host node24 race.js --output flaky.log > repro.js
orderchk repro --runtime chromium page.js frame timer > repro.js`,
	}
}

type reproAction struct {
	Args []string `arg:"" optional:"" sep:"none"`
	outputFlag
	Relative bool   `help:"Accept any order in which the lines all appear, in this order, among others."`
	Runtime  string `placeholder:"BROWSER" help:"Make the program for chromium or firefox, and check there that it prints the lines."`
	programFlags
}

// A reproduction is the JSON of the command. Reason says why there is no Source, or why it may print something else.
type reproduction struct {
	place
	Verdict oracle.Verdict  `json:"verdict"`
	Witness *oracle.Outcome `json:"witness"`
	Source  string          `json:"source,omitempty"`
	Reason  string          `json:"reason,omitempty"`
}

func (a *reproAction) run(ctx context.Context, s *session) (status, error) {
	in, args, err := s.program("repro", &a.programFlags, a.Args)
	if err != nil {
		return s.refuse(in.place, err), nil
	}
	readings, err := a.readings(s, "repro", args)
	switch {
	case err != nil:
		return badInput, err
	case len(args) == 0 && a.Output == nil:
		return badInput, usageError("repro", "give the lines that the program should print")
	case len(a.Host) > 1:
		return badInput, usageError("repro", "a program is made for one --host at a time")
	case a.Runtime != "" && !slices.Contains(runner.Browsers(), a.Runtime):
		return badInput, usageError("repro", "--runtime is chromium or firefox; for Node, name its version with --host")
	case a.Runtime != "" && len(a.Host) == 1 && a.Host[0] != oracle.Browser:
		return badInput, usageError("repro", "%s needs --host browser, not %s", a.Runtime, a.Host[0])
	}
	if in.Host = a.hosts(in)[0]; a.Runtime != "" {
		in.Host = oracle.Browser
	}
	r, result, err := a.reproduce(ctx, s, in, readings)
	switch {
	case err != nil:
		return s.refuse(in.place, err), nil
	case s.json:
		s.emit(r)
	default:
		s.meter.Clear()
		if fmt.Fprint(s.out, r.Source); r.Reason != "" {
			fmt.Fprintln(os.Stderr, lang.Printable(in.File+": "+r.Reason))
		}
	}
	return result, nil
}

func (a *reproAction) reproduce(ctx context.Context, s *session, in input, readings [][]string) (reproduction, status, error) {
	p, err := s.compile(&a.programFlags, in, in.Host)
	if err != nil {
		return reproduction{}, badInput, err
	}
	_, judgement, err := post.Judge(ctx, p, readings, a.Relative)
	if err != nil {
		return reproduction{}, badInput, err
	}
	r := reproduction{place: in.place, Verdict: judgement.Verdict, Witness: judgement.Witness}
	switch {
	case r.Verdict == oracle.Impossible:
		r.Reason = "no run on " + in.Host + " prints this, so there is nothing to reproduce; orderchk check says why"
		return r, broken, nil
	case r.Witness == nil:
		r.Reason = "no run that prints this was found: " + judgement.Stopped
		return r, unknown, nil
	}
	rewritten, err := a.rewrite(ctx, p, *r.Witness)
	if r.Source = rewritten.Source; rewritten.Doubt != "" {
		r.Reason = "this order may not show: " + string(rewritten.Doubt)
		return r, unknown, nil
	}
	if err == nil {
		return r, answered, nil
	}
	if errors.Is(err, runner.ErrNotFound) {
		return r, badInput, runtimeError(err)
	}
	if errors.Is(err, conform.ErrNotTiming) {
		return r, badInput, &lang.Diagnostic{Kind: lang.Unsupported, Message: err.Error()}
	}
	r.Reason = err.Error()
	return r, unknown, nil
}

// rewrite returns a program that has the outcome o on a real runtime.
func (a *reproAction) rewrite(ctx context.Context, p *oracle.Program, o oracle.Outcome) (conform.Reproduction, error) {
	if p.Host() != oracle.Browser {
		return conform.Repro(ctx, p, o)
	}
	source, err := a.steerBrowser(ctx, p, o)
	return conform.Reproduction{Source: source}, err
}

func (a *reproAction) steerBrowser(ctx context.Context, p *oracle.Program, o oracle.Outcome) (string, error) {
	if a.Runtime == "" {
		return steer.Repro(ctx, p, o, nil)
	}
	ctx, stop := untilTerminated(ctx)
	defer stop()
	browser, err := runner.StartBrowser(ctx, a.Runtime)
	if err != nil {
		return "", err
	}
	source, err := steer.Repro(ctx, p, o, browser)
	return source, errors.Join(err, browser.Close())
}
