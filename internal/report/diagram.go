package report

import (
	"slices"
	"strings"
)

// diagram draws rows as one path that branches, and joins again if they end alike:
//
//	start → tick ─┬→ timeout → immediate ─┬→ end
//	              └→ immediate → timeout ─┘
//
// It returns nil if that takes more than columns.
func (s Style) diagram(rows []row, columns int) []string {
	// An item takes at least four columns with its arrow.
	if slices.ContainsFunc(rows, func(r row) bool { return 4*len(r.items) > columns+3 }) {
		return nil
	}
	start, middles, end := fold(rows)
	for i, r := range middles {
		middles[i].items = slices.Concat(start, r.items)
	}
	paths := s.branch(middles)
	right := 0
	for _, p := range paths {
		right = max(right, width(p.text))
	}
	widest := 0
	for i := range paths {
		if len(end) > 0 {
			paths[i].text += " " + s.paint(dim, strings.Repeat("─", right-width(paths[i].text)+1)+pick(i, len(paths), "┬→ ", "┤", "┘"))
			if i == 0 {
				paths[i].text += s.chain(end)
			}
		}
		if paths[i].tag != "" {
			widest = max(widest, right, width(paths[i].text))
		}
	}
	var lines []string
	for _, p := range paths {
		if p.tag != "" {
			p.text = pad(p.text, widest+3) + s.paint(yellow, p.tag)
		}
		if width(p.text) > columns {
			return nil
		}
		lines = append(lines, p.text)
	}
	return lines
}

// A path is one line of a diagram.
type path struct{ text, tag string }

// branch draws rows as a tree, with one path for each.
func (s Style) branch(rows []row) []path {
	start, _, _ := fold(rows)
	trunk := s.chain(start)
	if len(rows) == 1 {
		return []path{{trunk, rows[0].tag}}
	}
	var groups [][]row
	for _, r := range rows {
		r.items = r.items[len(start):]
		if len(r.items) == 0 {
			groups = append(groups, []row{{[]item{remark("ends")}, r.tag}})
		} else if i := slices.IndexFunc(groups, func(g []row) bool { return g[0].items[0] == r.items[0] }); i >= 0 {
			groups[i] = append(groups[i], r)
		} else {
			groups = append(groups, []row{r})
		}
	}
	fork := "┌→ "
	if trunk != "" {
		trunk, fork = trunk+s.paint(dim, " ─"), "┬→ "
	}
	var paths []path
	for i, group := range groups {
		joint := pick(i, len(groups), fork, "├→ ", "└→ ")
		for _, p := range s.branch(group) {
			paths = append(paths, path{trunk + s.paint(dim, joint) + p.text, p.tag})
			trunk, joint = spaces(width(trunk)), pick(i, len(groups), "│  ", "│  ", "   ")
		}
	}
	return paths
}

// pick returns the string for the i-th of n things.
func pick(i, n int, first, middle, last string) string {
	switch i {
	case n - 1:
		return last
	case 0:
		return first
	default:
		return middle
	}
}

// leastFolded is how often a line must repeat for a chain to show it once, with a count.
const leastFolded = 4

// chain returns items on one line.
func (s Style) chain(items []item) string {
	var b strings.Builder
	for i := 0; i < len(items); i++ {
		if i > 0 && items[i-1].remark {
			b.WriteString(" ")
		} else if i > 0 {
			b.WriteString(s.paint(dim, " → "))
		}
		b.WriteString(s.inline(items[i]))
		if times := 1 + commonStart(items[i:], items[i+1:]); times >= leastFolded {
			b.WriteString(s.paint(cyan, " ×"+grouped(int64(times))))
			i += times - 1
		}
	}
	return b.String()
}
