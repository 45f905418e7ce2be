package console

import (
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/semantics"
)

// cycles finds and numbers the references from an object to those around it.
type cycles struct {
	open    []*semantics.Object // the objects being printed, outermost first
	targets []*semantics.Object // of [Circular *1], [Circular *2] and so on

	// What a placeholder hides may have references of its own.
	hasHidden    bool
	knownNumbers int                        // how many targets came before the first placeholder
	reached      map[*semantics.Object]bool // from behind a placeholder
}

// reference returns the text for o if it is already being printed.
func (c *cycles) reference(o *semantics.Object) (text string, ok bool) {
	if !slices.Contains(c.open, o) {
		return "", false
	}
	if !slices.Contains(c.targets, o) {
		c.targets = append(c.targets, o)
	}
	return "[Circular *" + c.number(o) + "]", true
}

func (c *cycles) number(o *semantics.Object) string {
	i := slices.Index(c.targets, o)
	if c.hasHidden && i >= c.knownNumbers {
		return semantics.Placeholder("number")
	}
	return strconv.Itoa(i + 1)
}

// mark puts <ref *1> before the listing of o if something inside refers to it.
func (c *cycles) mark(l *listing, o *semantics.Object) {
	switch {
	case slices.Contains(c.targets, o) && l.base == "":
		l.base = "<ref *" + c.number(o) + ">"
	case slices.Contains(c.targets, o):
		l.base = "<ref *" + c.number(o) + "> " + l.base
	case c.reached[o] && l.base == "":
		l.open = semantics.Placeholder("ref") + l.open
	case c.reached[o]:
		l.base = semantics.Placeholder("ref") + l.base
	}
}

// hide notes that a placeholder stands for what o holds, and returns text with room for a mark on o itself.
func (c *cycles) hide(m *semantics.Machine, o *semantics.Object, text string) string {
	if !c.hasHidden {
		c.hasHidden, c.knownNumbers, c.reached = true, len(c.targets), map[*semantics.Object]bool{}
	}
	for queue := []*semantics.Object{o}; len(queue) > 0; queue = queue[1:] {
		for _, v := range partsOf(m, queue[0]) {
			m.Work(1)
			if part := v.Object(); part != nil && !c.reached[part] {
				c.reached[part] = true
				// Node would stop at an open object, and print a reference.
				if !slices.Contains(c.open, part) {
					queue = append(queue, part)
				}
			}
		}
	}
	if c.reached[o] && semantics.KnownParts(text)[0] != "" {
		return semantics.Placeholder("ref") + text
	}
	return text
}

// partsOf returns all that printing o could reach in one step.
func partsOf(m *semantics.Machine, o *semantics.Object) (parts []semantics.Value) {
	if o.IsIntrinsic() || o.HasLazyProperties() {
		return nil
	}
	switch o.Class() {
	case semantics.ClassArray:
		parts = slices.Clone(o.Elems())
	case semantics.ClassNative:
		parts = slices.Clone(o.Slots())
	case semantics.ClassPromise:
		_, result := o.PromiseState()
		parts = append(parts, result)
	}
	for _, key := range m.NamedKeys(o) {
		property, _ := m.OwnProperty(o, key)
		parts = append(parts, property.Value)
	}
	return parts
}
