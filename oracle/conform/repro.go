package conform

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/oracle"
)

var (
	//go:embed js/planned.js
	plannedScript string
	//go:embed js/planned_io.js
	plannedIOScript string
	//go:embed js/rehearsal.js
	rehearsalScript string
)

// ErrNotTiming is wrapped by the error of [Repro] for an outcome that timing alone cannot bring about.
var ErrNotTiming = errors.New("timing alone cannot bring this order about")

// A Reproduction is a program that [Repro] has rewritten.
type Reproduction struct {
	Source string
	Doubt  Doubt // empty if there is none
}

// A Doubt says why a [Reproduction] cannot be relied on to have its outcome.
type Doubt string

// The doubts.
const (
	NeedsCoarseClock Doubt = "it needs the timers' clock to lag behind the program's, which happens only where libuv reads a coarse clock"
	NeedsOutsideIO   Doubt = "it turns on fetch, a declared function or data from outside, which the script cannot steer"
	NeedsOwnSize     Doubt = "the program reads its own file in chunks, and the script makes that file longer"
	NeedsChance      Doubt = "no waits were found that suit every timer, so part of it is left to chance"
)

// Repro returns a program that differs from p only in its timing, and that has the outcome o on real Node.
// It is p's own text behind a script that busy-waits, delays I/O results and holds output until exit.
// An order that needs several steps within a millisecond can take more than one run on a busy machine.
func Repro(ctx context.Context, p *oracle.Program, o oracle.Outcome) (Reproduction, error) {
	if o.FailedIO {
		return Reproduction{}, fmt.Errorf("%w: it needs I/O to fail", ErrNotTiming)
	}
	run, err := follow(ctx, p, o)
	if err != nil {
		return Reproduction{}, err
	}
	plan, doubt, err := schedule(ctx, run.entries)
	if err != nil {
		return Reproduction{}, err
	}
	s := newSubject(p)
	plan.Hold, doubt = !isEndless(o) && !s.seesListeners(), cmp.Or(run.doubt, doubt)
	if s.readsItselfInChunks() {
		doubt = NeedsOwnSize
	}
	header := fmt.Sprintf("// Prints %s%s.\n", Output(o.Lines), run.version)
	if doubt != "" {
		header += "// That order may not show: " + string(doubt) + ".\n"
	}
	header += "// The program is at the end, unchanged. The script before it only busy-waits, hands I/O\n" +
		"// results over late and holds output back, as a slow disk and a fast terminal would.\n"
	if p.IsModule() {
		header += "// Save it as an ES module, such as repro.mjs.\n"
	}
	return Reproduction{header + s.planned(plan, run.bodyThrows), doubt}, nil
}

// planned returns the program's text behind the script for a plan.
func (s subject) planned(plan plan, bodyThrows bool) string {
	p, script := s.model, "const plan = "+literal(plan)+";\n\n"+plannedIOScript+"\n"+plannedScript
	// These are the ways in which a program could tell that it was started from beforeExit.
	onlyFirst := bodyThrows || slices.Contains(plan.Rests, 0) || p.IsModule() && p.Host() == "node20"
	if !plan.delicate || onlyFirst {
		return s.behind(script + "begin();\n")
	}
	head, source := s.parts()
	rehearse := prelude(script+"\n"+rehearsalScript+"return rehearse;\n", source, p.IsModule())
	if p.IsModule() {
		return "await " + rehearse + "();\n\n" + source
	}
	return head + rehearse + "(() => {\n\n" + source + "\n});\n"
}
