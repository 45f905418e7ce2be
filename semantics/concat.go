package semantics

import "strings"

// growingStrings keeps spare room after the last few long strings that were made by
// joining, so that s += x in a loop takes linear time rather than quadratic.
type growingStrings struct {
	recent [4]strings.Builder
	next   int
}

func (m *Machine) join(a, b string) string {
	const long = 512
	m.Work(len(b) >> 8)
	if len(a) < long {
		return a + b
	}
	g := &m.vm.growing
	for i := range g.recent {
		// When a came from this builder the two share memory, and Go compares them at once.
		if s := &g.recent[i]; s.String() == a {
			s.WriteString(b)
			return s.String()
		}
	}
	m.Work(len(a) >> 8)
	g.next = (g.next + 1) % len(g.recent)
	s := &g.recent[g.next]
	s.Reset()
	s.Grow(len(a) + len(b))
	s.WriteString(a)
	s.WriteString(b)
	return s.String()
}
