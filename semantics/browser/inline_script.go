package browser

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/ir"
)

// The code in a page's markup: script elements, and handlers such as onclick="…".

var ruleInsertedScript = rule("inserted-script",
	"An inline script that the program inserts runs at once, with no checkpoint. An inserted module runs from a later task.",
	"https://html.spec.whatwg.org/multipage/scripting.html#prepare-the-script-element")

// startedKey hides a script element's "already started" flag.
const startedKey = "started"

// An inlineKey identifies some code. site is where errors point if the program does not spell the text out.
type inlineKey struct {
	text            string
	module, handler bool
	site            lang.Span
}

func scriptKind(mime string, noModule bool) (runs, module bool) {
	mime = strings.ToLower(strings.TrimFunc(mime, isSpace))
	kind, name, _ := strings.Cut(mime, "/")
	classic := mime == "" || (kind == "text" || kind == "application") && semantics.HasWord("javascript ecmascript x-javascript x-ecmascript", name)
	return mime == "module" || classic && !noModule, mime == "module"
}

func closureOf(m *machine, code *ir.Function) value {
	return semantics.NewClosure(code, m.Intrinsic(semantics.FunctionPrototype), nil).Value()
}

// addScript compiles code whose text is at an offset in the program, or nowhere if that is negative.
// Of its top-level names, it shares those that elsewhere mentions.
func (p *Page) addScript(key inlineKey, offset int32, elsewhere string) (*ir.Function, error) {
	place := func(span lang.Span) (lang.Span, bool) {
		if offset < 0 {
			return key.site, false
		}
		return lang.Span{Start: offset + span.Start, End: offset + span.End}, true
	}
	goal := lang.CommonJS
	if key.module {
		goal = lang.Module
	}
	var main *ir.Function
	syntax, err := lang.Parse(&lang.Source{Text: key.text}, goal)
	if err == nil && key.handler {
		syntax, err = asHandler(syntax)
	}
	if err == nil {
		main, err = p.code.AddScript(sharingNames(syntax, elsewhere), place)
	}
	if d, ok := errors.AsType[*lang.Diagnostic](err); ok {
		d.Span, _ = place(d.Span)
	}
	return main, err
}

// inlineCode compiles code when a run first needs it, so that every run finds it in the same place.
func inlineCode(m *machine, key inlineKey) *ir.Function {
	p := hostOf(m).options.Page
	if p == nil {
		m.Refuse("code in markup")
	}
	if key.site = m.Span(); p.compiled[key] == nil {
		main, err := p.addScript(key, int32(strings.Index(p.source.Text, key.text)), strings.Replace(p.source.Text, key.text, " ", 1))
		if err != nil {
			panic(err)
		}
		p.compiled[key] = main
	}
	return p.compiled[key]
}

// asHandler returns a script that returns the function with this body. The element and the document
// are in a handler's scope, which is not modelled, so it may not use the name of one of their members.
func asHandler(body *lang.Program) (*lang.Program, error) {
	var err error
	check := func(node lang.Node) bool {
		if id, ok := node.(*lang.Ident); ok && isMemberName(id.Name) && err == nil {
			err = &lang.Diagnostic{Kind: lang.Unsupported, Span: id.Span(), Help: "write this." + id.Name + ", or use another name",
				Message: id.Name + " may be a member of the element or the document here, which is not modelled"}
		}
		return true
	}
	lang.Inspect(body, check)
	function := &lang.Function{Loc: body.Loc, Params: []lang.Pattern{&lang.Ident{Name: "event"}}, Body: &lang.Block{Loc: body.Loc, Body: body.Body}, Strict: body.Strict}
	return &lang.Program{Loc: body.Loc, Body: []lang.Stmt{&lang.Return{Loc: body.Loc, Arg: function}}}, err
}

func isMemberName(name string) bool {
	return slices.ContainsFunc([]*semantics.Builtin{eventTargetPrototype, nodePrototype, elementPrototype, controlPrototype, documentPrototype},
		func(b *semantics.Builtin) bool {
			return slices.ContainsFunc(b.Members, func(member semantics.Member) bool { return member.Key == name }) ||
				semantics.HasWord(strings.ReplaceAll(b.Unmodelled, unmodelledOfTags, ""), name)
		})
}

func setHandlerAttribute(m *machine, element *object, event string, text value) {
	var site lang.Span
	if text != semantics.Null {
		code := inlineCode(m, inlineKey{text: m.ToString(text), handler: true})
		text, site = m.Call(closureOf(m, code), semantics.Undefined), code.Span
	}
	setHandler(m, handlerTarget(m, element, event), event, text, site)
}

// runInsertedScripts prepares the scripts that an insertion under parent has connected, or given text.
func runInsertedScripts(m *machine, parent *object, added []value) {
	scripts := []value{parent.Value()}
	for _, node := range added {
		scripts = append(append(scripts, node), descendants(m, node.Object(), named("script"))...)
	}
	for _, item := range scripts {
		if script := item.Object(); nameOf(script) == "script" && !hidden(m, script, startedKey).Bool() && isConnected(script) {
			prepareScript(m, script)
		}
	}
}

var runInsertedModule = &semantics.Builtin{}

func prepareScript(m *machine, script *object) {
	h, text := hostOf(m), m.ToString(textOf(m, script))
	runs, module := scriptKind(attributeText(m, script, "type"), hasAttribute(script, "nomodule"))
	if !runs || text == "" {
		return
	}
	setHidden(m, script, startedKey, semantics.True)
	m.Fire(ruleInsertedScript)
	main := closureOf(m, inlineCode(m, inlineKey{text: text, module: module}))
	if module {
		h.queue(m, networkSource, native(m, runInsertedModule), main)
	} else {
		h.script(m, func() { m.Call(main, m.Global().Value()) })
	}
}

// The top-level let, const and class of one script are visible to the others. Each stays a variable of
// its script, which begins by handing a getter and a setter for it to [semantics.Machine.ShareName].

const declareSharedKey = semantics.HiddenKey + "share"

var declareShared = &semantics.Builtin{Call: func(m *machine, c call) value {
	m.ShareName(c.Arg(0).Str(), c.Arg(1), c.Arg(2))
	return semantics.Undefined
}}

func init() {
	runInsertedModule.Call = func(m *machine, c call) value {
		hostOf(m).runModule(m, c.Arg(0))
		return semantics.Undefined
	}
}

// sharingNames returns script, preceded by the calls that share those of its names that elsewhere mentions.
func sharingNames(script *lang.Program, elsewhere string) *lang.Program {
	if script.Module || elsewhere == "" {
		return script
	}
	mentioned := map[string]bool{}
	for word := range strings.FieldsFuncSeq(elsewhere, func(r rune) bool { return r < unicode.MaxASCII && r != '$' && (r == '-' || !isNameRune(r)) }) {
		mentioned[word] = true
	}
	var calls strings.Builder
	for _, name := range scope.LexicalNames(script) {
		if mentioned[name] {
			fmt.Fprintf(&calls, "share('%[1]s', () => %[1]s, (%[1]s$) => { %[1]s = %[1]s$ });", name)
		}
	}
	prelude, err := lang.Parse(&lang.Source{Text: calls.String()}, lang.CommonJS)
	if err != nil || calls.Len() == 0 {
		return script
	}
	for _, stmt := range prelude.Body {
		stmt.(*lang.ExprStmt).Expr.(*lang.Call).Callee.(*lang.Ident).Name = declareSharedKey
	}
	shared := *script
	shared.Body = slices.Concat(prelude.Body, script.Body)
	return &shared
}

// quotedText returns the strings and comments of a bare script, if it could make code of them.
func quotedText(source *lang.Source, script *lang.Program) string {
	if !slices.ContainsFunc([]string{"createElement", "setAttribute", "HTML", "orderchk:"}, func(word string) bool { return strings.Contains(source.Text, word) }) {
		return ""
	}
	var quoted strings.Builder
	for _, comment := range script.Comments {
		quoted.WriteString(comment.Text + " ")
	}
	lang.Inspect(script, func(node lang.Node) bool {
		switch node.(type) {
		case *lang.StringLit, *lang.Template:
			quoted.WriteString(source.Slice(node.Span()) + " ")
			return false
		}
		return true
	})
	if text := quoted.String(); strings.Contains(strings.ToLower(text), "script") || strings.Contains(text, " on") || strings.Contains(text, "'on") || strings.Contains(text, `"on`) {
		return text
	}
	return ""
}
