package semantics

// A Host is one runtime's event loop and API. It serves one machine, and never
// picks among the things that can happen: it calls [Machine.Choose], or hands
// the search a task with [Machine.Spawn].
//
// Start, Advance and Complete each run one step: some callbacks and their
// microtasks. A step that reports false cannot happen now, and is discarded.
// No exception may escape a step, and the last one calls [Machine.End].
type Host interface {
	// Global describes the global object.
	Global() *Builtin
	// Supports reports whether the runtime has a feature. It may branch on the version.
	Supports(m *Machine, f Feature) bool
	// Import returns the namespace object of a module.
	Import(m *Machine, specifier string) Value
	// ImportMeta returns import.meta.
	ImportMeta(m *Machine) Value
	// Pause says that the running code computes for an unknown time.
	Pause(m *Machine)
	// Uncaught reports an exception that escaped from a microtask.
	Uncaught(m *Machine, thrown Value)
	// TrackRejection is https://tc39.es/ecma262/#sec-host-promise-rejection-tracker.
	TrackRejection(m *Machine, promise *Object, handled bool)

	// Start forgets any earlier run, and runs the program's top level.
	Start(m *Machine)
	// Advance moves the loop on by itself.
	Advance(m *Machine) bool
	// Complete finishes a task that was given to Spawn.
	Complete(m *Machine, task Value) bool

	// Save appends everything that can affect the future, and nothing else:
	// states merge when they save the same values.
	Save(m *Machine, state []Value) []Value
	// Load replaces the host's whole state with what Save gave. It must not keep the slice.
	Load(m *Machine, state []Value)
}

// A Feature is a part of the language that some supported runtimes lack. Every runtime has the zero Feature.
type Feature uint8

// The features, with the first version of Node that has them.
const (
	ES2024                 Feature = iota + 1 // 22: Promise.withResolvers, Array.fromAsync, Object.groupBy, Set methods
	ES2025                                    // 24: Promise.try, Error.isError
	ClosesSyncIterator                        // 24: for await closes a sync iterator at a rejected element
	BareSymbolKeys                            // 24: the console shows a symbol key without brackets
	ExactTags                                 // 26: the console leaves out a toStringTag only if it equals the constructor's name
	SortsShortByInsertion                     // 26: sort does not look for a run in an array of fewer than 8
	TryReturnsPromise                         // none: Promise.try returns its callback's own promise
	ClosesOnlyAfterMapping                    // none: Array.fromAsync does not close an iterator that has itself failed
)

// Supports reports whether the runtime has a feature.
func (m *Machine) Supports(f Feature) bool { return f == 0 || m.Host.Supports(m, f) }

// An Ending is how a run ends.
type Ending struct {
	How  How
	Code int // the exit code
}

// How names a way to end.
type How string

// The ways to end.
const (
	Done               How = "done"
	Exit               How = "exit"
	Uncaught           How = "uncaught"
	UnhandledRejection How = "unhandled-rejection"
	Forever            How = "forever"
)
