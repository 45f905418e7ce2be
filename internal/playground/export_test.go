package playground

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/oracle"
)

func recordingOf(t *testing.T, source string, lines ...string) *recording {
	t.Helper()
	program := compile(t, source)
	j, err := program.Check(t.Context(), oracle.Claim{Lines: lines})
	if err != nil || j.Witness == nil {
		t.Fatal(j, err)
	}
	html, err := Export(t.Context(), program, *j.Witness)
	if err != nil {
		t.Fatal(err)
	}
	_, data, _ := strings.Cut(html, `id="setup">`)
	var s setup
	if err := json.NewDecoder(strings.NewReader(data)).Decode(&s); err != nil {
		t.Fatal(err)
	}
	return s.Recording
}

func TestFileHasEveryBranchOfASmallProgram(t *testing.T) {
	r := recordingOf(t, race, "start", "tick", "immediate", "timeout")
	for _, recorded := range r.Runs {
		for _, route := range recorded.branches() {
			if r.Runs[route] == nil {
				t.Errorf("the file lacks the run %s", route)
			}
		}
	}
	if opened := r.Runs[r.Route]; opened.Order.Items[2].Text != "immediate" || len(opened.branches()) == 0 {
		t.Errorf("it opens on %+v, with branches %v", opened.Order, opened.branches())
	}
}

// Six stat calls can finish in hundreds of orders. The diagram's must all be there.
func TestFileOfManyRunsIsBounded(t *testing.T) {
	r := recordingOf(t, `for (let i = 0; i < 6; i++) require('fs').stat(__filename, () => console.log(i))`, "1", "0", "2", "3", "4", "5")
	if len(r.Runs) != mostRecordedRuns {
		t.Errorf("it has %d runs", len(r.Runs))
	}
	for i, listed := range r.Overview.Verdicts[0].Orders {
		if r.Runs[listed.Route] == nil {
			t.Errorf("it lacks order %d", i+1)
		}
	}
}
