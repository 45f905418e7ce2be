// Package post reads programs and their claimed output as people publish them:
// the code blocks of a Markdown post, and output that was pasted or written as comments.
//
// A post is a list of [Block]s, each with the [Claim]s that follow it. Published output is seldom
// exact, so a claim has several [Readings], the most literal first. Judging them is left to the caller.
package post

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/orderchk/orderchk/lang"
)

// IsPost reports whether a file's name says that it is Markdown.
func IsPost(name string) bool {
	return slices.Contains([]string{".md", ".markdown", ".mdx"}, strings.ToLower(filepath.Ext(name)))
}

// A Block is one JavaScript program in a post.
type Block struct {
	Line    int // of its first line of code, in the post
	Code    string
	Module  bool // its label is mjs
	Skipped bool // the post asks that it not be checked
	Claims  []Claim
}

// SkipMark keeps a block from being checked or taken as output, if it is in an HTML comment before it.
const SkipMark = "orderchk: skip"

// Blocks returns the JavaScript blocks of a post, in order. A post with none is refused, so that it cannot pass for checked.
func Blocks(post *lang.Source) ([]Block, error) {
	post = &lang.Source{Name: post.Name, Text: withLineFeeds(post.Text)}
	if err := checkNesting(post); err != nil {
		return nil, err
	}
	var blocks []Block
	open := false // the last block may still be followed by its output
	lead := ""
	for _, p := range pieces(post) {
		if !p.code {
			// A new section ends the wait, unless it is the one for the output.
			open = open && (!p.heading || announcesOutput(p.text) || strings.Contains(strings.ToLower(p.text), "answer"))
			lead = p.text
			continue
		}
		skipped := strings.HasPrefix(strings.TrimSpace(lead), "<!--") && strings.Contains(lead, SkipMark)
		claim, isClaim := blockClaim(p, lead)
		switch lead = "…"; {
		case open && isClaim && !skipped:
			last := &blocks[len(blocks)-1]
			last.Claims, open = append(last.Claims, claim), !claim.Certain
		case isJavaScript(p.language):
			block := Block{Line: p.line, Code: p.text, Module: p.language == "mjs", Skipped: skipped}
			if claim, ok := commentClaim(splitLines(p.text), p.line); ok {
				block.Claims = []Claim{claim}
			}
			blocks, open, lead = append(blocks, block), true, ""
		case !skipped && !runsNode(p.text):
			open = false // any output is now that of another program
		}
	}
	if len(blocks) == 0 {
		return nil, &lang.Diagnostic{Kind: lang.Input, Message: "the post has no JavaScript blocks", Help: "a block is checked if its fence says js or javascript"}
	}
	return blocks, nil
}

// Parsing takes time quadratic in the depth of quotes and lists, and memory for each line at each level.
const (
	maxNesting     = 100
	maxNestedLines = 2_000_000 // lines times the greatest depth
)

func checkNesting(post *lang.Source) error {
	lines, deepest := 0, 1
	for line := range strings.Lines(post.Text) {
		lines++
		if deepest = max(deepest, depth(line)); deepest > maxNesting {
			return &lang.Diagnostic{Kind: lang.Limit, Message: fmt.Sprintf("line %d nests more than %d quotes or lists", lines, maxNesting)}
		}
	}
	if lines*deepest > maxNestedLines {
		return &lang.Diagnostic{Kind: lang.Limit, Message: "the post has too many lines for how deeply it nests", Help: "split it into several files"}
	}
	return nil
}

// depth returns at least the number of quotes and lists around an item or quote that line starts.
func depth(line string) int {
	marks := line[:len(line)-len(strings.TrimLeft(line, ">-+*0123456789.) \t\r\n"))]
	marks = strings.ReplaceAll(strings.TrimRight(marks, "\r\n"), "\t", "    ") + " "
	end := 0
	for _, mark := range []string{">", "- ", "+ ", "* ", ". ", ") "} {
		end = max(end, strings.LastIndex(marks, mark)+1)
	}
	// A list takes two columns or more. A long rule of dashes or stars is none.
	marks = strings.ReplaceAll(strings.ReplaceAll(marks[:end], "--", ""), "**", "")
	return (len(marks) + strings.Count(marks, ">") + 1) / 2
}

func isJavaScript(language string) bool {
	return slices.Contains([]string{"js", "javascript", "mjs", "cjs", "node", "nodejs"}, language)
}

// A piece is a code block, a heading or some prose.
type piece struct {
	code, heading bool
	language      string // in lower case
	line          int
	text          string
}

// pieces returns the leaves of a post, whatever lists and quotes they are in.
func pieces(post *lang.Source) []piece {
	source := []byte(post.Text)
	document := parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...)).Parse(text.NewReader(source))
	var all []piece
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // which never fails
		if !entering || n.Type() != ast.TypeBlock {
			return ast.WalkContinue, nil
		}
		p := piece{heading: n.Kind() == ast.KindHeading, code: n.Kind() == ast.KindCodeBlock, text: string(n.Lines().Value(source))}
		if fenced, ok := n.(*ast.FencedCodeBlock); ok {
			if p.code = true; fenced.Info != nil {
				p.language = language(string(fenced.Info.Value(source)))
				p.line = post.Position(int32(fenced.Info.Segment.Start)).Line + 1
			}
		}
		if p.code && n.Lines().Len() > 0 {
			p.line = post.Position(int32(n.Lines().At(0).Start)).Line
		}
		if p.text != "" || p.line > 0 {
			all = append(all, p)
		}
		return ast.WalkContinue, nil
	})
	return all
}

// language returns the language in a fence's label, such as js for "JS{2,4}", "js title=a.js" or "{.js}".
func language(label string) string {
	label = strings.ToLower(strings.TrimLeft(label, "{. "))
	if end := strings.IndexAny(label, " \t{}:,=["); end >= 0 {
		return label[:end]
	}
	return label
}
