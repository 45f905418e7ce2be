package builtin

import (
	"io"
	"regexp"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// A pattern is a regular expression compiled for Go's package regexp, which runs in linear time.
type pattern struct {
	translation
	flags string
	// programs holds what has been compiled, by whether the match is anchored and whether a character precedes it.
	programs [2][2]*regexp.Regexp
	subject  text // the last one, since loops around exec use it again
}

// maxPatterns bounds the patterns that a machine keeps compiled.
const maxPatterns = 256

func compilePattern(m *js.Machine, source, flags string) *pattern {
	cache := js.Scratch[map[[2]string]*pattern](m.Intrinsic(regExpConstructor))
	key := [2]string{source, flags}
	if p := (*cache)[key]; p != nil {
		return p
	}
	if *cache == nil || len(*cache) >= maxPatterns {
		*cache = map[[2]string]*pattern{}
	}
	p := &pattern{translation: translate(m, source, flags), flags: flags}
	(*cache)[key] = p
	return p
}

func (p *pattern) has(flag byte) bool { return strings.IndexByte(p.flags, flag) >= 0 }

// accept returns s as a subject, or refuses it if Go's rules would differ on it.
func (p *pattern) accept(m *js.Machine, s string) text {
	if s == p.subject.s {
		return p.subject
	}
	if p.lineAnchors && strings.ContainsAny(s, "\r\u2028\u2029") {
		m.Refuse("a multiline regular expression on line ends other than \\n")
	}
	if p.has('i') && p.has('u') && strings.ContainsAny(s, "\u017f\u212a") {
		m.Refuse("case folding of a long s or a Kelvin sign")
	}
	p.subject = newText(m, s)
	return p.subject
}

// locate returns the start and end of a match and of each capture, or nil.
// Go cannot start in the middle of a text, so it starts one character early, for ^ and \b to see.
func (p *pattern) locate(m *js.Machine, subject text, from int, anchored bool) []int {
	if from > subject.length() {
		return nil
	}
	context := min(from, 1)
	if context == 1 && p.has('u') {
		if _, units := subject.codePoint(from - 1); units == 2 {
			m.Refuse("matching from the middle of a surrogate pair")
		}
	}
	prefix, program := `\A`+strings.Repeat(`(?s:.)`, context), &p.programs[1][context]
	if !anchored {
		prefix, program = prefix+`(?s:.*?)`, &p.programs[0][context]
	}
	if *program == nil {
		compiled, err := regexp.Compile(prefix + "(" + p.expression + ")")
		if err != nil {
			m.Refuse("a regular expression this large")
		}
		*program = compiled
	}
	places := (*program).FindReaderSubmatchIndex(&unitReader{m, subject, from - context, p.has('u')})
	if places == nil {
		return nil
	}
	for i, place := range places {
		if place >= 0 {
			places[i] += from - context
		}
	}
	return places[2:]
}

// A unitReader gives Go the characters that JavaScript would see, with sizes in code units.
type unitReader struct {
	m          *js.Machine
	subject    text
	at         int
	codePoints bool
}

func (u *unitReader) ReadRune() (r rune, size int, err error) {
	if u.at >= u.subject.length() {
		return 0, 0, io.EOF
	}
	u.m.Work(1)
	if r, size = u.subject.unit(u.at), 1; u.codePoints {
		r, size = u.subject.codePoint(u.at)
	}
	u.at += size
	return r, size, nil
}
