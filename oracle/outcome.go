package oracle

import (
	"context"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
)

// End says how a run ends.
type End string

// The ways in which a run ends.
const (
	Done               = End(semantics.Done) // nothing was left to do
	Exit               = End(semantics.Exit) // the program called process.exit
	Uncaught           = End(semantics.Uncaught)
	UnhandledRejection = End(semantics.UnhandledRejection)
	Forever            = End(semantics.Forever)
)

// An Outcome is what one run prints, and how it ends.
type Outcome struct {
	// Lines holds both streams as a terminal shows them, without the runtime's own crash
	// report or warnings. Text that cannot be known is a placeholder, such as <time>.
	Lines  []string `json:"lines"`
	Stdout string   `json:"stdout"`
	End    End      `json:"end"`
	Exit   int      `json:"exit"`

	// Ordinary says that an ordinary run has this outcome.
	Ordinary bool `json:"ordinary"`
	// StallMS is the least stall that it needs otherwise, or 0 if it needs only failed I/O.
	StallMS int `json:"stall_ms,omitempty"`
	// FailedIO says that it needs some I/O to fail.
	FailedIO bool `json:"failed_io,omitempty"`

	// Repeats is how many of the last Lines an endless run prints again and again.
	Repeats int `json:"repeats,omitempty"`
	// Prefix says that the run went on past the search's horizon without repeating
	// itself, so that Lines is only how it begins.
	Prefix bool `json:"prefix,omitempty"`

	run   *explore.Run
	model *model
}

// maxPrefixLines is how much is kept of a run that never repeats itself.
const maxPrefixLines = 200

func (p *Program) outcome(m *model, run *explore.Run) Outcome {
	o := Outcome{
		Ordinary: m.timing.stall == p.options.ordinary().stall && !m.timing.failures, FailedIO: m.timing.failures,
		Repeats: len(run.Repeat), Prefix: run.Ending == explore.Cut, run: run, model: m,
	}
	if m.timing.stall > ordinaryStall {
		o.StallMS = m.timing.stall
	}
	o.End, o.Exit = decodeEnding(run.Ending)
	printed := slices.Concat(run.Lines, run.Repeat)
	if o.Prefix {
		printed = printed[:min(len(printed), maxPrefixLines)]
	}
	var stdout strings.Builder
	o.Lines = make([]string, len(printed))
	for i, text := range printed {
		_, out := semantics.SplitLine(text)
		o.Lines[i] = shown(text)
		stdout.WriteString(semantics.ShowPlaceholders(out))
	}
	o.Stdout = stdout.String()
	return o
}

// Trace replays the run behind an outcome of p, and gives visit each rule that it
// applies, each choice that it makes and each line that it prints, until visit returns false.
func (p *Program) Trace(ctx context.Context, o Outcome, visit func(*semantics.Machine, semantics.Event) bool) error {
	p.startBudget(ctx)
	machine := semantics.New(p.code, p.source, p.newHost(o.model.timing))
	wanted := true
	machine.Trace = func(event semantics.Event) { wanted = wanted && visit(machine, event) }
	return o.model.Replay(o.run, system{machine}, func() bool { return wanted })
}
