package lang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"
)

// A scanner cuts text into tokens (https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar).
// It knows nothing of their context. Its methods report errors with fail.
type scanner struct {
	text     string
	pos      int
	module   bool
	comments []Comment
}

func (s *scanner) from(start int) Span { return Span{int32(start), int32(s.pos)} }

func (s *scanner) ahead(prefix string) bool { return strings.HasPrefix(s.text[s.pos:], prefix) }

func (s *scanner) accept(prefix string) bool {
	found := s.ahead(prefix)
	if found {
		s.pos += len(prefix)
	}
	return found
}

// endOfText is what peek returns after the last character.
const endOfText = -1

func (s *scanner) peek() rune {
	if s.pos >= len(s.text) {
		return endOfText
	}
	if c := s.text[s.pos]; c < utf8.RuneSelf {
		return rune(c)
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.pos:])
	return r
}

func (s *scanner) advance() rune {
	r, size := utf8.DecodeRuneInString(s.text[s.pos:])
	if size == 0 {
		return endOfText
	}
	s.pos += size
	return r
}

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

func isSpace(r rune) bool {
	return r == ' ' || r == '\t' || r == '\v' || r == '\f' || r == '\ufeff' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNameStart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '$' || r == '_'
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start) && !unicode.Is(unicode.Pattern_Syntax, r)
}

func isNamePart(r rune) bool {
	if r < utf8.RuneSelf {
		return isNameStart(r) || isDigit(r)
	}
	// Unicode 15.1 added the two joiners and the two katakana middle dots to ID_Continue.
	return isNameStart(r) || strings.ContainsRune("\u200c\u200d\u30fb\uff65", r) ||
		unicode.In(r, unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

// skipSpace skips white space and comments, and reports whether a line ended.
// The start of the text counts as the end of a line.
func (s *scanner) skipSpace() (newline bool) {
	newline = s.pos == 0
	for {
		start := s.pos
		switch r := s.peek(); {
		case isSpace(r):
			s.advance()
		case isLineEnd(r):
			s.advance()
			newline = true
		case s.accept("//"), !s.module && (s.accept("<!--") || newline && s.accept("-->")):
			text := s.restOfLine()
			s.comments = append(s.comments, Comment{Loc: Loc(s.from(start)), Text: text})
		case start == 0 && s.accept("#!"):
			s.restOfLine()
		case s.accept("/*"):
			text, _, closed := strings.Cut(s.text[s.pos:], "*/")
			if !closed {
				fail(s.from(start), "this comment is never closed", "end it with */")
			}
			s.pos += len(text) + len("*/")
			s.comments = append(s.comments, Comment{Loc: Loc(s.from(start)), Text: text, Block: true})
			newline = newline || strings.ContainsFunc(text, isLineEnd)
		default:
			return newline
		}
	}
}

func (s *scanner) restOfLine() string {
	line := s.text[s.pos:]
	if end := strings.IndexFunc(line, isLineEnd); end >= 0 {
		line = line[:end]
	}
	s.pos += len(line)
	return line
}

// scan reads one token. Every word comes back as a tName.
func (s *scanner) scan(slashOpensRegExp bool) lexer.TokenType {
	start := s.pos
	switch r := s.peek(); {
	case r == endOfText:
		return lexer.EOF
	case isNameStart(r) || r == '\\':
		s.scanName()
		return tName
	case isDigit(r) || r == '.' && s.digitAt(start+1):
		s.scanNumber()
		return tAtom
	case r == '"' || r == '\'':
		s.scanString()
		return tString
	case r == '/' && slashOpensRegExp:
		s.scanRegExp()
		return tAtom
	case s.accept("#"):
		if s.scanName(); s.pos == start+1 {
			fail(s.from(start), "unexpected character `#`", "a comment starts with //")
		}
		return tPrivate
	}
	const longestPunctuator = len(">>>=")
	for end := min(start+longestPunctuator, len(s.text)); end > start; end-- {
		text := s.text[start:end]
		// In a?.5:1 the dot belongs to the number.
		if typ := punctuatorType(text); typ != tInvalid && (text != "?." || !s.digitAt(end)) {
			s.pos = end
			return typ
		}
	}
	r := s.advance()
	message := fmt.Sprintf("unexpected character %U", r)
	if unicode.IsGraphic(r) {
		message = fmt.Sprintf("unexpected character `%c`", r)
	}
	panic(syntaxError(s.from(start), message, ""))
}

func (s *scanner) digitAt(i int) bool { return i < len(s.text) && isDigit(rune(s.text[i])) }

func (s *scanner) scanName() {
	for fits := isNameStart; ; fits = isNamePart {
		start := s.pos
		switch {
		case s.accept(`\`):
			if !s.accept("u") || !fits(s.unicodeEscape()) {
				fail(s.from(start), "a backslash outside a string must start the \\u escape of a letter", "")
			}
		case fits(s.peek()):
			s.advance()
		default:
			return
		}
	}
}

// badEscape is returned in place of a character that is not well spelled.
const badEscape = -2

// unicodeEscape reads what follows \u.
func (s *scanner) unicodeEscape() rune {
	if !s.accept("{") {
		return s.hexDigits(4)
	}
	r := s.hexDigits(1)
	for r >= 0 && r <= unicode.MaxRune {
		if s.accept("}") {
			return r
		}
		r = r<<4 | s.hexDigits(1)
	}
	return badEscape
}

func (s *scanner) hexDigits(count int) (r rune) {
	for range count {
		digit := digitValue(s.peek())
		if digit >= 16 {
			return badEscape
		}
		s.pos++
		r = r<<4 | digit
	}
	return r
}

// digitValue returns 16 for anything but a hexadecimal digit.
func digitValue(r rune) rune {
	switch lower := r | ' '; {
	case isDigit(r):
		return r - '0'
	case 'a' <= lower && lower <= 'f':
		return lower - 'a' + 10
	}
	return 16
}

// radix returns the base that a number's prefix selects.
func radix(number string) rune {
	if len(number) > 1 && number[0] == '0' {
		switch number[1] {
		case 'x', 'X':
			return 16
		case 'o', 'O':
			return 8
		case 'b', 'B':
			return 2
		}
	}
	return 10
}

func hasLeadingZero(number string) bool {
	return len(number) > 1 && number[0] == '0' && (isDigit(rune(number[1])) || number[1] == '_')
}

func (s *scanner) scanNumber() {
	start := s.pos
	var valid bool
	if base := radix(s.text[start:]); base != 10 {
		s.pos += len("0x")
		valid = s.digits(base)
		s.accept("n")
	} else {
		valid = s.scanDecimal()
	}
	end := s.pos
	for isNamePart(s.peek()) || s.ahead(`\`) {
		s.advance()
	}
	if !valid || s.pos > end {
		fail(s.from(start), quote(s.text[start:s.pos])+" is not a valid number", "")
	}
}

func (s *scanner) scanDecimal() (valid bool) {
	start := s.pos
	s.digits(10)
	switch whole := s.text[start:s.pos]; {
	case !hasLeadingZero(whole):
		if s.accept("n") {
			return true
		}
	case strings.Contains(whole, "_"):
		return false
	case !strings.ContainsAny(whole, "89"): // legacy octal, which has no fraction
		return true
	}
	if s.accept(".") {
		s.digits(10)
	}
	if s.accept("e") || s.accept("E") {
		_ = s.accept("+") || s.accept("-")
		return s.digits(10)
	}
	return true
}

// digits reads digits with single underscores between them, and reports whether there were any.
func (s *scanner) digits(base rune) bool {
	start := s.pos
	for digitValue(s.peek()) < base {
		s.pos++
		if s.accept("_") && digitValue(s.peek()) >= base {
			s.pos--
		}
	}
	return s.pos > start
}

func (s *scanner) scanString() {
	start := s.pos
	for mark := s.advance(); ; {
		if r := s.peek(); r == endOfText || r == '\n' || r == '\r' {
			fail(s.from(start), "this string is never closed", "end it with "+string(mark)+" on the same line")
		}
		if r := s.advance(); r == mark {
			return
		} else if r == '\\' && !s.accept("\r\n") {
			s.advance()
		}
	}
}

// scanChunk reads a template's text up to the next ` or ${, and reports whether it found one.
func (s *scanner) scanChunk() bool {
	for !s.ahead("`") && !s.ahead("${") {
		switch s.advance() {
		case endOfText:
			return false
		case '\\':
			s.advance()
		}
	}
	return true
}

func (s *scanner) scanRegExp() {
	start := s.pos
	s.pos++
	for inClass, escaped := false, false; ; {
		if r := s.peek(); r == endOfText || isLineEnd(r) {
			fail(s.from(start), "this regular expression is never closed", "end it with / on the same line")
		}
		switch r := s.advance(); {
		case escaped || r == '\\':
			escaped = !escaped
		case r == '[' || r == ']':
			inClass = r == '['
		case r == '/' && !inClass:
			for isNamePart(s.peek()) {
				s.advance()
			}
			return
		}
	}
}
