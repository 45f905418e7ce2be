package lang

import (
	"math/big"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// numberLiteral converts a token that the scanner accepted.
func (l *lowerer) numberLiteral(w lexeme) Expr {
	text := strings.ReplaceAll(w.text, "_", "")
	base := radix(text)
	switch {
	case base != 10:
		text = text[len("0x"):]
	case hasLeadingZero(text):
		if l.strict {
			fail(w.Span(), "a number cannot start with 0 in strict mode", "drop the zero, or write 0o for octal")
		}
		if !strings.ContainsAny(text, "89") {
			base = 8
		}
	}
	digits, isBig := strings.CutSuffix(text, "n")
	if base == 10 && !isBig {
		value, _ := strconv.ParseFloat(text, 64) // out of range gives Infinity, as it should
		return &NumberLit{Loc: w.Loc, Value: value}
	}
	if len(digits) > maxIntegerDigits {
		panic(tooManyDigits(w.Span()))
	}
	integer, _ := new(big.Int).SetString(digits, int(base))
	if isBig {
		return &BigIntLit{Loc: w.Loc, Value: integer}
	}
	value, _ := integer.Float64()
	return &NumberLit{Loc: w.Loc, Value: value}
}

func (l *lowerer) stringValue(w lexeme) string {
	value, bad := cook(w.text[1:len(w.text)-1], !l.strict)
	if bad != (Span{}) {
		l.failEscape(bad, w.Start+1)
	}
	return value
}

func (l *lowerer) failEscape(escape Span, offset int32) {
	span := Span{escape.Start + offset, escape.End + offset}
	text := l.text[span.Start:span.End]
	if isDigit(rune(text[1])) {
		fail(span, "an octal escape is not allowed in strict mode or in a template", `write it in hexadecimal, as in \x1b`)
	}
	fail(span, quote(text)+" is not a complete escape", `write \\ for a backslash`)
}

// nameValue returns a name with its \u escapes resolved.
func nameValue(text string) string {
	name, _ := cook(text, false)
	return name
}

func (l *lowerer) templateChunk(w lexeme, tagged bool) TemplateChunk {
	cooked, bad := cook(w.text, false)
	if bad != (Span{}) && !tagged {
		l.failEscape(bad, w.Start)
	}
	raw := strings.ReplaceAll(strings.ReplaceAll(w.text, "\r\n", "\n"), "\r", "\n")
	return TemplateChunk{Raw: raw, Cooked: cooked, Invalid: bad != (Span{})}
}

// cook resolves escapes and line endings (https://tc39.es/ecma262/#sec-static-semantics-sv).
// If an escape is not valid, it returns only that escape's place in text.
func cook(text string, allowOctal bool) (value string, bad Span) {
	if !strings.ContainsAny(text, "\\\r") {
		return text, Span{}
	}
	s := scanner{text: text}
	out := make([]byte, 0, len(text))
	for s.pos < len(text) {
		start := s.pos
		r := s.advance()
		switch {
		case r == '\r':
			s.accept("\n")
			r = '\n'
		case r != '\\':
		case s.accept("\r\n"):
			continue
		case isLineEnd(s.peek()):
			s.advance()
			continue
		default:
			if r = s.escape(allowOctal); r < 0 {
				return "", s.from(start)
			}
		}
		out = appendWTF8(out, r)
	}
	return string(out), Span{}
}

// escape reads what follows a backslash in a string.
func (s *scanner) escape(allowOctal bool) rune {
	r := s.advance()
	if i := strings.IndexRune("bfnrtv", r); i >= 0 {
		return rune("\b\f\n\r\t\v"[i])
	}
	switch {
	case r == 'x':
		return s.hexDigits(2)
	case r == 'u':
		return s.unicodeEscape()
	case r == '0' && !isDigit(s.peek()):
		return 0
	case isDigit(r) && !allowOctal:
		return badEscape
	case digitValue(r) < 8:
		return s.octalEscape(r)
	}
	return r
}

// octalEscape reads the rest of an escape of up to three digits and up to \377.
func (s *scanner) octalEscape(first rune) rune {
	r := first - '0'
	for n := 1; n < 3 && r < 0o40 && digitValue(s.peek()) < 8; n++ {
		r = r<<3 | (s.advance() - '0')
	}
	return r
}

// appendWTF8 appends r, joining a low surrogate to a high one before it.
func appendWTF8(out []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r)
	}
	if n := len(out) - 3; n >= 0 {
		high, _ := DecodeRune(string(out[n:]))
		if pair := utf16.DecodeRune(high, r); pair != utf8.RuneError {
			return utf8.AppendRune(out[:n], pair)
		}
	}
	return append(out, 0xed, 0x80|byte(r>>6)&0x3f, 0x80|byte(r)&0x3f)
}

// DecodeRune is utf8.DecodeRuneInString, but also decodes a lone surrogate.
func DecodeRune(text string) (r rune, size int) {
	if len(text) >= 3 && text[0] == 0xed && text[1] >= 0xa0 {
		return 0xd000 | rune(text[1]&0x3f)<<6 | rune(text[2]&0x3f), 3
	}
	return utf8.DecodeRuneInString(text)
}
