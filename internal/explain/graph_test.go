package explain_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/internal/explain"
)

func graphOf(t *testing.T, source string) *explain.Graph {
	t.Helper()
	g, err := explain.Precedence(t.Context(), compile(t, "main.js", source, "node"))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestGraphs(t *testing.T) {
	const prelude = `const log = console.log, io = f => require('fs').stat(__filename, f);`
	for source, want := range map[string][]string{
		`log('a'); log('b'); log('a')`:                                   {"a (1) > b", "b > a (2)"},
		`setTimeout(log, 200, 'b'); setTimeout(log, 100, 'a')`:           {"a ? b"},
		`log('s'); setTimeout(log, 0, 't'); setImmediate(log, 'i')`:      {"race t i", "s > i", "s > t"},
		`log('a'); if (Math.random() < 0.5) log('m'); log('z')`:          {"a > m", "a > z", "m > z"},
		`io(() => { log('a'); io(() => log('b')) }); io(() => log('c'))`: {"a > b", "race a c"},
	} {
		g := graphOf(t, prelude+source)
		var got []string
		for _, e := range g.Edges {
			got = append(got, g.Nodes[e.From].Label()+map[bool]string{true: " > ", false: " ? "}[e.Forced]+g.Nodes[e.To].Label())
		}
		for _, race := range g.Races {
			got = append(got, "race "+g.Nodes[race[0]].Label()+" "+g.Nodes[race[1]].Label())
		}
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", source, diff)
		}
	}
}

func TestWhatHasNoGraph(t *testing.T) {
	for _, source := range []string{
		`setInterval(console.log, 10, 'x')`,
		`for (let i = 0; i < 300; i++) console.log(i)`,
		`for (let i = 0; i < 300; i++) console.log('x')`,
	} {
		if _, err := explain.Precedence(t.Context(), compile(t, "main.js", source, "node")); !errors.Is(err, explain.ErrNoGraph) {
			t.Errorf("%s: got %v, want ErrNoGraph", source, err)
		}
	}
}

// A picture is what a reader of the SVG finds in it.
type picture struct {
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
	Groups []struct {
		Class string `xml:"class,attr"`
		Text  string `xml:"text"`
		Box   struct {
			X     float64 `xml:"x,attr"`
			Y     float64 `xml:"y,attr"`
			Width float64 `xml:"width,attr"`
		} `xml:"rect"`
	} `xml:"g>g"`
}

// checkPicture checks that the SVG has each label as text, in a box that overlaps no other.
func checkPicture(t *testing.T, g *explain.Graph) {
	t.Helper()
	var p picture
	if err := xml.Unmarshal([]byte(g.SVG()), &p); err != nil {
		t.Fatal(err)
	}
	boxes := p.Groups[len(p.Groups)-len(g.Nodes):]
	for i, a := range boxes {
		if a.Text != g.Nodes[i].Label() || a.Box.X < 0 || a.Box.X+a.Box.Width > p.Width || a.Box.Y > p.Height {
			t.Errorf("node %v is drawn as %+v", g.Nodes[i], a)
		}
		for _, b := range boxes[:i] {
			if a.Box.Y == b.Box.Y && a.Box.X < b.Box.X+b.Box.Width && b.Box.X < a.Box.X+a.Box.Width {
				t.Errorf("%+v overlaps %+v", a, b)
			}
		}
	}
}

func TestTextStaysText(t *testing.T) {
	lines := []string{`</text><script>alert(1)</script>`, `"]; x -> y; //`, `\N\`, "&lt;\x1b[0m", "`**a**` %%{init}%% #35;", "", "日本語"}
	var source strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&source, "console.log(%q);", line)
	}
	g := graphOf(t, source.String())
	checkPicture(t, g)
	for _, want := range []string{`label="\"]; x -> y; //"`, `label="\\N\\"`, `label="&amp;lt;\\x1b[0m"`} {
		if !strings.Contains(g.DOT(), want) {
			t.Errorf("no %s in\n%s", want, g.DOT())
		}
	}
	for line := range strings.Lines(g.Mermaid()) {
		if _, label, ok := strings.Cut(strings.TrimSuffix(line, "\")\n"), `("`); ok && strings.ContainsAny(label, "\"<>&`*%{}[]()\\\x1b") {
			t.Errorf("Mermaid could read syntax in %q", line)
		}
	}
}

func BenchmarkExplain(b *testing.B) {
	const source = `console.log('start'); setTimeout(() => console.log('timeout')); setImmediate(() => console.log('immediate'));
		(async () => { await null; console.log('await') })(); process.nextTick(() => console.log('tick'))`
	b.Run("story", func(b *testing.B) {
		for b.Loop() {
			p := compile(b, "main.js", source, "node")
			w := firstWalk(b, p)
			w.FindRaces(b.Context(), p)
			w.Story()
		}
	})
	b.Run("svg", func(b *testing.B) {
		for b.Loop() {
			g, err := explain.Precedence(b.Context(), compile(b, "main.js", source, "node"))
			if err != nil {
				b.Fatal(err)
			}
			g.SVG()
		}
	})
}
