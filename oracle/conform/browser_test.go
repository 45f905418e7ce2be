package conform_test

import (
	"testing"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func TestChromiumStaysWithinTheModel(t *testing.T) {
	const programs = 150
	report := conform.Test(t, runnertest.Browser(t, "chromium"), conform.Options{Seed: 1, Programs: programs, Runs: 1})
	if report.Host != oracle.Browser || report.Programs != programs {
		t.Errorf("ran %d programs against %s", report.Programs, report.Host)
	}
	for _, rule := range []string{"animation-frame", "mutation-observer", "xhr", "fetch", "port-message", "posted-task", "script-click"} {
		if report.Rules[rule] == 0 {
			t.Errorf("no program exercised %s", rule)
		}
	}
}
