package web

import (
	"fmt"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The status of a response is settled when the program first reads it. Any but 200 counts as
// failed I/O, and is a number whose range each comparison narrows.

// The slots of an exchange.
const (
	exchangeURL = iota
	exchangeStatus
)

// NewExchange returns the record of a request that has been answered.
func NewExchange(url value) *object {
	return semantics.NewRecord(semantics.ClassRecord, nil, url, semantics.Undefined)
}

// otherStatus is the template of a status, whose slots are the ends of its range.
var otherStatus = &semantics.Builtin{Name: "status", Domain: &semantics.Domain{Label: "status"}}

func init() { otherStatus.Domain.Apply = compareStatus }

// Status returns the status of an exchange.
func Status(m *machine, exchange *object) value {
	if m.Slot(exchange, exchangeStatus).IsUndefined() {
		status, url := semantics.Int(200), m.Slot(exchange, exchangeURL).Str()
		if networkOf(m).Missing(url) {
			status = semantics.Int(404)
		} else if networkOf(m).Fails(m, "getting status 200 from "+DescribeRequest(url)) {
			status = semantics.NewUnknown(otherStatus, semantics.Int(201), semantics.Int(599))
		}
		m.SetSlot(exchange, exchangeStatus, status)
	}
	return m.Slot(exchange, exchangeStatus)
}

func compareStatus(m *machine, op string, a, b value) (value, bool) {
	status, other := a.Unknown(otherStatus), b
	if status == nil {
		status, other = b.Unknown(otherStatus), a
	}
	if !semantics.NeedsValue(op) || op == "value" || other.Kind() != semantics.KindNumber {
		return semantics.SomeNumber(), !semantics.NeedsValue(op)
	}
	holds := func(code int) bool {
		x, y := float64(code), other.Float()
		if other == a {
			x, y = y, x
		}
		return op != "===" && x < y || op != "<" && x == y
	}
	// The range falls into at most three runs with one answer each. The highest comes first, as the likeliest failure.
	slots := status.Slots()
	ends := []int{slots[1].Int()}
	for code := slots[1].Int() - 1; code >= slots[0].Int(); code-- {
		if holds(code) != holds(code+1) {
			ends = append(ends, code)
		}
	}
	ends = append(ends, slots[0].Int()-1)
	run := hosting.ChooseAmong(m, RuleFetch, len(ends)-1, func(run int) (lang.Span, string) {
		return m.Span(), fmt.Sprintf("the status is from %d to %d", ends[run+1]+1, ends[run])
	})
	slots[0], slots[1] = semantics.Int(ends[run+1]+1), semantics.Int(ends[run])
	return semantics.Bool(holds(ends[run])), true
}
