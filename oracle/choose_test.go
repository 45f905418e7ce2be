package oracle_test

import (
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

func TestHostsFor(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.js", "setTimeout(f); queueMicrotask(f); new MessageChannel", "node browser"},
		{"a.js", "process.nextTick(f)", "node"},
		{"a.js", "require('fs')", "node"},
		{"a.js", "import fs from 'fs'", "node"},
		{"a.js", "setTimeout(f).unref()", "node"},
		{"a.cjs", "console.log(1)", "node"},
		{"a.js", "function later() { requestAnimationFrame(f) }", "browser"},
		{"a.js", "onmessage = f", "browser"},
		{"a.html", "<p>", "browser"},
		{"a.js", "var window = 1, process = window; function alert() {}; alert(process)", "node browser"},
		{"a.js", "name = 'x'; console.log(name)", "node browser"},
		{"a.js", "if (typeof process == 'object') process.nextTick(f)", "node browser"},
		{"a.js", "setImmediate(f); alert(1)", "node browser"},
	} {
		if got := strings.Join(oracle.HostsFor(c.name, []byte(c.source), oracle.Options{}), " "); got != c.want {
			t.Errorf("%s with %q: got %s, want %s", c.name, c.source, got, c.want)
		}
	}
}

func TestAsModuleOnlyWhereNothingDecides(t *testing.T) {
	const tick = "process.nextTick(f)"
	for _, c := range []struct {
		name, source string
		want         bool
	}{
		{"a.js", tick, true},
		{"a.cjs", tick, false},
		{"a.mjs", tick, false},
		{"a.js", "require('fs');" + tick, false},
		{"a.js", "await 0;" + tick, false},
		{"a.js", "var await;" + tick, false},
	} {
		if got := compile(t, c.name, c.source, oracle.Options{}).AsModule() != nil; got != c.want {
			t.Errorf("%s with %q: got %v", c.name, c.source, got)
		}
	}
}
