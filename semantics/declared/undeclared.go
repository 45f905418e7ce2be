package declared

import (
	"math"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// undeclaredKey holds, on the ReferenceError of an undeclared name, the name and the two ends of its span.
const undeclaredKey = semantics.HiddenKey + "undeclared"

// ThrowUndeclared throws the ReferenceError for reading a name that nothing defines. If the program
// declares the name elsewhere, the error is the program's own, and not a sign of missing context.
func ThrowUndeclared(m *machine, name string) {
	err := m.Errorf(semantics.ReferenceErrorPrototype, "%s is not defined", name)
	if slices.Contains(m.Program.OutOfScope, name) {
		m.Throw(err)
	}
	span := m.Span()
	use := semantics.NewRecord(semantics.ClassRecord, nil, semantics.String(name), semantics.Int(int(span.Start)), semantics.Int(int(span.End)))
	m.Define(err.Object(), undeclaredKey, use.Value(), 0)
	m.Throw(err)
}

// Undeclared returns the name that an exception from ThrowUndeclared is about, and a
// refusal for a host to panic with. For any other exception the refusal is nil.
func Undeclared(m *machine, thrown value) (name string, refusal *lang.Diagnostic) {
	if !thrown.IsObject() {
		return "", nil
	}
	mark, ok := m.OwnProperty(thrown.Object(), undeclaredKey)
	if !ok {
		return "", nil
	}
	use := mark.Value.Object().Slots()
	name, span := use[0].Str(), lang.Span{Start: int32(use[1].Int()), End: int32(use[2].Int())}
	help := Help(dottedName(name, m.Source.Slice(lang.Span{Start: span.Start, End: math.MaxInt32})))
	return name, &lang.Diagnostic{Kind: lang.Unsupported, Span: span, Message: name + " is not defined", Help: help}
}

// dottedName returns name with the members that follow it at the start of text.
func dottedName(name, text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return r == '-' || r != '.' && !isDeclarable(string(r)) })
	if end < 0 || !strings.HasPrefix(text, name+".") {
		return name
	}
	return strings.TrimRight(text[:end], ".")
}

// Help says how to declare a function.
func Help(name string) string {
	return "if it does I/O, add the comment `// orderchk: io " + name + "` (it takes a callback) or `// orderchk: io-promise " +
		name + "` (it returns a promise), or pass --io or --io-promise"
}
