package browser

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Task queues and I/O: https://html.spec.whatwg.org/multipage/webappapis.html#definitions-3.

// A source is a sort of task whose members keep their order.
type source int

const (
	domSource source = iota
	networkSource
	parserSource
	messageSource   // window.postMessage
	portSource      // one queue for each port, and for each end of a worker
	rejectionSource // part of domSource in the standard; see ruleRejection
)

func (s source) describe() (r *semantics.Rule, what string) {
	switch s {
	case networkSource:
		return ruleIO, "the network task"
	case parserSource:
		return ruleTask, "the rest of the page"
	case messageSource:
		return ruleMessage, "the window's message"
	case portSource:
		return rulePortMessage, "the port's message"
	case rejectionSource:
		return ruleRejection, "the rejection event"
	default:
		return ruleTask, "the document's task"
	}
}

// A queue holds scheduled calls, and is never empty.
type queue struct {
	source source
	port   value
	tasks  []value
}

// schedule returns the record of a call of f, along with the place that asks for it.
func (h *Host) schedule(m *machine, f value, args ...value) value {
	m.Effects++
	return semantics.NewRecord(semantics.ClassRecord, nil, hosting.Scheduled(nil, h.here(m), f, args)...).Value()
}

func siteOf(task value) lang.Span { return hosting.SiteOf(task.Object().Slots()) }

// perform makes a scheduled call. r, if set, is the rule that lets it run.
func (h *Host) perform(m *machine, r *semantics.Rule, task, this value) value {
	slots := task.Object().Slots()
	if h.step.site = hosting.SiteOf(slots); r != nil {
		hosting.FireAt(m, r, h.step.site)
	}
	return m.Call(slots[hosting.CallFunction], this, slots[hosting.CallArguments:]...)
}

// performSteps is perform for a function of the host's own, which makes its own callbacks.
func (h *Host) performSteps(m *machine, r *semantics.Rule, task value) {
	if thrown, threw := m.Try(func() { h.perform(m, r, task, semantics.Undefined) }); threw {
		h.report(m, thrown)
	}
}

// queue queues a task that calls f.
func (h *Host) queue(m *machine, s source, f value, args ...value) {
	h.enqueue(m, s, semantics.Undefined, h.schedule(m, f, args...))
}

func (l *loop) enqueue(m *machine, s source, port, task value) {
	at := 0
	for at < len(l.queues) && (l.queues[at].source < s || l.queues[at].source == s && l.queues[at].port != port) {
		at++
	}
	if m.Work(at); at == len(l.queues) || l.queues[at].source != s {
		l.queues = slices.Insert(l.queues, at, queue{source: s, port: port})
	}
	m.CheckArrayLength(len(l.queues[at].tasks) + 1)
	l.queues[at].tasks = append(l.queues[at].tasks, task)
}

func (l *loop) dropQueue(port value) {
	l.queues = slices.DeleteFunc(l.queues, func(q queue) bool { return q.port == port })
}

func (h *Host) runQueued(m *machine, at int) {
	q := h.queues[at]
	if h.queues[at].tasks = q.tasks[1:]; len(q.tasks) == 1 {
		h.queues = slices.Delete(h.queues, at, at+1)
	}
	r, _ := q.source.describe()
	h.performSteps(m, r, q.tasks[0])
}

// A request is unfinished I/O that has a time limit.
type request struct {
	task value
	by   clock.Term
}

// submit starts something that ends at any later time, when a task of its own calls f.
func (h *Host) submit(m *machine, f value, args ...value) {
	task := h.schedule(m, f, args...)
	rememberFetch(m, task)
	if h.inWorker() {
		task = semantics.NewRecord(semantics.ClassRecord, workerIO, task, semantics.Int(h.index)).Value()
	}
	if h.options.MaxIO != Any && h.options.MaxStall != Any {
		h.requests = append(h.requests, request{task, h.within(int64(h.options.MaxIO))})
	}
	m.Spawn(task, false)
}

// workerIO is the template of a record that holds a worker's I/O, and the index of its loop.
var workerIO = &semantics.Builtin{}

// Submit starts I/O that ends at any later time, and then calls f as a callback.
func (h *Host) Submit(m *machine, f value, args ...value) {
	h.submit(m, native(m, asCallback), append([]value{f}, args...)...)
}

var asCallback = &semantics.Builtin{}

func init() {
	asCallback.Call = func(m *machine, c call) value {
		hostOf(m).callback(m, func() { m.Call(c.Arg(0), semantics.Undefined, c.From(1)...) })
		return semantics.Undefined
	}
}

// Complete runs the task of finished I/O, if its loop is between two tasks.
func (h *Host) Complete(m *machine, finished value) bool {
	l, task := h.loops[0], finished
	if record := finished.Object(); record.Template() == workerIO {
		l, task = h.loops[record.Slots()[1].Int()], record.Slots()[0]
	}
	if h.loops[0].inTask || len(l.outbox) > 0 {
		return false
	}
	if h.beginStep(m, l); !l.worker.ended {
		if len(l.timers) > 0 && len(h.loops) == 1 {
			if h.raced = true; h.options.LastingLuck {
				h.luck.MayTurnPrompt(m, ruleIO, siteOf(task))
			}
		}
		if !h.luck.Prompt() {
			h.wait(l)
		}
		h.requests = slices.DeleteFunc(h.requests, func(r request) bool { return r.task == finished })
		h.beginTask(len(h.timers))
		forgetFetch(m, task)
		h.performSteps(m, arrivalRule(task), task)
		h.finishTask(m)
	}
	h.tidy()
	return true
}

// Fails reports whether the I/O that what describes fails, and branches if it may.
func (h *Host) Fails(m *machine, what string) bool {
	h.consultedFailures = true
	return h.options.IOErrors && h.luck.Fails(m, ruleIOFailure, h.here(m), what, h.options.LastingLuck)
}
