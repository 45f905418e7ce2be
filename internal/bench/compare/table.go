package main

import (
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"
)

// The cells that hold no figure.
const (
	notMeasured = "-"
	failed      = "failed"
)

// A table is printed as Markdown, padded so that it also reads well in a terminal.
type table struct {
	title string
	head  []string
	rows  [][]string
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// print leaves out a table with no rows.
func (t table) print(w io.Writer) {
	if len(t.rows) == 0 {
		return
	}
	rule := make([]string, len(t.head))
	rows := slices.Concat([][]string{t.head, rule}, t.rows)
	for column := range rule {
		width := 0
		for _, row := range rows {
			width = max(width, len(row[column]))
		}
		rule[column] = strings.Repeat("-", width)
	}
	fmt.Fprintf(w, "### %s\n\n", t.title)
	for _, row := range rows {
		for column, cell := range row {
			fmt.Fprintf(w, "| %-*s ", len(rule[column]), cell)
		}
		fmt.Fprintln(w, "|")
	}
	fmt.Fprintln(w)
}

func seconds(d time.Duration) string {
	switch {
	case d == 0:
		return failed
	case d < time.Second:
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func times(ratio float64) string {
	switch {
	case ratio == 0 || math.IsInf(ratio, 0):
		return failed
	case ratio < 10:
		return fmt.Sprintf("%.2fx", ratio)
	}
	return fmt.Sprintf("%.0fx", ratio)
}

func mebibytes(bytes int64) string {
	if bytes == 0 {
		return notMeasured
	}
	return fmt.Sprintf("%.0f MiB", float64(bytes)/(1<<20))
}

func roughly(n *big.Int) string {
	if digits := n.String(); len(digits) <= 9 {
		return digits
	}
	return new(big.Float).SetInt(n).Text('e', 1)
}

func yesOrNo(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}
