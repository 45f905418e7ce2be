package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// A held entry is one that is waiting now.
type held struct {
	entry    int
	identity *semantics.Object
}

// rebind notes the identities that the entries have in a new step.
func (r *recorder) rebind() {
	for q, queue := range r.machine.Queues() {
		for i := range min(len(queue.Entries), len(r.waiting[q])) {
			r.waiting[q][i].identity = queue.Entries[i].Identity
		}
	}
}

// observe records what has joined and left the queues, and reports whether a callback has started.
func (r *recorder) observe(e semantics.Event) (started bool) {
	queues := r.machine.Queues()
	if r.waiting == nil {
		r.waiting = make([][]held, len(queues))
		for _, q := range queues {
			r.Queues, r.shown = append(r.Queues, Queue{q.Name, q.Ordered}), append(r.shown, Waiting{Entries: []int{}})
		}
	}
	var added, gone []int
	for q, queue := range queues {
		r.looked += 1 + len(queue.Entries)
		if !slices.EqualFunc(r.waiting[q], queue.Entries, func(h held, e semantics.Entry) bool { return h.identity == e.Identity }) {
			added, gone = r.update(q, queue.Entries, added, gone)
		}
	}
	if len(added)+len(gone) == 0 {
		return false
	}
	if len(added) > 0 {
		r.show(added)
		r.noteAdded(added, r.place(e.Span), e.Kind)
	}
	if len(gone) == 0 {
		return false
	}
	r.show(gone)
	if r.machine.Depth() > 0 && e.Kind != semantics.JobStarted || e.Kind == semantics.Changed || e.Kind == semantics.StepEnded {
		r.enter()
		r.add(Step{Kind: Cancels, Text: "cancels " + r.names(gone), Place: r.place(e.Span), Entries: gone})
		return false
	}
	// The most urgent runs. Any other that has left with it was dropped by the loop.
	entry := &r.Entries[gone[0]]
	entry.Callback = len(r.Callbacks)
	r.start(Callback{Kind: entry.Kind, Title: r.name(gone[0]), Place: entry.Place, Entry: gone[0]})
	return true
}

// update brings one queue up to date, and appends the entries that it has gained and lost.
func (r *recorder) update(q int, entries []semantics.Entry, added, gone []int) (allAdded, allGone []int) {
	staying := map[*semantics.Object]int{}
	for _, e := range entries {
		staying[e.Identity]++
	}
	kept := map[*semantics.Object][]int{}
	for _, h := range r.waiting[q] {
		kept[h.identity] = append(kept[h.identity], h.entry)
	}
	for _, h := range r.waiting[q] {
		if list := kept[h.identity]; len(list) > staying[h.identity] {
			gone, kept[h.identity] = append(gone, list[0]), list[1:]
		}
	}
	r.waiting[q] = r.waiting[q][:0]
	for _, e := range entries {
		if len(kept[e.Identity]) == 0 {
			added, kept[e.Identity] = append(added, len(r.Entries)), []int{len(r.Entries)}
			hostLabel := e.Label
			if e.Kind == "io" {
				e.Label = ioLabel(r.callee(r.place(e.Site)), e.Label)
			}
			r.Entries = append(r.Entries, Entry{
				Kind: e.Kind, Label: semantics.ShowPlaceholders(e.Label), HostLabel: hostLabel, Queue: q, Callback: None,
				Place: r.place(cmp.Or(e.Site, e.Code)), Code: r.place(e.Code),
				roundedUp: e.Kind == "timer" && strings.HasPrefix(e.Label, "1 ms ") && r.asksNoDelay(r.place(e.Site)),
			})
		}
		r.waiting[q] = append(r.waiting[q], held{kept[e.Identity][0], e.Identity})
		kept[e.Identity] = kept[e.Identity][1:]
	}
	return added, gone
}

// show renews the picture of the queues of some entries, which steps share until the next change.
func (r *recorder) show(changed []int) {
	r.shown = slices.Clone(r.shown)
	for q, list := range r.waiting {
		if !slices.ContainsFunc(changed, func(entry int) bool { return r.Entries[entry].Queue == q }) {
			continue
		}
		r.shown[q] = Waiting{Entries: make([]int, min(len(list), mostListed)), Length: len(list)}
		for i := range r.shown[q].Entries {
			r.shown[q].Entries[i] = list[i].entry
		}
	}
}

// noteAdded gives new entries to the rule that has just queued them, or else to a step of their own.
func (r *recorder) noteAdded(added []int, here Place, kind semantics.EventKind) {
	if kind != semantics.Changed && r.machine.Depth() == 0 {
		here = Place{} // the event is about what comes next
	}
	last := len(r.Steps) - 1
	if last < 0 || r.Steps[last].Kind != Applies || !queuesKind(r.Steps[last].Rule, r.Entries[added[0]].Kind) {
		r.enter()
		r.add(Step{Kind: Queues, Place: here})
		last = len(r.Steps) - 1
	}
	step := &r.Steps[last]
	for _, i := range added {
		entry := &r.Entries[i]
		entry.Queued, entry.Place = last, cmp.Or(entry.Place, step.Place)
		if entry.Place.Line == 0 && step.Callback < len(r.Callbacks) {
			entry.Place = r.Callbacks[step.Callback].Place
		}
	}
	step.Entries, step.Waiting = append(step.Entries, added...), r.shown
	step.Text = r.queueText(*step)
}
