package node

// Any is the value of a bound that is not set.
const Any = -1

// Options say which runs of which Node the host allows.
type Options struct {
	// Versions lists the major versions that may be running: 20, 22, 24 or 26.
	// Empty means 22, 24 and 26.
	Versions []int
	// MaxStall is the most time that one step of the loop can lose, in whole milliseconds, or Any.
	MaxStall int
	// MaxIO is the longest that one round trip of I/O can take, in whole milliseconds, or Any.
	MaxIO int
	// IOErrors lets I/O fail.
	IOErrors bool
	// LastingLuck lets I/O fail for good, or be quick for good; see hosting.Luck.
	LastingLuck bool
	// Missing holds globs for the base names of files that do not exist.
	Missing []string
	// Declared names the functions that the program calls but does not define, and that do I/O.
	Declared []string
	// DeclaredPromises is Declared for functions that return a promise instead of taking a callback.
	DeclaredPromises []string
}
