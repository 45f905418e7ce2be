package semantics

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/ir"
)

// A World is what a machine asks about the things that it cannot decide, and tells about its output.
type World interface {
	// Choose returns a number below n.
	Choose(n int) int
	// Print records a line; see [SplitLine].
	Print(line string)
	// Poll is called now and then. It stops a run that is past its limits by panicking.
	Poll()
}

// A Machine runs one program on one host. It is not safe for concurrent use.
type Machine struct {
	Program *ir.Program
	Source  *lang.Source
	Host    Host
	// Anonymous, if set, makes workers that differ only in what they print freeze alike.
	Anonymous *Anonymous
	// Trace, if set, receives every event of the run.
	Trace func(Event)
	// Effects rises whenever the program may have changed something beyond its local variables.
	Effects int
	// Printing is the part of Effects that changed nothing but the output.
	Printing int
	// Choices counts the calls of Choose that had more than one answer.
	Choices int
	// OnLine, if set, receives each line instead of the world, to give to [Machine.PrintLine] later.
	OnLine func(line string)
	// OnPoll, if set, is called now and then while a step works.
	OnPoll func()
	// OnBackEdge, if set, hears of each turn of a loop until the step ends; see [Machine.BackEdge].
	OnBackEdge func(loop int, live []Value)

	world      World
	notes      NoteSet
	intrinsics []intrinsic
	vm         interpreter
	heap       freezer
	decoded    [2]decodedString
	watch      *watch // nil unless a trace follows the queues

	// These last for one step.
	depth     int
	polls     int
	work      int
	lines     int
	thrown    Value
	throwing  bool
	recording *Recording

	// These are part of the state.
	jobs        jobQueue
	tasks       []task // spawned and not complete; in a stored run, only those of this step
	patched     []*Object
	partialLine string
	serial      int
}

// A task is something that the outside world finishes when it likes.
type task struct {
	value  Value
	pooled bool
}

// New returns a machine for a compiled program.
func New(program *ir.Program, source *lang.Source, host Host) *Machine {
	return &Machine{Program: program, Source: source, Host: host}
}

// Global returns the global object.
func (m *Machine) Global() *Object { return m.Intrinsic(m.Host.Global()) }

// Serial returns a number that no earlier call in this run has returned. Runs that
// call it a different number of times never merge.
func (m *Machine) Serial() int {
	m.serial++
	return m.serial
}

// Spawn starts a task that can finish at any later time, when the host's Complete receives it.
// Pooled tasks start in order on a limited number of threads; see [Machine.RunLive].
func (m *Machine) Spawn(v Value, pooled bool) { m.tasks = append(m.tasks, task{v, pooled}) }

// Pending reports whether any task is unfinished, apart from the one that is completing.
func (m *Machine) Pending() bool {
	return len(m.tasks) > 0 || m.heap.store != nil && m.heap.store.Pending()
}

// End ends the run. It does not return.
func (m *Machine) End(how How, code int) {
	m.flushLine()
	panic(Ending{how, code})
}

// reset forgets the state, keeping only memory to reuse.
func (m *Machine) reset(world World) {
	for _, o := range m.patched {
		m.resetIntrinsic(o)
	}
	m.world, m.patched, m.tasks = world, m.patched[:0], m.tasks[:0]
	m.partialLine, m.serial = "", 0
	m.jobs.load(nil)
}

// step runs one step. It returns how the run ended, if it did, or a *lang.Diagnostic.
func (m *Machine) step(body func()) (ending Ending, err error) {
	m.depth, m.lines, m.throwing, m.OnBackEdge = 0, 0, false, nil
	m.recording, m.polls = nil, 0
	m.vm.reset()
	finished := false
	defer func() {
		if finished {
			return
		}
		switch stop := recover().(type) {
		case Ending:
			ending = stop
		case repetition:
		case *lang.Diagnostic:
			err = stop
		default:
			panic(stop)
		}
	}()
	body()
	finished = true
	return Ending{}, nil
}
