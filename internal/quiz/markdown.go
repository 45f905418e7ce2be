package quiz

import (
	"fmt"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

func writeMarkdown(out *strings.Builder, quiz Quiz) {
	fmt.Fprintf(out, "# Event loop quiz\n\n%s\n", quiz.byline())
	for i, q := range quiz.Questions {
		source := strings.Join(q.sourceLines(), "\n")
		fence, language := backticksAround(source, len("```")), "js"
		if strings.HasPrefix(strings.TrimSpace(source), "<") {
			language = "html"
		}
		fmt.Fprintf(out, "\n## %d. %s\n\n%s%s\n%s\n%[3]s\n\n", i+1, markdownText(q.Prompt), fence, language, source)
		for _, c := range q.Choices {
			fmt.Fprintf(out, "- %s %s\n", c.label(), markdownChoice(c))
		}
		out.WriteString("\n<details>\n<summary>Answer</summary>\n\n")
		for _, c := range q.choicesThatAre(true) {
			fmt.Fprintf(out, "**%s** %s\n\n", c.label(), markdownChoice(c))
		}
		for _, note := range q.Notes {
			fmt.Fprintf(out, "%s\n\n", markdownText(note))
		}
		for n, step := range q.Explanation {
			fmt.Fprintf(out, "%d. %s\n", n+1, markdownText(step))
		}
		out.WriteString("\nThe wrong choices:\n\n")
		for _, c := range q.choicesThatAre(false) {
			fmt.Fprintf(out, "- %s %s\n", c.label(), markdownText(c.Why))
		}
		fmt.Fprintf(out, "\n%s\n\n</details>\n", q.about())
	}
}

func markdownChoice(c Choice) string {
	if c.Lines == nil {
		return markdownText(c.Text)
	}
	text := lang.Printable(c.Text)
	marks := backticksAround(text, 1)
	if len(marks) > 1 {
		text = " " + text + " "
	}
	return marks + text + marks
}

// backticksAround returns a run of backticks that text does not have.
func backticksAround(text string, least int) string {
	run := 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// markdownText escapes whatever could start markup in the middle of a line, including GitHub's links, maths and emoji.
func markdownText(text string) string {
	var escaped strings.Builder
	text = lang.Printable(text)
	for i, r := range text {
		linkish := r == ':' && i+1 < len(text) && text[i+1] != ' ' || r == '.' && strings.HasSuffix(text[:i], "www")
		if linkish || strings.ContainsRune("\\`*_[]<>&~|#$@", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
