package quiz

import (
	"fmt"
	"html"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

const pageHead = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Event loop quiz</title>
<style>
body { font: 11pt/1.45 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { font-size: 1em; margin: 1.8em 0 .5em; break-after: avoid }
section { break-inside: avoid }
pre, code { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: 9.5pt; white-space: pre-wrap }
pre { border: 1px solid #bbb; border-radius: 4px; padding: .6em .8em; line-height: 1.3 }
ul { list-style: none; padding: 0 }
li { margin: .25em 0 }
.choices li::before { content: "☐ " }
.key { break-before: page; margin-top: 4rem }
small { color: #555 }
@media print { body, .key { margin: 0; max-width: none } }
</style>
`

func writePage(out *strings.Builder, quiz Quiz) {
	fmt.Fprintf(out, "%s<h1>Event loop quiz</h1>\n", pageHead)
	for i, q := range quiz.Questions {
		fmt.Fprintf(out, "<section>\n<h2>%d. %s</h2>\n%s\n</section>\n", i+1, htmlText(q.Prompt), q.frontHTML("\n"))
	}
	fmt.Fprintf(out, "<div class=key>\n<h1>Key</h1>\n<p><small>%s</small></p>\n", quiz.byline())
	for i, q := range quiz.Questions {
		fmt.Fprintf(out, "<section>\n<h2>Question %d</h2>\n%s\n</section>\n", i+1, q.backHTML())
	}
	out.WriteString("</div>\n</html>\n")
}

// writeAnki follows https://docs.ankiweb.net/importing/text-files.html. No field has a tab,
// a newline or a double quote, so none needs quoting.
func writeAnki(out *strings.Builder, quiz Quiz) {
	out.WriteString("#separator:tab\n#html:true\n#tags column:3\n")
	// Anki looks for [sound:…], [latex] and {{…}} before it reads the HTML.
	inert := strings.NewReplacer("[", "&#91;", "{", "&#123;")
	for _, q := range quiz.Questions {
		front := "<p>" + htmlText(q.Prompt) + "</p>" + q.frontHTML("<br>")
		tags := append([]string{"orderchk", fmt.Sprint("level-", q.Level), q.Host}, q.Topics...)
		const left = "<div style='text-align:left'>%s</div>\t"
		fmt.Fprintf(out, left+left+"%s\n", inert.Replace(front), inert.Replace(q.backHTML()), strings.Join(tags, " "))
	}
}

// frontHTML returns the program and the choices.
func (q *Question) frontHTML(newline string) string {
	lines := q.numberedSource()
	for i, line := range lines {
		lines[i] = htmlText(line)
	}
	var choices []string
	for _, c := range q.Choices {
		choices = append(choices, c.label()+" "+htmlChoice(c))
	}
	return "<pre>" + strings.Join(lines, newline) + "</pre><ul class=choices>" + elements("li", choices) + "</ul>"
}

// backHTML returns the answer, its explanation, and what is wrong with the other choices.
func (q *Question) backHTML() string {
	var answers, steps, faults []string
	for _, c := range q.choicesThatAre(true) {
		answers = append(answers, "<b>"+c.label()+"</b> "+htmlChoice(c))
	}
	for _, note := range q.Notes {
		answers = append(answers, htmlText(note))
	}
	for _, step := range q.Explanation {
		steps = append(steps, htmlText(step))
	}
	for _, c := range q.choicesThatAre(false) {
		faults = append(faults, "Not "+c.label()+". "+htmlText(c.Why))
	}
	return elements("p", answers) + "<ol>" + elements("li", steps) + "</ol><ul>" + elements("li", faults) + "</ul><p><small>" + q.about() + "</small></p>"
}

func elements(tag string, contents []string) string {
	var all strings.Builder
	for _, content := range contents {
		all.WriteString("<" + tag + ">" + content + "</" + tag + ">")
	}
	return all.String()
}

func htmlChoice(c Choice) string {
	if c.Lines == nil {
		return htmlText(c.Text)
	}
	return "<code>" + htmlText(c.Text) + "</code>"
}

func htmlText(text string) string { return html.EscapeString(lang.Printable(text)) }
