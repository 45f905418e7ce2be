package hosting

import (
	"cmp"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// Rules is a list of rules, in the order of their declarations.
type Rules []*semantics.Rule

// Declare adds a rule.
func (list *Rules) Declare(name, summary, source string) *semantics.Rule {
	r := &semantics.Rule{Name: name, Summary: summary, Source: source}
	*list = append(*list, r)
	return r
}

// FireAt records that a rule applied to some code.
func FireAt(m *machine, r *semantics.Rule, site lang.Span) {
	if m.Trace != nil {
		m.Trace(semantics.Event{Rule: r, Span: site})
	}
}

// ChooseAmong is Choose with an account of the answer, which is made only for a trace.
func ChooseAmong(m *machine, r *semantics.Rule, n int, describe func(choice int) (lang.Span, string)) int {
	trace := m.Trace
	m.Trace = nil
	choice := m.Choose(r, n)
	if m.Trace = trace; trace != nil && n > 1 && describe != nil {
		site, text := describe(choice)
		trace(semantics.Event{Kind: semantics.Chose, Rule: r, Span: site, Text: text, Choice: choice})
	}
	return choice
}

// Either chooses between two things that can happen, of which an idle machine does the first.
func Either(m *machine, r *semantics.Rule, site lang.Span, first, second string) bool {
	return ChooseAmong(m, r, 2, func(choice int) (lang.Span, string) { return site, [...]string{first, second}[choice] }) == 0
}

// ErrorSummary names what was thrown, without running any of the program.
func ErrorSummary(m *machine, err value) string {
	if err.IsUntyped() {
		return "a value from I/O"
	}
	if err.As(semantics.ClassError) == nil {
		return m.Describe(err)
	}
	name, _ := m.Lookup(err.Object(), "name")
	message, _ := m.Lookup(err.Object(), "message")
	return strings.TrimSuffix(cmp.Or(name.Value.Str(), "Error")+": "+message.Value.Str(), ": ")
}
