package timing

import (
	"math"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Math.random returns an unknown draw from an interval, which each comparison narrows.
// A draw is never taken to hit one given number exactly, 0 included: the odds are 2^-53.

// A random is slope * draw + base. If step is not zero, it is step * floor(of that) + shift.
type random struct {
	draw                     *object // slots: the ends of its interval
	slope, base, step, shift float64
}

var (
	randomNumber = &semantics.Builtin{Name: "random", Domain: &semantics.Domain{Label: "random"}}
	vagueRandom  = semantics.VagueNumbers("random")
)

const (
	// sliver is the width below which a part of an interval is taken for a rounding error.
	sliver = 1e-13
	// maxRandomValues is how many values a random whole number may have where the program needs to know which it is.
	maxRandomValues = 1000
)

func init() {
	randomNumber.Domain.Apply = applyToRandom
	builtin.Math.Add(hosting.Pure("random", 0, func(*machine, call) value { return randomBetween(0, 1).value() }))
}

func randomBetween(low, high float64) random {
	draw := semantics.NewRecord(semantics.ClassRecord, nil, semantics.Int(0), semantics.Int(1))
	return random{draw: draw, slope: high - low, base: low}
}

func randomOf(v value) (random, bool) {
	o := v.Unknown(randomNumber)
	if o == nil {
		return random{}, false
	}
	s := o.Slots()
	return random{s[0].Object(), s[1].Float(), s[2].Float(), s[3].Float(), s[4].Float()}, true
}

// SameRandom reports whether a and b are one random number.
func SameRandom(a, b value) bool {
	x, ok := randomOf(a)
	y, _ := randomOf(b)
	return ok && x == y
}

func (r random) value() value {
	if r.slope == 0 {
		return semantics.Number(r.at(0))
	}
	number := semantics.Number
	return semantics.NewUnknown(randomNumber, r.draw.Value(), number(r.slope), number(r.base), number(r.step), number(r.shift))
}

func (r random) at(draw float64) float64 {
	if r.step == 0 {
		return r.slope*draw + r.base
	}
	return r.step*math.Floor(r.slope*draw+r.base) + r.shift
}

func (r random) interval() (from, to float64) {
	return r.draw.Slots()[0].Float(), r.draw.Slots()[1].Float()
}

// bounds returns the least and the most that r can be.
func (r random) bounds() (low, high float64) {
	from, to := r.interval()
	a, b := r.at(from+sliver), r.at(to-sliver)
	return min(a, b), max(a, b)
}

// count returns how many values r can have.
func (r random) count() float64 {
	if r.step == 0 {
		return math.Inf(1)
	}
	low, high := r.bounds()
	return math.Round((high-low)/math.Abs(r.step)) + 1
}

// affine returns r * factor + offset.
func (r random) affine(factor, offset float64) random {
	if r.step == 0 {
		r.slope, r.base = r.slope*factor, r.base*factor+offset
	} else {
		r.step, r.shift = r.step*factor, r.shift*factor+offset
	}
	return r
}

// below branches on whether slope * draw + base is less than limit.
func (r random) below(m *machine, limit float64) bool {
	from, to := r.interval()
	cut := (limit - r.base) / r.slope
	early := cut >= to-2*sliver
	if !early && cut > from+2*sliver {
		early = hosting.Either(m, ruleRandom, m.Span(), "Math.random() is below "+fraction(cut), "Math.random() is above "+fraction(cut))
		if early {
			m.SetSlot(r.draw, 1, semantics.Number(cut))
		} else {
			m.SetSlot(r.draw, 0, semantics.Number(cut))
		}
	}
	return early == (r.slope > 0)
}

func fraction(x float64) string { return semantics.FormatNumber(math.Round(x*1e6) / 1e6) }

// less is r < limit if strict, or else r <= limit.
func (r random) less(m *machine, limit float64, strict bool) bool {
	switch {
	case r.step == 0:
		return r.below(m, limit)
	case r.step < 0:
		return !r.affine(-1, 0).less(m, -limit, !strict)
	}
	// Find the least whole number for which the comparison fails. The estimate can be off by a rounding error.
	n := math.Floor((limit-r.shift)/r.step) - 1
	for range 3 {
		if v := r.step*n + r.shift; v < limit || !strict && v == limit {
			n++
		}
	}
	return r.below(m, n)
}

// pin branches on the value of a random whole number.
func (r random) pin(m *machine) float64 {
	whole := random{draw: r.draw, slope: r.slope, base: r.base, step: 1}
	low, _ := whole.bounds()
	valueOf := func(choice int) float64 { return r.step*(low+float64(choice)) + r.shift }
	choice := hosting.ChooseAmong(m, ruleRandom, int(whole.count()), func(choice int) (lang.Span, string) {
		return m.Span(), "the random number is " + semantics.FormatNumber(valueOf(choice))
	})
	m.Effects++
	from, to := r.interval()
	a, b := (low+float64(choice)-r.base)/r.slope, (low+float64(choice)+1-r.base)/r.slope
	copy(r.draw.Slots(), []value{semantics.Number(max(from, min(a, b))), semantics.Number(min(to, max(a, b)))})
	return valueOf(choice)
}

// rounded applies floor, ceil, round or trunc.
func (r random) rounded(m *machine, op string) (random, bool) {
	if r.step != 0 {
		return r, r.step == math.Trunc(r.step) && r.shift == math.Trunc(r.shift)
	}
	switch {
	case op == "round":
		r.base += 0.5
	case op == "ceil" || op == "trunc" && r.below(m, 0):
		r.base++
	}
	r.step = 1
	return r, true
}

func applyToRandom(m *machine, op string, a, b value) (value, bool) {
	x, left := randomOf(a)
	y, right := randomOf(b)
	result, ok := semantics.Undefined, false
	switch {
	case b.IsUndefined():
		result, ok = x.unary(m, op)
	case left && right:
		result, ok = x.with(m, op, y)
	case left && b.Kind() == semantics.KindNumber:
		result, ok = x.withNumber(m, op, b.Float(), false)
	case right && a.Kind() == semantics.KindNumber:
		result, ok = y.withNumber(m, op, a.Float(), true)
	}
	if ok {
		return result, true
	}
	return semantics.NewUnknown(vagueRandom), !semantics.NeedsValue(op)
}

func (r random) unary(m *machine, op string) (value, bool) {
	switch op {
	case "neg":
		return r.affine(-1, 0).value(), true
	case "abs":
		if r.less(m, 0, true) {
			r = r.affine(-1, 0)
		}
		return r.value(), true
	case "floor", "ceil", "round", "trunc":
		r, ok := r.rounded(m, op)
		return r.value(), ok
	case "value":
		if r.count() <= maxRandomValues {
			return semantics.Number(r.pin(m)), true
		}
	}
	return semantics.Undefined, false
}

// withNumber is r op n, or n op r if swapped.
func (r random) withNumber(m *machine, op string, n float64, swapped bool) (value, bool) {
	low, high := r.bounds()
	switch {
	case math.IsNaN(n) && semantics.NeedsValue(op):
		return semantics.False, true
	case op == "===":
		return semantics.Bool(r.step != 0 && !r.less(m, n, true) && r.less(m, n, false)), true
	case semantics.NeedsValue(op):
		return semantics.Bool(r.less(m, n, (op == "<") != swapped) != swapped), true
	case math.IsNaN(n) || math.IsInf(n, 0):
	case op == "+":
		return r.affine(1, n).value(), true
	case op == "-" && swapped:
		return r.affine(-1, n).value(), true
	case op == "-":
		return r.affine(1, -n).value(), true
	case op == "*" && n == 0:
		return semantics.Int(0), low >= 0
	case op == "*":
		return r.affine(n, 0).value(), true
	case op == "/" && !swapped && n != 0:
		return r.affine(1/n, 0).value(), true
	case op == "%" && !swapped && r.count() <= maxRandomValues:
		return semantics.Number(math.Mod(r.pin(m), n)), true
	case low < math.MinInt32 || high > math.MaxInt32:
	case op == "^" && n == -1: // as ~ arrives
		r, ok := r.rounded(m, "trunc")
		return r.affine(-1, -1).value(), ok
	case n == 0 && (op == "|" || !swapped && (op == ">>" || op == ">>>" && low >= 0)):
		return r.unary(m, "trunc")
	}
	return semantics.Undefined, false
}

// with is r op other.
func (r random) with(m *machine, op string, other random) (value, bool) {
	switch {
	case r == other && semantics.NeedsValue(op):
		return semantics.Bool(op != "<"), true
	case op == "===" && (r.step == 0 || other.step == 0):
		return semantics.False, r.draw != other.draw
	case other.count() <= maxRandomValues && semantics.NeedsValue(op):
		return r.withNumber(m, op, other.pin(m), false)
	case r.count() <= maxRandomValues && semantics.NeedsValue(op):
		return other.withNumber(m, op, r.pin(m), true)
	case op == "-":
		return r.with(m, "+", other.affine(-1, 0))
	}
	low, high := r.bounds()
	otherLow, otherHigh := other.bounds()
	// Past here the two are taken to be independent, and the result to be independent of both. That can only add orders.
	switch op {
	case "+":
		if r.step == 0 || other.step == 0 {
			return randomBetween(low+otherLow, high+otherHigh).value(), true
		}
		if slices.Contains([]float64{r.step, -r.step}, other.step) {
			sum := randomBetween(0, r.count()+other.count()-1)
			sum.step, sum.shift = math.Abs(r.step), low+otherLow
			return sum.value(), true
		}
	case "<", "<=":
		if low > otherHigh || high < otherLow {
			return semantics.Bool(high < otherLow), true
		}
		m.Effects++ // a loop that tests this is not going round idly
		return semantics.Bool(hosting.Either(m, ruleRandom, m.Span(), "the first random number is smaller", "the first random number is larger")), true
	}
	return semantics.Undefined, false
}

// PinRandom branches on the value of a random whole number that has at most so many. It returns any other v as it is.
func PinRandom(m *machine, v value, most float64) value {
	if r, ok := randomOf(v); ok && r.count() <= most {
		return semantics.Number(r.pin(m))
	}
	return v
}

// Between returns a number that can be anywhere between two others.
func Between(low, high float64) value { return randomBetween(low, high).value() }
