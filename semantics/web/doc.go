// Package web holds the web APIs that Node and browsers share: fetch and its responses,
// structured cloning and DOMException.
//
// It says what happens, and leaves when to the host, through [Network]. No request is made: a
// response is a placeholder, whose status is settled when the program first reads it.
//
// EventTarget, AbortSignal and MessagePort are not here. Node's follow its own source and a
// browser's follow the standard, and the two differ in order and in errors.
package web

import "github.com/orderchk/orderchk/semantics"

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)
