package console_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

var majors = []int{22, 24, 26}

var unknownNumber = &semantics.Builtin{Domain: &semantics.Domain{
	Label: "random",
	Apply: func(*semantics.Machine, string, semantics.Value, semantics.Value) (semantics.Value, bool) {
		return semantics.Undefined, false
	},
}}

// globals adds to the console a function unknown(v), which hides a string or a number from the model.
var globals = []semantics.Member{
	semantics.Link("console", console.Object),
	semantics.Link("inspect", console.InspectFunction),
	semantics.Method("unknown", 1, func(_ *semantics.Machine, c semantics.Call) semantics.Value {
		if c.Arg(0).Kind() == semantics.KindNumber {
			return semantics.NewUnknown(unknownNumber)
		}
		if strings.Contains(c.Arg(0).Str(), "\n") {
			return semantics.Text(semantics.Passage("contents"))
		}
		return semantics.Text(semantics.Placeholder("text"))
	}),
}

// realGlobals gives real Node the same globals.
const realGlobals = "globalThis.unknown = v => v; globalThis.inspect = require('util').inspect;\n"

// runModel returns what source prints on both streams, with its placeholders.
func runModel(options semanticstest.Options, source string) (string, error) {
	var output strings.Builder
	options.Globals = append(options.Globals, globals...)
	options.Trace = func(e semantics.Event) {
		if e.Kind == semantics.Printed {
			line, _ := semantics.SplitLine(e.Text)
			output.WriteString(line + "\n")
		}
	}
	_, err := options.Run(source)
	return output.String(), err
}

func runReal(t *testing.T, node runnertest.Node, source string) string {
	t.Helper()
	return strings.Join(node.Lines(t, realGlobals+source), "\n") + "\n"
}

// matches reports whether the model's output allows a real one. Only passages and stacks may span lines.
func matches(model, printed string) bool {
	parts := strings.Split(model, semantics.PlaceholderOpen)
	pattern := regexp.QuoteMeta(parts[0])
	for _, part := range parts[1:] {
		label, known, _ := strings.Cut(part, semantics.PlaceholderClose)
		switch {
		case strings.HasSuffix(label, "…"):
			pattern += `(?s:.*)`
		case label == "stack":
			pattern += `.*(?:\n +(?:at |\.\.\. ).*)*`
		default:
			pattern += `.*`
		}
		pattern += regexp.QuoteMeta(known)
	}
	return regexp.MustCompile("^" + pattern + "$").MatchString(printed)
}

var visible = strings.NewReplacer(semantics.PlaceholderOpen, "<", semantics.PlaceholderClose, ">").Replace
