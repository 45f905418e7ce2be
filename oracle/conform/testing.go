package conform

import (
	"testing"

	"github.com/orderchk/orderchk/lang"
)

// Test runs a campaign as part of a Go test. Each failure and each problem is an error of the test.
func Test(t testing.TB, rt Runtime, options Options) *Report {
	t.Helper()
	report, err := Fuzz(t.Context(), rt, options)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range report.Failures {
		t.Errorf("%s left the model of %s, first number %d of seed %d:\n\n%s", lang.Plural(f.Count, "program"), report.Host, f.Number, report.Seed, &f)
	}
	for _, p := range report.Problems {
		t.Errorf("%s: %s\n%s", p.Kind, p.Message, p.Source)
	}
	return report
}
