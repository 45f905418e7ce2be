package console

import (
	"math"
	"slices"
	"strings"
)

// A listing is an object's text before it is laid out: base open entries close.
type listing struct {
	base, open, close string
	entries           []string
	// For an array:
	groups  bool // many short entries may share a line
	numeric bool // columns are aligned to the right
}

// An answer is one that may depend on a placeholder.
type answer uint8

const (
	no answer = iota
	yes
	maybe
)

// layOut follows reduceToSingleString. level is that of the entries.
func (p *printer) layOut(l listing, level int) string {
	oneLine := no
	if p.Compact > 0 {
		rows, known := p.group(l)
		if !known {
			return l.join(unknownSpace, unknownSpace)
		}
		// Only the innermost levels are put on one line.
		if len(rows) == len(l.entries) && p.latestLevel-level < p.Compact {
			oneLine = p.fits(l)
		}
		l.entries = rows
	}
	switch oneLine {
	case yes:
		return l.join(" ", " ")
	case maybe:
		return l.join(unknownSpace, unknownSpace)
	default:
		return l.join(p.newline(2), p.newline(0))
	}
}

func (l listing) join(beforeEntry, beforeClose string) string {
	if l.base != "" {
		l.base += " "
	}
	return l.base + l.open + beforeEntry + strings.Join(l.entries, ","+beforeEntry) + beforeClose + l.close
}

// newline returns a line break and the current indentation, with extra spaces.
func (p *printer) newline(extra int) string { return "\n" + strings.Repeat(" ", p.indent+extra) }

func (p *printer) indented(text string) string { return strings.ReplaceAll(text, "\n", p.newline(0)) }

// fits follows isBelowBreakLength.
func (p *printer) fits(l listing) answer {
	text := l.base + strings.Join(l.entries, "")
	if strings.Contains(text, "\n") {
		return no
	}
	room := p.BreakLength - p.indent - 2*len(l.entries) - 10
	// Node also asks that each entry could have one unit, which matters when a custom method gives none.
	frame, whole := measure(l.open+l.base), measure(l.open+text)
	switch {
	case max(whole.least, frame.least+len(l.entries)) > room:
		return no
	case max(whole.most, frame.most+len(l.entries)) > room:
		return maybe
	default:
		return yes
	}
}

const (
	separator  = ", "
	maxColumns = 15
)

// group follows groupArrayElements. It returns the entries as they are if they do not form columns.
func (p *printer) group(l listing) (rows []string, known bool) {
	if !l.groups || len(l.entries) <= 6 {
		return l.entries, true
	}
	cells := l.entries
	if p.MaxArrayLength < len(cells) {
		cells = cells[:len(cells)-1] // "... 5 more items"
	}
	widths := make([]int, len(cells))
	known = true
	for i, cell := range cells {
		var ok bool
		widths[i], ok = columnsOf(cell)
		known = known && ok
	}
	if (slices.Max(widths)+len(separator))*3+p.indent >= p.BreakLength {
		return l.entries, true
	}
	columns := p.countColumns(widths, len(l.entries))
	if !known || columns <= 1 {
		return l.entries, known
	}
	columnWidths := make([]int, columns)
	for i, width := range widths {
		columnWidths[i%columns] = max(columnWidths[i%columns], width)
	}
	var row strings.Builder
	for i, cell := range cells {
		padding := strings.Repeat(" ", columnWidths[i%columns]-widths[i])
		if l.numeric {
			cell, padding = padding+cell, ""
		}
		row.WriteString(cell)
		if i%columns < columns-1 && i < len(cells)-1 {
			row.WriteString(separator + padding)
			continue
		}
		rows = append(rows, row.String())
		row.Reset()
	}
	return append(rows, l.entries[len(cells):]...), true
}

// countColumns aims at a square block, given that a character is 2.5 times as high as it is wide.
func (p *printer) countColumns(widths []int, entries int) int {
	total := 0
	for _, width := range widths {
		total += width + len(separator)
	}
	widest := slices.Max(widths)
	slot := widest + len(separator)
	if total <= 5*slot && widest > 6 {
		return 1
	}
	bias := math.Sqrt(float64(slot) - float64(total)/float64(entries))
	biased := max(float64(slot-3)-bias, 1)
	square := math.Round(math.Sqrt(2.5*biased*float64(len(widths))) / biased)
	return min(int(square), (p.BreakLength-p.indent)/slot, p.Compact*4, maxColumns)
}
