package semantics

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/orderchk/orderchk/lang"
)

// Strings are WTF-8 (https://simonsapin.github.io/wtf-8/), so that printing and
// joining are cheap. These functions give the UTF-16 view that programs have.

// IsASCII reports whether the bytes of s are also its UTF-16 code units.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// DecodeRune returns the first code point of s, which may be a lone surrogate.
func DecodeRune(s string) (r rune, size int) { return lang.DecodeRune(s) }

// Units returns the UTF-16 code units of s.
func Units(s string) []uint16 {
	units := make([]uint16, 0, len(s))
	for s != "" {
		r, size := DecodeRune(s)
		if s = s[size:]; r > 0xffff {
			units = utf16.AppendRune(units, r)
		} else {
			units = append(units, uint16(r))
		}
	}
	return units
}

// A decodedString is a string with what WideUnits gave for it.
type decodedString struct {
	s     string
	units []uint16
}

// WideUnits returns the code units of s, not to be changed, or nil if s is ASCII. It
// remembers the last two long strings, so that a loop over their characters is linear.
func (m *Machine) WideUnits(s string) (units []uint16) {
	const long = 64
	for i := 0; len(s) >= long && i < len(m.decoded); i++ {
		if m.decoded[i].s == s {
			return m.decoded[i].units
		}
	}
	if !IsASCII(s) {
		units = Units(s)
	}
	if len(s) >= long {
		m.Work(len(s) >> 8)
		m.decoded = [...]decodedString{{s, units}, m.decoded[0]}
	}
	return units
}

// FromUnits returns the string that has these UTF-16 code units.
func FromUnits(units []uint16) string {
	text := make([]byte, 0, len(units))
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		if utf16.IsSurrogate(r) {
			text = append(text, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
		} else {
			text = utf8.AppendRune(text, r)
		}
	}
	return string(text)
}

// UnitCount returns the length of s as JavaScript counts it.
func UnitCount(s string) int {
	n := 0
	for i := range len(s) {
		if s[i] >= 0xf0 {
			n += 2
		} else if utf8.RuneStart(s[i]) {
			n++
		}
	}
	return n
}

// Substring returns the code units of s from start up to end, which are in range.
func Substring(s string, start, end int) string {
	if end <= len(s) && IsASCII(s[:end]) {
		return s[start:end]
	}
	return FromUnits(Units(s)[start:end])
}

// CompareStrings orders strings by code unit, as the < operator does.
func CompareStrings(a, b string) int { return slices.Compare(Units(a), Units(b)) }

// Concat joins two strings, either of which may be opaque.
func (m *Machine) Concat(a, b Value) Value {
	if size := len(a.str) + len(b.str); size > MaxStringBytes {
		m.CheckStringLength(size)
	}
	if b.kind == KindOpaque && IsPassage(b.str) && strings.HasSuffix(a.str, b.str) {
		return a // which matches the same texts, and keeps a loop that gathers unknown chunks finite
	}
	joined := Value{kind: max(a.kind, b.kind)}
	if cut := len(a.str) - 3; cut >= 0 && len(b.str) >= 3 && a.str[cut] == 0xed && b.str[0] == 0xed {
		// The halves of a surrogate pair may meet here.
		m.Work(len(a.str) >> 8)
		joined.str = a.str[:cut] + FromUnits(Units(a.str[cut:]+b.str[:3])) + b.str[3:]
	} else {
		joined.str = m.join(a.str, b.str)
	}
	return joined
}
