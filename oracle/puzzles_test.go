package oracle_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

// onlyOutcome checks the guaranteed outcome of a program on each host.
func onlyOutcome(t *testing.T, source string, check func(o oracle.Outcome)) {
	t.Helper()
	for _, host := range []string{"node", "browser"} {
		result := orders(t, source, oracle.Options{Host: host}, oracle.Listing{Limit: 2})
		if result.Verdict != oracle.Guaranteed {
			t.Fatalf("%s\nis %s on %s (%s)", source, result.Verdict, host, result.Stopped)
		}
		check(result.Outcomes[0])
	}
}

func TestLoopsThatWaitForACallback(t *testing.T) {
	const start = "let waiting = true, n = 0; setTimeout(() => { waiting = false; console.log('timer') });"
	tests := []struct {
		loop, lines string
		repeats     int
	}{
		{"while (waiting) n++", "", 0},
		{"console.log('before'); for (let i = 0; waiting; i++) { if (i % 2) n += Math.sqrt(i) }", "before", 0},
		{"for (;;) n = n * 2 + 1", "", 0},
		{"console.log('before'); while (waiting) console.log('again')", "before again", 1},
		{"for (let side = 0; waiting; side = 1 - side) { console.log(side); console.error('!') }", "0 ! 1 !", 4},
	}
	for _, test := range tests {
		onlyOutcome(t, start+test.loop, func(o oracle.Outcome) {
			if o.End != oracle.Forever || o.Prefix || strings.Join(o.Lines, " ") != test.lines || o.Repeats != test.repeats {
				t.Errorf("%s\ngives %+v", test.loop, o)
			}
		})
	}
}

func TestLoopsThatOnlySeemEndless(t *testing.T) {
	tests := []struct{ source, last string }{
		{"let n = 0, go = false; while (go) n++; console.log(n)", "0"},
		{"let n = 0, go = true; while (go) { n++; go = n < 50000 } console.log(n)", "50000"},
		{"let n = 0; const step = { valueOf() { if (n > 50000) throw 0; return 1 } }; try { for (;;) n += step } catch { console.log(n) }", "50001"},
		{"let n = 0; try { for (;;) { n++; if (n > 50000) late = 1 } let late } catch { console.log(n) }", "50001"},
		{"const state = { n: 0 }; while (state.n++ < 20000) console.log('same'); console.log('end')", "end"},
	}
	for _, test := range tests {
		onlyOutcome(t, test.source, func(o oracle.Outcome) {
			if o.End != oracle.Done || o.Lines[len(o.Lines)-1] != test.last {
				t.Errorf("%s\nends as %s after %d lines", test.source, o.End, len(o.Lines))
			}
		})
	}
}

func TestNameOutsideItsScopeCrashes(t *testing.T) {
	for _, source := range []string{
		"for (let i = 0; i < 2; i++); console.log('a'); setTimeout(() => console.log(i))",
		"function f() { var inner = 1 } f(); console.log('a'); inner",
		"const f = function named() {}; console.log('a'); named()",
		"try { throw 1 } catch (error) {} console.log('a'); queueMicrotask(() => error)",
	} {
		o := orders(t, source, oracle.Options{Host: "node"}, oracle.Listing{Limit: 1}).Outcomes[0]
		if o.End != oracle.Uncaught || o.Stdout != "a\n" {
			t.Errorf("%s\ngives %+v", source, o)
		}
	}
}

func TestLimitNamesTheLineThatRunsOn(t *testing.T) {
	// The limit is on the whole process, where the deep searches of other tests leave large stacks.
	const alone = "ORDERCHK_TEST_ALONE"
	if os.Getenv(alone) == "" {
		t.Setenv(alone, "1")
		output, err := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
		if err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	result := orders(t, "let list = null;\nfor (;;) list = { list }", oracle.Options{Host: "node", MaxMemory: 150 << 20}, oracle.Listing{Limit: 1})
	if result.Verdict != oracle.Unknown || !strings.HasSuffix(result.Stopped, "150 MiB, while line 2 was still running") {
		t.Errorf("the verdict is %s, because %q", result.Verdict, result.Stopped)
	}
}

func TestCountSplitIntoParts(t *testing.T) {
	onlyOutcome(t, `let i = -1.5e9, parts = 0, even = 0;
		function part() {
			do i++; while (i % 1e9 != 0);
			console.log(i);
			if (++parts < 3) return setTimeout(part);
			do even += 2; while (even % 200001 !== 0);
			console.log(even);
		}
		part()`, func(o oracle.Outcome) {
		if want := "-1000000000\n0\n1000000000\n400002\n"; o.Stdout != want {
			t.Errorf("got %q, want %q", o.Stdout, want)
		}
	})
}
