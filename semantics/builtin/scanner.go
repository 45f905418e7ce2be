package builtin

import "strings"

// A scanner reads a text by code unit, for the parsers of JSON and of patterns.
type scanner struct {
	text
	at int
}

const (
	endOfText     = -1
	decimalDigits = "0123456789"
)

func (s *scanner) peek() rune {
	if s.at == s.length() {
		return endOfText
	}
	return s.unit(s.at)
}

// accept consumes the next character if it is one of these.
func (s *scanner) accept(characters string) bool {
	ok := strings.ContainsRune(characters, s.peek())
	if ok {
		s.at++
	}
	return ok
}

// acceptAll consumes a run of these characters, and reports whether there was one.
func (s *scanner) acceptAll(characters string) (some bool) {
	for s.accept(characters) {
		some = true
	}
	return some
}

// acceptWord consumes an ASCII word if it is next.
func (s *scanner) acceptWord(word string) bool {
	ok := s.hasAt(text{s: word}, s.at)
	if ok {
		s.at += len(word)
	}
	return ok
}
