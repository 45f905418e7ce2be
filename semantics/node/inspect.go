package node

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Queues shows a trace where callbacks wait.
func (h *Host) Queues(m *machine) []semantics.Queue {
	ticks := semantics.Queue{Name: "ticks", Ordered: true}
	for _, tick := range h.ticks {
		ticks.Entries = append(ticks.Entries, hosting.EntryOf("tick", "nextTick callback", tick, tick.Object().Slots()))
	}
	io := semantics.Queue{Name: "I/O", Entries: m.Spawned()}
	for _, job := range h.held {
		io.Entries = append(io.Entries, h.DescribeTask(m, job.call))
	}
	immediates := semantics.Queue{Name: "immediates", Ordered: true}
	for _, list := range [][]value{h.immediates.batch, h.immediates.queue} {
		for _, immediate := range list {
			entry := hosting.EntryOf("immediate", "immediate", immediate, callOf(immediate))
			if f := callOf(immediate)[hosting.CallFunction].Object(); f != nil && f.Template() == doNothing {
				entry.Label = "hidden immediate" // see ruleUncaught
			}
			immediates.Entries = append(immediates.Entries, entry)
		}
	}
	return []semantics.Queue{ticks, m.MicrotaskQueue(), h.timerQueue(), io, h.messageQueue(m), immediates}
}

// DescribeTask describes one round trip of I/O.
func (h *Host) DescribeTask(_ *machine, job value) semantics.Entry {
	return hosting.EntryOf("io", "I/O", job, job.Object().Slots())
}

func (h *Host) timerQueue() semantics.Queue {
	q := semantics.Queue{Name: "timers"}
	for _, list := range h.timers.lists {
		for _, timer := range list.timers {
			label := strings.TrimPrefix(list.name(), "the ")
			if hasFlag(timer.handle, isRepeating) {
				label = strings.Replace(label, "timer", "interval", 1)
			}
			q.Entries = append(q.Entries, hosting.EntryOf("timer", label, timer.handle, callOf(timer.handle)))
		}
	}
	return q
}

func (h *Host) messageQueue(m *machine) semantics.Queue {
	q := semantics.Queue{Name: "messages"}
	if !h.hasPorts() {
		return q
	}
	for _, port := range h.portList(m, portsOpen).Elems() {
		for _, message := range m.Slot(port.Object(), portQueue).Object().Elems() {
			if message != endOfMessages {
				q.Entries = append(q.Entries, semantics.Entry{Kind: "message", Label: "message", Identity: port.Object()})
			}
		}
	}
	return q
}
