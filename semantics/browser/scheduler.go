package browser

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// scheduler.postTask and scheduler.yield: https://wicg.github.io/scheduling-apis/.

type priority int

const (
	background priority = iota
	userVisible
	userBlocking
	signalsPriority // whatever the task's TaskSignal has
)

var priorityNames = [...]string{"background", "user-visible", "user-blocking"}

// A postedTask calls a function, or is the continuation of a yield.
type postedTask struct {
	task         value // a scheduled call of runPostedTask
	promise      value
	follows      value // the signal that decides its priority, if any
	priority     priority
	continuation bool
}

func (t *postedTask) transfer(c *hosting.Codec) {
	c.Value(&t.task)
	c.Value(&t.promise)
	c.Value(&t.follows)
	hosting.Number(c, &t.priority)
	c.Flag(&t.continuation)
}

// A taskContext is what the running code inherits.
type taskContext struct {
	inMicrotask bool
	known       bool // the code belongs to a posted task, with this priority and signal
	priority    priority
	signal      value
}

// A contextSet has a bit for each priority other than the default that a task has had, and one for signals.
type contextSet int

const hadSignal contextSet = 1 << len(priorityNames)

var (
	scheduler     = &semantics.Builtin{Name: "scheduler"}
	runPostedTask = &semantics.Builtin{} // takes the promise, the callback or undefined, the priority and the signal
	abortPosted   = &semantics.Builtin{} // captures the promise and the signal
)

func init() {
	scheduler.Add(semantics.Method("postTask", 1, postTask), semantics.Method("yield", 0, yield), semantics.Tag("Scheduler"))
	runPostedTask.Call = func(m *machine, c call) value {
		h, promise, f := hostOf(m), c.Arg(0).Object(), c.Arg(1)
		h.enterContext(priority(c.Arg(2).Int()), c.Arg(3))
		result := semantics.Undefined
		if !f.IsUndefined() {
			thrown, threw := h.attempt(m, func() { result = m.Call(f, semantics.Undefined) })
			h.step.context.known = false
			if h.checkpoint(m); threw {
				m.Reject(promise, thrown)
			}
		}
		m.Resolve(promise, result)
		return semantics.Undefined
	}
	abortPosted.Call = func(m *machine, c call) value {
		h, promise, signal := hostOf(m), m.Slot(c.Callee, 0), m.Slot(c.Callee, 1)
		h.posted = slices.DeleteFunc(h.posted, func(t postedTask) bool { return t.promise == promise })
		h.dropTimer(m, promise)
		m.Reject(promise.Object(), abortReason(m, signal))
		return semantics.Undefined
	}
}

func (h *Host) enterContext(p priority, signal value) {
	h.step.context.known, h.step.context.priority, h.step.context.signal = true, p, signal
	if p == background || p == userBlocking {
		h.contexts |= 1 << p
	}
	if !signal.IsUndefined() {
		h.contexts |= hadSignal
	}
}

func postTask(m *machine, c call) value {
	return hosting.Promising(m, func(promise *object) {
		needFunction(m, c.Arg(0))
		if !c.Arg(1).IsNullish() && !c.Arg(1).IsObject() {
			throwTypeError(m)
		}
		delay, p := m.ToNumeric(hosting.Option(m, c.Arg(1), "delay")), userVisible
		name := hosting.Option(m, c.Arg(1), "priority")
		if !name.IsUndefined() {
			p = parsePriority(m, name)
		}
		signal := signalOption(m, c.Arg(1))
		if name.IsUndefined() && isTaskSignal(m, signal) {
			p = signalsPriority
		}
		if delay.Float() < 0 {
			throwTypeError(m)
		}
		hostOf(m).post(m, promise, c.Arg(0), p, signal, delay)
	})
}

// yield continues with the priority of the posted task that its caller descends from.
// The model does not follow that through promises, so there it tries each that has been used.
func yield(m *machine, _ call) value {
	h := hostOf(m)
	context := h.step.context
	if !context.known {
		if h.contexts&hadSignal != 0 && context.inMicrotask {
			m.Refuse("scheduler.yield after an await, once a posted task has had a signal,")
		}
		options := []priority{userVisible}
		for _, p := range []priority{userBlocking, background} {
			if h.contexts&(1<<p) != 0 && context.inMicrotask {
				options = append(options, p)
			}
		}
		context.signal = semantics.Undefined
		context.priority = options[hosting.ChooseAmong(m, rulePostedTask, len(options), func(choice int) (lang.Span, string) {
			return m.Span(), "the yield inherits the priority " + priorityNames[options[choice]]
		})]
	}
	return hosting.Promising(m, func(promise *object) {
		h.post(m, promise, semantics.Undefined, context.priority, context.signal, semantics.Int(0))
	})
}

// post is "schedule a postTask task", or "schedule a yield continuation" if f is undefined.
func (h *Host) post(m *machine, promise *object, f value, p priority, signal, delay value) {
	if isAborted(m, signal) {
		m.Throw(abortReason(m, signal))
	}
	if !signal.IsUndefined() {
		onAbort(m, signal, hosting.Closure(m, abortPosted, promise.Value(), signal))
	}
	task := h.schedule(m, native(m, runPostedTask), promise.Value(), f, semantics.Int(int(p)), signal)
	if m.Truthy(delay) {
		kind := postedTimer + timerKind(p)
		if p == signalsPriority {
			kind = looseTimer
		}
		h.startHostTimer(m, kind, promise.Value(), task, delay)
		return
	}
	m.CheckArrayLength(len(h.posted) + 1)
	t := postedTask{task: task, promise: promise.Value(), priority: p, continuation: f.IsUndefined()}
	if p == signalsPriority {
		t.follows, t.priority = signal, priorityOf(m, signal)
	}
	h.posted = append(h.posted, t)
}

// nextPosted returns the oldest task of the highest effective priority, or -1.
func (l *loop) nextPosted() int {
	best := -1
	for at, t := range l.posted {
		if best < 0 || t.priority > l.posted[best].priority ||
			t.priority == l.posted[best].priority && t.continuation && !l.posted[best].continuation {
			best = at
		}
	}
	return best
}

func (h *Host) runPosted(m *machine, at int) {
	task := h.posted[at].task
	h.posted = slices.Delete(h.posted, at, at+1)
	h.performSteps(m, rulePostedTask, task)
}
