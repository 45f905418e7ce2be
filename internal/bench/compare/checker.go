package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/orderchk/orderchk/internal/bench"
)

// A reply is the part of orderchk's JSON that is checked.
type reply struct {
	Verdict  string `json:"verdict"`
	Complete bool   `json:"complete"`
	Count    string `json:"count"`
	MarginMS *int   `json:"margin_ms"`
	Outcomes []struct {
		Lines []string `json:"lines"`
	} `json:"outcomes"`
	Error *struct {
		Message string `json:"message"`
	} `json:"error"`
}

// A query is one use of orderchk on a saved program, and the answer that it must give.
type query struct {
	program     string
	relative    []string // the lines of `check --relative`; nil for `orders`
	countOnly   bool
	defaultPool bool
	want        bench.Answer
}

func (s *session) command(q query) []string {
	command := []string{s.orderchk, "orders"}
	if q.relative != nil {
		command = []string{s.orderchk, "check", "--relative"}
	}
	command = append(command, "--json", "--host", "node24", "--timeout", s.timeout.String())
	if !q.defaultPool {
		command = append(command, "--pool-size", "any")
	}
	if q.countOnly {
		command = append(command, "--limit", "0")
	}
	return append(append(command, s.path(q.program)), q.relative...)
}

func (s *session) path(program string) string { return filepath.Join(s.dir, program+".js") }

// measure returns the least cost of a query. If an answer is wrong, it says so and returns the
// zero cost, so that the comparison goes on.
func (s *session) measure(ctx context.Context, q query, runs int) cost {
	best, err := fastest(runs, func() (process, error) {
		p, err := execute(ctx, "", s.command(q)...)
		if err != nil {
			return p, err
		}
		return p, judge(p, q.want)
	})
	if err != nil && ctx.Err() == nil {
		s.failures++
		fmt.Fprintf(s.progress, "FAILED %q: %v\n", s.command(q)[1:], err)
	}
	return best.cost
}

// judge returns how orderchk's answer differs from the one that is known.
func judge(p process, want bench.Answer) error {
	var got reply
	if err := json.Unmarshal(p.stdout, &got); err != nil {
		return fmt.Errorf("exit code %d and no JSON (%w): %.500s", p.exit, err, p.stderr)
	}
	switch {
	case got.Error != nil:
		return fmt.Errorf("refused: %s", got.Error.Message)
	case want.Verdict != "" && got.Verdict != want.Verdict:
		return fmt.Errorf("the verdict is %s, want %s", got.Verdict, want.Verdict)
	case want.Count != nil && !got.Complete:
		return errors.New("the search is not complete")
	case want.Count != nil && got.Count != want.Count.String():
		return fmt.Errorf("the count is %s, want %v", got.Count, want.Count)
	case want.Verdict == "conditional" && got.MarginMS == nil:
		return errors.New("no least stall")
	case want.Verdict == "conditional" && want.MarginMS != 0 && *got.MarginMS != want.MarginMS:
		return fmt.Errorf("the least stall is %d ms, want %d", *got.MarginMS, want.MarginMS)
	case want.Lines != nil && (len(got.Outcomes) == 0 || !slices.Equal(got.Outcomes[0].Lines, want.Lines)):
		return fmt.Errorf("the outcomes are %q, want %q first", got.Outcomes, want.Lines)
	}
	return nil
}
