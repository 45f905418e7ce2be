package main

import (
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/internal/bench"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func TestSpinVerifiesEveryModel(t *testing.T) {
	for _, tool := range []string{"spin", "gcc"} {
		if _, err := exec.LookPath(tool); err != nil {
			runnertest.Unavailable(t, tool+" on PATH")
		}
	}
	// What SPIN 6.5.2 stores at the small size, in thousands. It shows a model that lost a step.
	thousands := map[string]int{"fanout": 16, "chains": 8, "lostupdate": 14, "mutex": 37, "pool": 36, "cache": 26}
	for _, f := range bench.Families() {
		model, ok := f.Model(f.Small)
		if !ok {
			continue
		}
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			v, err := verify(t.Context(), t.TempDir(), model, 1)
			if err != nil {
				t.Fatal(err)
			}
			if (v.states+500)/1000 != thousands[f.Name] {
				t.Errorf("SPIN stored %d states, want about %d thousand", v.states, thousands[f.Name])
			}
		})
	}
}

func TestStoredStates(t *testing.T) {
	const finished = "depth reached 9, errors: 0\n 1.2e+08 states, stored\n"
	if states, err := storedStates(finished); states != 120_000_000 || err != nil {
		t.Errorf("got %d, %v", states, err)
	}
	for _, report := range []string{"", "errors: 1\n 5 states, stored", "Warning: Search not completed\n" + finished} {
		if _, err := storedStates(report); err == nil {
			t.Errorf("accepted %q", report)
		}
	}
}

func TestJudge(t *testing.T) {
	want := bench.Answer{Verdict: "conditional", Count: big.NewInt(1), MarginMS: 10, Lines: []string{"a"}}
	const right = `{"verdict":"conditional","complete":true,"count":"1","margin_ms":10,"outcomes":[{"lines":["a"]}]}`
	if err := judge(process{stdout: []byte(right)}, want); err != nil {
		t.Errorf("the right answer: %v", err)
	}
	for _, c := range []struct{ old, new, complaint string }{
		{right, "", "no JSON"},
		{right, `{"error":{"message":"Worker"}}`, "refused: Worker"},
		{"conditional", "unknown", "the verdict is unknown"},
		{"true", "false", "not complete"},
		{`"1"`, `"2"`, "the count is 2"},
		{"10", "null", "no least stall"},
		{"10", "9", "the least stall is 9 ms"},
		{`["a"]`, `["b"]`, "the outcomes are"},
	} {
		wrong := strings.Replace(right, c.old, c.new, 1)
		if err := judge(process{stdout: []byte(wrong)}, want); err == nil || !strings.Contains(err.Error(), c.complaint) {
			t.Errorf("%s: got %v, want %q", wrong, err, c.complaint)
		}
	}
}

func TestSpinTargets(t *testing.T) {
	large := instance{family: bench.Family{Large: 5}, n: 5}
	spin := verification{cost: cost{cpu: 8 * time.Second, peak: 100}, states: 1}
	results := []result{
		{instance: large, spin: spin, asked: true, question: cost{time.Second, 50}, count: cost{16 * time.Second, 20}},
		{instance: large, spin: spin, asked: true, question: cost{time.Second / 4, 10}, count: cost{time.Second / 4, 10}},
		{instance: large, spin: spin, count: cost{2 * time.Second, 10}},
	}
	var got strings.Builder
	spinTargets(results).print(&got)
	want := strings.ReplaceAll(`### Targets against SPIN

| Work                   | Target                              | Measured | Met    |
| ---------------------- | ----------------------------------- | -------- | ------ |
| ~check --relative A B~ | at least 2x SPIN on every family    | 8.00x    | yes    |
| ~check --relative A B~ | at least 10x in geometric mean      | 16x      | yes    |
| exact count            | at least 1x SPIN on every family    | 0.50x    | **no** |
| exact count            | at least 2x in geometric mean       | 4.00x    | yes    |
| peak memory            | at most 1x SPIN's at the large size | 0.50x    | yes    |

`, "~", "`")
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	results[0].question, results[0].count = cost{}, cost{}
	for _, row := range spinTargets(results).rows {
		if row[2] != failed || row[3] != yesOrNo(false) {
			t.Errorf("a wrong answer leaves the row %q", row)
		}
	}
}

func TestSaveWritesTheChosenPrograms(t *testing.T) {
	dir := t.TempDir()
	args := []string{"-save", dir, "-families", "mutex,bank", "-sizes", "small,3", "-workloads", "interval"}
	if err := run(t.Context(), args, io.Discard, io.Discard); err != nil {
		t.Fatal(err)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	want := strings.Fields("bank-3.js bank-8.js interval-1000.js mutex-3.js mutex-3.pml mutex-7.js mutex-7.pml")
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRunFails(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	for complaint, args := range map[string][]string{
		"is not one of":       {"-families", "nothing"},
		"a number from 3":     {"-families", "pool", "-sizes", "2"},
		"at least one run":    {"-runs", "0"},
		"wrong or missing: 1": {"-orderchk", absent, "-families", "none", "-workloads", "interval"},
	} {
		if err := run(t.Context(), args, io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%q: got %v, want %q", args, err, complaint)
		}
	}
}
