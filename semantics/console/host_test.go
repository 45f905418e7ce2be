package console_test

import (
	"strings"
	"testing"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/ir"
	"github.com/orderchk/orderchk/semantics/node"
)

// A firstChoice is a world that takes the first of any choices, and keeps what is printed.
type firstChoice struct{ strings.Builder }

func (*firstChoice) Choose(int) int { return 0 }

func (*firstChoice) Poll() {}

func (w *firstChoice) Print(printed string) {
	line, _ := semantics.SplitLine(printed)
	w.WriteString(line + "\n")
}

func TestNodesOwnObjectsMatchWhatItPrints(t *testing.T) {
	values := []string{
		"new Date(0)", "new Date(NaN)", "new Date()", "new (class Day extends Date {})(0)", "Object.assign(new Date(0), { a: 1 })", "/a/g",
		"setTimeout(() => {}, 1)", "setImmediate(() => {})", "setTimeout", "AbortController", "AbortController.prototype", "Date.prototype",
		"new AbortController()", "new AbortController().signal", "new (require('events'))()", "new EventTarget()", "new Event('a')",
		"Buffer.from('hi')", "require", "require('fs').readFile", "require('util').promisify(setTimeout)", "module.exports", "performance",
		"require('util').promisify(function load(done) {})", "require('fs').promises.readFile", "structuredClone",
	}
	var source strings.Builder
	for _, v := range values {
		for _, call := range []string{"log(v)", "log({ v })", "log([[v]])", "log([[[v]]])", "dir(v)"} {
			source.WriteString("{ const v = " + v + "; console." + call + "; console.log('" + divider + "') }\n")
		}
	}
	text := &lang.Source{Name: "main.js", Text: source.String() + "process.exit()"}
	tree, err := lang.Parse(text, lang.CommonJS)
	if err != nil {
		t.Fatal(err)
	}
	program, err := ir.Compile(tree)
	if err != nil {
		t.Fatal(err)
	}
	for _, installed := range runnertest.Nodes(t, majors...) {
		var world firstChoice
		if _, err := semantics.New(program, text, node.New(node.Options{Versions: []int{installed.Major}})).RunLive(&world, 0); err != nil {
			t.Fatal(err)
		}
		got := strings.Split(world.String(), divider+"\n")
		for i, printed := range strings.Split(runReal(t, installed, text.Text), divider+"\n") {
			if !matches(got[i], printed) {
				t.Errorf("%s\n%s printed:\n%s\nthe model printed:\n%s", strings.Split(text.Text, "\n")[i], installed.Host(), printed, visible(got[i]))
			}
		}
	}
}
