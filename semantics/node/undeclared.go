package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Undeclared throws the ReferenceError for reading a name that nothing defines.
func (h *Host) Undeclared(m *machine, name string) value {
	if hosting.HasWord(browserGlobals, name) {
		m.RefuseWithHelp(name+" needs a browser host, which does not exist yet", "orderchk models Node.js, where "+name+" is not defined")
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
	if hosting.HasWord("require module exports __filename __dirname", name) {
		refusal.Help = "an ES module has import and import.meta instead"
	}
	panic(refusal)
}
