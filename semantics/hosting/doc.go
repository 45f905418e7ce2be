// Package hosting holds what every host is built from: tables of built-ins, traced
// choices, scheduled calls and the codec of its state.
package hosting

import "github.com/orderchk/orderchk/semantics"

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)
