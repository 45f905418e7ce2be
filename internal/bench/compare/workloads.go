package main

import (
	"context"
	"fmt"
	"time"

	"github.com/orderchk/orderchk/internal/bench"
)

const (
	// nodeShare is the part of one run on Node that checking an everyday snippet may take.
	nodeShare = 0.25
	// linearGrowth is how much longer ten times the work may take: ten times, and room for noise.
	linearGrowth = 12
)

func (s *session) compareWorkloads(ctx context.Context, workloads []bench.Workload) error {
	t := table{title: "Other targets", head: []string{"Work", "Target", "Measured", "Memory", "Met"}}
	took := map[string]time.Duration{}
	for _, w := range workloads {
		fmt.Fprintln(s.progress, "measuring", w.Name)
		c := s.measure(ctx, query{program: w.Name, countOnly: w.CountOnly, defaultPool: w.DefaultPool, want: w.Want}, s.runs)
		if err := ctx.Err(); err != nil {
			return err
		}
		took[w.Name] = c.cpu

		budget, target := w.Budget, fmt.Sprintf("under %g s", w.Budget.Seconds())
		if budget == 0 {
			node, err := fastest(s.runs, func() (process, error) { return succeed(ctx, "", s.node, s.path(w.Name)) })
			if err != nil {
				return err
			}
			budget = time.Duration(nodeShare * float64(node.cpu))
			target = fmt.Sprintf("at most %gx Node's %s", nodeShare, seconds(node.cpu))
		}
		t.add(w.Name, target, seconds(c.cpu), mebibytes(c.peak), yesOrNo(c.cpu > 0 && c.cpu <= budget))

		if tenth := took[w.Tenth]; tenth > 0 && c.cpu > 0 {
			growth := float64(c.cpu) / float64(tenth)
			t.add(w.Name, fmt.Sprintf("linear: at most %dx %s", linearGrowth, w.Tenth), times(growth), notMeasured, yesOrNo(growth <= linearGrowth))
		}
	}
	t.print(s.out)
	return nil
}
