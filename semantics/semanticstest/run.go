// Package semanticstest runs JavaScript on the machine for tests, with the
// standard library and a host that has no event loop.
//
// Programs have four extra globals. print(...) and console.log(...) write their
// arguments as String would convert them, queueMicrotask is the usual one, and
// later(f) calls f as a task, in order, once no microtask is left.
package semanticstest

import (
	"cmp"
	"errors"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/lang"
	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/ir"
)

// Options say how to run a program. The zero value runs it as Node 24 would run a .js file.
type Options struct {
	Node    int         // the major version whose features exist
	Goal    lang.Goal   // how to parse it
	Script  bool        // run it as a browser's script, whose top-level variables are globals
	Globals []js.Member // these hide any others of the same name
	Trace   func(js.Event)
	// Frozen freezes and thaws the heap around every microtask, which must change nothing.
	Frozen bool
	// IgnoreRejections lets the run go on after an unhandled rejection.
	IgnoreRejections bool
}

// A Result is what a run did. Wherever the machine may choose, it takes number 0.
type Result struct {
	// Lines shows placeholders as <label>. After a crash, the last is "Uncaught " and the exception.
	Lines  []string
	Ending js.Ending
	// Tasks holds, for a frozen run, the bytes of every task in order of spawning.
	Tasks []string
}

// Lines runs source with the default options, and fails the test if it is invalid or refused.
func Lines(t testing.TB, source string) []string {
	t.Helper()
	return Options{}.Lines(t, source)
}

// Lines runs source, and fails the test if it is invalid or refused.
func (o Options) Lines(t testing.TB, source string) []string {
	t.Helper()
	result, err := o.Run(source)
	if err != nil {
		t.Fatalf("%v\nafter printing %q in:\n%s", err, result.Lines, source)
	}
	return result.Lines
}

// Run parses, compiles and runs source. The error is a *lang.Diagnostic.
func (o Options) Run(source string) (Result, error) {
	o.Node = cmp.Or(o.Node, 24)
	src, compile := &lang.Source{Name: "main.js", Text: source}, ir.Compile
	if o.Script {
		o.Goal, compile = lang.CommonJS, ir.CompileScript
	}
	tree, err := lang.Parse(src, o.Goal)
	if err != nil {
		return Result{}, err
	}
	program, err := compile(tree)
	if err != nil {
		return Result{}, err
	}
	m, w := js.New(program, src, newHost(o)), &world{cells: map[[2]uint32]string{}}
	m.Trace = o.Trace
	if o.Frozen {
		w.Ending, err = w.runFrozen(m)
	} else {
		w.Ending, err = m.RunLive(w, 0)
	}
	return w.Result, err
}

// A world is a store that holds one state and never collects garbage.
type world struct {
	Result
	cells    map[[2]uint32]string
	names    uint32
	finished int // of the Tasks
	polls    int
}

func (w *world) runFrozen(m *js.Machine) (js.Ending, error) {
	ending, err := m.Start(w)
	for err == nil && ending.How == "" {
		if ending, err = m.Resume(w, ""); errors.Is(err, js.ErrBlocked) {
			w.finished++
			ending, err = m.Resume(w, w.Tasks[w.finished-1])
		}
	}
	return ending, err
}

func (*world) Choose(int) int { return 0 }

func (w *world) Print(printed string) {
	line, _ := js.SplitLine(printed)
	line = strings.ReplaceAll(line, js.PlaceholderOpen, "<")
	w.Lines = append(w.Lines, strings.ReplaceAll(line, js.PlaceholderClose, ">"))
}

// maxPolls stops an endless program after some hundred million calls.
const maxPolls = 1 << 16

func (w *world) Poll() {
	if w.polls++; w.polls > maxPolls {
		panic(&lang.Diagnostic{Kind: lang.Limit, Message: "the program does not end"})
	}
}

func (w *world) Read(owner, field uint32) string { return w.cells[[2]uint32{owner, field}] }

func (w *world) Write(owner, field uint32, data []byte, _ []uint32) {
	w.cells[[2]uint32{owner, field}] = string(data)
}

func (w *world) Name(uint32) uint32 {
	w.names++
	return w.names
}

func (*world) Alive(uint32) bool { return true }

func (w *world) Spawn(data []byte, _ []uint32, _ bool) { w.Tasks = append(w.Tasks, string(data)) }

func (w *world) Pending() bool { return w.finished < len(w.Tasks) }
