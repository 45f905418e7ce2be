package report

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/orderchk/orderchk/oracle"
)

// analysisTime is a last resort: the notes have budgets of their own, in states and events.
const analysisTime = 2 * time.Second

// Orders reports the outcomes of a program. With a listing of none, it asks the program nothing more.
func (p *Printer) Orders(ctx context.Context, program *oracle.Program, listing oracle.Listing, orders *oracle.Orders) Report {
	d := p.draft(program)
	var ordinary, unusual []oracle.Outcome
	for _, o := range orders.Outcomes {
		if o.Ordinary {
			ordinary = append(ordinary, o)
		} else {
			unusual = append(unusual, o)
		}
	}
	if len(orders.Outcomes) > 0 {
		d.picture = d.layout(outcomeRows(orders.Outcomes), d.columns())
		listed := len(ordinary)
		if listing.All {
			listed = len(orders.Outcomes)
		}
		if count, err := strconv.Atoi(orders.Count); err != nil || count > listed {
			d.picture = slices.Insert(d.picture, 0, d.paint(dim, "only the first "+grouped(int64(listed))+" (--limit sets how many):"), "")
		}
		ctx, cancel := context.WithTimeout(ctx, analysisTime)
		defer cancel()
		if orders.Count == oracle.Infinite {
			d.repeats(ctx, listing.All)
		} else if orders.Verdict == oracle.Racy && orders.Complete {
			d.always(ctx, orders)
		}
		d.races(ctx, ordinary)
		d.conditions(ctx, ordinary, unusual)
		d.endings(ctx, orders.Outcomes)
		d.moduleOrders(ctx, listing, gistOf(orders))
	}
	d.stopped(orders.Stopped, orders.OrdinaryKnown)
	return d.finish(gistOf(orders), summary(orders, listing))
}

func summary(orders *oracle.Orders, listing oracle.Listing) string {
	count, noun := readable(orders.Count), "order"
	if !listing.All && (orders.Unusual || orders.Verdict == oracle.Unknown) {
		noun = "ordinary order"
	}
	switch {
	case orders.Count == "0":
		return "no order found"
	case orders.Count == oracle.Infinite:
		count = "infinitely many"
	case !orders.Complete && (listing.All || !orders.OrdinaryKnown):
		count = "at least " + count
	}
	if orders.Count != "1" {
		noun += "s"
	}
	text := count + " " + noun
	if listing.All && orders.Verdict == oracle.Conditional {
		text += ", 1 of them ordinary"
	}
	switch {
	case listing.All && orders.MarginMS != nil:
		return text + "; the least stall that adds one is " + milliseconds(*orders.MarginMS)
	case listing.All && orders.Unusual && orders.Complete:
		return text + "; failed I/O adds some"
	case orders.MarginMS != nil:
		return text + "; a stall of " + milliseconds(*orders.MarginMS) + " adds another"
	case orders.Unusual && orders.Complete:
		return text + "; failed I/O adds another"
	case orders.Unusual:
		return text + "; a stall or failed I/O adds another"
	default:
		return text
	}
}
