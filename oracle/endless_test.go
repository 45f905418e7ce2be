package oracle_test

import (
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

func TestARetryMayNeverSucceed(t *testing.T) {
	for host, source := range map[string]string{
		"node":    "(function wait() { require('fs').access('x', (e) => e ? setTimeout(wait, 100) : console.log('found')) })()",
		"node24":  "const fs = require('fs'); (function wait() { fs.stat('x', (e) => e ? fs.stat('y', (e) => e ? wait() : console.log('found')) : console.log('found')) })()",
		"browser": "(function wait() { fetch('/x').then(() => console.log('found'), wait) })()",
	} {
		result := orders(t, source, oracle.Options{Host: host}, oracle.Listing{All: true, Limit: 5})
		if result.Verdict != oracle.Conditional || result.Count != "2" {
			t.Fatalf("%s: got %+v", source, result)
		}
		if o := result.Outcomes[1]; o.End != oracle.Forever || len(o.Lines) > 0 || !o.FailedIO {
			t.Errorf("%s: the second outcome is %+v", source, o)
		}
		for noErrors, want := range map[bool]oracle.Verdict{false: oracle.Conditional, true: oracle.Guaranteed} {
			p := compile(t, "main.js", source, oracle.Options{Host: host, NoIOErrors: noErrors})
			if j, err := p.Check(t.Context(), oracle.Claim{Lines: []string{"found"}, Relative: true}); err != nil || j.Verdict != want {
				t.Errorf("%s: got %+v, %v; want %s", source, j, err, want)
			}
		}
	}
}

func TestACycleThatOnlyAStallBreaksIsCounted(t *testing.T) {
	const source = `
		let last = Date.now()
		const watchdog = setInterval(() => {
			const now = Date.now()
			if (now - last > 500) { console.log('lag'); clearInterval(watchdog) }
			last = now
		}, 100)`
	if result := orders(t, source, oracle.Options{}, oracle.Listing{All: true}); result.Verdict != oracle.Conditional || result.Count != "2" {
		t.Errorf("got %+v, want one outcome that is silent for ever and one that prints", result)
	}
}

func TestATimeoutOnRepeatedIOMayNeverFire(t *testing.T) {
	const poll = `
		(function poll() {
			const timeout = setTimeout(() => { console.log('timeout'); late = true }, 1000)
			request(() => { clearTimeout(timeout); if (!late) setTimeout(poll, 100) })
		})()`
	// A timer that nothing puts off still fires, however quick the I/O is.
	const deadline = `
		setTimeout(() => { console.log('timeout'); late = true }, 20);
		(function poll() { if (!late) request(poll) })()`
	for host, prelude := range map[string]string{
		"node":    "let late; const request = (done) => require('fs').stat(__filename, done);",
		"browser": "let late; const request = (done) => fetch('/x').then(() => done());",
	} {
		options := oracle.Options{Host: host, NoIOErrors: true}
		if result := orders(t, prelude+poll, options, oracle.Listing{}); result.Verdict != oracle.Racy || result.Count != "2" || result.MarginMS != nil {
			t.Errorf("%s: got %+v, want one outcome that times out and one that is silent for ever", host, result)
		}
		if j, err := compile(t, "main.js", prelude+poll, options).Check(t.Context(), oracle.Claim{Lines: []string{"timeout"}}); err != nil || j.Verdict != oracle.Possible {
			t.Errorf("%s: got %+v, %v; want possible", host, j, err)
		}
		if result := orders(t, prelude+deadline, options, oracle.Listing{}); result.Verdict != oracle.Guaranteed {
			t.Errorf("%s: with one deadline, got %+v", host, result)
		}
	}
}

// Each period may start a millisecond late, so either interval can gain on the other, at any time.
func TestDriftingIntervalsHaveInfinitelyManyOrders(t *testing.T) {
	const source = "setInterval(() => console.log('a'), 10); setInterval(() => console.log('b'), 20)"
	for _, limit := range []int{0, 3, 20} {
		if result := orders(t, source, oracle.Options{}, oracle.Listing{Limit: limit}); result.Count != oracle.Infinite || len(result.Outcomes) < limit {
			t.Errorf("with a limit of %d: %s outcomes, of which %d are listed (%s)", limit, result.Count, len(result.Outcomes), result.Stopped)
		}
	}
}

func TestLoopsOfJoinsRepeatAState(t *testing.T) {
	const prelude = "const io = (done) => require('fs').stat(__filename, done);"
	for _, source := range []string{
		"(async () => { for (;;) { await Promise.all([new Promise(io), new Promise(io)]); console.log('round') } })()",
		"(function round() { let left = 2; const done = () => { if (--left === 0) { console.log('round'); round() } }; io(done); io(() => done()) })()",
	} {
		result := orders(t, prelude+source, oracle.Options{}, oracle.Listing{Limit: 1})
		if result.Verdict != oracle.Guaranteed || result.Outcomes[0].Repeats != 1 {
			t.Errorf("%s: got %+v, want one line for ever", source, result)
		}
	}
}

// The search follows the run that keeps going to its horizon before it finds one that ends.
func TestACutRunIsNoRivalOfOneThatItMayBecome(t *testing.T) {
	const source = "let n = 0; (function again() { n++; Math.random() < 0.5 ? require('fs').stat(__filename, again) : console.log('done') })()"
	if result := orders(t, source, oracle.Options{}, oracle.Listing{Limit: 2}); result.Verdict != oracle.Unknown || result.Count != "1" {
		t.Errorf("%s with %s outcomes, want unknown with 1", result.Verdict, result.Count)
	}
}
