package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

// An item is one printed line, made safe for a terminal, or a remark of ours.
type item struct {
	text   string
	remark bool
}

func remark(text string) item { return item{text, true} }

// A row is an output to be laid out.
type row struct {
	items []item
	tag   string // what sets it apart, such as the stall that it needs
}

func lineItems(lines []string) []item {
	items := make([]item, len(lines))
	for i, line := range lines {
		items[i].text = lang.Printable(line)
	}
	return items
}

// shownOfEndless is how many lines are shown of an output that neither ends nor repeats.
const shownOfEndless = 10

func outcomeRow(o oracle.Outcome) row {
	r := row{items: lineItems(o.Lines), tag: unglued(needs(o))}
	switch {
	case o.Prefix:
		r.items = append(r.items[:min(len(r.items), shownOfEndless)], remark("and on, with no end in sight"))
	case o.Repeats > 0:
		r.items = slices.Insert(r.items, len(r.items)-o.Repeats, remark("again and again, for ever:"))
	case ending(o.End, o.Exit) != "":
		r.items = append(r.items, remark(ending(o.End, o.Exit)))
	case len(r.items) == 0:
		r.items = []item{remark("prints nothing")}
	}
	return r
}

func outcomeRows(outcomes []oracle.Outcome) []row {
	var rows []row
	seen := map[string]bool{}
	for _, o := range outcomes {
		r := outcomeRow(o)
		key := fmt.Sprintf("%q", append([]string{ending(o.End, o.Exit), fmt.Sprint(o.Repeats)}, o.Lines...))
		if seen[key] {
			r.items = append(r.items, remark("the same text, written differently"))
		}
		rows, seen[key] = append(rows, r), true
	}
	return rows
}

// needs says what an outcome takes, or nothing if it is ordinary.
func needs(o oracle.Outcome) string {
	switch {
	case o.Ordinary:
		return ""
	case !o.FailedIO:
		return "with a stall of " + stallOf(o)
	case o.StallMS == 0:
		return "if I/O fails"
	default:
		return "if I/O fails, with a stall of " + stallOf(o)
	}
}

func stallOf(o oracle.Outcome) string {
	if o.StallMS == 0 {
		return "some time" // the search stopped before it had a figure
	}
	return milliseconds(o.StallMS)
}

// ending says how a run ends, or nothing for a plain finish.
func ending(end oracle.End, exit int) string {
	switch {
	case end == oracle.Forever:
		return "never ends"
	case end == oracle.Uncaught:
		return fmt.Sprintf("uncaught exception, exit %d", exit)
	case end == oracle.UnhandledRejection:
		return fmt.Sprintf("unhandled rejection, exit %d", exit)
	case end == oracle.Exit:
		return fmt.Sprintf("process.exit(%d)", exit)
	case exit != 0:
		return fmt.Sprintf("exit %d", exit)
	default:
		return ""
	}
}

// inline returns an item as it is shown among others on one line, where its edges must be visible.
func (s Style) inline(it item) string {
	if !it.remark && (it.text == "" || it.text != strings.TrimSpace(it.text) || strings.ContainsAny(it.text, "→─")) {
		return `"` + it.text + `"`
	}
	return s.alone(it)
}

// alone returns an item as it is shown on a line of its own.
func (s Style) alone(it item) string {
	if it.remark {
		return s.paint(cyan, "("+it.text+")")
	}
	return it.text
}

// commonStart returns how many elements a and b share at their start.
func commonStart[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// commonEnd returns how many elements a and b share at their end.
func commonEnd[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// fold splits rows into the items that they all start with, the rest of each, and the items that they all end with.
// It leaves no row empty for the sake of a shared end.
func fold(rows []row) (start []item, middles []row, end []item) {
	start = rows[0].items
	for _, r := range rows {
		start = start[:commonStart(start, r.items)]
	}
	end = rows[0].items[len(start):]
	for _, r := range rows {
		rest := r.items[min(len(start)+1, len(r.items)):]
		end = end[len(end)-commonEnd(end, rest):]
	}
	for _, r := range rows {
		middles = append(middles, row{r.items[len(start) : len(r.items)-len(end)], r.tag})
	}
	return start, middles, end
}
