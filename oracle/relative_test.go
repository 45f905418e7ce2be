package oracle_test

import (
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

func TestPlaceholdersInRelativeClaims(t *testing.T) {
	const (
		time    = "console.log(Date.now()); "
		content = "console.log(require('fs').readFileSync(__filename, 'utf8')); "
		ba      = "console.log('b'); console.log('a'); "
	)
	tests := []struct {
		source string
		lines  []string
		want   oracle.Verdict
	}{
		{time + ba, []string{"a", "b"}, oracle.Impossible},
		{time + ba, []string{"b", "a"}, oracle.Guaranteed},
		{time + ba, []string{"1700000000000", "a"}, oracle.Guaranteed},
		{content + ba, []string{"a", "b"}, oracle.Possible}, // only if the file has such a line
		{content + ba, []string{"one line", "another", "a"}, oracle.Guaranteed},
		{time + ba + "console.log('at', Date.now())", []string{"at 5", "a"}, oracle.Possible},
		{"console.log('data: ' + require('fs').readFileSync(__filename, 'utf8'))", []string{"its second line"}, oracle.Possible},
		{"require('fs').readFile('x', 'utf8', (e, text) => console.log(e ? 'failed' : text))", []string{"failed"}, oracle.Possible},
	}
	for _, test := range tests {
		j, err := compile(t, "main.js", test.source, oracle.Options{}).Check(t.Context(), oracle.Claim{Lines: test.lines, Relative: true})
		if err != nil || j.Verdict != test.want {
			t.Errorf("%s\n%q: got %+v, %v; want %s", test.source, test.lines, j, err, test.want)
		}
	}
}
