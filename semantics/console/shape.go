package console

import "github.com/orderchk/orderchk/semantics"

// A Shape says how an object with internal state prints. Set at most one field;
// the zero Shape prints the object as an ordinary one.
type Shape struct {
	// Whole is the entire text, as a Buffer has it: <Buffer 68 69>.
	Whole string
	// Base stands where a Date has its time. Own properties follow it in braces.
	Base string
	// Unknown labels fields that are not modelled: Timeout {<timer fields>}.
	Unknown string
	// Fields are shown before the object's own properties: AbortSignal { aborted: false }.
	Fields []semantics.Property
}

// A Shaper returns the shape of o. Its text may have placeholders.
type Shaper func(m *semantics.Machine, o *semantics.Object) Shape

var shapers = map[*semantics.Builtin]Shaper{}

// Register says how the objects print that have b as their brand, or that inherit
// from the prototype b. It belongs in an init function. A branded object that
// nothing is registered for prints its fields as a placeholder.
func Register(b *semantics.Builtin, shaper Shaper) { shapers[b] = shaper }

// Unknown returns a Shaper for objects whose fields are not modelled.
func Unknown(label string) Shaper {
	return func(*semantics.Machine, *semantics.Object) Shape { return Shape{Unknown: label} }
}
