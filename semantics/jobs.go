package semantics

import "github.com/orderchk/orderchk/lang"

// A Continuation is native code that runs as a job. slots are those of its
// record, and v is the value or the reason of the promise that it waited on.
type Continuation func(m *Machine, slots []Value, v Value, rejected bool)

// A job is one microtask. Its target is a callback, a parked frame, or a record
// whose template has a [Continuation].
type job struct {
	target   *Object
	value    Value
	rejected bool
}

// A jobQueue is the one FIFO queue of promise jobs and queueMicrotask callbacks.
type jobQueue struct {
	ring       []job // its length is zero or a power of two
	head, size int

	mistakes Mistakes // none, except in a machine from NewMistaken
	freed    int      // how many jobs they have run out of turn
}

func (q *jobQueue) at(i int) *job { return &q.ring[(q.head+i)&(len(q.ring)-1)] }

func (q *jobQueue) push(j job) {
	if q.size == len(q.ring) {
		grown := make([]job, max(8, 2*q.size))
		for i := range q.size {
			grown[i] = *q.at(i)
		}
		q.ring, q.head = grown, 0
	}
	*q.at(q.size) = j
	q.size++
}

func (q *jobQueue) pop() job {
	first := q.at(0)
	j := *first
	*first = job{}
	q.head, q.size = (q.head+1)&(len(q.ring)-1), q.size-1
	return j
}

func (q *jobQueue) save() []Value {
	saved := make([]Value, 0, 3*q.size)
	for i := range q.size {
		j := q.at(i)
		saved = append(saved, j.target.Value(), j.value, Bool(j.rejected))
	}
	return saved
}

func (q *jobQueue) load(saved []Value) {
	for q.size > 0 {
		q.pop()
	}
	for ; len(saved) > 0; saved = saved[3:] {
		q.push(job{saved[0].obj, saved[1], saved[2].Bool()})
	}
}

func (m *Machine) enqueue(j job) {
	m.Effects++
	m.CheckArrayLength(m.jobs.size + 1)
	m.jobs.push(j)
	m.notify(Changed)
}

// QueueMicrotask queues a call of the function f.
func (m *Machine) QueueMicrotask(f Value) { m.enqueue(job{target: f.obj}) }

// LastMicrotask returns the function that the newest job calls, if it calls one.
func (m *Machine) LastMicrotask() Value {
	if m.jobs.size == 0 {
		return Undefined
	}
	return m.jobs.at(m.jobs.size - 1).target.Value()
}

// Microtasks returns how many jobs are queued.
func (m *Machine) Microtasks() int { return m.jobs.size }

// RunMicrotask runs the oldest job, and reports whether there was one. An
// exception that escapes from it goes to the host's Uncaught.
func (m *Machine) RunMicrotask() bool {
	if m.jobs.size == 0 {
		return false
	}
	m.Work(1)
	j := m.jobs.pop()
	older := m.jobs.size
	m.notify(JobStarted)
	if thrown, threw := m.Try(func() { m.runJob(j) }); threw {
		m.Host.Uncaught(m, thrown)
	}
	if m.Mistaken(DepthFirst) {
		m.overtake(older)
	}
	m.notify(JobEnded)
	return true
}

func (m *Machine) runJob(j job) {
	switch j.target.class {
	case ClassFunction:
		m.fireFor(ruleMicrotask, j.target.Value())
		m.Call(j.target.Value(), Undefined)
	case ClassFrame:
		m.resumeAwait(j.target, j.value, j.rejected)
	default:
		j.target.builtin.Continue(m, j.target.Slots(), j.value, j.rejected)
	}
}

// fireFor records that a rule applied to a function or a parked frame.
func (m *Machine) fireFor(rule *Rule, code Value) {
	if m.Trace != nil {
		m.Trace(Event{Rule: rule, Span: spanOf(code)})
	}
}

// spanOf returns where a frame is parked or a function is written. A native
// closure, such as the wrapper that finally makes, stands for the function that it holds.
func spanOf(code Value) lang.Span {
	if frame := code.As(ClassFrame); frame != nil {
		return frameSpan(frame)
	}
	const maxWrappers = 4
	for range maxWrappers {
		if code.IsCallable() && code.obj.code != nil {
			return code.obj.code.Span
		}
		if !code.IsCallable() || len(code.obj.Slots()) == 0 {
			break
		}
		code = code.obj.slots[0]
	}
	return lang.Span{}
}
