package semantics

import (
	"fmt"

	"github.com/orderchk/orderchk/lang"
)

// The limits of one run. The time and memory of a whole search are limited separately.
const (
	// MaxCallDepth is where recursion becomes a RangeError. Node's default stack holds
	// about 11,000 small frames, and fewer large ones.
	MaxCallDepth   = 11_000
	MaxStringBytes = 1 << 24
	MaxArrayLength = 1 << 22
	MaxLines       = 2_000_000 // printed in one step
)

// workPerPoll is how much work passes between two checks of the search's limits.
const workPerPoll = 1 << 12

// Work accounts for n units of work, each worth about one call. A built-in that
// can loop for long without calling anything uses it to stay interruptible.
func (m *Machine) Work(n int) {
	if m.work += n; m.work >= workPerPoll {
		m.work = 0
		m.polls++
		m.world.Poll()
		if m.OnPoll != nil {
			m.OnPoll()
		}
	}
}

// LongRunning returns the code that is running, if this step has already done over 100,000 turns or calls.
func (m *Machine) LongRunning() (site lang.Span, ok bool) {
	const manyPolls = 32
	site = m.Span()
	return site, m.polls >= manyPolls && site != lang.Span{}
}

// BackEdge is called as a loop starts over. loop identifies it within the running
// function, and live holds the variables that the rest of the function can read,
// which OnBackEdge may replace.
func (m *Machine) BackEdge(loop int, live []Value) {
	m.Work(1)
	if m.OnBackEdge != nil {
		m.OnBackEdge(loop, live)
	}
}

// SpinsOn reports whether the running code is the test of a loop such as `while (a < b);`,
// and result makes it go on; see [ir.Function.SpinsOn].
func (m *Machine) SpinsOn(result bool) bool {
	if m.vm.active == 0 {
		return false
	}
	a := m.vm.calls[m.vm.active-1]
	return a.code.SpinsOn(max(a.pc-1, 0), result)
}

// CheckStringLength refuses to make a string of more than MaxStringBytes.
func (m *Machine) CheckStringLength(bytes int) {
	m.Work(bytes >> 8)
	if bytes > MaxStringBytes {
		m.exceed("a string", MaxStringBytes, "bytes")
	}
}

// CheckArrayLength refuses to make an array or a collection of more than MaxArrayLength.
func (m *Machine) CheckArrayLength(n int) {
	if n > MaxArrayLength {
		m.exceed("an array or collection", MaxArrayLength, "elements")
	}
}

func (m *Machine) exceed(what string, limit int, unit string) {
	panic(&lang.Diagnostic{
		Kind: lang.Limit, Span: m.Span(),
		Message: fmt.Sprintf("%s grows past the limit of %d %s", what, limit, unit),
		Help:    "if a loop was meant to end, check its condition; otherwise try a smaller size",
	})
}
