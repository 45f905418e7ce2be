package semantics

import (
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/ir"
)

// Mistakes is a set of rules that people believe and no current runtime follows. A quiz
// gets its wrong choices by running a program under them. Only [NewMistaken] turns one on.
type Mistakes uint32

// The mistakes.
const (
	LateExecutor   Mistakes = 1 << iota // a promise's executor runs from a job
	LateAsyncBody                       // so does the start of an async function
	EagerAwait                          // await goes on as soon as its value is ready
	EagerHandler                        // so does a then, catch or finally handler
	DepthFirst                          // what a job queues runs before the older jobs
	SlowAwait                           // await wraps a promise in another, as it did up to Node 10
	FreeAdoption                        // resolving with a promise or a thenable takes no job
	FreePassOn                          // nor does a link that has no handler for the outcome
	FreeCombinator                      // nor does the word from an element to Promise.all and its siblings
	FreeAdapter                         // nor does unwrapping a value for a for await
	FreeYield                           // nor does yield in an async generator
	FreeFinally                         // finally takes one job, like then

	TicksFirst       // a tick runs before the next microtask, even in the middle of a drain
	TicksLast        // ticks wait until there are no microtasks
	EagerCheckpoints // microtasks run after each listener, even if a script dispatched the event
)

// NewMistaken returns a machine that is wrong on purpose. What it prints is no outcome of the program.
func NewMistaken(program *ir.Program, source *lang.Source, host Host, mistakes Mistakes) *Machine {
	m := New(program, source, host)
	m.jobs.mistakes = mistakes
	return m
}

// Mistaken reports whether the machine makes any of these mistakes.
func (m *Machine) Mistaken(some Mistakes) bool { return m.jobs.mistakes&some != 0 }

// DeferExecutor is [LateExecutor]. The job that calls a thenable's then passes just what an executor takes.
func (m *Machine) DeferExecutor(promise *Object, executor Value) {
	m.enqueue(job{target: NewRecord(ClassRecord, thenableJob, promise.Value(), executor)})
}

// maxFreeJobs bounds the Go stack, on which free jobs nest.
const maxFreeJobs = 1000

// runFreeJobs takes from the queue, and runs at once, the jobs that a mistake holds to cost nothing.
func (m *Machine) runFreeJobs() {
	if m.jobs.mistakes != 0 {
		m.scanForFreeJobs()
	}
}

func (m *Machine) scanForFreeJobs() {
	m.Work(m.jobs.size)
	for i := 0; i < m.jobs.size; i++ {
		if m.Mistaken(m.freeUnder(*m.jobs.at(i))) {
			if m.jobs.freed++; m.jobs.freed > maxFreeJobs {
				m.exceed("a mistaken run", maxFreeJobs, "free jobs")
			}
			m.jobs.promote(i, 0)
			m.RunMicrotask()
			i = -1
		}
	}
}

// freeUnder returns the mistakes under which j is not worth a turn.
func (m *Machine) freeUnder(j job) Mistakes {
	if j.target.class == ClassFrame {
		return m.awaitFreeUnder(j.target)
	}
	switch slots := j.target.Slots(); j.target.builtin {
	case awaitReaction:
		return m.awaitFreeUnder(slots[0].obj)
	case thenableJob:
		return FreeAdoption
	case allElement, allSettledElement, anyElement, raceElement:
		return FreeCombinator
	case adapterReaction:
		return FreeAdapter
	case thenReaction:
		handler, other := slots[0], slots[1]
		if j.rejected {
			handler, other = other, handler
		}
		switch {
		case !handler.IsUndefined():
			return EagerHandler
		case other.IsUndefined(): // how one promise follows another
			return FreeAdoption | EagerHandler
		default:
			return FreePassOn | EagerHandler
		}
	default:
		return 0
	}
}

func (m *Machine) awaitFreeUnder(frame *Object) Mistakes {
	if frame.code.Generator && strings.HasPrefix(m.Source.Slice(frameSpan(frame)), "yield") {
		return EagerAwait | FreeYield
	}
	return EagerAwait
}

// promote moves the job at index from up to index to.
func (q *jobQueue) promote(from, to int) {
	for ; from > to; from-- {
		*q.at(from), *q.at(from - 1) = *q.at(from - 1), *q.at(from)
	}
}

// overtake is [DepthFirst]: it moves the jobs that came after the first older ones ahead of them.
func (m *Machine) overtake(older int) {
	for i := older; i < m.jobs.size; i++ {
		m.Work(older)
		m.jobs.promote(i, i-older)
	}
}
