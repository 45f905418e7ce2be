package main

import (
	"bufio"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

func TestSecondHostSharesTheTimeout(t *testing.T) {
	const s = time.Second
	for _, test := range []struct {
		name, flag  string
		spent, want time.Duration
		decides     bool
	}{
		{name: "an everyday snippet", spent: s / 100, want: 3 * s},
		{name: "a large program", spent: 4 * s, want: 8 * s},
		{name: "little is left", spent: 25 * s, want: 5 * s},
		{name: "nothing is left", spent: 31 * s, want: 3 * s},
		{name: "the exit code rests on it", spent: s, decides: true, want: 29 * s},
		{name: "the user chose a timeout", flag: "1m", spent: s, want: 59 * s},
	} {
		var f programFlags
		if test.flag != "" {
			if err := f.Timeout.UnmarshalText([]byte(test.flag)); err != nil {
				t.Fatal(err)
			}
		}
		if got := f.afterFirstHost(test.spent, test.decides).options().Timeout; got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestFirstReportDoesNotWaitForASlowHost(t *testing.T) {
	var screen strings.Builder
	out := bufio.NewWriter(&screen)
	s := &session{out: out, printer: report.NewPrinter(out, report.Style{Width: 100}), meter: report.NewMeter(os.Stderr)}
	action := &ordersAction{Limit: 1, programFlags: programFlags{MaxMemory: oracle.DefaultMaxMemory}}
	var early string
	s.ask(t.Context(), &action.programFlags, evalInput("console.log(1)"), func(p *oracle.Program, at place) (answer, error) {
		if p.Host() == oracle.Browser {
			p.Options().Progress(oracle.Progress{Elapsed: 2 * patience})
			early = screen.String()
		}
		return action.question(t.Context(), s)(p, at)
	})
	late := strings.TrimPrefix(screen.String(), early)
	if !strings.Contains(early, "on node: GUARANTEED") || !strings.Contains(late, "on browser: GUARANTEED") || strings.Contains(late, "node") {
		t.Errorf("during the browser's search:\n%s\nafter it:\n%s", early, late)
	}
}
