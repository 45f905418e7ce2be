package oracle

import (
	"path/filepath"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/ir"
	"github.com/orderchk/orderchk/semantics/node"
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
	forNode, forBrowser := outside.Imports, false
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
