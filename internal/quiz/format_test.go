package quiz

import (
	"bytes"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/orderchk/orderchk/internal/report"
)

// markup is printed by the program of markupQuiz, and means something in one format or another.
var markup = []string{"</pre></details><script>alert(1)</script>", "``` `x` **b** [l](http://x.test) www.x.test", "[sound:a.mp3] {{c1::x}} &amp;"}

func markupQuiz(t *testing.T) Quiz {
	t.Helper()
	source := "/*\n```\n</details><img src=x>\n\x1b[2J\t\"\n*/\n" +
		"setTimeout(console.log, 0, " + strconv.Quote(markup[0]) + ");\n" +
		"queueMicrotask(() => console.log(" + strconv.Quote(markup[1]) + "));\n" +
		"console.log(" + strconv.Quote(markup[2]) + ");\nconsole.log('\\x1b[31m\\t\\u202e');\n"
	var quiz Quiz
	for _, kind := range []Kind{Prints, Before} {
		q, err := From(t.Context(), compile(t, source, node), kind, 1)
		if err != nil {
			t.Fatal(err)
		}
		quiz.Questions = append(quiz.Questions, q)
	}
	return quiz
}

func written(t *testing.T, format Format, quiz Quiz) string {
	t.Helper()
	var out strings.Builder
	if err := Write(&out, format, quiz); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// requireText checks that a document has only our own elements, and shows the program's markup as text.
func requireText(t *testing.T, document string) {
	t.Helper()
	root, err := html.Parse(strings.NewReader(document))
	if err != nil {
		t.Fatal(err)
	}
	ours := strings.Fields("html head meta title style body div section h1 h2 p pre code ul ol li b strong small br details summary")
	text := ""
	for n := range root.Descendants() {
		if n.Type == html.TextNode {
			text += n.Data
		} else if n.Type == html.ElementNode && !slices.Contains(ours, n.Data) {
			t.Errorf("there is a <%s> in\n%s", n.Data, document)
		}
	}
	for _, line := range markup {
		if strings.Count(text, line) < 2 || strings.ContainsAny(text, "\x1b\u202e") {
			t.Errorf("%q is not shown as it is in\n%s", line, text)
		}
	}
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
	if err := renderer.Convert([]byte(written(t, Markdown, markupQuiz(t))), &page); err != nil {
		t.Fatal(err)
	}
	requireText(t, page.String())
	if strings.Count(page.String(), "</details>") != 2 || strings.Contains(page.String(), "<strong>b<") {
		t.Error(page.String())
	}
}

func TestPageKeepsTextAsText(t *testing.T) { requireText(t, written(t, HTML, markupQuiz(t))) }

func TestAnkiKeepsTextAsText(t *testing.T) {
	notes := slices.DeleteFunc(slices.Collect(strings.Lines(written(t, Anki, markupQuiz(t)))), func(line string) bool { return line[0] == '#' })
	if len(notes) != 2 {
		t.Fatalf("%d notes", len(notes))
	}
	for _, note := range notes {
		if strings.Count(note, "\t") != 2 || strings.ContainsAny(note, `"[{`) {
			t.Error(note)
		}
	}
	requireText(t, strings.Join(notes, ""))
}

func drilled(ctx context.Context, in io.Reader, quiz Quiz) string {
	var out strings.Builder
	Drill(ctx, in, &out, report.Style{Width: 1000}, quiz)
	return out.String()
}

func TestDrillKeepsTextAsText(t *testing.T) {
	if out := drilled(t.Context(), strings.NewReader("?\n?\n"), markupQuiz(t)); strings.ContainsAny(out, "\x1b\t\u202e") || !strings.Contains(out, markup[0]) {
		t.Error(out)
	}
}

func TestDrillMarks(t *testing.T) {
	racy, err := From(t.Context(), compile(t, prelude+"setTimeout(say(1)); setImmediate(say(2)); P.then(say(3)); log(4)", node), Possible, 1)
	if err != nil || len(racy.Key()) != 2 {
		t.Fatal(racy, err)
	}
	quiz := Quiz{Questions: append(generate(t, Options{Count: 1}), racy)}
	right, wrong, both := quiz.Questions[0].Key()[0], quiz.Questions[0].choicesThatAre(false)[0], racy.Key()
	for replies, want := range map[string][]string{
		right + "\n" + both[1] + ", " + both[0] + "\n":   {"2 of 2 right"},
		"z\n\nab\n(" + strings.ToUpper(right) + ")\nq\n": {"1 of 1 right"},
		wrong.Letter + "\n" + both[0] + "\n":             {"0 of 2 right", wrong.Why, quiz.Questions[0].Explanation[0]},
		"":                                               {"0 of 0 right"},
	} {
		out := drilled(t.Context(), strings.NewReader(replies), quiz)
		if slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(out, text) }) {
			t.Errorf("after %q, want %q in\n%s", replies, want, out)
		}
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	silent, keyboard := io.Pipe()
	if out := drilled(ctx, silent, quiz); !strings.Contains(out, "0 of 0 right") || keyboard.Close() != nil {
		t.Errorf("after an interrupt:\n%s", out)
	}
}
