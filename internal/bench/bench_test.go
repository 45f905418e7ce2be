package bench

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

//go:embed testdata/brute.js
var bruteForce string

func runOnNode(t *testing.T, source string) []string {
	t.Helper()
	return runnertest.Nodes(t, 20, 22, 24, 26)[0].Lines(t, source)
}

func TestFamiliesAgreeWithBruteForce(t *testing.T) {
	// The largest sizes that take about a second. The default is 4.
	largest := map[string]int{"fanout": 7, "chains": 3, "pool": 9, "cache": 5, "bank": 5, "settled": 7}
	for _, f := range Families() {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			sizes := span(f.Min, cmp.Or(largest[f.Name], 4)+1)
			var programs []map[string]string
			for _, n := range sizes {
				first, second, _ := f.Question(n)
				programs = append(programs, map[string]string{"source": f.Program(n), "first": first, "second": second})
			}
			argument, err := json.Marshal(programs)
			if err != nil {
				t.Fatal(err)
			}
			var want []string
			for _, n := range sizes {
				inOrder := f.Count(n)
				if _, _, ok := f.Question(n); !ok {
					inOrder = number(0)
				}
				want = append(want, fmt.Sprintf(`{"outputs":%v,"inOrder":%v,"swapped":0}`, f.Count(n), inOrder))
			}
			if got := runOnNode(t, fmt.Sprintf("%s\nreport(%s);", bruteForce, argument)); !slices.Equal(got, want) {
				t.Errorf("at the sizes %v Node finds\n%v, want\n%v", sizes, got, want)
			}
		})
	}
}

func TestWorkloadsPrintTheirLinesOnNode(t *testing.T) {
	workloads, err := Workloads()
	if err != nil {
		t.Fatal(err)
	}
	for _, w := range workloads {
		if w.Want.Lines == nil {
			continue
		}
		if got := runOnNode(t, w.Source); !slices.Equal(got, w.Want.Lines) {
			t.Errorf("%s prints %q, want %q", w.Name, got, w.Want.Lines)
		}
	}
}

func TestFamilyNamed(t *testing.T) {
	if f, ok := FamilyNamed("mutex"); !ok || f.Name != "mutex" {
		t.Errorf("got %q, %v for mutex", f.Name, ok)
	}
	if f, ok := FamilyNamed("none"); ok {
		t.Errorf("got %q for an unknown name", f.Name)
	}
}
