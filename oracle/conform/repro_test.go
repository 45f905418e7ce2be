package conform_test

import (
	"cmp"
	"errors"
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

var (
	tightPrograms = flag.Int("tight", 0, "measure repro on this many generated programs")
	tightSeed     = flag.Uint64("tight-seed", 1, "the series of those programs")
)

// reproduces reports whether real Node prints an outcome within some runs, and returns the last run.
func reproduces(t *testing.T, node runnertest.Node, p *oracle.Program, o oracle.Outcome, runs int) (ok bool, last runner.Result) {
	t.Helper()
	source, err := conform.Repro(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	for ; runs > 0 && !ok; runs-- {
		if last, err = node.Runtime().Run(t.Context(), runner.Program{Name: p.Source().Name, Source: source}); err != nil {
			t.Fatal(err)
		}
		if allowed, err := p.Allows(last.Lines); !allowed {
			t.Errorf("steered towards %q, Node printed %q, which is not allowed (%v)\n%s%s", o.Lines, last.Lines, err, p.Source().Text, last.Diagnostics)
		}
		ok = slices.Equal(last.Lines, o.Lines) && last.Exit == o.Exit
	}
	return ok, last
}

// TestTightness checks that steering never leaves the model. With -tight it also measures how often it arrives,
// which a busy machine spoils.
func TestTightness(t *testing.T) {
	node := runnertest.Nodes(t)[0]
	programs := gen.Programs(gen.Options{
		// No timing can steer Math.random.
		Groups:  slices.DeleteFunc(gen.GroupNames(), func(name string) bool { return name == "random" }),
		Without: []string{"Array.fromAsync", "Promise.withResolvers"},
	})
	var listed, printed [2]int // ordinary, and not
	for n := range cmp.Or(*tightPrograms, 3) {
		program := gen.Numbered(programs, *tightSeed, n)
		p := compile(t, program.Name, program.Source, node.Host())
		orders, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: conform.DefaultLimit})
		if err != nil {
			t.Fatal(err)
		}
		for _, o := range orders.Outcomes {
			kind := min(o.StallMS, 1)
			listed[kind]++
			if ok, last := reproduces(t, node, p, o, 3); ok {
				printed[kind]++
			} else {
				t.Logf("program %d, stall %d\n%swant %s\ngot  %s", n, o.StallMS, program.Source, conform.Output(o.Lines), conform.Output(last.Lines))
			}
		}
	}
	t.Logf("Node %d printed %d of %d ordinary orders, and %d of %d others", node.Major, printed[0], listed[0], printed[1], listed[1])
	if *tightPrograms > 0 && 100*(printed[0]+printed[1]) < 95*(listed[0]+listed[1]) {
		t.Error("that is less than 95%")
	}
}

func compile(t testing.TB, name, source, host string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, name, source, oracle.Options{Host: host, NoIOErrors: true, Missing: []string{gen.MissingFiles}})
}

func TestRepro(t *testing.T) {
	const race = "setTimeout(() => console.log('timer'), 30); setImmediate(() => console.log('immediate'));\n"
	const reads = "fs.readFile(file, () => console.log('read')); fs.promises.stat(file).then(() => console.log('stat'));\n"
	for _, c := range []struct{ name, file, source, want string }{
		{"stall before the loop", "main.js", race, "timer immediate"},
		{"stall between timers", "main.js", "setTimeout(() => console.log('a'), 60); setTimeout(() => console.log('b'), 10)", "a b"},
		{"fast start", "main.js", strings.Replace(race, "30", "0", 1), "immediate timer"},
		{"fast start of a module", "main.mjs", strings.Replace(race, "30", "0", 1), "immediate timer"},
		{"late I/O", "main.js", "const fs = require('fs'), file = __filename;\n" + reads + race, "immediate read timer stat"},
		{"late I/O by name", "main.mjs", "import { stat } from 'node:fs'; stat('x.missing', () => console.log('stat'));" + race, "immediate timer stat"},
		{"I/O from one place", "main.js", "for (const n of [1, 2, 3]) require('fs').stat(__filename, () => console.log(n));", "3 1 2"},
		{"after beforeExit", "main.js", "process.once('beforeExit', () => {" + race + "})", "timer immediate"},
		{"hashbang and directive", "main.js", "#!/usr/bin/env node\n'use strict'; console.log((function () { return typeof this; })());" + race, "undefined timer immediate"},
		{"shadowed globals", "main.js", "const process = 1, Date = 2, plan = 3; let Math;" + race + "// the end", "timer immediate"},
	} {
		t.Run(c.name, func(t *testing.T) {
			node := runnertest.Nodes(t, 22, 24, 26)[0]
			p := compile(t, c.file, c.source, node.Host())
			judgement, err := p.Check(t.Context(), oracle.Claim{Lines: strings.Fields(c.want)})
			if err != nil || judgement.Witness == nil {
				t.Fatalf("no witness: %v", err)
			}
			// So many runs are for a machine that is busy with other tests.
			if ok, last := reproduces(t, node, p, *judgement.Witness, 30); !ok {
				t.Errorf("Node printed %q\n%s", last.Lines, last.Diagnostics)
			}
		})
	}
}

func TestReproNeedsMoreThanTiming(t *testing.T) {
	for _, source := range []string{
		"console.log(Math.random() < 0.5 ? 'other' : 'this')",
		"require('fs').stat('x', (error) => console.log(error ? 'this' : 'other'))",
	} {
		p := oracletest.Compile(t, "main.js", source, oracle.Options{})
		judgement, err := p.Check(t.Context(), oracle.Claim{Lines: []string{"this"}})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := conform.Repro(t.Context(), p, *judgement.Witness); !errors.Is(err, conform.ErrNotTiming) {
			t.Errorf("%s: %v", source, err)
		}
	}
}
