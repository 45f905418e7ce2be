package lang

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// A chunk is one case of a file in testdata.
type chunk struct {
	place, text string
	span        Span   // under the carets
	want        string // after the carets; empty if the text must parse
}

func readChunks(t testing.TB, names ...string) (chunks []chunk) {
	t.Helper()
	for _, name := range names {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		number := 1
		for block := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
			if !strings.HasPrefix(block, "## ") {
				chunks = append(chunks, readChunk(fmt.Sprintf("%s:%d", name, number), block))
			}
			number += strings.Count(block, "\n") + 2
		}
	}
	return chunks
}

func readChunk(place, block string) chunk {
	c, above := chunk{place: place}, ""
	for line := range strings.SplitSeq(block, "\n") {
		carets, want, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
		if !strings.HasPrefix(carets, "^") {
			c.text, above = c.text+line+"\n", line+"\n"
			continue
		}
		column, runes := strings.Index(line, "^"), []rune(above)
		c.span, c.want = spanOf(len(c.text)-len(string(runes[column:])), string(runes[column:column+len(carets)])), want
	}
	return c
}

func allChunks(t testing.TB) []chunk { return readChunks(t, "valid.txt", "errors.txt", "causes.txt") }

func mustParse(t testing.TB, text string) *Program {
	t.Helper()
	src := &Source{Text: text}
	program, err := Parse(src, Detect)
	if err != nil {
		t.Fatal(diagnostic(t, err).Render(src))
	}
	return program
}

func diagnostic(t testing.TB, err error) *Diagnostic {
	t.Helper()
	d, ok := errors.AsType[*Diagnostic](err)
	if !ok {
		t.Fatalf("got %v, want a diagnostic", err)
	}
	return d
}

func summary(d *Diagnostic) string { return fmt.Sprintf("%s: %s; %s", d.Kind, d.Message, d.Help) }

// treeDiff compares trees without their spans and comments.
func treeDiff(want, got Node) string {
	return cmp.Diff(want, got, cmpopts.IgnoreTypes(Loc{}, []Comment{}), cmpopts.EquateEmpty(),
		cmp.Comparer(func(a, b *big.Int) bool { return a.Cmp(b) == 0 }))
}

func TestChunks(t *testing.T) {
	for _, c := range allChunks(t) {
		t.Run(c.place, func(t *testing.T) {
			if c.want == "" {
				program := mustParse(t, c.text)
				checkSpans(t, program)
				checkReprint(t, program)
				return
			}
			src := &Source{Text: c.text}
			_, err := Parse(src, Detect)
			if d := diagnostic(t, err); d.Span != c.span || !strings.Contains(summary(d), c.want) {
				t.Errorf("want %q at %v, got %s at %v%s", c.want, c.span, d.Kind, d.Span, d.Render(src))
			}
		})
	}
}

// checkSpans checks that every node lies within its parent.
func checkSpans(t testing.TB, parent Node) {
	Children(parent, func(child Node) {
		if p, c := parent.Span(), child.Span(); c.Start < p.Start || c.End > p.End || c.Start >= c.End {
			t.Errorf("%T at %v is empty or outside %T at %v", child, c, parent, p)
		}
		checkSpans(t, child)
	})
}

func TestGrouping(t *testing.T) {
	for text, explicit := range map[string]string{
		"a - b - c * d / e":                   "(a - b) - ((c * d) / e)",
		"a * b ** c ** d":                     "a * (b ** (c ** d))",
		"a || b && c | d ^ e & f == g < h":    "a || (b && (c | (d ^ (e & (f == (g < h))))))",
		"a in b << c + d % e":                 "a in (b << (c + (d % e)))",
		"a = b ? c : d = e ? f : g, h":        "(a = (b ? c : (d = (e ? f : g)))), h",
		"typeof -a.b++ + !c":                  "(typeof (-((a.b)++))) + (!c)",
		"new new a.b()().c(); new a":          "((new (new (a.b)())()).c)(); new a()",
		"a => b => c, d":                      "(a => (b => c)), d",
		"await a + await b.c":                 "(await a) + (await (b.c))",
		"a\n++b\n(c)\n[d]":                    "a; ++b(c)[d];",
		"return\na":                           "return; a;",
		"if (a) if (b) c; else d":             "if (a) { if (b) c; else d }",
		"a\n/b/g":                             "(a / b) / g",
		"class A { get\na() {} async\nb(){}}": "class A { get a() {} async; b() {} }",
	} {
		got := mustParse(t, text)
		if s, ok := got.Body[0].(*If); ok {
			s.Then = &Block{Body: []Stmt{s.Then}}
		}
		if diff := treeDiff(mustParse(t, explicit), got); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}

func TestLiteralValues(t *testing.T) {
	for text, want := range map[string]Expr{
		"017":                    &NumberLit{Value: 15},
		"019":                    &NumberLit{Value: 19},
		"0b1_01":                 &NumberLit{Value: 5},
		"1_0.5e-1":               &NumberLit{Value: 1.05},
		"0x20000000000001":       &NumberLit{Value: 1 << 53},
		"0o17n":                  &BigIntLit{Value: big.NewInt(15)},
		`'\101\400\x41\v\q\0'`:   &StringLit{Value: "A 0A\vq\x00"},
		`'\ud83d\u{de00}\ud83d'`: &StringLit{Value: "😀\xed\xa0\xbd"},
		"'a\\\r\nb'":             &StringLit{Value: "ab"},
		"`a\r\n\\n`":             &Template{Chunks: []TemplateChunk{{Raw: "a\n\\n", Cooked: "a\n\n"}}},
		`\u{61}b`:                &Ident{Name: "ab"},
		"/[/]/gi":                &RegExpLit{Pattern: "[/]", Flags: "gi"},
	} {
		if diff := treeDiff(want, mustParse(t, text).Body[0].(*ExprStmt).Expr); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}

func TestSpans(t *testing.T) {
	src := &Source{Text: "let é = (a) + -b.c(1) ; // note\nx = { async m(p = 2) {} }\n\nnew (F)\nasync y => `${y}` "}
	var got []string
	program := mustParse(t, src.Text)
	for _, s := range program.Body {
		Inspect(s, func(n Node) bool {
			if text := src.Slice(n.Span()); utf8.RuneCountInString(text) > 1 {
				got = append(got, text)
			}
			return true
		})
	}
	want := []string{
		"let é = (a) + -b.c(1) ;", "é = (a) + -b.c(1)", "(a) + -b.c(1)", "-b.c(1)", "b.c(1)", "b.c",
		"x = { async m(p = 2) {} }", "x = { async m(p = 2) {} }", "{ async m(p = 2) {} }", "async m(p = 2) {}", "(p = 2) {}", "p = 2", "{}",
		"new (F)", "new (F)", "async y => `${y}`", "async y => `${y}`", "`${y}`",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if c := program.Comments; len(c) != 1 || c[0].Text != " note" || src.Slice(c[0].Span()) != "// note" {
		t.Errorf("comments are %+v", c)
	}
}

func TestLimits(t *testing.T) {
	const many = 100_000
	nest := func(opener, closer string, n int) string {
		return strings.Repeat(opener, n) + "a" + strings.Repeat(closer, n)
	}
	for _, shape := range [][2]string{
		{"(", ")"}, {"[", "]"}, {"{", "}"}, {"f(", ")"}, {"`${", "}`"}, {"a=", ""}, {"a=>", ""}, {"a?b:", ""}, {"!", ""},
		{"new ", ""}, {"a+", ""}, {"a**", ""}, {"", ".b"}, {"", "()"}, {"if(a);else ", ""}, {"for(;;)", ""},
	} {
		mustParse(t, nest(shape[0], shape[1], maxNesting))
		_, err := Parse(&Source{Text: nest(shape[0], shape[1], many)}, Detect)
		if d := diagnostic(t, err); d.Kind != Limit {
			t.Errorf("%q: got %s, want a limit", shape, summary(d))
		}
	}
	for want, text := range map[string]string{
		"larger than 4 MiB": strings.Repeat(" ", MaxSourceBytes+1),
		"tokens":            strings.Repeat(";", maxTokens+1),
		"digits":            strings.Repeat("1", many) + "n",
		"nested":            "/" + nest("(", ")", many) + "/",
	} {
		_, err := Parse(&Source{Text: text}, Detect)
		if d := diagnostic(t, err); d.Kind != Limit || !strings.Contains(d.Message, want) {
			t.Errorf("got %s, want a limit that says %q", summary(d), want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range allChunks(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		src := &Source{Text: text}
		program, err := Parse(src, Detect)
		if err != nil {
			if d := diagnostic(t, err); d.Span.Start > d.Span.End || int(d.Span.End) > len(text) || d.Render(src) == "" {
				t.Errorf("%s is at %v, outside the text", summary(d), d.Span)
			}
			return
		}
		checkSpans(t, program)
		checkReprint(t, program)
	})
}
