package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	mostChained = 8   // a longer order reads better as a list
	mostListed  = 200 // lines of one order
	mostShared  = 24  // lines of what several orders share
	mostColumns = 6
)

// layout shows rows in the most compact way that fits in columns.
func (s Style) layout(rows []row, columns int) []string {
	if len(rows) == 1 {
		lines := s.sequence(rows[0].items, 1, mostListed, columns)
		if rows[0].tag != "" {
			lines = slices.Insert(lines, 0, s.paint(yellow, rows[0].tag+":"))
		}
		return lines
	}
	if lines := s.diagram(rows, columns); lines != nil {
		return lines
	}
	if lines := s.oneEach(rows, columns); lines != nil {
		return lines
	}
	// One or two tagged rows would spoil what the others share.
	tagged := slices.IndexFunc(rows, func(r row) bool { return r.tag != "" })
	if tagged < 1 || len(rows)-tagged > 2 {
		return s.sections(rows, columns)
	}
	var lines []string
	if tagged == 1 {
		lines = s.list(rows[0].items, 1, mostListed)
	} else {
		lines = s.layout(rows[:tagged], columns)
	}
	for _, r := range rows[tagged:] {
		lines = slices.Concat(lines, []string{""}, s.variation(rows[0], r, tagged == 1, columns))
	}
	return lines
}

// sequence shows items on one line if they are few and fit, and otherwise as a list.
func (s Style) sequence(items []item, first, most, columns int) []string {
	if len(items) <= mostChained {
		// Lines with spaces at their edges are parts of a picture, such as a printed object.
		picture := slices.ContainsFunc(items, func(it item) bool { return s.inline(it) != s.alone(it) })
		if line := s.chain(items); width(line) <= columns && !picture {
			return []string{line}
		}
	}
	return s.list(items, first, most)
}

// list shows one item a line, numbered from first, or with bars if first is 0. Of more than most, it leaves out the middle.
func (s Style) list(items []item, first, most int) []string {
	digits := len(strconv.Itoa(first + len(items) - 1))
	var lines []string
	number := first
	for i, it := range items {
		label := fmt.Sprintf("%*d  ", digits, number)
		if first == 0 {
			label = "│ "
		}
		switch hidden := len(items) - most; {
		case hidden > 1 && i == most/2:
			lines = append(lines, spaces(len([]rune(label)))+s.alone(remark(plural(hidden, "more line")+"; --json has them all")))
		case hidden > 1 && i > most/2 && i < most/2+hidden:
		case it.remark && first != 0:
			lines = append(lines, spaces(len(label))+s.alone(it))
		default:
			lines = append(lines, s.paint(dim, label)+s.alone(it))
		}
		if !it.remark {
			number++
		}
	}
	return lines
}

// variation shows only the part of r that differs from base.
func (s Style) variation(base, r row, numbered bool, columns int) []string {
	start, middles, end := fold([]row{base, r})
	old, changed := countLines(middles[0].items), middles[1].items
	from, of := countLines(start)+1, " of the first order"
	if numbered {
		of = ""
	}
	var heading string
	switch {
	case len(changed) == 0:
		return []string{s.paint(yellow, fmt.Sprintf("%s, it ends after output line %d%s", r.tag, from-1, of))}
	case len(start) == 0 && len(end) == 0:
		heading = r.tag + ":"
	case len(end) == 0 || old == 0:
		heading = fmt.Sprintf("%s, after output line %d%s:", r.tag, from-1, of)
	case old == 1:
		heading = fmt.Sprintf("%s, in place of output line %d%s:", r.tag, from, of)
	default:
		heading = fmt.Sprintf("%s, in place of output lines %d to %d%s:", r.tag, from, from+old-1, of)
	}
	if numbered {
		return append([]string{s.paint(yellow, heading)}, s.list(changed, from, mostListed)...)
	}
	return append([]string{s.paint(yellow, heading)}, s.sequence(changed, from, mostShared, columns)...)
}

func countLines(items []item) int {
	n := 0
	for _, it := range items {
		if !it.remark {
			n++
		}
	}
	return n
}

// sections shows what rows start with, how they differ and what they end with, one below the other.
func (s Style) sections(rows []row, columns int) []string {
	start, middles, end := fold(rows)
	if len(start) == 0 && len(end) == 0 {
		return s.alternatives(middles, columns)
	}
	var lines []string
	add := func(heading string, body []string) {
		lines = append(append(lines, s.paint(dim, heading)), indented(body)...)
	}
	columns -= len(indent)
	if len(start) > 0 {
		add("these all start with", s.sequence(start, 0, mostShared, columns))
		add("then they differ", s.alternatives(middles, columns))
	} else {
		add("these differ at the start", s.alternatives(middles, columns))
	}
	if len(end) > 0 {
		add("and they all end with", s.sequence(end, 0, mostShared, columns))
	}
	return lines
}

// alternatives shows rows that share neither start nor end.
func (s Style) alternatives(rows []row, columns int) []string {
	if lines := s.diagram(rows, columns); lines != nil {
		return lines
	}
	if lines := s.oneEach(rows, columns); lines != nil {
		return lines
	}
	if lines := s.sideBySide(rows, columns); lines != nil {
		return lines
	}
	if lines := s.lettered(rows, columns); lines != nil {
		return lines
	}
	var lines []string
	for i, r := range rows {
		lines = slices.Concat(lines, []string{s.title(i, r)}, s.list(orEnds(r.items), 0, max(mostListed/len(rows), mostChained)))
	}
	return lines
}

func orEnds(items []item) []item {
	if len(items) == 0 {
		return []item{remark("ends")}
	}
	return items
}

func (s Style) title(i int, r row) string {
	if r.tag != "" {
		return s.paint(yellow, r.tag)
	}
	return s.paint(bold, fmt.Sprint("order ", i+1))
}

// oneEach gives each row a line, or returns nil if they do not fit. They can where a diagram does not if lines repeat.
func (s Style) oneEach(rows []row, columns int) []string {
	var lines []string
	for i, r := range rows {
		line := s.number(i, len(rows)) + s.chain(orEnds(r.items))
		if r.tag != "" {
			line += "   " + s.paint(yellow, r.tag)
		}
		if lines = append(lines, line); width(line) > columns {
			return nil
		}
	}
	return lines
}

// number labels the i-th of n rows.
func (s Style) number(i, n int) string {
	return s.paint(dim, fmt.Sprintf("%*d. ", len(strconv.Itoa(n)), i+1))
}

// sideBySide gives each row a column, or returns nil if they do not fit.
func (s Style) sideBySide(rows []row, columns int) []string {
	if len(rows) > mostColumns {
		return nil
	}
	var lines []string
	left := 0
	for i, r := range rows {
		right := left
		for y, cell := range append([]string{s.title(i, r)}, s.list(orEnds(r.items), 0, 2*mostShared)...) {
			if y == len(lines) {
				lines = append(lines, "")
			}
			lines[y] = pad(lines[y], left) + cell
			right = max(right, left+width(cell))
		}
		if left = right + 3; right > columns {
			return nil
		}
	}
	return lines
}

// lettered names each distinct line by a letter and spells the rows with those, or returns nil if that would not help.
func (s Style) lettered(rows []row, columns int) []string {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	if len(rows) < 3 || slices.ContainsFunc(rows, func(r row) bool { return len(r.items) > mostListed }) {
		return nil
	}
	var key []item
	var spelled, legend []string
	for i, r := range rows {
		var words []string
		for _, it := range orEnds(r.items) {
			if it.remark {
				words = append(words, glued(s.alone(it)))
				continue
			}
			if !slices.Contains(key, it) {
				if len(key) == len(letters) {
					return nil
				}
				legend = append(legend, s.paint(bold, letters[len(key):len(key)+1])+s.paint(dim, " = ")+s.inline(it))
				key = append(key, it)
			}
			words = append(words, string(letters[slices.Index(key, it)]))
		}
		if r.tag != "" {
			words = append(words, glued("  "+s.paint(yellow, r.tag)))
		}
		label := s.number(i, len(rows))
		spelled = append(spelled, hanging(label, Wrap(strings.Join(words, " "), columns-width(label)))...)
	}
	return slices.Concat(spelled, []string{""}, legend)
}

const indent = "  "

func indented(lines []string) []string { return hanging(indent, lines) }

// hanging puts label before the first of lines, and lines up the others with it.
func hanging(label string, lines []string) []string {
	var result []string
	blank := spaces(width(label))
	for _, line := range lines {
		if line != "" {
			line = label + line
		}
		result, label = append(result, line), blank
	}
	return result
}
