package post

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/lang"
)

// outline gives each block's line, and each of its claims' lines with "!" if it is certain and "?" if not.
func outline(blocks []Block) string {
	var words []string
	for _, b := range blocks {
		word := fmt.Sprint(b.Line)
		if b.Skipped {
			word += "skip"
		}
		for _, c := range b.Claims {
			word += fmt.Sprint(map[bool]string{true: "!", false: "?"}[c.Certain], c.Line)
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestBlocks(t *testing.T) {
	const js = "~~~js\nf()\n~~~\n"
	for name, c := range map[string]struct{ post, want string }{
		"labels":              {"~~~JavaScript\nf()\n~~~\n~~~js{1,2}\nf()\n~~~\n~~~{.js}\nf()\n~~~\n~~~json\n1\n~~~\n~~~ts\nf()\n~~~\n", "2 5 8"},
		"in a list and quote": {"1. a\n\n   > ~~~js\n   > f()\n   > ~~~\n\n~~~text\na\n~~~\n", "4!8"},
		"CR":                  {strings.ReplaceAll("# a\n\n"+js+"~~~\na\n~~~\n", "\n", "\r"), "4!7"},
		"CRLF":                {strings.ReplaceAll("# a\n\n"+js+"~~~\na\n~~~\n", "\n", "\r\n"), "4!7"},
		"announced":           {js + "This prints:\n~~~text\na\n~~~\n", "2!6"},
		"other prose":         {js + "It prints little. Here is the loop:\n~~~text\na\n~~~\n", "2?6"},
		"indented":            {js + "Output:\n\n    a\n", "2!6"},
		"new section":         {js + "## Next\n~~~output\na\n~~~\n", "2"},
		"output section":      {js + "## Output\n~~~\na\n~~~\n", "2!6"},
		"another program":     {js + "~~~python\nf()\n~~~\n~~~output\na\n~~~\n", "2"},
		"install command":     {js + "~~~console\n$ npm i\nadded 1\n~~~\n", "2"},
		"session":             {js + "~~~sh\n$ node a.js\na\n~~~\n", "2!5"},
		"command then output": {js + "~~~sh\n$ node a.js\n~~~\n~~~output\na\n~~~\n", "2!8"},
		"bare command":        {js + "~~~\nnode a.js\n~~~\n~~~output\na\n~~~\n", "2!8"},
		"empty output":        {js + "~~~text\n~~~\n", "2!5"},
		"comments in a block": {js + "~~~js\n// Output:\n// a\n~~~\n", "2!5"},
		"headed comments":     {"~~~js\nf()\n// a remark\n// Output:\n// a\n~~~\n", "2!4"},
		"bare comments":       {"~~~js\nf()\n// a remark\n\n// a\n\n~~~\n", "2?5"},
		"block comment":       {"~~~js\nf()\n/* prints\n * a\n */\n~~~\n", "2!3"},
		"end of line":         {"~~~js\nf() // Output: a\n~~~\n~~~js\nf() /* Output: a */\n~~~\n", "2 5"},
		"declaration":         {"~~~js\nf()\n// orderchk: io f\n~~~\n", "2"},
		"only comments":       {"~~~js\n// Output: a\n~~~\n", "2"},
		"skipped block":       {"<!-- orderchk: skip -->\n" + js + js, "3skip 6"},
		"skipped output":      {js + "<!-- orderchk: skip -->\n~~~text\nb\n~~~\nIt really prints:\n~~~text\na\n~~~\n", "2!10"},
	} {
		blocks, err := Blocks(&lang.Source{Text: c.post})
		if got := outline(blocks); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestReadings(t *testing.T) {
	for text, want := range map[string][]string{
		"":                          {},
		"\n":                        {""},
		"a\rb\r":                    {"a", "b"},
		"a\r\n\r\n b":               {"a", "", " b"},
		"\na  \nb\n\n":              {"a", "b"},
		"// a\n//\n//   b\n":        {"a", "", "  b"},
		"  //a\n  //b\n":            {"a", "b"},
		"// The output is:\n// a\n": {"a"},
		"// => 'a'\n// => 'b'\n":    {"a", "b"},
		"// 输出：a → b c\n":           {"a", "b c"},
		"// logs: 1, 2\n":           {"1", "2"},
		"$ node a.js\na\n":          {"a"},
	} {
		readings := Readings(text)
		if !slices.ContainsFunc(readings, func(lines []string) bool { return slices.Equal(lines, want) }) {
			t.Errorf("Readings(%q) = %q, which lacks %q", text, readings, want)
		}
	}
	if diff := cmp.Diff([][]string{{"// x"}, {"x"}}, Readings("// x\n")); diff != "" {
		t.Errorf("the literal reading must come first:\n%s", diff)
	}
	// Only comments are rewritten: these are what a program printed.
	for _, text := range []string{"a, b\n", "'a'\n", "// a\nb\n", "result: 3\n", "logs\na\n"} {
		if readings := Readings(text); len(readings) != 1 {
			t.Errorf("Readings(%q) = %q, want only the literal one", text, readings)
		}
	}
}

func TestResembles(t *testing.T) {
	for text, want := range map[string]bool{"// b\n// a": true, "// 0\n// 1": true, "// a\n// b\n// c": true, "// see below": false, "// a is first": false} {
		if got := (Claim{Readings: Readings(text)}).Resembles([]string{"a", "b"}); got != want {
			t.Errorf("%q resembles a, b: %v, want %v", text, got, want)
		}
	}
}

func TestNestingIsBounded(t *testing.T) {
	for post, refused := range map[string]bool{
		strings.Repeat(">", 101) + "a":                             true,
		strings.Repeat("1. ", 101) + "a":                           true,
		strings.Repeat("  ", 101) + "- a":                          true,
		strings.Repeat("- ", 50) + strings.Repeat("\n", 50_000):    true,
		strings.Repeat("-", 500) + "\n" + strings.Repeat(" ", 500): false,
		strings.Repeat("> - a\n", 50_000):                          false,
	} {
		if err := checkNesting(&lang.Source{Text: post}); refused != (err != nil) {
			t.Errorf("%.20q: %v", post, err)
		}
	}
}
