package post

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A Claim is text that may say what a block prints.
type Claim struct {
	Line     int        // where it starts in the post
	Readings [][]string // for [Judge]
	// Certain says that the post presents it as output. Otherwise it counts only if it [Claim.Resembles] one.
	Certain bool
}

// Resembles reports whether, in some reading, most of the claim's lines are numbers or are among printed.
func (c Claim) Resembles(printed []string) bool {
	return slices.ContainsFunc(c.Readings, func(lines []string) bool {
		words := slices.DeleteFunc(slices.Clone(lines), isNumber)
		return 2*(len(lines)-len(words)+countShared(words, printed)) > len(lines)
	})
}

func isNumber(line string) bool {
	_, err := strconv.ParseFloat(line, 64)
	return err == nil
}

// commentClaim returns the claim that the comments after the last line of code make, if there are any.
func commentClaim(code []string, firstLine int) (Claim, bool) {
	code = code[:len(code)-countTrailing(code, isBlank)]
	start, comments := trailingComments(code)
	if start == 0 {
		return Claim{}, false // there is no code for it to be about
	}
	// A heading, or else a blank line, parts the output from any remarks before it.
	from := slices.IndexFunc(comments, func(line string) bool {
		_, ok := cutHeading(commentText(line))
		return ok
	})
	certain := from >= 0
	if !certain {
		from = len(comments) - countTrailing(comments, isComment)
	}
	if from == len(comments) {
		return Claim{}, false
	}
	texts, _ := uncomment(comments[from:])
	if len(tidy(withoutHeading(texts))) == 0 {
		return Claim{}, false // a heading alone, as in a quiz
	}
	return Claim{Line: firstLine + start + from, Readings: Readings(strings.Join(comments[from:], "\n")), Certain: certain}, true
}

// trailingComments returns the lines of comment that end code, all in the "//" style, and where they start.
func trailingComments(code []string) (start int, comments []string) {
	last := len(code) - 1
	if last < 0 || !strings.HasSuffix(strings.TrimSpace(code[last]), "*/") {
		start = len(code) - countTrailing(code, func(line string) bool {
			return isBlank(line) || isComment(line) && !strings.HasPrefix(commentText(line), "orderchk:")
		})
		return start, code[start:]
	}
	start = last - countTrailing(code, func(line string) bool { return !strings.Contains(line, "/*") })
	if start < 0 || !strings.HasPrefix(strings.TrimSpace(code[start]), "/*") {
		return 0, nil
	}
	return start, each(code[start:], func(line string) string {
		text := strings.TrimSuffix(strings.TrimSpace(line), "*/")
		return "// " + strings.TrimSpace(strings.TrimLeft(strings.TrimPrefix(text, "/*"), "*"))
	})
}

func commentText(line string) string {
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "//"))
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func countTrailing(lines []string, is func(string) bool) int {
	n := 0
	for n < len(lines) && is(lines[len(lines)-1-n]) {
		n++
	}
	return n
}

// blockClaim returns the claim that a code block makes about the program before it.
// lead is the text just before the block, which is empty if it follows the program directly.
func blockClaim(b piece, lead string) (Claim, bool) {
	lines := tidy(splitLines(b.text))
	first := ""
	if len(lines) > 0 {
		first = lines[0]
	}
	if _, isCommand := command(first); isCommand && !runsNode(first) || runsNode(first) && len(lines) == 1 {
		return Claim{}, false // it shows what to type
	}
	claim := Claim{Line: b.line, Readings: Readings(b.text)}
	_, headed := cutHeading(commentText(first))
	switch b.language {
	case "output", "stdout":
		claim.Certain = true
	case "text", "txt", "plain", "plaintext", "none", "console", "log", "":
		claim.Certain = lead == "" || headed || runsNode(first) || announcesOutput(lead)
	case "sh", "bash", "zsh", "shell", "shell-session", "terminal":
		claim.Certain = headed || runsNode(first)
	default:
		// A script of nothing but comments is an output in disguise.
		if _, commented := uncomment(lines); !commented || !isJavaScript(b.language) {
			return Claim{}, false
		}
		claim.Certain = headed || announcesOutput(lead)
	}
	return claim, true
}

// announcesOutput reports whether the last sentence of some prose speaks of an output.
func announcesOutput(prose string) bool {
	prose = strings.ToLower(strings.TrimRight(prose, ".: \r\n"))
	sentence := prose[max(strings.LastIndex(prose, ". "), strings.LastIndex(prose, ".\n"))+1:]
	return slices.ContainsFunc(strings.FieldsFunc(sentence, func(r rune) bool { return !unicode.IsLetter(r) }), namesOutput)
}
