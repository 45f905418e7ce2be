package node

import "github.com/orderchk/orderchk/semantics/timing"

// An Entry is a change in the loop's own records. A trace says which callbacks a run has;
// the journal adds what it takes to work out when each must happen.
type Entry struct {
	Kind EntryKind
	// Delay names a timer list. It is negative if it is not known.
	Delay int
	// Index is a timer's place in its list, or a round trip's among all that have been submitted.
	Index int
	Clock timing.Entry // for ClockUsed
}

// EntryKind says what an [Entry] records.
type EntryKind uint8

// The kinds of entry.
const (
	TimerStarted   EntryKind = iota // a timer joins the end of a list, having read the clock
	PeriodStarted                   // an interval reads the clock before its callback
	IntervalQueued                  // and joins its list after it
	TimerUnlinked                   // a timer leaves its list, to run or for any other reason
	TimerEnded                      // a timer's callback is over, and the drain after it has yet to run
	ListSettled                     // a list takes the deadline of its head, or is deleted if it has none
	LoopIdle                        // it cannot be seen whether the loop turns before the next callback
	ClockUsed                       // by the program
	CheckStarted
	CheckRestarted    // after an exception, with the immediates that were queued for the next
	LeftoversWait     // in a poll phase, where one of V8's tasks could have drained them
	LeftoversDrained  // by such a task
	LeftoversFollow   // the first immediate of the check phase that has just started
	ImmediatesDropped // the loop has ended with unreferenced ones still queued
	PortOpenedInPoll  // and so not visited in that one
	StartedInPoll     // as a module does on Node 20
	PassRepeated      // in the same timers phase, as the libuv of Node 20 can
	TripSubmitted
	TripCompleted // only the search knows which, so the host does not record this
	Wrote         // one call has printed one or more lines; only the machine knows, so the host does not record this
)

// KeepJournal has note called with each entry of a run.
func (h *Host) KeepJournal(note func(Entry)) {
	h.journal = note
	h.time.Journal = func(e timing.Entry) { note(Entry{Kind: ClockUsed, Clock: e}) }
}

func (h *Host) record(kind EntryKind, delay value, index int) {
	if h.journal == nil {
		return
	}
	e := Entry{Kind: kind, Index: index}
	if !delay.IsUndefined() {
		e.Delay = -1
		if delays := h.delaysOf(delay); delays.low == delays.high {
			e.Delay = int(delays.low)
		}
	}
	h.journal(e)
}
