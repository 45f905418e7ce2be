package main

import (
	"context"
	"strings"

	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

func checkCommand() command {
	return command{
		name: "check", usage: "[flags] FILE [LINE...]", action: &checkAction{},
		summary: "Say whether every run, some runs or no run prints the given lines.",
		examples: `orderchk check race.js start tick timeout immediate
orderchk check --relative race.js tick immediate
orderchk check race.js --output expected.txt
node race.js | orderchk check --possible race.js --output -
orderchk check usage.js -- --verbose ''`,
	}
}

type checkAction struct {
	Args []string `arg:"" optional:"" sep:"none"`
	outputFlag
	Relative bool `help:"Claim only that the lines all appear, in this order, among any others."`
	Possible bool `help:"Exit 0 unless the claim is impossible."`
	// Limit lets a script pass the same flags to both commands.
	Limit count `hidden:""`
	programFlags
}

// outputFlag is for a command that takes the lines of an output.
type outputFlag struct {
	Output *string `placeholder:"PATH" help:"Read the lines from a file, or from standard input if it is -."`
}

// readings returns what the claimed output may mean, the most literal first. It comes from --output or else from args.
func (f outputFlag) readings(s *session, name string, args []string) ([][]string, error) {
	if f.Output == nil {
		lines := []string{}
		for _, arg := range args {
			lines = append(lines, strings.Split(arg, "\n")...)
		}
		return [][]string{lines}, nil
	}
	if len(args) > 0 {
		return nil, usageError(name, "give the lines as arguments or with --output, not both")
	}
	in, err := s.read(*f.Output)
	var text *lang.Source
	if err == nil {
		text, err = lang.Decode(in.File, in.text)
	}
	if err != nil {
		return nil, usageError(name, "--output %q: %s", *f.Output, strings.Replace(err.Error(), " or command", "", 1))
	}
	return post.Readings(text.Text), nil
}

func (a *checkAction) run(ctx context.Context, s *session) (status, error) {
	in, args, err := s.program("check", &a.programFlags, a.Args)
	if err != nil {
		return s.refuse(in.place, err), nil
	}
	readings, err := a.readings(s, "check", args)
	if err != nil {
		return badInput, err
	}
	if a.Relative && len(readings[0]) == 0 {
		return badInput, usageError("check", "--relative needs at least one line")
	}
	return s.ask(ctx, &a.programFlags, in, a.question(ctx, s, readings, 0)), nil
}

// question judges a claim. line is where a post makes it, or 0.
func (a *checkAction) question(ctx context.Context, s *session, readings [][]string, line int) question {
	return func(p *oracle.Program, at place) (answer, error) {
		claim, judgement, err := post.Judge(ctx, p, readings, a.Relative)
		if err != nil {
			return answer{}, err
		}
		return answer{
			status: a.status(judgement),
			passes: a.status(judgement) == answered,
			object: struct {
				place
				*oracle.Judgement
				Claim     []string `json:"claim"`
				ClaimLine int      `json:"claim_line,omitempty"`
			}{at, judgement, claim.Lines, line},
			report: func() report.Report { return s.printer.Check(ctx, p, claim, line, judgement) },
		}, nil
	}
}

func (a *checkAction) status(j *oracle.Judgement) status {
	switch {
	case j.Verdict == oracle.Guaranteed, a.Possible && j.Witness != nil:
		return answered
	case j.Verdict == oracle.Unknown:
		return unknown
	default:
		return broken
	}
}
