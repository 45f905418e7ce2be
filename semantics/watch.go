package semantics

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
)

// What a trace can see of the machine besides its rules: the stack and the queues.
// None of it is part of the state, and none of it is computed unless a trace asks.

// The kinds of event that a trace gets only after [Machine.Watch]. They have no rule.
const (
	Changed     EventKind = iota + Printed + 1 // a queue may have gained or lost an entry
	JobStarted                                 // a microtask has left its queue, and is about to run
	JobEnded                                   // it has run
	StepStarted                                // the queues are as the last step left them, but with new identities
	StepEnded                                  // the heap is about to be frozen
)

// An Entry is a callback that waits in a queue.
type Entry struct {
	// Kind is a word for programs. The machine's are listed at [Machine.MicrotaskQueue].
	// Hosts use "tick", "timer", "immediate", "io", "message", "frame", "idle" and "task".
	Kind string
	// Label is a phrase that can follow "the", such as "5 ms timer".
	Label string
	// Site is the call that scheduled it, and Code the function or await at which it goes on. Either may be zero.
	Site, Code lang.Span
	// Identity tells it from other entries until the step ends. Entries that share one leave oldest first.
	Identity *Object
}

// A Queue is one place where callbacks wait.
type Queue struct {
	Name string // plural, such as "timers"
	// Ordered says that the entries run in the order in which they are listed.
	Ordered bool
	Entries []Entry
}

// An Inspector is a [Host] that can show its queues. Its methods must not change anything.
type Inspector interface {
	// Queues returns the same queues each time, empty or not, the most urgent first. Among them are
	// [Machine.MicrotaskQueue] and [Machine.Spawned]. An entry must be gone when its callback's rule fires.
	Queues(m *Machine) []Queue
	// DescribeTask describes a task that was given to [Machine.Spawn].
	DescribeTask(m *Machine, task Value) Entry
}

// A watch remembers the tasks that earlier steps have handed to the store.
type watch struct{ stored []storedTask }

type storedTask struct {
	data  string
	entry Entry
}

// Watch makes the trace report changes to the queues from now on. Call it during the first step.
func (m *Machine) Watch() {
	if m.watch == nil {
		m.watch = &watch{}
	}
}

func (m *Machine) notify(kind EventKind) {
	if m.watch != nil {
		m.report(kind)
	}
}

func (m *Machine) report(kind EventKind) {
	if m.Trace != nil {
		m.Trace(Event{Kind: kind, Span: m.Span()})
	}
}

func (m *Machine) noteStored(data []byte, task Value) {
	if host, ok := m.Host.(Inspector); ok {
		m.watch.stored = append(m.watch.stored, storedTask{string(data), host.DescribeTask(m, task)})
	}
}

// noteResumed begins a step that completes the task with the given data, if there is one.
func (m *Machine) noteResumed(data string) {
	m.report(StepStarted)
	if at := slices.IndexFunc(m.watch.stored, func(t storedTask) bool { return t.data == data }); at >= 0 {
		m.watch.stored = slices.Delete(m.watch.stored, at, at+1)
	}
}

// Queues returns where callbacks wait, the most urgent first. It needs [Machine.Watch].
func (m *Machine) Queues() []Queue {
	if host, ok := m.Host.(Inspector); ok {
		return host.Queues(m)
	}
	return []Queue{m.MicrotaskQueue()}
}

// Spawned returns the unfinished tasks, oldest first. It needs [Machine.Watch] and an [Inspector].
func (m *Machine) Spawned() []Entry {
	var entries []Entry
	for _, t := range m.watch.stored {
		entries = append(entries, t.entry)
	}
	for _, t := range m.tasks {
		entries = append(entries, m.Host.(Inspector).DescribeTask(m, t.value))
	}
	return entries
}

// An Activation is a call of one of the program's functions that is running.
type Activation struct {
	Name     string    // empty if the function has none
	Main     bool      // it is the top level
	Function lang.Span // where the function is written
	At       lang.Span // how far it has come
	Serial   int       // tells it from every other call in the run
}

// Depth returns how many calls are running.
func (m *Machine) Depth() int { return m.vm.active }

// Activation returns a running call. Number 0 is the outermost.
func (m *Machine) Activation(i int) Activation {
	a := m.vm.calls[i]
	return Activation{a.code.Name, a.code == m.Program.Main, a.code.Span, a.code.Spans[max(a.pc-1, 0)], a.serial}
}

// CodeOf returns where a function is written, or zero if it is native and wraps none of the program's.
func CodeOf(f Value) lang.Span { return spanOf(f) }

// MicrotaskQueue returns the queued jobs. Their kinds are "microtask" (from queueMicrotask),
// "handler", "resume", "thenable", "pass-on", "combinator" and "internal".
func (m *Machine) MicrotaskQueue() Queue {
	q := Queue{Name: "microtasks", Ordered: true}
	for i := range m.jobs.size {
		j := m.jobs.at(i)
		entry := describeJob(j)
		entry.Identity = j.target
		q.Entries = append(q.Entries, entry)
	}
	return q
}

func describeJob(j *job) Entry {
	switch j.target.class {
	case ClassFunction:
		if native := j.target.builtin; native != nil && native.JobLabel != "" {
			return Entry{Kind: "microtask", Label: native.JobLabel}
		}
		return Entry{Kind: "microtask", Label: "microtask", Code: spanOf(j.target.Value())}
	case ClassFrame:
		return describeFrame(j.target)
	default:
	}
	slots := j.target.Slots()
	switch j.target.builtin {
	case awaitReaction:
		return describeFrame(slots[0].obj)
	case thenReaction:
		return describeReaction(slots[0], slots[1], j.rejected)
	case thenableJob:
		if slots[1].IsUndefined() {
			return Entry{Kind: "thenable", Label: "job that subscribes to the inner promise"}
		}
		return Entry{Kind: "thenable", Label: "thenable's then method", Code: spanOf(slots[1])}
	}
	for _, kind := range [...]Combinator{PromiseAll, PromiseAllSettled, PromiseAny, PromiseRace} {
		if j.target.builtin == kind.template() {
			return Entry{Kind: "combinator", Label: "job that tells Promise." + string(kind) + " of a result"}
		}
	}
	return Entry{Kind: "internal", Label: "runtime's own promise job"}
}

func describeFrame(frame *Object) Entry {
	name := frame.code.Name + "()"
	switch {
	case frame.code.Index == 0:
		name = "the module"
	case frame.code.Name == "":
		name = "the async function"
	}
	return Entry{Kind: "resume", Label: "rest of " + name, Code: frameSpan(frame)}
}

func describeReaction(onFulfilled, onRejected Value, rejected bool) Entry {
	handler, other, names := onFulfilled, onRejected, [2]string{".then", ".catch"}
	if rejected {
		handler, other, names = onRejected, onFulfilled, [2]string{".catch", ".then"}
	}
	switch code := spanOf(handler); {
	case handler.IsUndefined() && other.IsUndefined():
		return Entry{Kind: "pass-on", Label: "job that passes a result on"}
	case handler.IsUndefined():
		return Entry{Kind: "pass-on", Label: "job that skips the " + names[1] + " handler", Code: spanOf(other)}
	case handler.obj.code == nil && code != (lang.Span{}) && code == spanOf(other) && handler != other:
		return Entry{Kind: "handler", Label: ".finally handler", Code: code}
	default:
		return Entry{Kind: "handler", Label: names[0] + " handler", Code: code}
	}
}
