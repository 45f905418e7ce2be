package conform_test

import (
	"errors"
	"fmt"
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

func reproduction(t *testing.T, p *oracle.Program, o oracle.Outcome) conform.Reproduction {
	t.Helper()
	r, err := conform.Repro(t.Context(), p, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// reproduces reports whether real Node prints an outcome within some runs, and returns the last run.
func reproduces(t *testing.T, node runnertest.Node, p *oracle.Program, o oracle.Outcome, runs int) (ok bool, last runner.Result) {
	t.Helper()
	program := runner.Program{Name: p.Source().Name, Source: reproduction(t, p, o).Source}
	for ; runs > 0 && !ok; runs-- {
		var err error
		if last, err = node.Runtime().Run(t.Context(), program); err != nil {
			t.Fatal(err)
		}
		if allowed, err := p.Allows(last.Lines); !allowed {
			t.Errorf("steered towards %q, Node printed %q, which is not allowed (%v)\n%s%s", o.Lines, last.Lines, err, p.Source().Text, last.Diagnostics)
		}
		ok = slices.Equal(last.Lines, o.Lines) && last.Exit == o.Exit
	}
	return ok, last
}

func compile(t testing.TB, name, source, host string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, name, source, oracle.Options{Host: host, NoIOErrors: true, Missing: []string{gen.MissingFiles}})
}

func TestRepro(t *testing.T) {
	const race = "setTimeout(() => console.log('timer'), 30); setImmediate(() => console.log('immediate'));\n"
	const reads = "fs.readFile(file, () => console.log('read')); fs.promises.stat(file).then(() => console.log('stat'));\n"
	const log = "const log = (line) => () => console.log(line), fs = require('fs');\n"
	const survives = log + "process.on('uncaughtException', () => {});\n"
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
		{"pass held back by the last", "main.js", log + `setTimeout(() => { console.log('a'); setTimeout(log('d'), 1); }, 10);
			setTimeout(log('b'), 1); setTimeout(log('c'), 20);`, "a b c d"},
		{"no turn before a pending immediate", "main.js", log + `const a = setTimeout(log('a'), 20); setTimeout(() => a.refresh(), 10);
			setTimeout(() => { console.log('b'); setImmediate(log('immediate')); }, 25);`, "b a immediate"},
		{"late period", "main.js", log + `let n = 0; setTimeout(log('timeout'), 200);
			const id = setInterval(() => { console.log('interval'); if (++n === 2) clearInterval(id); }, 10);`, "interval timeout interval"},
		{"timer after the first pass", "main.js", log + "setTimeout(() => { console.log('timer'); setImmediate(log('immediate')).unref(); }, 20)", "timer"},
		{"timers that Node starts", "main.mjs", `import { scheduler, setInterval } from 'node:timers/promises';
			const periods = setInterval(5); scheduler.wait(60).then(() => console.log('wait'));
			for await (const _ of periods) { console.log('period'); break; }`, "wait period"},
		{"late by the program's clock", "main.js", "const start = Date.now(); setTimeout(() => console.log(Date.now() - start > 80), 10)", "true"},
		{"stall beside a busy-wait", "main.js", log + `setTimeout(log('a'), 100); setTimeout(log('b'), 160); setImmediate(log('immediate'));
			for (const start = Date.now(); Date.now() - start < 70; );`, "a immediate b"},
		{"several lines from one call", "main.js", `console.group('a\nb'); console.groupEnd(); process.stdout.write('c'); console.log('d');` + race, "a b cd timer immediate"},
		{"port made during a poll", "main.js", log + `fs.stat(__filename, () => {
			const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { port1.close(); console.log('message'); }; port2.postMessage(1); console.log('a'); });
			fs.stat(__filename, () => { console.log('b'); setImmediate(log('immediate')); });`, "a b message immediate"},
		{"stream", "main.js", log + `fs.createReadStream(__filename).on('data', log('data')).on('close', log('close'));
			fs.stat(__filename, log('stat'));`, "data stat close"},
		{"slow work", "main.js", log + "require('crypto').pbkdf2('a', 'b', 50000, 64, 'sha512', log('hash')); setImmediate(log('immediate'));", "hash immediate"},
		{"slow work before a timer", "main.js", log + "require('crypto').pbkdf2('a', 'b', 50000, 64, 'sha512', log('hash')); setTimeout(log('timer'), 500);", "hash timer"},
		{"stall before a deadline", "main.js", "const end = Date.now() + 5;" + race + "while (Date.now() < end);", "timer immediate"},
		{"listeners removed", "main.js", "process.removeAllListeners(); console.log(process.listenerCount('beforeExit'));" + race, "0 timer immediate"},
		{"check phase that starts over", "main.js", survives + `setTimeout(log('timer'), 100);
			setImmediate(() => { process.nextTick(log('tick')); setImmediate(log('next')); throw 1; });`, "next tick timer"},
		{"I/O before waiting ticks", "main.js", survives + "fs.stat(__filename, log('stat')); process.nextTick(() => { throw 1; }); process.nextTick(log('tick'));", "stat tick"},
		{"I/O after waiting ticks", "main.js", survives + `fs.stat(__filename, log('stat')); fs.promises.access(__filename).then(log('access'));
			const { port1, port2 } = new MessageChannel(); port1.onmessage = () => { port1.close(); console.log('message'); }; port2.postMessage(1);
			process.nextTick(() => { throw 1; }); process.nextTick(log('tick'));`, "message tick access stat"},
		{"immediate before waiting ticks", "main.js", survives + `fs.stat(__filename, () => {
			setImmediate(log('immediate')); process.nextTick(() => { throw 2; }); process.nextTick(log('tick')); throw 1; });`, "immediate tick"},
	} {
		t.Run(c.name, func(t *testing.T) {
			node := runnertest.Nodes(t, 22, 24, 26)[0]
			p := compile(t, c.file, c.source, node.Host())
			// So many runs are for a machine that is busy with other tests.
			if ok, last := reproduces(t, node, p, witness(t, p, strings.Fields(c.want)...), 30); !ok {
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
		if _, err := conform.Repro(t.Context(), p, witness(t, p, "this")); !errors.Is(err, conform.ErrNotTiming) {
			t.Errorf("%s: %v", source, err)
		}
	}
}

func TestReproSaysWhatItCannotSteer(t *testing.T) {
	const measures = "const start = Date.now(); setTimeout(() => console.log(Date.now() - start < %d), 100)"
	for source, want := range map[string]conform.Doubt{
		fmt.Sprintf(measures, 100):                                   "",
		fmt.Sprintf(measures, 99):                                    conform.NeedsCoarseClock,
		"// orderchk: io query\nquery(() => console.log(true))":      conform.NeedsOutsideIO,
		"fetch('https://example.com').then(() => console.log(true))": conform.NeedsOutsideIO,
	} {
		p := compile(t, "main.js", source, "node24")
		if got := reproduction(t, p, witness(t, p, "true")).Doubt; got != want {
			t.Errorf("%s: the doubt is %q, want %q", source, got, want)
		}
	}
}

func witness(t *testing.T, p *oracle.Program, lines ...string) oracle.Outcome {
	t.Helper()
	judgement, err := p.Check(t.Context(), oracle.Claim{Lines: lines})
	if err != nil || judgement.Witness == nil {
		t.Fatalf("no witness: %v", err)
	}
	return *judgement.Witness
}
