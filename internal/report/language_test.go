package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/outputs"
	"github.com/orderchk/orderchk/oracle"
)

// graphOf returns the tree that spells outputs, in which each letter is a line.
func graphOf(all ...string) oracle.Graph {
	graph := oracle.Graph{{}}
	for _, output := range all {
		at := 0
		for line := range strings.SplitSeq(output, "") {
			i := slices.IndexFunc(graph[at].Arcs, func(arc oracle.Arc) bool { return arc.Line == line })
			if i < 0 {
				i = len(graph[at].Arcs)
				graph[at].Arcs = append(graph[at].Arcs, oracle.Arc{Line: line, To: len(graph)})
				graph = append(graph, oracle.Node{})
			}
			at = graph[at].Arcs[i].To
		}
		graph[at].Ends = []oracle.Ending{{End: oracle.Done}}
	}
	return graph
}

func TestFacts(t *testing.T) {
	for all, want := range map[string][]string{
		"sabcz sacbz scabz": {`"s" comes first`, `"a" before "b"`, `"z" comes last`},
		"aabc acab caab":    {`every "a" before "b"`},
		"abac acab":         {`"a" comes first`},
		"abcx acbx cab":     {`"a" before "b"`},
		"abc cab":           {`"a" right before "b"`},
		"abcd bacd abdc":    {`all of "a" and "b" before all of "c" and "d"`},
		"ab ba":             nil,
	} {
		var got []string
		for _, f := range factsOf(outputs.Of(graphOf(strings.Fields(all)...))) {
			got = append(got, f.text)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", all, diff)
		}
	}
}

func TestNothingIsSaidOfEndlessRuns(t *testing.T) {
	cycle := oracle.Graph{{Arcs: []oracle.Arc{{Line: "a", To: 0}}, Ends: []oracle.Ending{{End: oracle.Done}}}}
	cut := oracle.Graph{{Arcs: []oracle.Arc{{Line: "a", To: 1}}}, {Ends: []oracle.Ending{{End: oracle.Forever}}}}
	if outputs.Of(cycle) != nil || outputs.Of(cut) != nil {
		t.Error("a language was made of a graph with a run that does not end")
	}
}

func someOutputs() *rapid.Generator[[]string] {
	return rapid.SliceOfNDistinct(rapid.StringOfN(rapid.RuneFrom([]rune("abcd")), 0, 6, -1), 1, 5, rapid.ID)
}

func TestLanguageAgreesWithItsOutputs(t *testing.T) {
	for seed := range 2000 {
		all := someOutputs().Example(seed)
		l := outputs.Of(graphOf(all...))
		every := func(holds func(string) bool) bool {
			return !slices.ContainsFunc(all, func(output string) bool { return !holds(output) })
		}
		if !every(func(o string) bool {
			return strings.HasPrefix(o, strings.Join(l.Start, "")) && strings.HasSuffix(o, strings.Join(l.End, ""))
		}) {
			t.Fatalf("%q do not all start with %q and end with %q", all, l.Start, l.End)
		}
		for _, a := range l.Lines {
			for _, b := range l.Lines {
				want := every(func(o string) bool { return strings.Contains(o, a) && strings.LastIndex(o, a) < strings.Index(o, b) })
				if got := l.Precedes(a, b); got != want {
					t.Fatalf("in %q, %s precedes %s: %v, want %v", all, a, b, got, want)
				}
				want = a != b && every(func(o string) bool { return strings.Contains(o, a+b) && strings.Count(o, a)+strings.Count(o, b) == 2 })
				if got := l.Adjacent(a, b); got != want {
					t.Fatalf("in %q, %s is right before %s: %v, want %v", all, a, b, got, want)
				}
			}
		}
	}
}
