package builtin

import (
	"fmt"
	"strings"
	"unicode"

	js "github.com/orderchk/orderchk/semantics"
)

// caseMethod returns a method that maps each character. convert gives "" for one that it does not know.
func caseMethod(name string, convert func(rune) string) js.Member {
	return js.Method(name, 0, func(m *js.Machine, c js.Call) js.Value {
		result := textBuilder{m: m}
		for _, s := range splitPlaceholders(thisText(m, c)) {
			if isOpaque(s) {
				result.add(blur(s).Str())
				continue
			}
			for s != "" {
				r, size := js.DecodeRune(s)
				converted := s[:size]
				if !unicode.Is(unicode.Cs, r) {
					converted = convert(r)
				}
				if converted == "" || hasRecentCase(r) {
					m.Refuse(fmt.Sprintf("String.prototype.%s of %U", name, r))
				}
				result.add(converted)
				s = s[size:]
			}
		}
		return result.value()
	})
}

// hasRecentCase reports whether r may have gained a case partner after Unicode 15, the version that Go has.
func hasRecentCase(r rune) bool {
	return r == 0x19b || r == 0x264 || r == 0x1c89 || r == 0x1c8a || r >= 0xa7cb && r <= 0xa7ef ||
		r >= 0x10d40 && r <= 0x10d8f || r >= 0x16ea0 && r <= 0x16edf
}

// toLower leaves out sigma, whose small form depends on its place in a word.
func toLower(r rune) string {
	switch r {
	case 'Σ':
		return ""
	case 'İ':
		return "i\u0307"
	}
	return string(unicode.ToLower(r))
}

// toUpper leaves out the rare letters that Unicode's SpecialCasing.txt expands to several.
func toUpper(r rune) string {
	switch {
	case r == 'ß':
		return "SS"
	case r > unicode.MaxLatin1 && strings.ContainsRune("ŉǰΐΰևẖẗẘẙẚ", r), r >= 0x1f50 && r <= 0x1ffc, r >= 0xfb00 && r <= 0xfb17:
		return ""
	}
	return string(unicode.ToUpper(r))
}
