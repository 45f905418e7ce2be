// Package web holds the web APIs that Node and browsers share.
package web

import "github.com/orderchk/orderchk/semantics"

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)
