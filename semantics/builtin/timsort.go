package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

// A sorter is TimSort. It makes the same comparisons in the same order as V8's
// third_party/v8/builtins/array-sort.tq, since a comparator can print, or be inconsistent.
type sorter struct {
	values    []js.Value
	less      func(a, b js.Value) bool
	runs      []run // sorted, and waiting to merge
	minGallop int
}

type run struct{ start, length int }

// gallopFrom is how many times in a row one run must win before a merge searches it instead.
const gallopFrom = 7

func (s *sorter) sort() {
	minRun, odd := len(s.values), 0
	for ; minRun >= 64; minRun >>= 1 {
		odd |= minRun & 1
	}
	minRun += odd
	for start := 0; start < len(s.values); {
		rest := s.values[start:]
		n := s.leadingRun(rest)
		if forced := min(minRun, len(rest)); n < forced {
			s.insert(rest[:forced], n)
			n = forced
		}
		s.runs = append(s.runs, run{start, n})
		s.collapse(false)
		start += n
	}
	s.collapse(true)
}

// leadingRun returns how many values at the start are in order, once a falling run is reversed.
func (s *sorter) leadingRun(values []js.Value) int {
	if len(values) < 2 {
		return len(values)
	}
	falling, n := s.less(values[1], values[0]), 2
	for n < len(values) && s.less(values[n], values[n-1]) == falling {
		n++
	}
	if falling {
		slices.Reverse(values[:n])
	}
	return n
}

// insert is binary insertion of the values from position sorted on.
func (s *sorter) insert(values []js.Value, sorted int) {
	for i := sorted; i < len(values); i++ {
		pivot := values[i]
		at := bisect(0, i, func(j int) bool { return s.less(pivot, values[j]) })
		copy(values[at+1:i+1], values[at:i])
		values[at] = pivot
	}
}

// bisect returns the first position from low up to high that is past the place sought, or high.
func bisect(low, high int, past func(int) bool) int {
	for low < high {
		if mid := low + (high-low)/2; past(mid) {
			high = mid
		} else {
			low = mid + 1
		}
	}
	return low
}

// collapse merges runs until their lengths fall fast enough, or until one is left.
func (s *sorter) collapse(all bool) {
	balanced := func(i int) bool { return i < 2 || s.runs[i-2].length > s.runs[i-1].length+s.runs[i].length }
	for len(s.runs) > 1 {
		i := len(s.runs) - 2
		if all || !balanced(i+1) || !balanced(i) {
			if i > 0 && s.runs[i-1].length < s.runs[i+1].length {
				i--
			}
		} else if s.runs[i].length > s.runs[i+1].length {
			return
		}
		s.merge(s.runs[i], s.runs[i+1])
		s.runs[i].length += s.runs[i+1].length
		s.runs = slices.Delete(s.runs, i+1, i+2)
	}
}

// gallop is bisect over n positions, after strides of doubling length away from hint.
func gallop(n, hint int, past func(int) bool) int {
	last, stride := 0, 1
	if past(hint) {
		for stride <= hint && past(hint-stride) {
			last, stride = stride, 2*stride+1
		}
		return bisect(hint-min(stride, hint+1)+1, hint-last, past)
	}
	for stride < n-hint && !past(hint+stride) {
		last, stride = stride, 2*stride+1
	}
	return bisect(hint+last+1, hint+min(stride, n-hint), past)
}

// before returns where key goes in sorted values, before its equals.
func (s *sorter) before(key js.Value, values []js.Value, hint int) int {
	return gallop(len(values), hint, func(i int) bool { return !s.less(values[i], key) })
}

// after returns where key goes in sorted values, after its equals.
func (s *sorter) after(key js.Value, values []js.Value, hint int) int {
	return gallop(len(values), hint, func(i int) bool { return s.less(key, values[i]) })
}

func (s *sorter) merge(first, second run) {
	a, b := s.values[first.start:second.start], s.values[second.start:second.start+second.length]
	if a = a[s.after(b[0], a, 0):]; len(a) == 0 {
		return
	}
	if b = b[:s.before(a[len(a)-1], b, len(b)-1)]; len(b) == 0 {
		return
	}
	g := merger{s, slices.Clone(a), slices.Clone(b), s.values[second.start-len(a) : second.start+len(b)], len(a) > len(b)}
	g.run()
}

// A merger fills out from the runs a and b, where b's first value is the least and a's last is the greatest.
type merger struct {
	*sorter
	a, b, out []js.Value
	backwards bool // it works from the greatest down
}

// take moves n values from the working end of a run, and reports whether what is left needs no comparing.
func (g *merger) take(from *[]js.Value, n int) (done bool) {
	if g.backwards {
		rest, end := len(*from)-n, len(g.out)-n
		copy(g.out[end:], (*from)[rest:])
		*from, g.out = (*from)[:rest], g.out[:end]
		return len(g.a) == 0 || len(g.b) <= 1
	}
	copy(g.out, (*from)[:n])
	*from, g.out = (*from)[n:], g.out[n:]
	return len(g.a) <= 1 || len(g.b) == 0
}

func (g *merger) run() {
	first := &g.b
	if g.backwards {
		first = &g.a
	}
	for done := g.take(first, 1); !done; {
		done = g.alternate() || g.leap()
	}
	copy(g.out[copy(g.out, g.b):], g.a)
}

// alternate merges one value at a time until one run keeps winning.
func (g *merger) alternate() (done bool) {
	var leader *[]js.Value
	for streak := 0; streak < g.minGallop; streak++ {
		winner := &g.a
		if g.backwards && !g.less(g.b[len(g.b)-1], g.a[len(g.a)-1]) || !g.backwards && g.less(g.b[0], g.a[0]) {
			winner = &g.b
		}
		if g.take(winner, 1) {
			return true
		}
		if winner != leader {
			leader, streak = winner, 0
		}
	}
	return false
}

// leap merges by galloping for as long as that pays.
func (g *merger) leap() (done bool) {
	g.minGallop++
	for fromA, fromB := gallopFrom, 0; fromA >= gallopFrom || fromB >= gallopFrom; {
		g.minGallop = max(1, g.minGallop-1)
		if g.backwards {
			fromA = len(g.a) - g.after(g.b[len(g.b)-1], g.a, len(g.a)-1)
		} else {
			fromA = g.after(g.b[0], g.a, 0)
		}
		if g.take(&g.a, fromA) || g.take(&g.b, 1) {
			return true
		}
		if g.backwards {
			fromB = len(g.b) - g.before(g.a[len(g.a)-1], g.b, len(g.b)-1)
		} else {
			fromB = g.before(g.a[0], g.b, 0)
		}
		if g.take(&g.b, fromB) || g.take(&g.a, 1) {
			return true
		}
	}
	g.minGallop++
	return false
}
