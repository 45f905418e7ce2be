package conform

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/node"
)

var (
	//go:embed js/planned.js
	plannedScript string
	//go:embed js/rehearsal.js
	rehearsalScript string
)

// ErrNotTiming is wrapped by the error of [Repro] for an outcome that timing alone cannot bring about.
var ErrNotTiming = errors.New("timing alone cannot bring this order about")

// Repro returns a program that differs from p only in its timing, and that has the outcome o on real Node.
// It is p's own text behind a script that busy-waits, delays I/O results and holds output until exit.
// An order that needs several steps within a millisecond can take more than one run on a busy machine.
func Repro(ctx context.Context, p *oracle.Program, o oracle.Outcome) (string, error) {
	if o.FailedIO {
		return "", fmt.Errorf("%w: it needs I/O to fail", ErrNotTiming)
	}
	run, err := follow(ctx, p, o)
	if err != nil {
		return "", err
	}
	plan, err := schedule(ctx, run.entries)
	if err != nil {
		return "", err
	}
	plan.Hold = !isEndless(o)
	header := fmt.Sprintf("// Prints %s%s.\n", Output(o.Lines), run.version) +
		"// The program is at the end, unchanged. The script before it only busy-waits, hands I/O\n" +
		"// results over late and holds output back, as a slow disk and a fast terminal would.\n"
	if p.IsModule() {
		header += "// Save it as an ES module, such as repro.mjs.\n"
	}
	s, script := newSubject(p), "const plan = "+literal(plan)+";\n\n"+plannedScript
	// These are the ways in which a program could tell that it was started from beforeExit.
	onlyFirst := run.throwsAtOnce || slices.Contains(plan.Rests, 0) || p.IsModule() && p.Host() == "node20"
	if !plan.hurried || onlyFirst {
		return header + s.behind(script+"begin();\n"), nil
	}
	head, source := s.parts()
	rehearse := prelude(script+"\n"+rehearsalScript+"return rehearse;\n", source, p.IsModule())
	if p.IsModule() {
		return header + "await " + rehearse + "();\n\n" + source, nil
	}
	return header + head + rehearse + "(() => {\n\n" + source + "\n});\n", nil
}

// An entry is one thing that a run does: a callback starts, a line is printed, or else the loop's records change.
type entry struct {
	node.Entry
	callback phase // none if it is not one
	line     bool
	further  bool // the trip that is submitted next goes on with the call that has just completed one
}

// A recording is what scheduling needs to know of a run.
type recording struct {
	entries []entry
	version string // such as " on Node 26", if the run depends on it
	// throwsAtOnce says that an exception escapes before the first callback.
	throwsAtOnce bool
}

func follow(ctx context.Context, p *oracle.Program, o oracle.Outcome) (recording, error) {
	var r recording
	var obstacle error
	lines, events, calledBack := 0, 0, false
	err := p.Journal(ctx, o, func(e semantics.Event) bool {
		switch {
		case e.Kind == semantics.Printed:
			lines++
			r.entries = append(r.entries, entry{line: true})
		case e.Kind == semantics.Chose && e.Rule.Name == "random":
			obstacle = fmt.Errorf("%w: it depends on Math.random", ErrNotTiming)
		case e.Rule.Name == "uncaught-exception":
			r.throwsAtOnce = r.throwsAtOnce || !calledBack
		case e.Rule.Name == "version":
			r.version = strings.Replace(e.Text, "this is", " on", 1)
		case e.Rule.Name == "file-round-trips" || e.Rule.Name == "file-more-trips" && e.Choice == 1:
			r.entries = append(r.entries, entry{further: true})
		case e.Kind == semantics.Fired && phaseOf(e.Rule) != none:
			r.entries, calledBack = append(r.entries, entry{callback: phaseOf(e.Rule)}), true
		}
		events++
		return events < mostEvents && (!isEndless(o) || lines < len(o.Lines))
	}, func(e node.Entry) {
		if r.entries = append(r.entries, entry{Entry: e}); e.Delay < 0 {
			obstacle = fmt.Errorf("%w: it depends on a delay that is not known", ErrNotTiming)
		}
	})
	if err == nil {
		err = obstacle
	}
	return r, err
}

func phaseOf(rule *semantics.Rule) phase {
	switch rule.Name {
	case "timer":
		return timers
	case "io":
		return pool
	case "port-message":
		return messages
	case "immediate":
		return check
	case "port-close":
		return closing
	case "before-exit":
		return dry
	}
	return none
}
