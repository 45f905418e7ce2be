package builtin

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

const maxDigits = 100

// formatWith shows a number with a format that expects it finite and not negative.
func formatWith(m *js.Machine, v js.Value, format func(float64) string) js.Value {
	if isNonFinite(v) {
		return js.String(m.ToText(v))
	}
	signed := func(n float64) string {
		if n < 0 {
			return "-" + format(-n)
		}
		return format(math.Abs(n))
	}
	if low, high, ok := bounds(v); ok && signed(low) == signed(high) {
		return js.String(signed(low))
	}
	// The console takes the placeholder of a number to be short and decimal.
	if sample := format(1); len(sample) <= len("1.000") && format(10) == "10"+sample[1:] {
		return js.Text(m.ToText(v))
	}
	return js.Text(js.Placeholder("digits"))
}

func numberToFixed(m *js.Machine, c js.Call) js.Value {
	v, digits := thisNumber(m, c), m.ToInteger(c.Arg(0))
	if digits < 0 || digits > maxDigits {
		m.ThrowRangeError("toFixed() digits argument must be between 0 and 100")
	}
	return formatWith(m, v, func(n float64) string {
		if n >= 1e21 {
			return js.FormatNumber(n)
		}
		return new(big.Rat).SetFloat64(n).FloatString(digits) // rounds a tie up, as the standard does
	})
}

// significant returns count digits of n with a tie rounded up, and the exponent of the first.
// A count of 0 asks for as many as it takes to tell n from its neighbours.
func significant(n float64, count int) (digits string, exponent int) {
	precision := 770 // every digit that a float64 can have
	if count == 0 {
		precision = -1
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(n, 'e', precision, 64), "e")
	digits = strings.Replace(mantissa, ".", "", 1)
	exponent, _ = strconv.Atoi(power)
	if count == 0 {
		return digits, exponent
	}
	if digits[count] >= '5' {
		kept, _ := new(big.Int).SetString(digits[:count], 10)
		digits = kept.Add(kept, big.NewInt(1)).String()
		exponent += len(digits) - count
	}
	return digits[:count], exponent
}

// withPoint puts a decimal point after the first whole digits, unless none would follow.
func withPoint(digits string, whole int) string {
	return strings.TrimSuffix(digits[:whole]+"."+digits[whole:], ".")
}

func scientific(digits string, exponent int) string {
	if exponent < 0 {
		return withPoint(digits, 1) + "e" + strconv.Itoa(exponent)
	}
	return withPoint(digits, 1) + "e+" + strconv.Itoa(exponent)
}

func numberToExponential(m *js.Machine, c js.Call) js.Value {
	v, count := thisNumber(m, c), m.ToInteger(c.Arg(0))+1
	if !isNonFinite(v) && (count < 1 || count > maxDigits+1) {
		m.ThrowRangeError("toExponential() argument must be between 0 and 100")
	}
	if c.Arg(0).IsUndefined() {
		count = 0
	}
	return formatWith(m, v, func(n float64) string { return scientific(significant(n, count)) })
}

func numberToPrecision(m *js.Machine, c js.Call) js.Value {
	v, count := thisNumber(m, c), m.ToInteger(c.Arg(0))
	if c.Arg(0).IsUndefined() {
		return js.Text(m.ToText(v))
	}
	if !isNonFinite(v) && (count < 1 || count > maxDigits) {
		m.ThrowRangeError("toPrecision() argument must be between 1 and 100")
	}
	return formatWith(m, v, func(n float64) string {
		switch digits, exponent := significant(n, count); {
		case exponent < -6 || exponent >= count:
			return scientific(digits, exponent)
		case exponent < 0:
			return "0." + strings.Repeat("0", -exponent-1) + digits
		default:
			return withPoint(digits, exponent+1)
		}
	})
}

func numberToString(m *js.Machine, c js.Call) js.Value {
	v, radix := thisNumber(m, c), 10
	if !c.Arg(0).IsUndefined() {
		radix = m.ToInteger(c.Arg(0))
	}
	if radix < 2 || radix > len(digitSymbols) {
		m.ThrowRangeError("toString() radix %s be between 2 and 36", js.Placeholder("wording"))
	}
	if radix == 10 {
		return js.Text(m.ToText(v))
	}
	return formatWith(m, v, func(n float64) string { return inRadix(n, float64(radix)) })
}

// inRadix gives the digits of V8's DoubleToRadixCString (src/numbers/conversions.cc).
// The explicit conversions keep Go from fusing operations, which would round differently.
func inRadix(n, radix float64) string {
	whole, fraction := math.Modf(n)
	var digits []byte // of the fraction, as numbers
	// Digits stop once they tell n from its neighbours, which are twice margin away.
	margin := max((math.Nextafter(n, math.Inf(1))-n)/2, math.SmallestNonzeroFloat64)
	for fraction >= margin {
		var digit float64
		digit, fraction = math.Modf(float64(fraction * radix))
		digits, margin = append(digits, byte(digit)), float64(margin*radix)
		if (fraction > 0.5 || fraction == 0.5 && byte(digit)&1 == 1) && fraction+margin > 1 {
			for len(digits) > 0 && float64(digits[len(digits)-1]+1) == radix {
				digits = digits[:len(digits)-1]
			}
			if len(digits) > 0 {
				digits[len(digits)-1]++
			} else {
				whole++
			}
			break
		}
	}
	for i, digit := range digits {
		digits[i] = digitSymbols[digit]
	}
	front := ""
	for ; whole/radix >= 1<<53; whole /= radix {
		front += "0"
	}
	for more := true; more; more = whole > 0 {
		digit := math.Mod(whole, radix)
		front, whole = digitSymbols[int(digit):int(digit)+1]+front, (whole-digit)/radix
	}
	return withPoint(front+string(digits), len(front))
}
