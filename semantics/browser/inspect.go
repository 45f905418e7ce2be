package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// The queues that a trace sees after the microtasks. Those of all loops are shown together.
const (
	shownTimers = iota
	shownIO
	shownMessages
	shownEvents
	shownPosted
	shownFrame
	shownIdle
)

// Queues shows a trace where callbacks wait.
func (h *Host) Queues(m *machine) []semantics.Queue {
	queues := []semantics.Queue{
		shownTimers: {Name: "timers"}, shownIO: {Name: "I/O", Entries: m.Spawned()},
		shownMessages: {Name: "messages"}, shownEvents: {Name: "events"}, shownPosted: {Name: "posted tasks"},
		shownFrame: {Name: "animation frames", Ordered: len(h.loops) < 2}, shownIdle: {Name: "idle callbacks"},
	}
	add := func(queue int, kind, label string, tasks ...value) {
		for _, task := range tasks {
			entry := hosting.EntryOf(kind, strings.TrimPrefix(label, "the "), task, task.Object().Slots())
			queues[queue].Entries = append(queues[queue].Entries, entry)
		}
	}
	for _, l := range h.loops {
		for _, t := range l.timers {
			if t.kind != looseTimer { // its request stands for it
				add(shownTimers, "timer", t.name(), t.task)
			}
		}
		for _, q := range l.queues {
			_, label := q.source.describe()
			queue, kind := q.source.shown()
			if kind == "message" {
				label = kind
			}
			add(queue, kind, label, q.tasks...)
		}
		for _, t := range l.posted {
			add(shownPosted, "task", priorityNames[t.priority]+" task", t.task)
		}
		add(shownFrame, "frame", "animation frame callback", slices.Concat(l.frameLeft, l.frame)...)
		add(shownIdle, "idle", "idle callback", l.idle...)
	}
	return slices.Insert(queues, 0, m.MicrotaskQueue())
}

func (s source) shown() (queue int, kind string) {
	switch s {
	case networkSource:
		return shownIO, "task"
	case messageSource, portSource:
		return shownMessages, "message"
	default:
		return shownEvents, "task"
	}
}

// DescribeTask describes unfinished I/O.
func (h *Host) DescribeTask(_ *machine, task value) semantics.Entry {
	scheduled := task.Object().Slots()
	if task.Object().Template() == workerIO {
		scheduled = scheduled[0].Object().Slots()
	}
	return hosting.EntryOf("io", ioLabel(scheduled), task, scheduled)
}

// The labels of the network's entries.
const (
	ResponseLabel = "response"
	BodyLabel     = "body read"
	RequestLabel  = "request's next task"
)

func ioLabel(scheduled []value) string {
	f := scheduled[hosting.CallFunction].Object().Template()
	if f == asCallback {
		f = scheduled[hosting.CallArguments].Object().Template()
	}
	switch f {
	case web.FetchArrives:
		return ResponseLabel
	case web.BodyArrives:
		return BodyLabel
	case requestAdvances:
		return RequestLabel
	case userActs:
		return "user's event"
	default:
		return "I/O"
	}
}
