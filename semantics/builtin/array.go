package builtin

import js "github.com/orderchk/orderchk/semantics"

// Array is the Array constructor.
var Array = &js.Builtin{Name: "Array", Length: 1}
