package console

import (
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
)

// A column is a heading and its cells. It may have fewer cells than the table has rows.
type column struct {
	heading string
	cells   []string
}

func (c *column) set(row int, cell string) {
	c.cells = append(c.cells, make([]string, max(0, row+1-len(c.cells)))...)
	c.cells[row] = cell
}

// table is console.table.
func table(m *semantics.Machine, c semantics.Call) {
	data, wanted := c.Arg(0), c.Arg(1)
	if !wanted.IsUndefined() && wanted.As(semantics.ClassArray) == nil {
		m.Refuse("console.table with columns that are not an array")
	}
	if !data.IsObject() || data.IsCallable() {
		forward(m, "log", data)
		return
	}
	columns := collectionColumns(m, data.Object())
	if columns == nil {
		columns = propertyColumns(m, data.Object(), wanted)
	}
	forward(m, "log", semantics.Text(drawTable(m, columns)))
}

func cellText(m *semantics.Machine, v semantics.Value) string {
	options := Defaults()
	options.Depth, options.MaxArrayLength, options.BreakLength = 0, 3, Unlimited
	if o := v.Object(); o != nil && !v.IsCallable() && o.Class() != semantics.ClassArray && len(m.EnumerableKeys(o)) > 2 {
		options.Depth = -1
	}
	return Inspect(m, v, options)
}

// collectionColumns returns the table of a Map, a Set or an iterator over one, or else nil.
func collectionColumns(m *semantics.Machine, o *semantics.Object) []column {
	kind, values := builtin.Collection(o)
	pairs := kind == "Map"
	if kind == "" {
		kind, pairs, values = builtin.CollectionIterator(o)
	} else if overridesIteration(m, o) {
		m.Refuse("console.table of a collection with its own iterator")
	}
	if kind != "Map" && kind != "Set" {
		return nil
	}
	columns := []column{{heading: "(iteration index)"}, {heading: "Values"}}
	if pairs && kind == "Map" {
		columns = slices.Insert(columns, 1, column{heading: "Key"})
	}
	perRow := len(columns) - 1
	for i, v := range values {
		m.Work(1)
		columns[0].set(i/perRow, strconv.Itoa(i/perRow))
		columns[1+i%perRow].set(i/perRow, cellText(m, v))
	}
	return columns
}

// propertyColumns returns a table with a row for each property of data. wanted is undefined or an array of headings.
func propertyColumns(m *semantics.Machine, data *semantics.Object, wanted semantics.Value) []column {
	index := column{"(index)", listedKeys(m, data)}
	primitives := column{heading: "Values"}
	// Headings take the order of an object's keys, so an object keeps each one's position.
	positions := semantics.NewInstance(semantics.ClassObject, nil)
	var named []column
	for row, rowKey := range index.cells {
		m.Work(1)
		item := m.Get(data.Value(), rowKey)
		if wanted.IsUndefined() && !item.IsObject() {
			primitives.set(row, cellText(m, item))
			continue
		}
		for _, key := range headingsOf(m, item, wanted) {
			if !m.Has(positions, key) {
				m.Define(positions, key, semantics.Int(len(named)), semantics.Plain)
				named = append(named, column{heading: key})
			}
			m.CheckStringLength(len(named) * row)
			if !item.IsObject() {
				continue
			}
			if _, ok := m.OwnProperty(item.Object(), key); ok {
				named[m.Get(positions.Value(), key).Int()].set(row, cellText(m, m.Get(item, key)))
			}
		}
	}
	columns := []column{index}
	for _, key := range m.EnumerableKeys(positions) {
		columns = append(columns, named[m.Get(positions.Value(), key).Int()])
	}
	if primitives.cells != nil {
		columns = append(columns, primitives)
	}
	return columns
}

func headingsOf(m *semantics.Machine, item, wanted semantics.Value) (headings []string) {
	if wanted.IsUndefined() {
		return listedKeys(m, item.Object())
	}
	m.Iterate(wanted, func(v semantics.Value) { headings = append(headings, m.ToKey(v)) })
	return headings
}

// listedKeys is Object.keys, for an object whose keys the model knows.
func listedKeys(m *semantics.Machine, o *semantics.Object) []string {
	p := printer{m: m}
	if shaper := shaperOf(o); p.unmodelled(o) != "" || shaper != nil && o.Class() != semantics.ClassError && shaper(m, o).Base == "" {
		m.Refuse("console.table of a built-in object")
	}
	return m.EnumerableKeys(o)
}

// drawTable follows lib/internal/cli_table.js.
func drawTable(m *semantics.Machine, columns []column) string {
	rows := len(columns[0].cells)
	rules := make([]string, len(columns))
	lines := make([][]string, 1+rows)
	bytes := 0
	for i, c := range columns {
		cells := slices.Concat([]string{c.heading}, c.cells, make([]string, rows-len(c.cells)))
		widths, known := cellWidths(cells)
		widest := slices.Max(widths)
		bytes += (widest + len(" │ ")) * len(cells)
		m.CheckStringLength(bytes)
		if rules[i] = strings.Repeat("─", widest+2); !known {
			rules[i] = semantics.Placeholder("rule")
		}
		for row, cell := range cells {
			padding := strings.Repeat(" ", widest-widths[row]+1)
			if !known {
				padding = semantics.Placeholder("space")
			}
			lines[row] = append(lines[row], " "+cell+padding)
		}
	}
	var b strings.Builder
	b.WriteString("┌" + strings.Join(rules, "┬") + "┐\n")
	for row, cells := range lines {
		b.WriteString("│" + strings.Join(cells, "│") + "│\n")
		if row == 0 {
			b.WriteString("├" + strings.Join(rules, "┼") + "┤\n")
		}
	}
	return b.String() + "└" + strings.Join(rules, "┴") + "┘"
}

func cellWidths(cells []string) (widths []int, known bool) {
	widths, known = make([]int, len(cells)), true
	for i, cell := range cells {
		var ok bool
		widths[i], ok = columnsOf(cell)
		// Node does not count a terminal's escape sequences, and its versions differ on what those are.
		known = known && ok && !strings.ContainsAny(cell, "\x1b\u009b")
	}
	return widths, known
}
