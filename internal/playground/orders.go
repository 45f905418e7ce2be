package playground

import (
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

// listed is how many orders the diagram has.
const listed = 20

// An overview is the verdicts of a program, for one or two hosts.
type overview struct {
	Verdicts []verdict    `json:"verdicts"`
	Contrast *report.Data `json:"contrast,omitempty"`
}

// A verdict is what one host says: a refusal, or a report.
type verdict struct {
	Host   string        `json:"host"`
	Error  *oracle.Error `json:"error,omitempty"`
	Report *report.Data  `json:"report,omitempty"`
	// Orders are those that the report is about. More says that there are others.
	Orders []order `json:"orders"`
	More   bool    `json:"more"`

	full report.Report
}

// An order is an outcome, with the way to a run that has it unless a limit has hidden that.
type order struct {
	report.Row
	Route oracle.Route `json:"route,omitempty"`
	// Guessed says that it is the output which the user guessed.
	Guessed bool `json:"guessed,omitempty"`
}

// reporter words reports without writing them. Its width only bounds what a note quotes.
func reporter() *report.Printer { return report.NewPrinter(io.Discard, report.Style{Width: 100}) }

func askOrders(ctx context.Context, r request) (any, error) {
	verdicts, err := r.onEachHost(func(p *oracle.Program) (verdict, error) { return ordersOf(ctx, p, r.All) })
	result := overview{Verdicts: verdicts}
	if len(verdicts) == 2 && len(verdicts[0].Orders) > 0 && len(verdicts[1].Orders) > 0 {
		result.Contrast = new(wordsOf(reporter().Contrast(ctx, verdicts[0].full, verdicts[1].full)))
	}
	return result, err
}

// onEachHost keeps a host's refusal as its verdict, unless no host answers.
func (r request) onEachHost(ask func(*oracle.Program) (verdict, error)) ([]verdict, error) {
	hosts, err := r.hosts()
	if err != nil {
		return nil, err
	}
	verdicts := make([]verdict, len(hosts))
	for i, host := range hosts {
		p, err := r.compile(host)
		if err == nil {
			verdicts[i], err = ask(p)
		}
		if err != nil {
			verdicts[i] = verdict{Host: host, Error: refusal(err), Orders: []order{}}
		}
	}
	if !slices.ContainsFunc(verdicts, func(v verdict) bool { return v.Error == nil }) {
		return nil, verdicts[0].Error
	}
	return verdicts, nil
}

func ordersOf(ctx context.Context, p *oracle.Program, all bool) (verdict, error) {
	listing := oracle.Listing{Limit: listed, All: all}
	orders, err := p.Orders(ctx, listing)
	if err != nil {
		return verdict{}, err
	}
	// The routes come before the notes, which may use up the time.
	rows := []order{}
	for _, o := range orders.Outcomes {
		rows = append(rows, orderOf(ctx, p, o))
	}
	v := verdictOf(p, reporter().Orders(ctx, p, listing, orders))
	count, err := strconv.Atoi(orders.Count)
	v.Orders, v.More = rows, err != nil || count > listed
	return v, nil
}

func verdictOf(p *oracle.Program, full report.Report) verdict {
	return verdict{Host: p.Host(), Report: new(wordsOf(full.Data())), Orders: []order{}, full: full}
}

// wordsOf leaves out the advice, which is about the command line.
func wordsOf(d report.Data) report.Data {
	d.Notes = slices.DeleteFunc(d.Notes, func(n report.Note) bool { return n.Label == "help" })
	for i := range d.Notes {
		d.Notes[i].Text = brief(strings.TrimSuffix(d.Notes[i].Text, "; --no-io-errors leaves such runs out"))
	}
	return d
}

func orderOf(ctx context.Context, p *oracle.Program, o oracle.Outcome) order {
	result := order{Row: report.RowOf(o, longestText)}
	if route, err := p.RouteOf(ctx, o); err == nil {
		result.Route = route
	}
	return result
}
