package lang

// A Goal says whether a source is a script or a module.
type Goal uint8

// The goals of a parse.
const (
	// Detect decides as Node does for a .js file: import, export, import.meta
	// or a top-level await make it a module.
	Detect Goal = iota
	// CommonJS is a script, in which return is allowed at the top level.
	CommonJS
	// Module is an ES module.
	Module
)

// Parse builds the syntax tree of src. Any error is a *Diagnostic.
func Parse(src *Source, goal Goal) (*Program, error) {
	return nil, &Diagnostic{Kind: Unsupported, Message: "the parser is not written yet"}
}
