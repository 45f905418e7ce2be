package builtin_test

import (
	"strings"
	"testing"

	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

// withUnknowns adds file, a string of which nothing is known, and time, a number of which nothing is.
func withUnknowns() semanticstest.Options {
	clock := &js.Builtin{Domain: &js.Domain{
		Label: "time",
		Apply: func(*js.Machine, string, js.Value, js.Value) (js.Value, bool) { return js.Undefined, false },
	}}
	return semanticstest.Options{Globals: []js.Member{
		js.Constant("file", js.Text(js.Placeholder("file"))),
		js.Getter("time", func(*js.Machine, js.Call) js.Value { return js.NewUnknown(clock) }),
	}}
}

func TestPlaceholdersFlow(t *testing.T) {
	for _, test := range [][2]string{
		{`[file, time].join(' ')`, "<file> <time>"},
		{`'a'.concat(file, String(time))`, "a<file><time>"},
		{`time.toFixed(2) + time.toFixed(20) + time.toString(36) + String(time).slice(2)`, "<time><digits><digits><text>"},
		{`JSON.stringify({ file: '"' + file, time })`, `{"file":"\"<file>","time":<time>}`},
		{`String(new Error('in ' + file))`, "Error: in <file>"},
		{"`a ${file} b`.toUpperCase()", "A <text> B"},
		{"` a ${file} b `.trim()", "a <file> b"},
		{"` ${file} b`.trim()", "<file>b"}, // if the file is blank, so is the space after it
		{"`a${file}`.replace(/a/g, 'b') + file.replace('a', '\\n')", "<text><text…>"},
		{"'a b'.replace('b', file)", "a <file>"},
		{"[`ab${file}`.startsWith('a'), `ab${file}`.startsWith('b'), `${file}c${file}`.includes('c')]", "true,false,true"},
		{`[Number.isNaN(Math.sin(1)), isFinite(Math.sin(1)), typeof Number(time)]`, "false,true,number"},
		{`Math.sin(1)`, "<number>"},
	} {
		if got := withUnknowns().Lines(t, "print("+test[0]+")"); got[0] != test[1] {
			t.Errorf("%s gives %s, want %s", test[0], got[0], test[1])
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range [][2]string{
		{`new WeakRef({})`, "WeakRef is not modelled"},
		{`typeof Intl`, "Intl is not modelled"},
		{`eval('1')`, "eval"},
		{`Function('return 1')`, "the Function constructor"},
		{`(() => {}).constructor('')`, "the Function constructor"},
		{`'a'.localeCompare('b')`, "String.prototype.localeCompare"},
		{`[][Symbol.unscopables]`, "Array.prototype[Symbol.unscopables]"},
		{`Error.stackTraceLimit = 0`, "Error.stackTraceLimit"},
		{`Array.prototype[0] = 1`, "Array.prototype as an array"},
		{`Object.keys(Math)`, "listing the properties of Math"},
		{`Object.getOwnPropertyNames(Set.prototype)`, "listing the properties of Set.prototype"},
		{`Reflect.ownKeys(function () {})`, "sloppy-mode function"},
		{`JSON.parse('1', (key, value, context) => context)`, "third argument"},
		{`'Σ'.toLowerCase()`, "U+03A3"},
		{`/a(?=b)/`, "lookahead"},
		{`/(a)\1/`, "backreference"},
		{`/(a*)*/`, "can be empty"},
		{`/(?:(a)|b)+/`, "optional capture"},
		{`/\B/u`, "under the flag u"},
		{`/é/i`, "beyond ASCII"},
		{`/^b/m.test('a\rb')`, "line ends"},
		{`new RegExp('(')`, "syntax error"},
		{`new (class extends RegExp {})('a').test('a')`, "subclassed"},
		{`file.split('\n')`, "<file>"},
		{`file.includes('a')`, "<file>"},
		{`JSON.parse(file)`, "<file>"},
		{`new Set([file])`, "<file>"},
		{`new Map().get(time)`, "<time>"},
		{`[file, 'a'].sort()`, "<file>"},
		{`isNaN(time)`, "<time>"},
		{`Math.floor(time)`, "<time>"},
		{`Math.sin(Math.PI / 2) === 1`, "<number>"},
		{`'a'.repeat(1e8)`, "past the limit"},
		{`Array(1e9)`, "past the limit"},
		{`Array(1e6).fill('a'.repeat(100)).join()`, "past the limit"},
		{`JSON.parse('['.repeat(1e5))`, "nested"},
	} {
		if _, err := withUnknowns().Run(test[0]); err == nil || !strings.Contains(err.Error(), test[1]) {
			t.Errorf("%s gives %v, want a refusal that mentions %q", test[0], err, test[1])
		}
	}
}
