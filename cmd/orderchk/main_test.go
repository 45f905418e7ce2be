package main

import (
	"flag"
	"os"
	"path"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/orderchk/orderchk/corpus"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata and in the docs")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"orderchk": main}) }

// TestScripts runs testdata/*.txtar.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata", UpdateScripts: *update, RequireUniqueNames: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "corpus": copyCase, "write": write},
	})
}

// exits CODE ARG... runs orderchk, which must end with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec("orderchk", args[1:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// corpus NAME... writes the program of each case to a file with the case's base name.
func copyCase(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		c, err := corpus.Load(name)
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(path.Base(name)+path.Ext(c.File)), []byte(c.Source), 0o666))
	}
}

// write FILE TEXT writes TEXT, which has Go's escapes.
func write(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
