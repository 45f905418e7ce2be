package playground

import (
	"context"
	"strings"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

// askGuess judges a whole output. The orders of its answer are a run that prints it and one that does not, where they exist.
func askGuess(ctx context.Context, r request) (any, error) {
	readings := post.Readings(r.Guess)
	if row := strings.TrimSpace(r.Guess); !strings.Contains(row, "\n") {
		readings = append(readings, post.Readings("// "+row)...) // as a comment, it may list its lines
	}
	verdicts, err := r.onEachHost(func(p *oracle.Program) (verdict, error) { return judge(ctx, p, readings) })
	return overview{Verdicts: verdicts}, err
}

func judge(ctx context.Context, p *oracle.Program, readings [][]string) (verdict, error) {
	claim, j, err := post.Judge(ctx, p, readings, false)
	if err != nil {
		return verdict{}, err
	}
	v, against := verdictOf(p, reporter().Check(ctx, p, claim, 0, j)), j.Counterexample
	if j.Verdict == oracle.Impossible {
		// Without a refutation, the report still says where the guess goes wrong.
		if r, _ := explain.Refute(ctx, p, claim.Lines); r != nil && r.Example != nil {
			against = r.Example
			for _, link := range r.Links {
				v.Report.Notes = append(v.Report.Notes, report.Note{Label: "why", Text: brief(link.Text)})
			}
		}
	}
	if j.Witness != nil {
		v.Orders = append(v.Orders, orderOf(ctx, p, *j.Witness))
		v.Orders[0].Guessed = true
	}
	if against != nil {
		v.Orders = append(v.Orders, orderOf(ctx, p, *against))
	}
	return v, nil
}
