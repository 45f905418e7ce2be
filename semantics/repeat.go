package semantics

import "strings"

// A callback that prints the same lines for ever never ends its step, so the search
// could not see it repeat. Repeat replaces the whole state with those lines, and
// every later step prints them once.

// repeatMark starts such a state. No frozen realm starts with it, since a count never ends in a zero group.
const repeatMark = "\x80\x00"

// lineSeparator is a byte that neither WTF-8 nor a line's own marks use.
const lineSeparator = "\xff"

// repetition is the panic that ends the step which called Repeat.
type repetition struct{}

// A Recording is what has been printed since some moment of a step.
type Recording struct {
	lines       []string
	partialLine string
	choices     int
}

// Record starts a recording, which lasts until the next one or the end of the step. nil only stops it.
func (m *Machine) Record(r *Recording) {
	if m.recording = r; r != nil {
		*r = Recording{r.lines[:0], m.partialLine, m.Choices}
	}
}

// CanRepeat reports whether doing again what was recorded would print the same whole lines.
func (m *Machine) CanRepeat() bool {
	r := m.recording
	return r != nil && len(r.lines) > 0 && r.partialLine == m.partialLine && r.choices == m.Choices && m.OnLine == nil
}

// Repeat prints the recorded lines for ever, and runs nothing else. It does not return.
func (m *Machine) Repeat() {
	if m.heap.store == nil {
		m.End(Forever, 0)
	}
	m.heap.store.Write(0, 0, []byte(repeatMark+strings.Join(m.recording.lines, lineSeparator)), nil)
	panic(repetition{})
}

// resumeRepeating takes a step if the state is one that Repeat made. No task can finish there.
func resumeRepeating(store Store, task string) (repeating bool, err error) {
	lines, repeating := strings.CutPrefix(store.Read(0, 0), repeatMark)
	if !repeating {
		return false, nil
	}
	if task != "" {
		return true, ErrBlocked
	}
	for line := range strings.SplitSeq(lines, lineSeparator) {
		store.Print(line)
	}
	return true, nil
}
