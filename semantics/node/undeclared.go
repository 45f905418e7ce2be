package node

import (
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// undeclaredKey holds, on the ReferenceError of an undeclared name, the name and the two ends of its span.
const undeclaredKey = semantics.HiddenKey + "undeclared"

// Undeclared throws the ReferenceError for reading a name that nothing defines.
func (h *Host) Undeclared(m *machine, name string) value {
	if hasWord(browserGlobals, name) {
		m.RefuseWithHelp(name+" needs a browser host, which does not exist yet", "orderchk models Node.js, where "+name+" is not defined")
	}
	err := m.Errorf(semantics.ReferenceErrorPrototype, "%s is not defined", name)
	span := m.Span()
	use := semantics.NewRecord(semantics.ClassRecord, nil, semantics.String(name), semantics.Int(int(span.Start)), semantics.Int(int(span.End)))
	m.Define(err.Object(), undeclaredKey, use.Value(), 0)
	m.Throw(err)
	return semantics.Undefined
}

// refuseUndeclared is called with an exception that is about to end the process. A snippet
// that dies of an undeclared name nearly always lacks its context, so a crash is no useful answer.
func (h *Host) refuseUndeclared(m *machine, thrown value) {
	if !thrown.IsObject() {
		return
	}
	mark, ok := m.OwnProperty(thrown.Object(), undeclaredKey)
	if !ok {
		return
	}
	use := mark.Value.Object().Slots()
	name, span := use[0].Str(), lang.Span{Start: int32(use[1].Int()), End: int32(use[2].Int())}
	help := declarationHelp(dottedName(name, m.Source.Text[span.Start:]))
	for _, known := range modules {
		if known.name == name {
			help = "load it first: const " + name + " = require('" + name + "')"
		}
	}
	if hasWord("require module exports __filename __dirname", name) {
		help = "an ES module has import and import.meta instead"
	}
	panic(&lang.Diagnostic{Kind: lang.Unsupported, Span: span, Message: name + " is not defined", Help: help})
}

// dottedName returns name with the members that follow it at the start of text.
func dottedName(name, text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return r == '-' || r != '.' && !isDeclarable(string(r)) })
	if end < 0 || !strings.HasPrefix(text, name+".") {
		return name
	}
	return strings.TrimRight(text[:end], ".")
}

func declarationHelp(name string) string {
	return "if it does I/O, add the comment `// orderchk: io " + name + "` (it takes a callback) or `// orderchk: io-promise " +
		name + "` (it returns a promise), or pass --io or --io-promise"
}
