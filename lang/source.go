package lang

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Span is a range of byte offsets in a source's text. End is exclusive.
type Span struct{ Start, End int32 }

// A Position is a place in a file. Both numbers start at 1, and columns count characters.
type Position struct{ Line, Column int }

// A Source is the text of one program. Use it by pointer, and do not change it after first use.
type Source struct {
	Name string
	Text string
	// FirstLine is the number of the text's first line in its file, so that a
	// block from a Markdown post reports the post's own lines. Zero means 1.
	FirstLine int

	indexed    sync.Once
	lineStarts []int32
}

// Position returns the line and column of a byte offset.
func (s *Source) Position(offset int32) Position {
	index, before := s.locate(offset)
	return Position{Line: index + max(s.FirstLine, 1), Column: utf8.RuneCountInString(before) + 1}
}

// Line returns the text of a line, numbered as by Position, without its line
// ending. A line outside the source is empty.
func (s *Source) Line(number int) string {
	starts := s.lines()
	index := number - max(s.FirstLine, 1)
	if index < 0 || index >= len(starts) {
		return ""
	}
	line := s.Text[starts[index]:]
	if end := strings.IndexAny(line, "\r\n"); end >= 0 {
		return line[:end]
	}
	return line
}

// Slice returns the text under a span.
func (s *Source) Slice(span Span) string {
	end := s.clamp(span.End)
	return s.Text[min(s.clamp(span.Start), end):end]
}

func (s *Source) clamp(offset int32) int32 { return int32(min(max(int(offset), 0), len(s.Text))) }

// locate returns the index of the line that holds offset, and that line's text before it.
func (s *Source) locate(offset int32) (index int, before string) {
	offset = s.clamp(offset)
	starts := s.lines()
	index, found := slices.BinarySearch(starts, offset)
	if !found {
		index--
	}
	return index, s.Text[starts[index]:offset]
}

// lines splits as editors do, at LF, CRLF and CR.
func (s *Source) lines() []int32 {
	s.indexed.Do(func() {
		s.lineStarts = []int32{0}
		for i := range len(s.Text) {
			if c := s.Text[i]; c == '\n' || c == '\r' && !strings.HasPrefix(s.Text[i+1:], "\n") {
				s.lineStarts = append(s.lineStarts, int32(i+1))
			}
		}
	})
	return s.lineStarts
}
