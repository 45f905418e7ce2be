package conform

import (
	"context"
	"fmt"
	"strings"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/node"
)

// An entry is one thing that a run does: a callback starts, an exception escapes, or else the loop's records change.
type entry struct {
	node.Entry
	callback phase // none if it is not one
	thrown   bool
	further  bool // the trip that is submitted next goes on with the call that has just completed one
}

// A recording is what scheduling needs to know of a run.
type recording struct {
	entries []entry
	version string // such as " on Node 26", if the run depends on it
	doubt   Doubt
	// bodyThrows says that an exception escapes from the main script itself.
	bodyThrows bool
}

// follow replays the model's run for an outcome.
func follow(ctx context.Context, p *oracle.Program, o oracle.Outcome) (recording, error) {
	var r recording
	var obstacle error
	lines, events, inBody := 0, 0, true
	err := p.Journal(ctx, o, func(e semantics.Event) bool {
		switch {
		case e.Kind == semantics.Printed:
			lines++
		case e.Kind == semantics.Chose && e.Rule.Name == "random":
			obstacle = fmt.Errorf("%w: it depends on Math.random", ErrNotTiming)
		case e.Rule.Name == "declared-io" || e.Rule.Name == "fetch" || e.Kind == semantics.Chose && e.Rule.Name == "unknown-data":
			r.doubt = NeedsOutsideIO
		case e.Rule.Name == "uncaught-exception":
			r.entries, r.bodyThrows = append(r.entries, entry{thrown: true}), r.bodyThrows || inBody
		case e.Rule.Name == "tick" || e.Rule.Name == "microtask" || e.Rule.Name == "unhandled-rejection":
			inBody = false
		case e.Rule.Name == "version":
			r.version = strings.Replace(e.Text, "this is", " on", 1)
		case e.Rule.Name == "file-round-trips" || e.Rule.Name == "file-more-trips" && e.Choice == 1:
			r.entries = append(r.entries, entry{further: true})
		case e.Kind == semantics.Fired && phaseOf(e.Rule) != none:
			r.entries, inBody = append(r.entries, entry{callback: phaseOf(e.Rule)}), false
		}
		events++
		return events < mostEvents && (!isEndless(o) || lines < len(o.Lines))
	}, func(e node.Entry) {
		if r.entries = append(r.entries, entry{Entry: e}); e.Delay < 0 {
			obstacle = fmt.Errorf("%w: it depends on a delay that is not known", ErrNotTiming)
		}
	})
	if o.End == oracle.Done {
		r.entries = append(r.entries, entry{callback: dry})
	}
	if err == nil {
		err = obstacle
	}
	return r, err
}

// A phase is a part of a turn of the loop, in order.
type phase int

const (
	none phase = iota
	timers
	pool
	messages
	check
	closing
	dry // the main script, or beforeExit
)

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
