// Package hosting holds what every host is built from: tables of built-ins, traced
// choices, scheduled calls and the codec of its state.
//
// A host keeps its queues in Go while a step runs. It lists its fields once, for a [Codec] that
// saves and loads them between steps. A callback that waits is a row of slots ([Scheduled]), so it
// freezes with the heap. Where the loop can go several ways, the host names a rule and calls
// [Either] or [ChooseAmong], which give a trace the words for each answer.
package hosting

import "github.com/orderchk/orderchk/semantics"

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
	call    = semantics.Call
)
