package browser

import "github.com/orderchk/orderchk/semantics/clock"

// Any is the value of a bound that is not set.
const Any = clock.Any

// Options say which runs of a page the host allows.
type Options struct {
	// MaxStall is the most time that one step of a loop can lose, in whole milliseconds, or Any.
	MaxStall int
	// MaxIO is the longest that one round trip of I/O can take, in whole milliseconds, or Any.
	MaxIO int
	// IOErrors lets I/O fail.
	IOErrors bool
	// LastingLuck lets I/O fail for good, or be quick for good; see hosting.Luck.
	LastingLuck bool
	// Declared names the functions that the program calls but does not define, and that do I/O.
	Declared []string
	// DeclaredPromises is Declared for functions that return a promise instead of taking a callback.
	DeclaredPromises []string
	// Missing holds globs for the last parts of the URLs that have status 404.
	Missing []string
	// Page is what [Compile] made of the program.
	Page *Page
	// Scripts holds the code of workers. All the hosts of one compiled program must share it.
	Scripts *Scripts
}
