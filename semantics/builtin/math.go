package builtin

import (
	"math"
	"math/bits"

	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/ir"
)

// Math is the Math object, to which the host adds random.
var Math = &js.Builtin{Name: "Math", Unmodelled: "f16round"}

func init() {
	defineGlobal(Math)
	Math.Add(pure(
		mathFunction("floor", math.Floor),
		mathFunction("ceil", math.Ceil),
		mathFunction("round", round),
		mathFunction("trunc", math.Trunc),
		mathFunction("abs", math.Abs),
		mathFunction("sign", sign),
		mathFunction("sqrt", math.Sqrt),
		mathFunction("fround", func(x float64) float64 { return float64(float32(x)) }),
		js.Method("max", 2, extreme(1)),
		js.Method("min", 2, extreme(-1)),
		js.Method("pow", 2, func(m *js.Machine, c js.Call) js.Value {
			return m.Binary(ir.Power, m.ToNumeric(c.Arg(0)), m.ToNumeric(c.Arg(1)))
		}),
		js.Method("hypot", 2, mathHypot),
		js.Method("clz32", 1, func(m *js.Machine, c js.Call) js.Value {
			return js.Int(bits.LeadingZeros32(uint32(m.ToInt32(c.Arg(0)))))
		}),
		js.Method("imul", 2, func(m *js.Machine, c js.Call) js.Value { return js.Int(int(m.ToInt32(c.Arg(0)) * m.ToInt32(c.Arg(1)))) }),
		js.Method("atan2", 2, mathAtan2),
		approximation("acos", math.Acos),
		approximation("acosh", math.Acosh),
		approximation("asin", math.Asin),
		approximation("asinh", math.Asinh),
		approximation("atan", math.Atan),
		approximation("atanh", math.Atanh),
		approximation("cbrt", math.Cbrt),
		approximation("cos", math.Cos),
		approximation("cosh", math.Cosh),
		approximation("exp", math.Exp),
		approximation("expm1", math.Expm1),
		approximation("log", math.Log),
		approximation("log10", math.Log10),
		approximation("log1p", math.Log1p),
		approximation("log2", math.Log2),
		approximation("sin", math.Sin),
		approximation("sinh", math.Sinh),
		approximation("tan", math.Tan),
		approximation("tanh", math.Tanh),
	)...)
	Math.Add(
		js.Constant("E", js.Number(math.E)),
		js.Constant("LN10", js.Number(math.Ln10)),
		js.Constant("LN2", js.Number(math.Ln2)),
		js.Constant("LOG10E", js.Number(math.Log10E)),
		js.Constant("LOG2E", js.Number(math.Log2E)),
		js.Constant("PI", js.Number(math.Pi)),
		js.Constant("SQRT1_2", js.Number(math.Sqrt2/2)),
		js.Constant("SQRT2", js.Number(math.Sqrt2)),
		js.Tag("Math"),
	)
}

// mathFunction returns a function whose result IEEE 754 fixes, and which is monotonic on each side of zero.
func mathFunction(name string, f func(float64) float64) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		x := m.ToNumeric(c.Arg(0))
		if x.Kind() == js.KindNumber {
			return js.Number(f(x.Float()))
		}
		if low, high, ok := bounds(x); ok && low < 0 && high > 0 {
			return between(m, f(low), f(0), f(high))
		} else if ok {
			return between(m, f(low), f(high))
		}
		return m.ApplyUnknown(name, x, js.Undefined)
	})
}

// round takes a tie towards positive infinity, and keeps the sign of zero.
func round(x float64) float64 {
	up := math.Ceil(x)
	if up-0.5 > x {
		return up - 1
	}
	return up
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// extreme returns Math.max for a direction of 1, and Math.min for -1.
func extreme(direction int) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		best := js.Number(math.Inf(-direction))
		for i, arg := range c.Args {
			x := m.ToNumeric(arg)
			switch known := x.Kind() == js.KindNumber && best.Kind() == js.KindNumber; {
			case known && direction > 0:
				best = js.Number(max(best.Float(), x.Float()))
			case known:
				best = js.Number(min(best.Float(), x.Float()))
			case i == 0, math.IsNaN(x.Float()), direction > 0 && isLess(m, best, x), direction < 0 && isLess(m, x, best):
				best = x
			}
		}
		return best
	}
}

// mathHypot scales by the largest argument and adds with Kahan's compensation, as V8's src/builtins/math.tq does.
func mathHypot(m *js.Machine, c js.Call) js.Value {
	sizes, largest, infinite := make([]float64, len(c.Args)), 0.0, false
	for i, arg := range c.Args {
		sizes[i] = math.Abs(m.ToNumber(arg))
		largest, infinite = max(largest, sizes[i]), infinite || math.IsInf(sizes[i], 0)
	}
	if infinite {
		return js.Number(math.Inf(1))
	}
	if largest == 0 {
		return js.Int(0)
	}
	sum, lost := 0.0, 0.0
	for _, size := range sizes {
		scaled := size / largest
		term := float64(scaled*scaled) - lost
		next := sum + term
		sum, lost = next, next-sum-term
	}
	return js.Number(math.Sqrt(sum) * largest)
}
