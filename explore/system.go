package explore

import "errors"

// A System is the subject of a search. A step must depend only on what it learns
// from its [Step], which is valid until the step returns.
type System interface {
	// Start runs the first step.
	Start(step *Step) (Ending, error)
	// Resume completes a task, or makes the system's own move if task is empty.
	// It returns ErrBlocked if that cannot happen now.
	Resume(step *Step, task string) (Ending, error)
}

// ErrBlocked is how a [System] declines a step.
var ErrBlocked = errors.New("the step cannot happen now")

// An Ending says how a run ends. A step that does not end the run returns the empty Ending.
type Ending string

// The endings that the search itself gives.
const (
	// Forever is a run that has reached states from which it cannot end.
	Forever Ending = "forever"
	// Cut is a run that went past the horizon without ending or repeating a state.
	Cut Ending = "cut"
)

// Options configure a [Space].
type Options struct {
	// Threads is how many of the oldest pooled tasks can complete; 0 means all.
	Threads int
	// Poll, if set, is called now and then with the number of states visited since
	// the last call. An error stops the search, which returns it.
	Poll func(states int) error
}

// A Run is one path through a [Space].
type Run struct {
	Lines  []string
	Repeat []string // for Forever: what is printed again and again after Lines
	Ending Ending

	moves []move
}
