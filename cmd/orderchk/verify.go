package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
)

func verifyCommand() command {
	return command{
		name: "verify", usage: "[flags] FILE... --runtime 'CMD {}'", action: &verifyAction{},
		summary: "Really run programs, with stalls and slow I/O, and compare them with the model.",
		examples: `orderchk verify race.js --runtime 'node {}'
orderchk verify page.html --runtime chromium
orderchk verify tests/*.js --runtime 'deno run -A {}' --runs 100
orderchk verify race.js --runtime 'node --require ./fake-timers.js {}'`,
	}
}

type verifyAction struct {
	Files []string `arg:"" optional:"" sep:"none"`
	runtimeFlags
	Runs   count   `placeholder:"N" default:"20" help:"How many runs of each file to make with seeded timings. Each listed order that they miss gets one more."`
	Seed   uint64  `placeholder:"N" help:"Selects the timings."`
	Timing *uint32 `placeholder:"N" help:"Give every run this one timing, as a replay does. 0 leaves the program unchanged."`
	Limit  count   `placeholder:"N" default:"20" help:"How many allowed orders to list."`
	programFlags
}

func (a *verifyAction) run(ctx context.Context, s *session) (status, error) {
	switch {
	case a.Eval == nil && len(a.Files) == 0:
		return badInput, usageError("verify", "%s", noProgram)
	case a.Runs == 0:
		return badInput, usageError("verify", "--runs must be at least 1")
	case len(a.Host) > 1:
		return badInput, usageError("verify", "a runtime is compared with one --host at a time")
	}
	ctx, stop := untilTerminated(ctx)
	defer stop()
	rt, end, err := a.open(ctx, "verify", strings.Join(a.Host, ""), a.Timeout)
	if err != nil {
		return badInput, err
	}
	defer end()
	v, err := conform.NewVerifier(ctx, rt)
	if err != nil {
		return badInput, runtimeError(err)
	}
	v.Runs, v.Seed, v.Timing, v.Limit = int(a.Runs), a.Seed, (*conform.Timing)(a.Timing), int(a.Limit)
	v.Jobs, v.Progress = a.jobs(), s.showProgress()

	result := answered
	if a.Eval != nil {
		result, err = a.verify(ctx, s, v, evalInput(*a.Eval))
	}
	for _, path := range a.Files {
		if err != nil || ctx.Err() != nil {
			break
		}
		var one status
		if in, unreadable := s.read(path); unreadable != nil {
			one = s.refuse(in.place, unreadable)
		} else {
			one, err = a.verify(ctx, s, v, in)
		}
		result = result.worse(one)
	}
	if err != nil && ctx.Err() == nil {
		return badInput, runtimeError(err)
	}
	if v.Report().Programs == 0 {
		return result.worse(unknown), nil
	}
	return result.worse(s.conclude(ctx, v.Report(), "run")), nil
}

// verify runs one program. An error is the runtime's, and ends the command.
func (a *verifyAction) verify(ctx context.Context, s *session, v *conform.Verifier, in input) (status, error) {
	r := v.Report()
	known := len(r.Failures)
	in.Host = append(slices.Clip(a.Host), v.Host())[0]
	p, err := s.compile(&a.programFlags, in, in.Host)
	if err == nil {
		err = v.Verify(ctx, p)
	}
	if _, refused := errors.AsType[*oracle.Error](err); refused || p == nil {
		return s.refuse(in.place, err), nil
	}
	for i := known; i < len(r.Failures); i++ {
		r.Failures[i].Replay = a.replayCommand(in.Host, &r.Failures[i], a.replayArguments(in)...)
	}
	if !s.json && err == nil {
		s.sayOrders(r.Files[len(r.Files)-1])
		_ = s.flush() // a failed write comes back from the last flush
	}
	return answered, err
}

// replayArguments returns the program and the flags that change its model.
func (a *verifyAction) replayArguments(in input) []string {
	var words []string
	if a.Module {
		words = append(words, "--module")
	}
	if a.NoIOErrors {
		words = append(words, "--no-io-errors")
	}
	for _, glob := range a.Missing {
		words = append(words, "--missing", glob)
	}
	if a.PoolSize == oracle.AnyPoolSize {
		words = append(words, "--pool-size", anyValue)
	} else if a.PoolSize != oracle.DefaultPoolSize {
		words = append(words, "--pool-size", fmt.Sprint(a.PoolSize))
	}
	if a.MaxStall.limit != nil {
		words = append(words, "--max-stall", a.MaxStall.limit.String())
	}
	if a.MaxIO.limit != nil {
		words = append(words, "--max-io", a.MaxIO.limit.String())
	}
	switch {
	case in.File == evalName || in.File == stdinName:
		return append(words, "-e", string(in.text))
	case strings.HasPrefix(in.File, "-"):
		return append(words, "--", in.File)
	}
	return append(words, in.File)
}

func (s *session) sayOrders(f conform.File) {
	seen, allowed := 0, f.Allowed
	for _, order := range f.Orders {
		seen += min(order.Seen, 1)
	}
	if !f.Complete {
		allowed = "at least " + allowed
	}
	s.say("%s on %s: %s, orders seen %d, allowed %s\n\n  runs  order\n", f.File, f.Host, lang.Plural(f.Runs, "run"), seen, allowed)
	for _, order := range f.Orders {
		var notes []string
		if order.End != oracle.Done || order.Exit != 0 {
			notes = append(notes, strings.TrimSuffix(fmt.Sprint(order.End, " ", order.Exit), " 0"))
		}
		if order.StallMS > 0 {
			notes = append(notes, fmt.Sprintf("needs a stall of %d ms", order.StallMS))
		}
		if order.FailedIO {
			notes = append(notes, "needs failed I/O")
		}
		note := ""
		if len(notes) > 0 {
			note = "  (" + strings.Join(notes, ", ") + ")"
		}
		s.say("  %4d  %s%s\n", order.Seen, conform.Output(order.Lines), note)
	}
	s.say("\n")
}
