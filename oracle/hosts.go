package oracle

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
	"github.com/orderchk/orderchk/semantics/node"
)

// A host is a runtime's model, limited to one timing.
type host interface {
	semantics.Host
	// Consulted reports whether any step so far might have gone differently with a longer stall, or with failing I/O.
	Consulted() (clock, failures bool)
	// Raced reports whether any I/O so far has finished while a timer was waiting.
	Raced() bool
}

// Hosts returns the names that [Options.Host] accepts.
func Hosts() []string { return []string{AnyNode, "node20", "node22", "node24", "node26", Browser} }

// The hosts that stand for any current Node, and for any browser.
const (
	AnyNode = "node"
	Browser = "browser"
)

var namedVersions = map[string][]int{"node20": {20}, "node22": {22}, "node24": {24}, "node26": {26}}

func (p *Program) newHost(t timing) host {
	o := &p.options
	if o.Host == Browser {
		return browser.New(browser.Options{
			MaxStall: t.stall, MaxIO: milliseconds(o.MaxIO), IOErrors: t.failures, LastingLuck: t.lasting,
			Declared: o.Declared, DeclaredPromises: o.DeclaredPromises, Missing: o.Missing, Page: p.page, Scripts: p.scripts,
		})
	}
	versions, _ := p.nodeVersions()
	return node.New(node.Options{
		Versions: versions, MaxStall: t.stall, MaxIO: milliseconds(o.MaxIO), IOErrors: t.failures, LastingLuck: t.lasting,
		Missing: o.Missing, Declared: o.Declared, DeclaredPromises: o.DeclaredPromises,
	})
}
