package builtin

import (
	"encoding/hex"
	"strings"
	"unicode/utf8"

	js "github.com/orderchk/orderchk/semantics"
)

const (
	uriUnreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.!~*'()"
	uriReserved   = ";/?:@&=+$,#"
)

func init() {
	js.Globals.Add(pure(
		uriFunction("decodeURI", decodeURI, uriReserved),
		uriFunction("decodeURIComponent", decodeURI, ""),
		uriFunction("encodeURI", encodeURI, uriUnreserved+uriReserved),
		uriFunction("encodeURIComponent", encodeURI, uriUnreserved),
	)...)
}

// uriFunction returns a function that converts all characters but those in kept.
func uriFunction(name string, convert func(s, kept string) (string, bool), kept string) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		result, ok := convert(m.ToString(c.Arg(0)), kept)
		if !ok {
			m.Throw(m.Errorf(uriErrorPrototype, "URI malformed"))
		}
		m.CheckStringLength(len(result))
		return js.String(result)
	})
}

func encodeURI(s, kept string) (string, bool) {
	const digits = "0123456789ABCDEF"
	var result []byte
	for _, c := range []byte(s) {
		if strings.IndexByte(kept, c) >= 0 {
			result = append(result, c)
		} else {
			result = append(result, '%', digits[c>>4], digits[c&0xf])
		}
	}
	return string(result), utf8.ValidString(s)
}

func decodeURI(s, kept string) (string, bool) {
	var result []byte
	for s != "" {
		if s[0] != '%' {
			result, s = append(result, s[0]), s[1:]
			continue
		}
		start := len(result)
		for ; strings.HasPrefix(s, "%"); s = s[3:] {
			octet, err := hex.DecodeString(s[1:min(3, len(s))])
			if err != nil || len(octet) == 0 {
				return "", false
			}
			if strings.IndexByte(kept, octet[0]) >= 0 {
				octet = []byte(s[:3])
			}
			result = append(result, octet...)
		}
		if !utf8.Valid(result[start:]) {
			return "", false
		}
	}
	return string(result), true
}
