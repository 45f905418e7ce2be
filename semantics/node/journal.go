package node

// An Entry is a change in the loop's own records. A trace says which callbacks a run has;
// the journal adds what it takes to work out when each must happen.
type Entry struct {
	Kind EntryKind
	// Delay names a timer list. It is negative if it is not known.
	Delay int
	// Index is a timer's place in its list, or a round trip's among all that have been submitted.
	Index int
}

// EntryKind says what an [Entry] records.
type EntryKind uint8

// The kinds of entry.
const (
	TimerStarted   EntryKind = iota // a timer joins the end of a list, having read the clock
	PeriodStarted                   // an interval reads the clock before its callback
	IntervalQueued                  // and joins its list after it
	TimerUnlinked                   // a timer leaves its list, to run or for any other reason
	ListSettled                     // a list takes the deadline of its head, or is deleted if it has none
	LoopIdle                        // nothing but a timer can come next, in this pass or a later one
	CheckStarted
	TripSubmitted
	TripCompleted // only the search knows which, so the host does not record this
)

func (h *Host) record(kind EntryKind, delay value, index int) {
	if h.Journal == nil {
		return
	}
	e := Entry{Kind: kind, Index: index}
	if !delay.IsUndefined() {
		e.Delay = -1
		if delays := h.delaysOf(delay); delays.low == delays.high {
			e.Delay = int(delays.low)
		}
	}
	h.Journal(e)
}
