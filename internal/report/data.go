package report

import (
	"context"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// Data is the words of a report, for a page that lays them out itself.
type Data struct {
	Verdict oracle.Verdict `json:"verdict"`
	Summary string         `json:"summary"`
	Notes   []Note         `json:"notes"`
}

// A Note is one sentence of a report.
type Note struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// A Row is one outcome as a report shows it.
type Row struct {
	Items []Item `json:"items"`
	// Needs is the stall or failure that it takes, if any.
	Needs string `json:"needs"`
}

// An Item is a printed line, or a remark such as how the run ends.
type Item struct {
	Text   string `json:"text"`
	Remark bool   `json:"remark,omitempty"`
}

// Data returns the words of r, whose style must have no colour.
func (r Report) Data() Data { return r.data }

// RowOf returns the row for an outcome, with its first lines only if it is long.
func RowOf(o oracle.Outcome, columns int) Row {
	r := outcomeRow(o)
	if len(r.items) > mostListed+1 {
		r.items = append(r.items[:mostListed], remark("and "+plural(countLines(r.items[mostListed:]), "more line")))
	}
	row := Row{Needs: r.tag}
	for _, it := range r.items {
		row.Items = append(row.Items, Item{clip(it.text, columns), it.remark})
	}
	return row
}

// Contrast says whether the answers of two hosts agree, and if not, why.
func (p *Printer) Contrast(ctx context.Context, a, b Report) Data {
	ctx, cancel := context.WithTimeout(ctx, analysisTime)
	defer cancel()
	hosts := a.where() + " and " + b.where() + " "
	switch agree := a.agrees(ctx, b); {
	case agree && a.gist.whole && b.gist.whole:
		return Data{Summary: hosts + "have the same ordinary orders", Notes: []Note{}}
	case agree:
		return Data{Summary: hosts + "agree on what is listed", Notes: []Note{}}
	default:
		return Data{Summary: hosts + relation(a, b), Notes: append([]Note{}, p.difference(ctx, a, b).said...)}
	}
}

func unglued(text string) string { return strings.ReplaceAll(text, glue, " ") }
