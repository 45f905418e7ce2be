package semantics

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

// The conversions of https://tc39.es/ecma262/#sec-type-conversion.

// Truthy is ToBoolean.
func (m *Machine) Truthy(v Value) bool {
	switch v.kind {
	case KindBool, KindNumber:
		return v.num != 0 && !math.IsNaN(v.num)
	case KindString:
		return v.str != ""
	case KindSymbol, KindObject:
		return !v.IsUntyped() || v.untyped().Truthy(m, v.obj)
	case KindOpaque:
		return !m.opaqueEquals(v, String(""))
	case KindUnknown:
		return !m.StrictEquals(v, Int(0))
	default:
		return false
	}
}

// A Hint is the type that ToPrimitive prefers.
type Hint string

// The hints, as Symbol.toPrimitive receives them.
const (
	HintDefault Hint = "default"
	HintNumber  Hint = "number"
	HintString  Hint = "string"
)

// ToPrimitive converts an object, and returns any other value as it is.
func (m *Machine) ToPrimitive(v Value, hint Hint) Value {
	if v.kind != KindObject {
		return v
	}
	convert := m.GetMethod(v, SymbolToPrimitive)
	if convert.IsUndefined() {
		return m.OrdinaryToPrimitive(v, hint)
	}
	result := m.Call(convert, v, String(string(hint)))
	if result.IsObject() {
		m.ThrowTypeError("Cannot convert object to primitive value")
	}
	return result
}

// OrdinaryToPrimitive converts an object with its valueOf and toString.
func (m *Machine) OrdinaryToPrimitive(v Value, hint Hint) Value {
	methods := [...]string{"valueOf", "toString"}
	if hint == HintString {
		methods[0], methods[1] = methods[1], methods[0]
	}
	for _, key := range methods {
		if f := m.Get(v, key); f.IsCallable() {
			if result := m.Call(f, v); !result.IsObject() {
				return result
			}
		}
	}
	m.ThrowTypeError("Cannot convert object to primitive value")
	return Undefined
}

// ToNumeric converts v to a number, or to an unknown number.
func (m *Machine) ToNumeric(v Value) Value {
	switch v = m.ToPrimitive(v, HintNumber); v.kind {
	case KindNumber, KindUnknown:
		return v
	case KindNull, KindBool:
		return Number(v.num)
	case KindString:
		return Number(ParseNumber(v.str))
	case KindSymbol:
		m.ThrowTypeError("Cannot convert a Symbol value to a number")
	case KindOpaque:
		if IsPassage(v.str) {
			return SomeNumber()
		}
		m.RefuseUnknown(v)
	}
	return Number(math.NaN())
}

// ToNumber converts v to a number. An unknown number is asked for its "value", which may branch or refuse.
func (m *Machine) ToNumber(v Value) float64 {
	if v = m.ToNumeric(v); v.kind == KindUnknown {
		v = m.ApplyUnknown("value", v, Undefined)
	}
	return v.num
}

// ToInteger is ToIntegerOrInfinity, clamped to the safe integers.
func (m *Machine) ToInteger(v Value) int {
	const maxSafe = 1<<53 - 1
	n := m.ToNumber(v)
	if math.IsNaN(n) {
		return 0
	}
	return int(max(-maxSafe, min(maxSafe, n)))
}

// ToInt32 converts v as the bitwise operators do.
func (m *Machine) ToInt32(v Value) int32 { return wrapInt32(m.ToNumber(v)) }

func wrapInt32(n float64) int32 {
	if math.Abs(n) < 1<<53 {
		return int32(int64(n))
	}
	if math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return int32(int64(math.Mod(n, 1<<32)))
}

// LengthOf is LengthOfArrayLike.
func (m *Machine) LengthOf(v Value) int { return max(0, m.ToInteger(m.Get(v, "length"))) }

// ToText converts v to a string that may have placeholders. [Text] makes a value of it.
func (m *Machine) ToText(v Value) string {
	switch v = m.ToPrimitive(v, HintString); v.kind {
	case KindString, KindOpaque:
		return v.str
	case KindNumber:
		return FormatNumber(v.num)
	case KindBool:
		return strconv.FormatBool(v.Bool())
	case KindNull:
		return "null"
	case KindUnknown:
		return Placeholder(v.obj.builtin.Domain.Label)
	case KindSymbol:
		m.ThrowTypeError("Cannot convert a Symbol value to a string")
	}
	return "undefined"
}

// ToString converts v to a string that is wholly known, and refuses any other.
func (m *Machine) ToString(v Value) string {
	switch v = m.ToPrimitive(v, HintString); v.kind {
	case KindOpaque:
		m.RefuseUnknown(v)
	case KindUnknown:
		return FormatNumber(m.ToNumber(v))
	}
	return m.ToText(v)
}

// ToKey is ToPropertyKey.
func (m *Machine) ToKey(v Value) string {
	if v = m.ToPrimitive(v, HintString); v.kind == KindSymbol {
		return v.str
	}
	return m.ToString(v)
}

// ToObject boxes a primitive.
func (m *Machine) ToObject(v Value) *Object {
	if v.kind == KindObject {
		return v.obj
	}
	if v.IsNullish() {
		m.ThrowTypeError("Cannot convert undefined or null to object")
	}
	return NewInstance(ClassPrimitive, m.primitivePrototype(v), v)
}

func (m *Machine) primitivePrototype(v Value) *Object {
	switch v.kind {
	case KindString, KindOpaque:
		return m.Intrinsic(StringPrototype)
	case KindNumber, KindUnknown:
		return m.Intrinsic(NumberPrototype)
	case KindSymbol:
		return m.Intrinsic(SymbolPrototype)
	default:
		return m.Intrinsic(BooleanPrototype)
	}
}

// FormatNumber is https://tc39.es/ecma262/#sec-numeric-types-number-tostring in base ten.
func FormatNumber(n float64) string {
	switch size := math.Abs(n); {
	case size < 1<<53 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	case math.IsNaN(n):
		return "NaN"
	case n < 0:
		return "-" + FormatNumber(size)
	case math.IsInf(n, 0):
		return "Infinity"
	case size >= 1e-6 && size < 1e21:
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	// Go pads the exponent to two digits.
	return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
}

// Spaces holds the standard's WhiteSpace and LineTerminator characters.
const Spaces = "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"

// ParseNumber is https://tc39.es/ecma262/#sec-stringtonumber.
func ParseNumber(s string) float64 {
	s = strings.Trim(s, Spaces)
	if s == "" {
		return 0
	}
	if len(s) > 2 && s[0] == '0' {
		if i := strings.IndexByte("box", s[1]|0x20); i >= 0 {
			return parseDigits(s[2:], [...]int{2, 8, 16}[i])
		}
	}
	// Go also reads "inf", "nan", underscores and hexadecimal fractions.
	if rest := strings.TrimLeft(s, "+-.eE0123456789"); rest != "" && rest != "Infinity" {
		return math.NaN()
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil && !math.IsInf(n, 0) {
		return math.NaN()
	}
	return n
}

func parseDigits(digits string, base int) float64 {
	whole, ok := new(big.Int).SetString(digits, base)
	if !ok || digits[0] == '+' || digits[0] == '-' {
		return math.NaN()
	}
	n, _ := whole.Float64()
	return n
}
