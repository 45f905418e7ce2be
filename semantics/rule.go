package semantics

import "github.com/orderchk/orderchk/lang"

// A Rule is one thing that a runtime does which affects order. Traces, reports
// and the docs all use its name.
type Rule struct {
	Name    string
	Summary string // a plain sentence
	Source  string // where the standard or the runtime's source says so
}

// EventKind says what an [Event] records.
type EventKind uint8

// The kinds of event.
const (
	Fired   EventKind = iota // Rule applied
	Chose                    // Rule allowed several things, and the run took number Choice
	Printed                  // Text is a whole line; see SplitLine
)

// An Event is one entry in the trace of a run.
type Event struct {
	Kind   EventKind
	Rule   *Rule
	Span   lang.Span // the code that it concerns; may be zero
	Text   string    // for a rule, optional details such as "the 5 ms timer is due"
	Choice int
}

// Fire records that a rule applied to the code that is running.
func (m *Machine) Fire(rule *Rule) {
	if m.Trace != nil {
		m.Trace(Event{Rule: rule, Span: m.Span()})
	}
}

// Choose returns a number below n. The search tries them all. Number 0 must be
// what an idle machine with prompt I/O does.
func (m *Machine) Choose(rule *Rule, n int) int {
	if n == 1 {
		return 0
	}
	m.Choices++
	choice := m.world.Choose(n)
	if m.Trace != nil {
		m.Trace(Event{Kind: Chose, Rule: rule, Span: m.Span(), Choice: choice})
	}
	return choice
}
