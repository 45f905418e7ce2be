package corpus

import (
	"testing"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func TestRealNodeStaysWithinTheAnswers(t *testing.T) {
	cases, err := All()
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range runnertest.Nodes(t, 20, 22, 24, 26) {
		for _, c := range cases {
			answer, ok := c.Answer(node.Host())
			if !ok {
				continue
			}
			t.Run(node.Host()+"/"+c.Name, func(t *testing.T) {
				t.Parallel()
				run, err := node.Runtime().Run(t.Context(), runner.Program{Name: c.File, Source: c.Source})
				if err != nil {
					t.Fatal(err)
				}
				if run.Status != runner.Exited || !answer.Lists(run.Lines, run.Exit) {
					t.Errorf("printed %q and %v with code %d; the case lists %q\n%s",
						run.Lines, run.Status, run.Exit, answer.Outcomes, run.Diagnostics)
				}
			})
		}
	}
}
