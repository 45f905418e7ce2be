// Package console prints values as Node does when its output is not a terminal.
//
// The behaviour is that of lib/internal/util/inspect.js and lib/internal/console/constructor.js
// in Node's source, and comments name the functions there that each part follows.
//
// Text may hold placeholders. Where a layout depends on the length of one, the white space
// becomes a placeholder too, so that the result matches whatever Node could print.
package console

import (
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// Object is the global console.
var Object = &semantics.Builtin{
	Name:       "console",
	Unmodelled: "Console context createTask _stdout _stderr _times _ignoreErrors _stdoutErrorHandler _stderrErrorHandler",
}

// A Warner is a host that has process.emitWarning, by which the console reports a label's misuse.
type Warner interface {
	EmitWarning(m *semantics.Machine, message string)
}

// The console's state is in hidden properties, which exist only while they are in use.
const (
	indentKey = semantics.HiddenKey + "indent"
	countKey  = semantics.HiddenKey + "count:" // plus a label
	timerKey  = semantics.HiddenKey + "timer:" // plus a label
)

type method func(m *semantics.Machine, c semantics.Call)

func init() {
	stdout := func(m *semantics.Machine, c semantics.Call) { writeLine(m, semantics.Stdout, Format(m, c.Args)) }
	stderr := func(m *semantics.Machine, c semantics.Call) { writeLine(m, semantics.Stderr, Format(m, c.Args)) }
	// These act only on a terminal or under a debugger.
	nothing := func(*semantics.Machine, semantics.Call) {}
	for _, entry := range []struct {
		name string
		run  method
	}{
		{"log", stdout}, {"info", stdout}, {"debug", stdout}, {"warn", stderr}, {"error", stderr}, {"dir", dir},
		{"time", startTimer}, {"timeEnd", endTimer}, {"timeLog", logTimer}, {"trace", trace}, {"assert", assert},
		{"clear", nothing}, {"count", countUp}, {"countReset", resetCount}, {"group", group}, {"groupEnd", endGroup},
		{"table", table}, {"dirxml", stdout}, {"groupCollapsed", group},
		{"profile", nothing}, {"profileEnd", nothing}, {"timeStamp", nothing},
	} {
		member := semantics.Method(entry.name, 0, func(m *semantics.Machine, c semantics.Call) semantics.Value {
			m.Printing++ // the console keeps its own state in properties, which count as further effects
			entry.run(m, c)
			return semantics.Undefined
		})
		member.Attrs = semantics.Plain
		Object.Add(member)
	}
	Object.Add(semantics.Tag("console"))
}

func state(m *semantics.Machine, key string) semantics.Value {
	if m.Pristine(Object) {
		return semantics.Undefined
	}
	p, ok := m.OwnProperty(m.Intrinsic(Object), key)
	if !ok {
		return semantics.Undefined
	}
	return p.Value
}

func setState(m *semantics.Machine, key string, v semantics.Value) {
	m.Define(m.Intrinsic(Object), key, v, semantics.Unlisted)
}

func writeLine(m *semantics.Machine, stream semantics.Stream, text string) {
	if depth := state(m, indentKey).Int(); depth > 0 {
		indent := strings.Repeat("  ", depth)
		m.CheckStringLength(len(text) + len(indent)*strings.Count(text, "\n"))
		text = indent + strings.ReplaceAll(text, "\n", "\n"+indent)
	}
	m.Write(stream, text+"\n")
}

// forward calls another method of the console, which the program may have replaced.
func forward(m *semantics.Machine, name string, args ...semantics.Value) {
	m.Invoke(m.Intrinsic(Object).Value(), name, args...)
}

func warn(m *semantics.Machine, message string) {
	host, ok := m.Host.(Warner)
	if !ok {
		m.Refuse("the warning \"" + message + "\"")
	}
	host.EmitWarning(m, message)
}

func dir(m *semantics.Machine, c semantics.Call) {
	options := Defaults()
	options.CustomInspect = false
	options.read(m, c.Arg(1))
	writeLine(m, semantics.Stdout, Inspect(m, c.Arg(0), options))
}

func trace(m *semantics.Machine, c semantics.Call) {
	text := "Trace"
	if message := Format(m, c.Args); message != "" {
		text += ": " + message
	}
	forward(m, "error", semantics.Text(text+string(m.CurrentFrames())))
}

func assert(m *semantics.Machine, c semantics.Call) {
	if m.Truthy(c.Arg(0)) {
		return
	}
	first, rest := "Assertion failed", c.From(1)
	// Node 20 joins any first argument to the message.
	if len(rest) > 0 && (isString(rest[0]) || !m.Supports(semantics.ES2024)) {
		first, rest = first+": "+m.ToText(rest[0]), rest[1:]
	}
	forward(m, "warn", append([]semantics.Value{semantics.Text(first)}, rest...)...)
}

func group(m *semantics.Machine, c semantics.Call) {
	if len(c.Args) > 0 {
		forward(m, "log", c.Args...)
	}
	setState(m, indentKey, semantics.Int(state(m, indentKey).Int()+1))
}

func endGroup(m *semantics.Machine, _ semantics.Call) {
	if depth := state(m, indentKey).Int(); depth > 0 {
		setState(m, indentKey, semantics.Int(depth-1))
	}
}

func labelOf(m *semantics.Machine, c semantics.Call) string {
	if c.Arg(0).IsUndefined() {
		return "default"
	}
	return m.ToString(c.Arg(0))
}

func countUp(m *semantics.Machine, c semantics.Call) {
	label := labelOf(m, c)
	n := state(m, countKey+label).Int() + 1
	setState(m, countKey+label, semantics.Int(n))
	forward(m, "log", semantics.String(label+": "+strconv.Itoa(n)))
}

func resetCount(m *semantics.Machine, c semantics.Call) {
	label := labelOf(m, c)
	// Node looks the label up before it converts it.
	if state(m, countKey+label).IsUndefined() || !c.Arg(0).IsUndefined() && !isString(c.Arg(0)) {
		warn(m, "Count for '"+label+"' does not exist")
		return
	}
	setState(m, countKey+label, semantics.Undefined)
}

func startTimer(m *semantics.Machine, c semantics.Call) {
	label := labelOf(m, c)
	if state(m, timerKey+label).Bool() {
		warn(m, "Label '"+label+"' already exists for console.time()")
		return
	}
	setState(m, timerKey+label, semantics.True)
}

func logTimer(m *semantics.Machine, c semantics.Call) {
	reportTimer(m, labelOf(m, c), "console.timeLog()", c.From(1))
}

func endTimer(m *semantics.Machine, c semantics.Call) {
	if label := labelOf(m, c); reportTimer(m, label, "console.timeEnd()", nil) {
		setState(m, timerKey+label, semantics.Undefined)
	}
}

func reportTimer(m *semantics.Machine, label, caller string, extra []semantics.Value) (running bool) {
	if !state(m, timerKey+label).Bool() {
		warn(m, "No such label '"+label+"' for "+caller)
		return false
	}
	args := []semantics.Value{semantics.String("%s: %s"), semantics.String(label), semantics.Text(semantics.Placeholder("duration"))}
	forward(m, "log", append(args, extra...)...)
	return true
}
