package hosting

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// The slots that describe a scheduled call. The arguments follow.
const (
	CallSite = iota
	CallFunction
	CallArguments
)

// spanBits is the room for the length of a span, when it is kept as one number.
const spanBits = 26

// Scheduled appends a call of f to slots, along with the place that schedules it.
func Scheduled(slots []value, site lang.Span, f value, args []value) []value {
	packed := semantics.Number(float64(int64(site.End-site.Start)<<spanBits | int64(site.Start)))
	return append(append(slots, packed, f), args...)
}

// SiteOf returns the place that scheduled a call.
func SiteOf(scheduled []value) lang.Span {
	packed := int64(scheduled[CallSite].Float())
	start := int32(packed & (1<<spanBits - 1))
	return lang.Span{Start: start, End: start + int32(packed>>spanBits)}
}
