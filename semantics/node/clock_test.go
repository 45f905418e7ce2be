package node_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
)

const prelude = `const log = console.log, spin = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
`

func show(o oracle.Outcome) string {
	text := strings.Join(o.Lines, ",")
	if o.End != "done" {
		text += " => " + string(o.End)
	}
	return text
}

// The margins are worked out by hand from the deadlines. 0 says that no stall adds an outcome.
func TestOrdinaryOutcomesAndMargins(t *testing.T) {
	for _, c := range []struct {
		name, source string
		ordinary     []string // the usual one first
		margin       int
	}{
		{"ascending", `for (const d of [100, 200, 300]) setTimeout(log, d, d)`, []string{"100,200,300"}, 0},
		{"descending", `for (const d of [200, 100]) setTimeout(log, d, d)`, []string{"100,200"}, 100},
		{"one tick apart", `for (const d of [2, 1]) setTimeout(log, d, d)`, []string{"1,2", "2,1"}, 0},
		{"shared list", `setTimeout(log, 10, 'a'); setTimeout(log, 15, 'b'); setTimeout(log, 10, 'c')`, []string{"a,c,b"}, 5},
		{"zero against immediate", `setTimeout(log, 0, 't'); setImmediate(log, 'i')`, []string{"t,i", "i,t"}, 0},
		{"zero against immediate, from an immediate",
			`setImmediate(() => { setTimeout(log, 0, 't'); setImmediate(log, 'i') })`, []string{"i,t", "t,i"}, 0},
		{"long against immediate", `setTimeout(log, 1000, 't'); setImmediate(log, 'i')`, []string{"i,t"}, 1000},
		{"thousands of timers", `for (let i = 0; i < 3000; i++) setTimeout(() => i % 1000 || log(i), i >> 9)`, []string{"0,1000,2000"}, 0},

		{"busy-waits are not stalls",
			`setTimeout(log, 500, 't'); setImmediate(log, 'i'); for (let i = 0; i < 20; i++) spin(10)`, []string{"i,t"}, 300},
		{"wait on the reading before", `setTimeout(log, 5, 't'); setImmediate(log, 'i');
			function wait(ms) { var start = new Date().getTime(), now = start; while (now < start + ms) now = new Date().getTime() }
			for (let i = 0; i < 16; i++) wait(100)`, []string{"t,i"}, 0},
		{"wait that returns", `setTimeout(log, 5, 't'); setImmediate(log, 'i');
			function wait(ms) { var now = new Date(), end = +now + ms; while (true) { now = new Date(); if (now > end) return } }
			for (let i = 0; i < 16; i++) wait(100)`, []string{"t,i"}, 0},
		{"wait in seconds", `setTimeout(log, 500, 't'); setImmediate(log, 'i');
			const start = Date.now() / 1000; while (!(Date.now() / 1000 - start >= 2));`, []string{"t,i"}, 0},
		{"wait for two things", `const a = Date.now() + 5, b = Date.now() + 9;
			while (Date.now() < a || Date.now() < b); log(Date.now() >= b)`, []string{"true"}, 0},
		{"wait that counts", `let n = 0; for (const end = Date.now() + 50; Date.now() < end;) n++; log(n)`, []string{"<number>"}, 0},
		{"wait that can miss its moment", `const start = Date.now(); while (Date.now() === start); log('tick');
			while (Date.now() !== start + 5); log('hit')`, []string{"tick,hit", "tick => forever"}, 0},
		{"wait in ticks", `setTimeout(log, 5, 't'); setImmediate(log, 'i'); const end = Date.now() + 50;
			(function poll() { if (Date.now() < end) process.nextTick(poll) })()`, []string{"t,i"}, 0},
		{"a timer can seem early", `const start = Date.now(); setTimeout(() => log(Date.now() - start >= 100), 100)`, []string{"true", "false"}, 0},
		{"but not by much", `const start = Date.now(); setTimeout(() => log(Date.now() - start >= 98), 100)`, []string{"true"}, 0},
		{"one reading compares one way", `const start = performance.now();
			setTimeout(() => { const ms = performance.now() - start; log(ms < 100 !== ms >= 100) }, 100)`, []string{"true"}, 0},

		{"endless interval", `setInterval(log, 10, 'tick')`, []string{"tick => forever"}, 0},
		{"endless interval that holds a reading",
			`const start = Date.now(); setInterval(() => log(Date.now() - start), 10)`, []string{"<time> => forever"}, 0},
		{"endless ticks", `setTimeout(log, 0, 't'); (function again() { process.nextTick(again) })()`, []string{" => forever"}, 0},
		{"endless loop", `let done = false; setTimeout(() => { done = true }); while (!done); log('done')`, []string{" => forever"}, 0},
		{"endless generator, finite loop",
			`function* ones() { while (true) yield 1 } let n = 0; for (const _ of ones()) if (++n > 50000) break; log(n)`, []string{"50001"}, 0},
		{"long drain", `(async () => { for (let i = 0; i < 20000; i++) await i; log('done') })(); setImmediate(log, 'i')`, []string{"done,i"}, 0},

		{"random condition", `const r = Math.random(); log(r < 0.5, r < 0.3, r >= 0.5)`,
			[]string{"true true false", "true false false", "false false true"}, 0},
		{"random index", `log('abc'[Math.floor(Math.random() * 3)])`, []string{"a", "b", "c"}, 0},
		{"random rounding", `log(['a', 'b'][~~(Math.random() * 2)] !== undefined, Math.ceil(Math.random() * 6) <= 6)`, []string{"true true"}, 0},
		{"random delay", `setTimeout(log, Math.random() * 100, 'r'); setTimeout(log, 50, 'a'); setTimeout(log, 150, 'b')`,
			[]string{"a,r,b", "r,a,b"}, 0},
		{"one random delay twice", `const d = Math.random() * 100; setTimeout(log, d, 'a'); setTimeout(log, d, 'b')`, []string{"a,b"}, 0},
		// c is due after b whatever its delay, and comes first only by sharing the list of a.
		{"random delay that shares a list", `setTimeout(log, 10, 'a'); setTimeout(log, 11, 'b'); spin(5);
			setTimeout(log, 10 + Math.random() * 20, 'c'); spin(50)`, []string{"a,b,c", "a,c,b"}, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			orders := search(t, prelude+c.source, oracle.Options{}, oracle.Listing{Limit: 10})
			var got []string
			for _, o := range orders.Outcomes {
				if o.Ordinary {
					got = append(got, show(o))
				}
			}
			want := slices.Clone(c.ordinary)
			if strings.Contains(c.source, "Math.random") || strings.Contains(c.source, "!== start") { // no outcome is the usual one
				slices.Sort(got)
				slices.Sort(want)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("ordinary outcomes (-want +got):\n%s", diff)
			}
			margin := 0
			if orders.MarginMS != nil {
				margin = *orders.MarginMS
			}
			if margin != c.margin {
				t.Errorf("margin = %d, want %d", margin, c.margin)
			}
		})
	}
}

// Whatever a random delay can be, the outcomes of the program with that delay written out must be listed.
func TestRandomDelayCoversEachOfItsValues(t *testing.T) {
	const values = 8
	for _, program := range []string{
		`setTimeout(log, 3, 'a'); setTimeout(log, 4, 'b'); spin(3); setTimeout(log, DELAY, 'c'); spin(9)`,
		`setTimeout(log, DELAY, 'a'); setTimeout(log, 4, 'b'); spin(3); setTimeout(log, 3, 'c'); spin(9)`,
		`const t = setTimeout(log, DELAY, 'a'); setTimeout(log, 5, 'b'); spin(3); setTimeout(log, 4, 'c'); clearTimeout(t); spin(9)`,
		`const t = setTimeout(log, 4, 'a'); setTimeout(log, 5, 'b'); spin(3); setTimeout(log, 3 + DELAY, 'c'); clearTimeout(t); spin(20)`,
		`let n = 0; const i = setInterval(() => { log('i'); if (++n == 2) clearInterval(i) }, DELAY); setTimeout(log, 6, 'a'); setImmediate(log, 'b')`,
	} {
		for stall := range 3 {
			random := fmt.Sprintf("(1 + Math.floor(Math.random() * %d))", values)
			listed := modelOutcomes(t, prelude+strings.Replace(program, "DELAY", random, 1), milliseconds(stall))
			for delay := 1; delay <= values; delay++ {
				for _, o := range modelOutcomes(t, prelude+strings.Replace(program, "DELAY", fmt.Sprint(delay), 1), milliseconds(stall)) {
					if !slices.Contains(listed, o) {
						t.Errorf("%s\nwith delay %d and stall %d prints %q, which is not among %q", program, delay, stall, o, listed)
					}
				}
			}
		}
	}
}

func TestTimeLimitOnIO(t *testing.T) {
	const source = prelude + `require('fs').stat(__filename, () => log('io')); setTimeout(log, 100, 't')`
	if orders := search(t, source, oracle.Options{}, oracle.Listing{}); orders.Verdict != oracle.Racy {
		t.Errorf("with no limit the verdict is %s", orders.Verdict)
	}
	// The loop must wake for the I/O by 10 ms, and then lose the other 90.
	if orders := search(t, source, oracle.Options{MaxIO: milliseconds(10)}, oracle.Listing{}); orders.MarginMS == nil || *orders.MarginMS != 90 {
		t.Errorf("with a limit of 10 ms the answer is %+v", orders)
	}
}

func TestWhatTheClockCannotTellIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		`for (const end = Date.now() + 5; Date.now() < end;) log('busy')`: "does nothing but wait",
		`if (new Date().getHours() < 12) log('morning')`:                  "<time>",
		`if (Date.now() % 2) log('odd')`:                                  "<time>",
		`log(new Date(2020, 1, 1))`:                                       "time zone",
		`log(new Date(0).getHours())`:                                     "getHours",
	} {
		program, err := oracle.Compile("main.js", []byte(prelude+source), oracle.Options{})
		if err == nil {
			_, err = program.Orders(t.Context(), oracle.Listing{})
		}
		if refusal, ok := errors.AsType[*oracle.Error](err); !ok || !strings.Contains(refusal.Message, want) {
			t.Errorf("%s\ngave %v, want a refusal that mentions %q", source, err, want)
		}
	}
}
