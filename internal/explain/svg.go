package explain

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// SVG returns the graph as a picture. It has no script and no style sheet: colours are attributes, which a
// page can override through the classes backdrop, node, races, sometimes, edge, unforced, head, race and key.
func (g *Graph) SVG() string {
	l, key := g.layout(), g.key()
	const keyLine, keyChar = 18, 6.7
	width, height := l.width, l.height+float64(len(key))*keyLine
	for _, line := range key {
		width = max(width, float64(len(line))*keyChar+2*margin)
	}
	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" class="order-graph" role="img" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f"`+
		` font-family="ui-monospace, Menlo, Consolas, monospace" font-size="%d">`+"\n", width, height, fontSize)
	b.WriteString("<title>Which lines always come before which</title>\n")
	b.WriteString(`<rect class="backdrop" width="100%" height="100%" fill="#fff"/>` + "\n")
	fmt.Fprintf(&b, "<g transform=\"translate(%.1f)\">\n", (width-l.width)/2)
	for i, e := range g.Edges {
		drawEdge(&b, e, l.paths[i])
	}
	for _, race := range g.Races {
		for i, right := range race[1:] {
			drawRace(&b, l.boxes[race[i]], l.boxes[right])
		}
	}
	for i, n := range g.Nodes {
		drawNode(&b, n, l.boxes[i])
	}
	b.WriteString("</g>\n")
	for i, line := range key {
		fmt.Fprintf(&b, `<text class="key" x="%d" y="%.0f" font-size="11" fill="%s">%s</text>`+"\n", margin, l.height+float64(i)*keyLine+6, lineColour, line)
	}
	return b.String() + "</svg>\n"
}

// key explains the marks that the graph has.
func (g *Graph) key() []string {
	var key []string
	add := func(wanted bool, line string) {
		if wanted {
			key = append(key, line)
		}
	}
	add(len(g.Nodes) == 0, "the program prints nothing")
	add(slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.Forced }), "arrow: always before")
	add(slices.ContainsFunc(g.Edges, func(e Edge) bool { return !e.Forced }), "dashed arrow: before, unless a stall or failed I/O changes it")
	add(slices.ContainsFunc(g.Nodes, func(n Node) bool { return n.Races }), "red: races with a line that no path joins it to")
	add(slices.ContainsFunc(g.Nodes, func(n Node) bool { return n.Sometimes }), "dashed box: not in every run")
	return key
}

const dashes = ` stroke-dasharray="5 4"`

func drawEdge(b *strings.Builder, e Edge, path []*box) {
	const headLength, headWidth = 8, 8
	class, dash := "edge", ""
	if !e.Forced {
		class, dash = "edge unforced", dashes
	}
	first, last := path[0], path[len(path)-1]
	x, y := port(first, path[1]), first.top()+boxHeight
	fmt.Fprintf(b, `<path class="%s" fill="none" stroke="%s" stroke-width="1.5"%s d="M%.1f %.0f`, class, lineColour, dash, x, y)
	for i, next := range path[1:] {
		toX, toY := port(next, path[i]), next.top()
		if next == last {
			toY -= headLength
		}
		fmt.Fprintf(b, "C%.1f %.0f %.1f %.0[2]f %.1[3]f %.0f", x, (y+toY)/2, toX, toY)
		if x, y = toX, toY; next != last {
			y += boxHeight
			fmt.Fprintf(b, "V%.0f", y)
		}
	}
	fmt.Fprintf(b, `"/><path class="head" fill="%s" d="M%.1f %.0fh%dl%d %dz"/>`+"\n", lineColour, x-headWidth/2, y, headWidth, -headWidth/2, headLength)
}

// port returns where an edge meets a box: towards its other end, so that several edges stay apart.
func port(b, other *box) float64 {
	reach := max(0, b.width/2-boxPadding)
	return b.x + min(max((other.x-b.x)/4, -reach), reach)
}

func drawRace(b *strings.Builder, left, right *box) {
	from, to, y := left.x+left.width/2, right.x-right.width/2, left.top()+boxHeight/2
	fmt.Fprintf(b, `<g class="race"><path d="M%.1f %.0fH%.1f" stroke="%s" stroke-width="1.5" stroke-dasharray="2 3"/>`, from, y, to, raceColour)
	fmt.Fprintf(b, `<text x="%.1f" y="%.0f" text-anchor="middle" font-size="11" fill="%s">race</text></g>`+"\n", (from+to)/2, y-5, raceColour)
}

func drawNode(b *strings.Builder, n Node, at *box) {
	const mostTitle = 500
	class, fill, stroke, dash := "node", fillColour, lineColour, ""
	if n.Races {
		class, fill, stroke = "node races", raceFillColour, raceColour
	}
	if n.Sometimes {
		class, dash = class+" sometimes", dashes
	}
	fmt.Fprintf(b, `<g class="%s"><title>%s</title>`, class, xmlText(shorten(lang.Printable(n.Line), mostTitle)))
	fmt.Fprintf(b, `<rect x="%.1f" y="%.0f" width="%.1f" height="%d" rx="6" fill="%s" stroke="%s"%s/>`,
		at.x-at.width/2, at.top(), at.width, boxHeight, fill, stroke, dash)
	fmt.Fprintf(b, `<text x="%.1f" y="%.0f" text-anchor="middle" xml:space="preserve" fill="%s">%s</text></g>`+"\n",
		at.x, at.top()+boxHeight/2+5, inkColour, xmlText(n.Label()))
}

// xmlText also replaces the characters that XML cannot hold.
func xmlText(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder never fails
	return b.String()
}
