package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An End says how a run ends, in the words of the checker's JSON.
type End string

// The ways a run can end.
const (
	Done               End = "done" // nothing is left to do
	Exit               End = "exit" // by process.exit
	Uncaught           End = "uncaught"
	UnhandledRejection End = "unhandled-rejection"
	Forever            End = "forever" // it prints no more, and does not end; its exit code is written as 0
)

// endMark separates an outcome's lines from its ending.
const endMark = "=>"

// An Outcome is the lines that one run prints, and how it ends.
type Outcome struct {
	Lines []string // both streams, without the runtime's own crash report or warnings
	End   End
	Exit  int // the exit code
}

// String returns the outcome as a case file writes it, such as `a, "b, c" => uncaught 1`.
// Different outcomes have different strings.
func (o Outcome) String() string {
	lines := make([]string, len(o.Lines))
	for i, line := range o.Lines {
		if lines[i] = line; needsQuotes(line) {
			lines[i] = strconv.Quote(line)
		}
	}
	text := strings.Join(lines, ", ")
	if text != "" && o.End == Done && o.Exit == 0 {
		return text
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %d", text, endMark, o.End, o.Exit))
}

func needsQuotes(line string) bool {
	return line == "" || line != strings.TrimSpace(line) || strconv.Quote(line) != `"`+line+`"` ||
		strings.Contains(line, ",") || strings.Contains(line, endMark) ||
		strings.HasPrefix(line, "--") // it could read as a heading
}

// parseOutcome is the inverse of [Outcome.String].
func parseOutcome(text string) (Outcome, error) {
	o := Outcome{End: Done}
	for text != "" && !strings.HasPrefix(text, endMark) {
		if len(o.Lines) > 0 {
			var separated bool
			if text, separated = strings.CutPrefix(text, ","); !separated {
				return Outcome{}, fmt.Errorf("want a comma before %q", text)
			}
		}
		line, rest, err := cutLine(strings.TrimSpace(text))
		if err != nil {
			return Outcome{}, err
		}
		o.Lines, text = append(o.Lines, line), strings.TrimSpace(rest)
	}
	if text == "" {
		return o, nil
	}
	ending := strings.Fields(strings.TrimPrefix(text, endMark))
	ends := []End{Done, Exit, Uncaught, UnhandledRejection, Forever}
	if len(ending) != 2 || !slices.Contains(ends, End(ending[0])) {
		return Outcome{}, fmt.Errorf("after %s, want one of %v and an exit code", endMark, ends)
	}
	exit, err := strconv.Atoi(ending[1])
	if err != nil {
		return Outcome{}, fmt.Errorf("the exit code %q is not a number", ending[1])
	}
	o.End, o.Exit = End(ending[0]), exit
	return o, nil
}

// cutLine takes one printed line, quoted or bare, off the front of text.
func cutLine(text string) (line, rest string, err error) {
	if strings.HasPrefix(text, `"`) {
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return "", "", fmt.Errorf("%s is not a well-formed quoted string", text)
		}
		line, err = strconv.Unquote(quoted)
		return line, text[len(quoted):], err
	}
	bare, _, _ := strings.Cut(text, ",")
	bare, _, _ = strings.Cut(bare, endMark)
	if bare == "" {
		return "", "", errors.New(`a line is missing: write an empty one as ""`)
	}
	return strings.TrimSpace(bare), text[len(bare):], nil
}
