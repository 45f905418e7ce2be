// Package builtin is the standard library. Importing it fills [js.Globals] and
// the prototypes that the machine declares.
//
// Each built-in is a table of members. A member behaves as in V8, down to the
// wording of its errors, or is named in the table's Unmodelled list and refused.
// Where the wording differs between versions of V8, the message is a placeholder.
//
// Functions follow the steps of https://tc39.es/ecma262/ in order, because
// getters and callbacks can observe it.
package builtin
