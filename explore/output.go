package explore

import "slices"

// An output is a list of lines. Lists are interned, so equal ones are the same pointer, and nil is empty.
type output struct {
	first *line
	rest  *output
	id    uint32
}

type line struct {
	text  string
	alone *output // the list of just this line

	watcher uint32 // the search that worked out visible
	visible bool

	// Scratch space for grouping by line.
	stamp uint64
	group int32
}

type outputs struct {
	lines map[string]*line
	lists map[outputKey]*output
	count uint32
	stamp uint64
}

type outputKey struct {
	first *line
	rest  *output
}

func (t *outputs) line(text string) *line {
	l := t.lines[text]
	if l == nil {
		if t.lines == nil {
			t.lines, t.lists = map[string]*line{}, map[outputKey]*output{}
		}
		l = &line{text: text}
		t.lines[text] = l
	}
	return l
}

func (t *outputs) list(lines []*line) *output {
	var list *output
	for _, first := range slices.Backward(lines) {
		key, longer := outputKey{first, list}, first.alone
		if list != nil {
			longer = t.lists[key]
		}
		if longer == nil {
			t.count++
			if longer = (&output{first: first, rest: list, id: t.count}); list == nil {
				first.alone = longer
			} else {
				t.lists[key] = longer
			}
		}
		list = longer
	}
	return list
}

func (o *output) number() uint32 {
	if o == nil {
		return 0
	}
	return o.id
}

// after returns what follows prefix in o, if o starts with it.
func (o *output) after(prefix *output) (rest *output, ok bool) {
	for ; prefix != nil; o, prefix = o.rest, prefix.rest {
		if o == nil || o.first != prefix.first {
			return nil, false
		}
	}
	return o, true
}

func printed(moves []move) []string {
	var lines []string
	for _, m := range moves {
		for o := m.output; o != nil; o = o.rest {
			lines = append(lines, o.first.text)
		}
	}
	return lines
}
