package builtin

import (
	"math"
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

// The standard leaves the last digits of functions such as Math.sin open, and they differ
// between builds of V8. So such a result is an unknown number within tight bounds. It prints as a
// placeholder, yet comparing or rounding it works whenever the bounds agree on the answer.

var approximate = &js.Builtin{Name: "approximate number", Domain: &js.Domain{Label: "number"}}

func init() { approximate.Domain.Apply = applyApproximate }

// tolerance is a relative error far above that of Go's functions and of V8's.
const tolerance = 0x1p-47

// bounds returns the least and the greatest value of a number or an approximate one.
func bounds(v js.Value) (low, high float64, ok bool) {
	if o := v.Unknown(approximate); o != nil {
		return o.Slots()[0].Float(), o.Slots()[1].Float(), true
	}
	return v.Float(), v.Float(), v.Kind() == js.KindNumber
}

// between returns a number that lies between the least and the greatest of some candidates.
func between(m *js.Machine, candidates ...float64) js.Value {
	low, high := slices.Min(candidates), slices.Max(candidates)
	if low == high && math.Signbit(low) == math.Signbit(high) {
		return js.Number(low)
	}
	if isNonFinite(js.Number(high - low)) {
		m.Refuse("an approximate result that may not be finite")
	}
	return js.NewUnknown(approximate, js.Number(low), js.Number(high))
}

// widen returns the bounds of a value that is within tolerance of x.
func widen(x float64) (low, high float64) {
	margin := math.Abs(x)*tolerance + 0x1p-1070
	return x - margin, x + margin
}

func approximation(name string, f func(float64) float64) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		v := m.ToNumeric(c.Arg(0))
		if v.Kind() == js.KindUnknown {
			return m.ApplyUnknown(name, v, js.Undefined)
		}
		x := v.Float()
		if y, ok := exactResult(name, x, f(x)); ok {
			return js.Number(y)
		}
		// Go's error is that of a slightly wrong argument, and of a slightly wrong result.
		below, above := widen(x)
		if periodic := name == "sin" || name == "cos"; periodic && above-below > 1e-8 {
			return between(m, max(-1, f(x)-(above-below)), min(1, f(x)+(above-below)))
		}
		if name == "tan" && (above-below > 1 || f(below) > f(above)) || math.Abs(x) < 0x1p-1022 {
			m.Refuse("Math." + name + " of " + js.FormatNumber(x))
		}
		var candidates []float64
		for _, y := range [...]float64{f(below), f(x), f(above)} {
			if low, high := widen(y); !math.IsNaN(y) {
				candidates = append(candidates, low, high)
			}
		}
		return between(m, candidates...)
	})
}

// exactResult returns the result that every version gives for x, if there is one. y is Go's result.
func exactResult(name string, x, y float64) (exact float64, ok bool) {
	whole := math.Round(y)
	switch {
	case x == 0, math.IsInf(x, 0), math.IsNaN(y), math.Abs(x) == 1 && y == 0:
		return y, true
	case math.IsInf(y, 0):
		return y, math.Abs(x) == 1 || math.Abs(x) > 711 // where exp, sinh and cosh have all overflowed
	case name == "exp" && x < -746:
		return 0, true
	case name == "log2":
		return whole, x == math.Ldexp(1, int(whole))
	case name == "log10":
		return whole, whole >= 0 && whole <= 22 && x == math.Pow10(int(whole))
	case name == "cbrt":
		return whole, math.Abs(x) < maxSafeInteger && x == whole*whole*whole
	}
	return 0, false
}

func mathAtan2(m *js.Machine, c js.Call) js.Value {
	y, x := m.ToNumber(c.Arg(0)), m.ToNumber(c.Arg(1))
	angle := math.Copysign(math.Atan2(y, x), y)
	if x == 0 || y == 0 || math.IsNaN(angle) || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return js.Number(angle)
	}
	low, high := widen(angle)
	return between(m, low, high)
}

// applyApproximate is interval arithmetic. Rounding never reverses an order, so the corners bound the result.
func applyApproximate(m *js.Machine, op string, a, b js.Value) (js.Value, bool) {
	aLow, aHigh, aKnown := bounds(a)
	if op == "neg" {
		return between(m, -aLow, -aHigh), true
	}
	bLow, bHigh, bKnown := bounds(b)
	if !aKnown || !bKnown {
		return js.Undefined, false
	}
	corners := func(f func(x, y float64) float64) js.Value {
		return between(m, f(aLow, bLow), f(aLow, bHigh), f(aHigh, bLow), f(aHigh, bHigh))
	}
	switch {
	case op == "+":
		return corners(func(x, y float64) float64 { return x + y }), true
	case op == "-":
		return corners(func(x, y float64) float64 { return x - y }), true
	case op == "*":
		return corners(func(x, y float64) float64 { return x * y }), true
	case op == "/" && (bLow > 0 || bHigh < 0):
		return corners(func(x, y float64) float64 { return x / y }), true
	case op == "<":
		return js.Bool(aHigh < bLow), (aHigh < bLow) == (aLow < bHigh)
	case op == "<=":
		return js.Bool(aHigh <= bLow), (aHigh <= bLow) == (aLow <= bHigh)
	case op == "===":
		return js.Bool(a == b), a == b || aHigh < bLow || bHigh < aLow
	}
	return js.Undefined, false
}
