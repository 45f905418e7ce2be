package main

import (
	"testing"
	"time"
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
