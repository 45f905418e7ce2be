package builtin

import (
	"math"
	"math/big"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

func init() {
	construct := func(m *js.Machine, c js.Call) js.Value {
		return boxed(m, c, js.NumberPrototype, m.ToNumeric(argOr(c, 0, js.Int(0))))
	}
	b := &js.Builtin{Name: "Number", Length: 1, Call: construct, Construct: construct, Pure: true}
	defineClass(b, js.NumberPrototype)
	parsers := pure(js.Method("parseFloat", 1, parseFloat), js.Method("parseInt", 2, parseInt))
	js.Globals.Add(parsers...)
	js.Globals.Add(pure(
		js.Method("isFinite", 1, func(m *js.Machine, c js.Call) js.Value { return js.Bool(isFinite(m, m.ToNumeric(c.Arg(0)))) }),
		js.Method("isNaN", 1, func(m *js.Machine, c js.Call) js.Value { return js.Bool(isNaN(m, m.ToNumeric(c.Arg(0)))) }),
	)...)
	b.Add(parsers...)
	b.Add(pure(
		numberTest("isFinite", isFinite),
		numberTest("isInteger", isInteger),
		numberTest("isNaN", isNaN),
		numberTest("isSafeInteger", func(m *js.Machine, n js.Value) bool {
			return isInteger(m, n) && math.Abs(m.ToNumber(n)) <= maxSafeInteger
		}),
	)...)
	b.Add(
		js.Constant("EPSILON", js.Number(0x1p-52)),
		js.Constant("MAX_SAFE_INTEGER", js.Number(maxSafeInteger)),
		js.Constant("MAX_VALUE", js.Number(math.MaxFloat64)),
		js.Constant("MIN_SAFE_INTEGER", js.Number(-maxSafeInteger)),
		js.Constant("MIN_VALUE", js.Number(math.SmallestNonzeroFloat64)),
		js.Constant("NaN", js.Number(math.NaN())),
		js.Constant("NEGATIVE_INFINITY", js.Number(math.Inf(-1))),
		js.Constant("POSITIVE_INFINITY", js.Number(math.Inf(1))),
	)
	js.NumberPrototype.Add(pure(
		js.Method("toExponential", 1, numberToExponential),
		js.Method("toFixed", 1, numberToFixed),
		js.Method("toPrecision", 1, numberToPrecision),
		js.Method("toString", 1, numberToString),
		js.Method("valueOf", 0, thisNumber),
	)...)
	js.NumberPrototype.Unmodelled = "toLocaleString"
}

func thisNumber(m *js.Machine, c js.Call) js.Value { return thisPrimitive(m, c, "Number", "number") }

func numberTest(name string, test func(*js.Machine, js.Value) bool) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		return js.Bool(c.Arg(0).TypeOf() == "number" && test(m, c.Arg(0)))
	})
}

// isNonFinite reports whether v is known to be NaN or infinite.
func isNonFinite(v js.Value) bool { return math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0) }

// isNaN and isFinite are comparisons, which the domain of an unknown number can answer or refuse.
func isNaN(m *js.Machine, n js.Value) bool { return !m.StrictEquals(n, n) }

func isFinite(m *js.Machine, n js.Value) bool {
	return isLess(m, js.Number(math.Inf(-1)), n) && isLess(m, n, js.Number(math.Inf(1)))
}

func isInteger(m *js.Machine, n js.Value) bool {
	return isFinite(m, n) && m.StrictEquals(truncate(m, n), n)
}

func truncate(m *js.Machine, n js.Value) js.Value {
	if n.Kind() == js.KindUnknown {
		return m.ApplyUnknown("trunc", n, js.Undefined)
	}
	return js.Number(math.Trunc(n.Float()))
}

// cutSign removes leading space and a sign from s.
func cutSign(s string) (sign float64, rest string) {
	s = strings.TrimLeft(s, js.Spaces)
	if rest, negative := strings.CutPrefix(s, "-"); negative {
		return -1, rest
	}
	return 1, strings.TrimPrefix(s, "+")
}

const digitSymbols = "0123456789abcdefghijklmnopqrstuvwxyz"

// countDigits returns how many digits of a radix s starts with.
func countDigits(s string, radix int) int {
	symbols := digitSymbols[:radix]
	return len(s) - len(strings.TrimLeft(s, symbols+strings.ToUpper(symbols)))
}

func parseFloat(m *js.Machine, c js.Call) js.Value {
	if c.Arg(0).Kind() == js.KindUnknown {
		return c.Arg(0)
	}
	text := m.ToText(c.Arg(0))
	if js.IsPassage(text) {
		return js.SomeNumber()
	}
	sign, s := cutSign(m.ToString(js.Text(text)))
	if strings.HasPrefix(s, "Infinity") {
		return js.Number(math.Inf(int(sign)))
	}
	end := countDigits(s, 10)
	if strings.HasPrefix(s[end:], ".") {
		end += 1 + countDigits(s[end+1:], 10)
	}
	if end == 0 {
		return js.Number(math.NaN())
	}
	if end < len(s) && s[end]|0x20 == 'e' {
		digits := end + 1
		if digits < len(s) && (s[digits] == '+' || s[digits] == '-') {
			digits++
		}
		if n := countDigits(s[digits:], 10); n > 0 {
			end = digits + n
		}
	}
	return js.Number(sign * js.ParseNumber(s[:end]))
}

func parseInt(m *js.Machine, c js.Call) js.Value {
	// This assumes that the number does not print with an exponent, as one below 1e-6 would.
	if c.Arg(0).Kind() == js.KindUnknown && (c.Arg(1).IsUndefined() || c.Arg(1) == js.Int(10)) {
		return truncate(m, c.Arg(0))
	}
	text := m.ToPrimitive(c.Arg(0), js.HintString)
	if js.IsPassage(text.Str()) && !c.Arg(1).IsObject() {
		return js.SomeNumber()
	}
	sign, s := cutSign(m.ToString(text))
	radix := int(m.ToInt32(c.Arg(1)))
	if (radix == 0 || radix == 16) && len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' {
		radix, s = 16, s[2:]
	} else if radix == 0 {
		radix = 10
	}
	if radix < 2 || radix > len(digitSymbols) || countDigits(s, radix) == 0 {
		return js.Number(math.NaN())
	}
	const overflowing = 1100 // digits, in any radix
	s = "0" + strings.TrimLeft(s[:countDigits(s, radix)], "0")
	whole, _ := new(big.Int).SetString(s[:min(len(s), overflowing)], radix)
	n, _ := whole.Float64()
	if n > maxSafeInteger && radix != 10 && radix&(radix-1) != 0 {
		m.Refuse("the rounding of parseInt beyond 2^53 in this radix")
	}
	return js.Number(sign * n)
}
