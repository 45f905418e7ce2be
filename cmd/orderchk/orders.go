package main

import (
	"context"

	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

func ordersCommand() command {
	return command{
		name: "orders", usage: "[flags] FILE...", action: &ordersAction{},
		summary: "List the orders in which a program can print, what always holds and what races.",
		examples: `orderchk race.js
orderchk -e 'setTimeout(console.log, 0, "a"); setImmediate(console.log, "b")'
orderchk --host node20 --host node24 --all race.js
orderchk --limit 0 --json - < workers.js
orderchk post.md
orderchk check race.js start tick timeout immediate`,
	}
}

type ordersAction struct {
	Files []string `arg:"" optional:"" sep:"none"`
	All   bool     `help:"List and count every outcome, also those that need a stall or failed I/O."`
	Limit count    `placeholder:"N" default:"20" help:"How many outcomes to list; 0 only counts."`
	programFlags
}

func (a *ordersAction) run(ctx context.Context, s *session) (status, error) {
	result := answered
	if a.Eval != nil {
		result = s.ask(ctx, &a.programFlags, evalInput(*a.Eval), a.question(ctx, s))
	} else if len(a.Files) == 0 {
		return badInput, usageError("orders", "%s", noProgram)
	}
	for i, path := range a.Files {
		if i > 0 && ctx.Err() != nil {
			return result.worse(unknown), nil
		}
		in, err := s.read(path)
		switch {
		case err != nil:
			result = result.worse(s.refuse(in.place, err))
		case post.IsPost(path):
			result = result.worse(a.checkPost(ctx, s, in))
		default:
			result = result.worse(s.ask(ctx, &a.programFlags, in, a.question(ctx, s)))
		}
	}
	return result, nil
}

func (a *ordersAction) question(ctx context.Context, s *session) question {
	listing := oracle.Listing{Limit: int(a.Limit), All: a.All}
	return func(p *oracle.Program, at place) (answer, error) {
		orders, err := p.Orders(ctx, listing)
		if err != nil {
			return answer{}, err
		}
		result := answer{
			object: struct {
				place
				*oracle.Orders
			}{at, orders},
			report: func() report.Report { return s.printer.Orders(ctx, p, listing, orders) },
		}
		if orders.Verdict == oracle.Unknown {
			result.status = unknown
		}
		return result, nil
	}
}
