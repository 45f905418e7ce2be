package timing

import (
	"math"

	"github.com/orderchk/orderchk/semantics"
)

// Arithmetic on clock readings.

// A moment is scale * (plus - minus) + offset, where scale is positive. plus and
// minus are the tokens of two readings of one clock, and either may be nil.
type moment struct {
	plus, minus   *object
	scale, offset float64
}

var (
	timeNumber = &semantics.Builtin{Name: "time", Domain: &semantics.Domain{Label: "time"}}
	// vagueTime is what any other arithmetic on a time gives.
	vagueTime = semantics.VagueNumbers("time")
)

func init() { timeNumber.Domain.Apply = applyToTime }

func timeOf(v value) (moment, bool) {
	if o := v.Unknown(timeNumber); o != nil {
		slots := o.Slots()
		return moment{slots[0].Object(), slots[1].Object(), slots[2].Float(), slots[3].Float()}, true
	}
	return moment{scale: 1, offset: v.Float()}, v.Kind() == semantics.KindNumber
}

func (t moment) constant() bool { return t.plus == nil && t.minus == nil }

func (t moment) value() value {
	if t.constant() || math.IsNaN(t.offset) || math.IsInf(t.offset, 0) {
		return semantics.Number(t.offset)
	}
	return semantics.NewUnknown(timeNumber, t.plus.Value(), t.minus.Value(), semantics.Number(t.scale), semantics.Number(t.offset))
}

func (t moment) times(factor float64) moment {
	if factor < 0 {
		t.plus, t.minus = t.minus, t.plus
	}
	t.scale, t.offset = t.scale*math.Abs(factor), t.offset*factor
	return t
}

// add reports false if the sum is not a moment.
func (t moment) add(u moment) (moment, bool) {
	if t.constant() {
		t, u = u, t
	}
	if t.offset += u.offset; u.constant() {
		return t, true
	}
	if t.plus == u.minus {
		t.plus, u.minus = nil, nil
	}
	if t.minus == u.plus {
		t.minus, u.plus = nil, nil
	}
	fits := t.scale == u.scale && (t.plus == nil || u.plus == nil) && (t.minus == nil || u.minus == nil)
	if t.plus == nil {
		t.plus = u.plus
	}
	if t.minus == nil {
		t.minus = u.minus
	}
	return t, fits && (t.plus == nil || t.minus == nil || t.plus.Template() == t.minus.Template())
}

// whole reports whether t is certainly a whole number.
func (t moment) whole() bool {
	fine := func(token *object) bool { return token != nil && token.Template() == fineClock }
	return !fine(t.plus) && !fine(t.minus) && t.scale == math.Trunc(t.scale) && t.offset == math.Trunc(t.offset)
}

func applyToTime(m *machine, op string, a, b value) (value, bool) {
	x, okX := timeOf(a)
	y, okY := timeOf(b)
	scalable := func(t moment) bool { return t.constant() && t.offset != 0 && math.Abs(t.offset) < math.MaxFloat64 }
	switch {
	case op == "neg":
		return x.times(-1).value(), true
	case (op == "floor" || op == "ceil" || op == "round" || op == "trunc") && x.whole():
		return a, true
	case !okX || !okY:
	case op == "*" && scalable(x):
		return y.times(x.offset).value(), true
	case op == "*" && scalable(y):
		return x.times(y.offset).value(), true
	case op == "/" && scalable(y):
		return x.times(1 / y.offset).value(), true
	case op == "+":
		if sum, ok := x.add(y); ok {
			return sum.value(), true
		}
	case op == "-" || semantics.NeedsValue(op):
		if difference, ok := x.add(y.times(-1)); ok && op == "-" {
			return difference.value(), true
		} else if ok {
			return timeFor(m).compareWithZero(m, op, difference)
		}
	}
	return semantics.NewUnknown(vagueTime), !semantics.NeedsValue(op)
}

func (tm *Time) compareWithZero(m *machine, op string, t moment) (value, bool) {
	if t.plus == nil || t.minus == nil || math.IsNaN(t.offset) {
		low, high := t.bounds()
		switch {
		case low == high:
			return semantics.Bool(low < 0 && op != "===" || low == 0 && op != "<"), true
		case high <= 0:
			return semantics.Bool(op != "==="), true
		default:
			return semantics.False, low >= 0 || math.IsNaN(low)
		}
	}
	below := func(strict bool) bool { return tm.elapsedBelow(m, t.plus, t.minus, -t.offset/t.scale, strict) }
	if op == "===" {
		return semantics.Bool(t.plus.Template() == wallClock && !below(true) && below(false)), true
	}
	return semantics.Bool(below(op == "<")), true
}

// bounds returns numbers that a time of one reading lies strictly between. The date
// is taken to be after 2001, and the process to be less than three years old.
func (t moment) bounds() (low, high float64) {
	if t.constant() {
		return t.offset, t.offset
	}
	if t.plus == nil {
		low, high = t.times(-1).bounds()
		return -high, -low
	}
	if low, high = 1e12, 1e14; t.plus.Template() == fineClock {
		low, high = 0, 1e11
	}
	return low*t.scale + t.offset, high*t.scale + t.offset
}

// SomeTime returns a time that can be printed and computed with, but not compared.
func SomeTime() value { return semantics.NewUnknown(vagueTime) }

// IsReading reports whether v is a number that depends on what a loop's clock showed.
func IsReading(v value) bool { return v.Unknown(timeNumber) != nil }
