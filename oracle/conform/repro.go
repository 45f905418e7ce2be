package conform

import (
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

// Repro returns a program that differs from p only in its timing, and that has the outcome o on real Node.
// It is p's own text behind a script that busy-waits, delays I/O results and holds output until exit.
// An order that needs several steps within a millisecond can take more than one run on a busy machine.
// If no waits are known to bring it about, the comment at the top says why.
func Repro(ctx context.Context, p *oracle.Program, o oracle.Outcome) (string, error) {
	if o.FailedIO {
		return "", fmt.Errorf("%w: it needs I/O to fail", ErrNotTiming)
	}
	run, err := follow(ctx, p, o)
	if err != nil {
		return "", err
	}
	plan, doubt, err := schedule(ctx, run.entries)
	if err != nil {
		return "", err
	}
	plan.Hold = !isEndless(o)
	header := fmt.Sprintf("// Prints %s%s.\n", Output(o.Lines), run.version)
	if doubt != "" {
		header += "// It may not: " + doubt + ".\n"
	}
	header += "// The program is at the end, unchanged. The script before it only busy-waits, hands I/O\n" +
		"// results over late and holds output back, as a slow disk and a fast terminal would.\n"
	if p.IsModule() {
		header += "// Save it as an ES module, such as repro.mjs.\n"
	}
	s, script := newSubject(p), "const plan = "+literal(plan)+";\n\n"+plannedIOScript+"\n"+plannedScript
	// These are the ways in which a program could tell that it was started from beforeExit.
	onlyFirst := run.bodyThrows || slices.Contains(plan.Rests, 0) || p.IsModule() && p.Host() == "node20"
	if !plan.delicate() || onlyFirst {
		return header + s.behind(script+"begin();\n"), nil
	}
	head, source := s.parts()
	rehearse := prelude(script+"\n"+rehearsalScript+"return rehearse;\n", source, p.IsModule())
	if p.IsModule() {
		return header + "await " + rehearse + "();\n\n" + source, nil
	}
	return header + head + rehearse + "(() => {\n\n" + source + "\n});\n", nil
}
