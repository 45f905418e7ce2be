package builtin

import js "github.com/orderchk/orderchk/semantics"

// Math is the Math object, to which the host adds random.
var Math = &js.Builtin{Name: "Math"}
