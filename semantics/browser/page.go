package browser

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/ir"
)

var ruleParser = rule("parser",
	"The parser adds elements up to a script and runs it. It goes on in a later task, so other tasks can come between two scripts.",
	"https://html.spec.whatwg.org/multipage/parsing.html#scriptEndTag")

// A Page is what a program brings besides its code: markup, and the events that its user causes.
// All the hosts of one compiled program share it.
type Page struct {
	source *lang.Source
	code   *ir.Program
	pieces []piece // of an HTML file, in the order in which the parser meets them
	body   string  // the markup that the comments of a bare script give
	events []userEvent

	assumed  bool // some run has taken an element to exist
	compiled map[inlineKey]*ir.Function
}

// A piece is one node of the markup.
type piece struct {
	node   *html.Node
	depth  int
	script *ir.Function // for a script that runs
	module bool
	span   lang.Span // of the script's text
}

// IsPage reports whether a file's name makes it an HTML page.
func IsPage(name string) bool {
	return semantics.HasWord(".html .htm", strings.ToLower(path.Ext(name)))
}

func (p *Page) isMarkup() bool { return p != nil && p.pieces != nil }

// assumes reports whether elements that the program looks up are taken to exist.
func (p *Page) assumes() bool { return p != nil && p.pieces == nil && p.body == "" }

// NeedsBrowser reports whether the program declares markup or a user's events.
func (p *Page) NeedsBrowser() bool { return !p.assumes() || p.HasUser() }

// HasUser reports whether the program declares a user's events.
func (p *Page) HasUser() bool { return len(p.events) > 0 }

// SuppliedElements reports whether a comment gives a bare script elements, or some run has taken one to exist.
func (p *Page) SuppliedElements() bool { return p.body != "" || p.assumed }

// Compile compiles a bare script, or the scripts of an HTML page, for which the tree is empty. user
// declares events as the comment `orderchk: user` does. Any error is a *lang.Diagnostic.
func Compile(source *lang.Source, goal lang.Goal, user []string) (*Page, *lang.Program, *ir.Program, error) {
	p, syntax := &Page{source: source, compiled: map[inlineKey]*ir.Function{}}, &lang.Program{}
	err := p.readDirectives(user)
	if err == nil && !IsPage(source.Name) {
		syntax, err = lang.Parse(source, goal)
	}
	if err == nil {
		p.code, err = ir.CompileScript(sharingNames(syntax, quotedText(source, syntax)))
	}
	if err == nil && IsPage(source.Name) {
		err = p.readMarkup()
	}
	return p, syntax, p.code, err
}

func (p *Page) readDirectives(user []string) error {
	directives := declared.Directives(p.source.Text)
	for _, text := range user {
		directives = append(directives, declared.Directive{Verb: "user", Rest: text})
	}
	for _, d := range directives {
		switch {
		case d.Verb == "html" && !IsPage(p.source.Name):
			p.body += d.Rest
		case d.Verb == "html":
			return &lang.Diagnostic{Kind: lang.Input, Span: d.Span, Message: "a page has markup of its own", Help: "move these elements into it"}
		case d.Verb == "user":
			event, err := readUserEvent(d)
			if p.events = append(p.events, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Page) readMarkup() error {
	root, err := html.Parse(strings.NewReader(p.source.Text))
	if err != nil {
		return &lang.Diagnostic{Kind: lang.Limit, Message: "the page's elements are nested too deeply"}
	}
	scripts := scriptSpans(p.source.Text)
	var flatten func(parent *html.Node, depth int)
	flatten = func(parent *html.Node, depth int) {
		for node := range parent.ChildNodes() {
			if node.Type == html.DoctypeNode || err != nil {
				continue
			}
			next := piece{node: node, depth: depth}
			if node.Type != html.ElementNode || node.Data != "script" {
				p.pieces = append(p.pieces, next)
				flatten(node, depth+1)
			} else if len(scripts) == 0 || node.Namespace != "" {
				err = &lang.Diagnostic{Kind: lang.Unsupported, Message: "a script inside <svg> or <math> is not modelled"}
			} else {
				err = p.compilePiece(&next, scripts[0])
				p.pieces, scripts = append(p.pieces, next), scripts[1:]
			}
		}
	}
	flatten(root, 0)
	if err == nil && !slices.ContainsFunc(p.pieces, func(piece piece) bool { return piece.node.Type == html.ElementNode && hasCode(piece.node) }) {
		return &lang.Diagnostic{Kind: lang.Input, Message: "the page has no script"}
	}
	return err
}

func hasCode(element *html.Node) bool {
	return element.Data == "script" || slices.ContainsFunc(element.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Key, "on") })
}

// A scriptSpan is where a script's start tag and its text are. The parser's tree has no positions.
type scriptSpan struct{ tag, text lang.Span }

func scriptSpans(markup string) []scriptSpan {
	var spans []scriptSpan
	var at lang.Span
	for tokens := html.NewTokenizer(strings.NewReader(markup)); ; {
		kind := tokens.Next()
		at = lang.Span{Start: at.End, End: at.End + int32(len(tokens.Raw()))}
		switch last := len(spans) - 1; kind {
		case html.ErrorToken:
			return spans
		case html.StartTagToken, html.SelfClosingTagToken:
			if name, _ := tokens.TagName(); string(name) == "script" {
				spans = append(spans, scriptSpan{at, lang.Span{Start: at.End, End: at.End}})
			}
		case html.TextToken:
			if last >= 0 && spans[last].tag.End == at.Start {
				spans[last].text = at
			}
		}
	}
}

func (p *Page) compilePiece(script *piece, at scriptSpan) (err error) {
	given := map[string]string{}
	for _, attribute := range script.node.Attr {
		given[attribute.Key] = attribute.Val
	}
	has := func(name string) bool { _, ok := given[name]; return ok }
	runs, module := scriptKind(given["type"], has("nomodule"))
	switch {
	case !runs:
		return nil
	case has("src"):
		return &lang.Diagnostic{Kind: lang.Unsupported, Span: at.tag, Message: fmt.Sprintf("the external script %.80q is not modelled", given["src"]),
			Help: "put its code in the page, or remove the tag and declare what it defines with `// orderchk: io NAME`"}
	case module && has("async"):
		return &lang.Diagnostic{Kind: lang.Unsupported, Span: at.tag, Message: "an async module is not modelled"}
	}
	script.module, script.span = module, at.text
	elsewhere := p.source.Text[:at.text.Start] + " " + p.source.Text[at.text.End:]
	script.script, err = p.addScript(inlineKey{text: p.source.Slice(at.text), module: module, site: at.tag}, at.text.Start, elsewhere)
	return err
}

// runPage starts the page: it parses up to the first script, and runs that.
func (h *Host) runPage(m *machine) {
	p := cmp.Or(h.options.Page, &Page{})
	if h.step.holdsLoad = true; p.isMarkup() {
		h.parsing = true
		h.parse(m, 0, []value{document(m).Value()})
		return
	}
	if p.body != "" {
		relink(m, bodyOf(m), take(m, parseFragment(m, bodyOf(m), p.body)), nil, nil)
	}
	h.awaitUser(m, p.events, true)
	h.runMain(m)
}

// resumeParser takes the position in the page's pieces, and then the open elements.
var resumeParser = &semantics.Builtin{}

func init() {
	resumeParser.Call = func(m *machine, c call) value {
		hostOf(m).parse(m, c.Arg(0).Int(), slices.Clone(c.From(1)))
		return semantics.Undefined
	}
}

// parse adds the page's pieces from a position on, until it has run a script.
func (h *Host) parse(m *machine, at int, open []value) {
	p := h.options.Page
	m.Fire(ruleParser)
	var script *piece
	for ; at < len(p.pieces) && script == nil; at++ {
		next := &p.pieces[at]
		node := nodeFrom(m, next.node)
		open = append(open[:next.depth+1], node.Value())
		relink(m, open[next.depth].Object(), []value{node.Value()}, nil, nil)
		if text := next.node.FirstChild; nameOf(node) == "script" && text != nil {
			relink(m, node, []value{newText(m, text.Data).Value()}, nil, nil)
		}
		if next.module {
			h.deferScript(m, closureOf(m, next.script))
		} else if next.script != nil {
			script = next
		}
	}
	if h.parsing = at < len(p.pieces); h.parsing {
		h.step.site = lang.Span{Start: script.span.End, End: script.span.End + int32(len("</script>"))}
		h.queue(m, parserSource, native(m, resumeParser), append([]value{semantics.Int(at)}, open...)...)
	}
	h.loadKnown, h.step.holdsLoad = true, true
	h.awaitUser(m, p.events, !h.parsing)
	if script != nil {
		h.checkpoint(m)
		m.Fire(ruleClassicScript)
		h.lastScript(m, func() { m.Call(closureOf(m, script.script), m.Global().Value()) })
	}
}
