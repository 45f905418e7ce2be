package explain

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/lang"
)

// labelLength is how many characters of a line a picture shows.
const labelLength = 40

// Label returns the text of a node for a picture, without control characters.
func (n Node) Label() string {
	label := shorten(lang.Printable(n.Line), labelLength)
	if label == "" || strings.TrimSpace(label) != label {
		label = `"` + label + `"`
	}
	if n.Occurrence > 0 {
		label += fmt.Sprintf(" (%d)", n.Occurrence)
	}
	return label
}

// The colours of a picture, which read on white.
const (
	inkColour      = "#1f2328"
	lineColour     = "#57606a"
	fillColour     = "#f6f8fa"
	raceColour     = "#cf222e"
	raceFillColour = "#ffebe9"
)

// unforced labels an edge that only ordinary runs are known to keep.
const unforced = "usually"

// DOT returns the graph in the language of Graphviz.
func (g *Graph) DOT() string {
	// Graphviz expands backslash escapes and character entities in a label.
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")
	var b strings.Builder
	fmt.Fprintf(&b, "digraph order {\n  node [shape=box, style=\"rounded,filled\", fillcolor=%q, fontname=monospace];\n", fillColour)
	for i, n := range g.Nodes {
		fmt.Fprintf(&b, `  n%d [label="%s"`, i, escape.Replace(n.Label()))
		if n.Races {
			fmt.Fprintf(&b, ", color=%q, fillcolor=%q", raceColour, raceFillColour)
		}
		if n.Sometimes {
			b.WriteString(`, style="rounded,filled,dashed"`)
		}
		b.WriteString("];\n")
	}
	for _, e := range g.Edges {
		if fmt.Fprintf(&b, "  n%d -> n%d", e.From, e.To); !e.Forced {
			fmt.Fprintf(&b, ` [style=dashed, label=" %s"]`, unforced)
		}
		b.WriteString(";\n")
	}
	for _, race := range g.Races {
		for i, to := range race[1:] {
			fmt.Fprintf(&b, "  { rank=same; n%d -> n%d [dir=none, style=dotted, label=race, color=%[3]q, fontcolor=%[3]q]; }\n", race[i], to, raceColour)
		}
	}
	return b.String() + "}\n"
}

// Mermaid returns the graph as a Mermaid flowchart.
func (g *Graph) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart TD\n")
	node := func(indent string, i int) {
		fmt.Fprintf(&b, "%sn%d(\"%s\")\n", indent, i, mermaidText(g.Nodes[i].Label()))
	}
	grouped := map[int]bool{}
	for i, race := range g.Races {
		fmt.Fprintf(&b, "  subgraph race%d [race]\n", i)
		for _, member := range race {
			node("    ", member)
			grouped[member] = true
		}
		b.WriteString("  end\n")
	}
	for i := range g.Nodes {
		if !grouped[i] {
			node("  ", i)
		}
	}
	for _, e := range g.Edges {
		arrow := "-->"
		if !e.Forced {
			arrow = "-. " + unforced + " .->"
		}
		fmt.Fprintf(&b, "  n%d %s n%d\n", e.From, arrow, e.To)
	}
	for i, n := range g.Nodes {
		if n.Races {
			fmt.Fprintf(&b, "  style n%d stroke:%s,fill:%s,color:%s\n", i, raceColour, raceFillColour, inkColour)
		}
		if n.Sometimes {
			fmt.Fprintf(&b, "  style n%d stroke-dasharray:4 3\n", i)
		}
	}
	return b.String()
}

// mermaidText writes all ASCII punctuation as entity codes, since a label may be read as HTML, Markdown or a directive.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII || r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
