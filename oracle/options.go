package oracle

import (
	"cmp"
	"time"

	"github.com/orderchk/orderchk/semantics/node"
)

// Options say where a program runs, what may be assumed, and how long a search may take.
// The zero value assumes nothing, on any current Node.
type Options struct {
	// Host is one of [Hosts]. The default, "node", is whatever Node 22, 24 or 26 can do.
	Host string
	// Module treats the program as an ES module. Otherwise its extension decides, then its syntax.
	Module bool
	// FirstLine is the number of the program's first line, if it is part of a larger file.
	FirstLine int

	// MaxStall, if set, assumes that no stall is longer.
	MaxStall *time.Duration
	// MaxIO, if set, assumes that no I/O takes longer.
	MaxIO *time.Duration
	// NoIOErrors assumes that I/O succeeds.
	NoIOErrors bool
	// Missing holds globs for the base names of files that do not exist.
	Missing []string
	// Declared names functions that the program calls but does not define, and that do I/O.
	Declared []string
	// DeclaredPromises is Declared for functions that return a promise instead of taking a callback.
	DeclaredPromises []string
	// Load, if set, returns a file that a page names, as in new Worker("worker.js"). No other file is ever read.
	Load func(name string) ([]byte, error)
	// User declares the events that the user of a page causes, each like "click #save".
	User []string
	// PoolSize is the number of threads in Node's pool: 4 by default, or [AnyPoolSize].
	PoolSize int

	// Timeout limits each question, to 30 seconds by default. So does the question's context.
	Timeout time.Duration
	// MaxMemory limits the heap of the whole process during a question, to 2 GiB by default.
	MaxMemory int64
	// Progress, if set, is called about ten times a second during a search.
	Progress func(Progress)
}

// AnyPoolSize is a pool with a thread for every job.
const AnyPoolSize = -1

// The defaults of [Options].
const (
	DefaultPoolSize  = 4
	DefaultTimeout   = 30 * time.Second
	DefaultMaxMemory = 2 << 30
)

// ordinaryStall is the longest stall of an ordinary run: the clock may always tick once.
const ordinaryStall = 1

// A timing is a set of runs: those within a bound on stalls, in which I/O may or may not fail.
type timing struct {
	stall    int // whole milliseconds, or node.Any
	failures bool
	lasting  bool // I/O may also fail for good, or be quick for good; see [model.luckMatters]
}

// widest returns all the runs that the options allow.
func (o *Options) widest() timing {
	return timing{stall: milliseconds(o.MaxStall), failures: !o.NoIOErrors}
}

// ordinary returns the ordinary runs that the options allow.
func (o *Options) ordinary() timing {
	if stall := milliseconds(o.MaxStall); stall != node.Any && stall < ordinaryStall {
		return timing{stall: stall}
	}
	return timing{stall: ordinaryStall}
}

func (o *Options) threads() int { return max(0, cmp.Or(o.PoolSize, DefaultPoolSize)) }

// milliseconds rounds a bound up, so that it never assumes more than it says.
func milliseconds(bound *time.Duration) int {
	if bound == nil {
		return node.Any
	}
	return int((min(max(*bound, 0), longestStall*time.Millisecond) + time.Millisecond - 1) / time.Millisecond)
}
