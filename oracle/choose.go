package oracle

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/ir"
	"github.com/orderchk/orderchk/semantics/node"
	"github.com/orderchk/orderchk/semantics/web"
)

// HostsFor chooses hosts from the APIs that a program names: "node", "browser", or both if
// it could run on either. One of two may still refuse the program, which the other then answers.
func HostsFor(name string, source []byte, options Options) []string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".html", ".htm":
		return []string{Browser}
	case ".cjs":
		return []string{AnyNode}
	}
	options.Host = Browser // which gives a script no names of its own
	p, err := Compile(name, source, options)
	if err != nil {
		return []string{AnyNode, Browser}
	}
	outside := p.code.Outside()
	forNode, forBrowser := outside.Imports, p.page.NeedsBrowser() || fetchesRelativeURL(p.syntax)
	for name := range outside.Read {
		if !outside.Assigned[name] {
			forNode = forNode || semantics.HasWord(browser.NodeGlobals, name)
			forBrowser = forBrowser || !node.HasGlobal(name) && browser.HasGlobal(name)
		}
	}
	for name := range outside.Assigned {
		forBrowser = forBrowser || strings.HasPrefix(name, "on") && browser.HasGlobal(name)
	}
	// A browser's timer is only a number.
	for method := range strings.FieldsSeq(".unref() .ref() .hasRef() .refresh()") {
		forNode = forNode || !forBrowser && strings.Contains(p.source.Text, method)
	}
	switch {
	case forNode && !forBrowser:
		return []string{AnyNode}
	case forBrowser && !forNode:
		return []string{Browser}
	default:
		return []string{AnyNode, Browser}
	}
}

// fetchesRelativeURL reports whether a program gives fetch a literal URL that only a page can resolve.
func fetchesRelativeURL(syntax *lang.Program) (found bool) {
	lang.Inspect(syntax, func(n lang.Node) bool {
		call, ok := n.(*lang.Call)
		if !ok || len(call.Args) == 0 {
			return !found
		}
		if callee, ok := call.Callee.(*lang.Ident); ok && callee.Name == "fetch" {
			start := leadingText(call.Args[0])
			found = found || start != "" && web.Scheme(start) == "" && start != "http" && start != "https"
		}
		return !found
	})
	return found
}

// leadingText returns the literal text that a string expression starts with.
func leadingText(e lang.Expr) string {
	switch e := e.(type) {
	case *lang.StringLit:
		return e.Value
	case *lang.Template:
		return e.Chunks[0].Cooked
	case *lang.Binary:
		return leadingText(e.Left)
	default:
		return ""
	}
}

// AsModule returns p as an ES module, if Node runs it as CommonJS only for want of any sign
// in the file, and the two can differ in order. Otherwise it returns nil.
func (p *Program) AsModule() *Program {
	// A module runs inside a microtask, which only a tick or an immediate can show.
	text := p.source.Text
	if p.options.Host == Browser || p.IsModule() || p.goal() != lang.Detect ||
		!strings.Contains(text, "nextTick") && !strings.Contains(text, "setImmediate") {
		return nil
	}
	options := p.options
	options.Module = true
	module, err := Compile(p.source.Name, []byte(text), options)
	if err != nil || usesCommonJS(module.code.Outside()) {
		return nil
	}
	return module
}

func usesCommonJS(outside ir.Outside) bool {
	for name := range strings.FieldsSeq("require module exports __filename __dirname") {
		if outside.Read[name] {
			return true
		}
	}
	return false
}

// Beyond returns an ordinary outcome of p that no ordinary run of other has, or nil if there is none.
// The error is an *[Error], or says which limit stopped the search.
func (p *Program) Beyond(ctx context.Context, other *Program) (*Outcome, error) {
	p.startBudget(ctx)
	other.startBudget(ctx)
	theirs := other.model(other.options.ordinary()).language()
	o, err := p.pursue(func(m *model) (*explore.Run, error) { return theirs.Outside(m.Space) }, p.options.ordinary())
	return o, p.failure(err)
}
