package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
)

// Undeclared throws the ReferenceError for reading a name that nothing defines.
func (h *Host) Undeclared(m *machine, name string) value {
	if semantics.HasWord(browserGlobals, name) {
		m.RefuseWithHelp(name+" belongs to a browser, and Node does not have it", "use --host browser")
	}
	declared.ThrowUndeclared(m, name)
	return semantics.Undefined
}

// refuseUndeclared is called with an exception that is about to end the process. A snippet
// that dies of an undeclared name nearly always lacks its context, so a crash is no useful answer.
func (h *Host) refuseUndeclared(m *machine, thrown value) {
	name, refusal := declared.Undeclared(m, thrown)
	if refusal == nil {
		return
	}
	for _, known := range modules {
		if known.name == name {
			refusal.Help = "load it first: const " + name + " = require('" + name + "')"
		}
	}
	if semantics.HasWord("require module exports __filename __dirname", name) {
		refusal.Help = "an ES module has import and import.meta instead"
	}
	panic(refusal)
}
