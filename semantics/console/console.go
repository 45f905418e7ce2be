// Package console prints values as Node does when its output is not a terminal.
package console

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// Object is the global console.
var Object = &semantics.Builtin{Name: "console"}

func init() {
	for _, name := range [...]string{"log", "info", "debug", "warn", "error"} {
		stream := semantics.Stream(name == "warn" || name == "error")
		Object.Add(semantics.Method(name, 0, func(m *semantics.Machine, c semantics.Call) semantics.Value {
			m.Write(stream, Format(m, c.Args)+"\n")
			return semantics.Undefined
		}))
	}
}

// Options are those of util.inspect.
type Options struct{ Depth int }

// Defaults returns the options that console.log uses.
func Defaults() Options { return Options{Depth: 2} }

// ReadOptions returns the defaults, changed as an options object for util.inspect says.
func ReadOptions(m *semantics.Machine, v semantics.Value) Options {
	if v.IsObject() {
		m.Refuse("an option of util.inspect")
	}
	return Defaults()
}

// Format is util.format.
func Format(m *semantics.Machine, args []semantics.Value) string {
	if len(args) == 1 && args[0].TypeOf() == "string" {
		return args[0].Str()
	}
	parts := make([]string, len(args))
	for i, v := range args {
		if parts[i] = v.Str(); v.TypeOf() != "string" {
			parts[i] = Inspect(m, v, Defaults())
		}
	}
	return strings.Join(parts, " ")
}

// Inspect is util.inspect. The result may have placeholders.
func Inspect(m *semantics.Machine, v semantics.Value, _ Options) string {
	switch {
	case v.IsObject():
		m.Refuse("printing an object")
	case v.TypeOf() == "string":
		return "'" + v.Str() + "'"
	}
	return m.Describe(v)
}

// CustomSymbol is the key of util.inspect.custom.
const CustomSymbol = semantics.RegisteredSymbol + "nodejs.util.inspect.custom"
