// Package explain says why a program prints what it does.
//
// Everything starts from a [Walk]: one run as plain data, recorded from the machine's own
// trace. Nothing here simulates JavaScript, and only package oracle says what is possible.
package explain

import (
	"context"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// A Walk is one run, step by step. Its parts refer to each other by index, or by [None].
// Its strings may hold a user's text, which whoever shows them must escape.
type Walk struct {
	Host    string         `json:"host"`
	Outcome oracle.Outcome `json:"outcome"`
	// Truncated says that the run goes on after the last step.
	Truncated bool `json:"truncated"`

	Steps     []Step     `json:"steps"`
	Callbacks []Callback `json:"callbacks"`
	// Queues lists the host's queues, the most urgent first.
	Queues  []Queue `json:"queues"`
	Entries []Entry `json:"entries"`
	// Rules holds each rule that a step names.
	Rules map[string]Rule `json:"rules"`

	// Races is filled by [Walk.FindRaces]. MoreRaces says that some were not looked at.
	Races     []Race `json:"races"`
	MoreRaces bool   `json:"more_races"`

	moves int // how many steps of the search the walk covers
}

// None stands for no index.
const None = -1

// A Place is a range of the source. The zero Place is nowhere.
type Place struct {
	// Lines and columns start at 1, and columns count characters. The end is exclusive.
	Line      int `json:"line"`
	Column    int `json:"column"`
	EndLine   int `json:"end_line"`
	EndColumn int `json:"end_column"`
	// Start and End are byte offsets.
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Rule is one thing that a runtime does which affects order.
type Rule struct {
	Name     string `json:"name"`
	Sentence string `json:"sentence"`
	Source   string `json:"source"`
}

// A StepKind says what happens in a [Step].
type StepKind string

// The kinds of step.
const (
	Starts  StepKind = "start"  // a callback starts
	Prints  StepKind = "print"  // Text is the line
	Queues  StepKind = "queue"  // a call such as setTimeout adds Entries
	Cancels StepKind = "cancel" // a call such as clearTimeout removes Entries
	Applies StepKind = "rule"   // a rule applies, and may add Entries
	Chooses StepKind = "choice" // a rule allows several things, and Text says which this run does
	Ends    StepKind = "end"    // the run is over
)

// A Step is one thing that happens, and the state just after it.
type Step struct {
	Kind StepKind `json:"kind"`
	// Text is the printed line, or else a clause such as "the 5 ms timer starts".
	Text  string `json:"text"`
	Place Place  `json:"place,omitzero"`
	Rule  string `json:"rule,omitempty"`
	// Callback is the one that is running. What the loop does between two belongs to the later.
	Callback int   `json:"callback"`
	Entries  []int `json:"entries,omitempty"`

	// Stack has the innermost call last. Of a deep one it has only the innermost; Depth counts them all.
	Stack []Frame `json:"stack"`
	Depth int     `json:"depth"`
	// Waiting has an element for each of the walk's Queues.
	Waiting []Waiting `json:"waiting"`
	// Printed is how many lines have been printed.
	Printed int `json:"printed"`

	detail   string // the trace's own words, with their placeholders
	function string // for an await or the end of an async function, a phrase for that function
	yields   bool   // the await is that of a yield
	choice   int
}

// CouldPrint reports whether s prints a line, given that a placeholder matches anything.
func (s Step) CouldPrint(line string) bool {
	return s.Kind == Prints && semantics.CouldBe(s.detail, line)
}

// A Frame is a running call.
type Frame struct {
	Name string `json:"name"`
	Line int    `json:"line"` // how far it has come
}

// A Queue is a place where callbacks wait.
type Queue struct {
	Name string `json:"name"`
	// Ordered says that its entries run in the order in which they are listed.
	Ordered bool `json:"ordered"`
}

// Waiting is what one queue holds. Of a long one it lists only the first; Length counts them all.
type Waiting struct {
	Entries []int `json:"entries"`
	Length  int   `json:"length"`
}

// An Entry is a callback as it waits.
type Entry struct {
	// Kind is one of those of [semantics.Entry].
	Kind string `json:"kind"`
	// Label is a phrase that can follow "the", such as "5 ms timer".
	Label string `json:"label"`
	// HostLabel is what the host calls it. Label differs for I/O, which it names by the function that starts it.
	HostLabel string `json:"-"`
	// Place is the code that best tells it from others: the call that scheduled it, or a job's handler or await.
	Place Place `json:"place,omitzero"`
	// Code is the function or await at which it goes on, if that is known while it waits.
	Code  Place `json:"code,omitzero"`
	Queue int   `json:"queue"`
	// Queued is the step that adds it, and Callback the one that it becomes.
	Queued   int `json:"queued"`
	Callback int `json:"callback"`

	roundedUp bool // a 1 ms timer for which the program wrote 0, or no delay
}

// A Callback is some steps that run without a break: the script, a task, a tick or a microtask.
type Callback struct {
	// Kind is that of its entry, or "script", "listener", "console" or "loop" if it waited in no queue.
	Kind string `json:"kind"`
	// Title is a phrase such as "the 5 ms timer of line 2".
	Title string `json:"title"`
	Place Place  `json:"place,omitzero"`
	Rule  string `json:"rule,omitempty"`
	Entry int    `json:"entry"`
	// Its steps are those from First up to End. Start is the one at which it starts.
	First int `json:"first"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// The bounds of a walk.
const (
	// MaxSteps keeps a walk within the first slice of any drain, whose length looking at the queues could change.
	MaxSteps   = 2000
	mostFrames = 16
	mostListed = 16 // entries of one queue
)

// Run records the run behind an outcome of p, up to [MaxSteps]. It leaves Races empty.
func Run(ctx context.Context, p *oracle.Program, o oracle.Outcome) (*Walk, error) {
	r := newRecorder(p, o)
	if err := p.Trace(ctx, o, r.hear); err != nil {
		return nil, err
	}
	return r.finish(), nil
}

// StepsOf returns the steps of a callback.
func (w *Walk) StepsOf(callback int) []Step {
	return w.Steps[w.Callbacks[callback].First:w.Callbacks[callback].End]
}

// Parent returns the callback that queued another, or None.
func (w *Walk) Parent(callback int) int {
	if entry := w.Callbacks[callback].Entry; entry != None {
		queued := w.Entries[entry].Queued
		if parent := w.Steps[queued].Callback; queued > w.Callbacks[parent].Start {
			return parent
		}
	}
	return None
}

// StepOfLine returns the step that prints the line with the given index, or None.
func (w *Walk) StepOfLine(line int) int {
	for i, s := range w.Steps {
		if s.Printed > line {
			return i
		}
	}
	return None
}
