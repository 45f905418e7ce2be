package semantics

import "strings"

// A placeholder stands in a string for text that the model cannot know. Its
// label sits between two bytes that WTF-8 never uses.
const (
	PlaceholderOpen  = "\xfc"
	PlaceholderClose = "\xfd"
)

// Placeholder returns text that is shown as <label> and matches anything.
func Placeholder(label string) string { return PlaceholderOpen + label + PlaceholderClose }

// Text returns s as a string, or as an opaque string if it has placeholders.
func Text(s string) Value {
	if strings.Contains(s, PlaceholderOpen) {
		return Value{kind: KindOpaque, str: s}
	}
	return String(s)
}

// KnownParts returns the text around the placeholders of s: one part more than it has placeholders.
func KnownParts(s string) []string {
	parts := strings.Split(s, PlaceholderOpen)
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], PlaceholderClose)
	}
	return parts
}

// CouldBe reports whether some text for the placeholders in pattern makes it equal to text.
func CouldBe(pattern, text string) bool {
	if !strings.Contains(pattern, PlaceholderOpen) {
		return pattern == text
	}
	parts := KnownParts(pattern)
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, text, ok = strings.Cut(text, part)
		}
	}
	return ok && strings.HasSuffix(text, parts[len(parts)-1])
}

// IsNumberLabel reports whether a placeholder with this label stands for a bare number.
func IsNumberLabel(label string) bool {
	return label == "time" || label == "duration" || label == "random" || label == "number"
}

// HidesOnlyNumbers reports whether every placeholder in pattern stands for a bare number.
func HidesOnlyNumbers(pattern string) bool {
	for _, part := range strings.Split(pattern, PlaceholderOpen)[1:] {
		if label, _, _ := strings.Cut(part, PlaceholderClose); !IsNumberLabel(label) {
			return false
		}
	}
	return true
}

// A Distinguisher is a [Host] that knows more about some of its opaque strings than their known parts say.
type Distinguisher interface {
	Differs(m *Machine, opaque, text string) bool
}

// opaqueEquals compares two strings, at least one of them opaque, if their known parts settle it.
func (m *Machine) opaqueEquals(a, b Value) bool {
	if a.kind != KindOpaque {
		a, b = b, a
	}
	if host, ok := m.Host.(Distinguisher); ok && b.kind == KindString && host.Differs(m, a.str, b.str) {
		return false
	}
	if b.kind == KindOpaque || CouldBe(a.str, b.str) {
		m.RefuseUnknown(a)
	}
	return false
}

// A Domain gives meaning to one sort of partly known number, such as a clock reading.
type Domain struct {
	// Label names the placeholder that stands for such a number in text.
	Label string
	// Apply computes a op b, where one side is of this domain and the other is a
	// number or another unknown. op is a binary operator as it is written (> and >=
	// arrive as < and <= with the sides swapped), or with b undefined "neg" or the name
	// of a Math function. It may branch. If it reports false the program is refused.
	Apply func(m *Machine, op string, a, b Value) (result Value, ok bool)
}

// NewUnknown returns a number of the domain that template has, described by slots.
// Copies of the value share the slots, so what one branch learns holds for all.
func NewUnknown(template *Builtin, slots ...Value) Value {
	return Value{kind: KindUnknown, obj: &Object{class: ClassUnknown, builtin: template, slots: slots}}
}

// VagueNumbers returns the template of numbers that can be printed and computed with, but not compared.
func VagueNumbers(label string) *Builtin {
	template := &Builtin{Name: label}
	template.Domain = &Domain{Label: label, Apply: func(_ *Machine, op string, _, _ Value) (Value, bool) {
		return NewUnknown(template), !NeedsValue(op)
	}}
	return template
}

// NeedsValue reports whether the result of a [Domain]'s op cannot be an unknown number.
func NeedsValue(op string) bool { return op == "<" || op == "<=" || op == "===" || op == "value" }

var someNumber = VagueNumbers("number")

// SomeNumber returns a number of which nothing is known.
func SomeNumber() Value { return NewUnknown(someNumber) }

// Unknown returns the record of an unknown number made from template, or nil.
func (v Value) Unknown(template *Builtin) *Object {
	if v.kind != KindUnknown || v.obj.builtin != template {
		return nil
	}
	return v.obj
}

// ApplyUnknown computes a op b, where each is a number or an unknown. See [Domain].
func (m *Machine) ApplyUnknown(op string, a, b Value) Value {
	if op == ">" || op == ">=" {
		op, a, b = "<"+op[1:], b, a
	}
	culprit := a
	for _, side := range [...]Value{a, b} {
		if side.kind == KindUnknown {
			if result, ok := side.obj.builtin.Domain.Apply(m, op, a, b); ok {
				return result
			}
			culprit = side
		}
	}
	m.RefuseUnknown(culprit)
	return Undefined
}

// RefuseUnknown stops at a use of an opaque string or an unknown number that needs its value.
func (m *Machine) RefuseUnknown(v Value) {
	_, label, _ := strings.Cut(m.ToText(v), PlaceholderOpen)
	label, _, _ = strings.Cut(label, PlaceholderClose)
	m.RefuseWithHelp("this depends on the value of <"+label+">, which cannot be known",
		"such a value can be printed or joined to a string; use a fixed value here instead")
}

// Passage is a [Placeholder] for text that may hold newlines, such as a file's content.
func Passage(label string) string { return Placeholder(label + "…") }

// IsPassage reports whether text is one [Passage] and nothing else.
func IsPassage(text string) bool {
	return strings.LastIndex(text, PlaceholderOpen) == 0 && strings.HasSuffix(text, "…"+PlaceholderClose)
}

// MayContinue reports whether next can be a further line of what the placeholders of pattern stand for.
func MayContinue(pattern, next string) bool {
	frame := strings.TrimLeft(next, " ")
	return strings.Contains(pattern, "…"+PlaceholderClose) || strings.Contains(pattern, string(MaybeFrames)) &&
		frame != next && (strings.HasPrefix(frame, "at ") || strings.HasPrefix(frame, "... "))
}

// ShowPlaceholders writes each placeholder of text as <label>.
func ShowPlaceholders(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, PlaceholderOpen, "<"), PlaceholderClose, ">")
}
