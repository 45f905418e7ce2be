package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

// Reason writes why one line comes before another, or why it need not.
func (p *Printer) Reason(program *oracle.Program, r *explain.Reason) {
	d := p.draft(program)
	parts := [][]string{d.listing(), d.links(r.Links)}
	rules := rulesOfLinks(r.Links)
	if r.Witness != nil && r.Counterexample != nil {
		parts = append(parts, d.contrast(labelled(*r.Witness, "first run"), labelled(*r.Counterexample, "second run")))
	}
	if r.Fork != nil {
		parts = append(parts, d.withRule(paragraph(r.Fork.Text, d.columns()), r.Fork.Rule.Name, d.columns()))
		rules = append(rules, r.Fork.Rule)
	}
	d.cite(rules...)
	d.stopped(r.Stopped, false)
	p.explanation(d, d.verdict(r.Verdict)+", "+lang.Printable(r.Summary), parts...)
}

// Refutation writes why no run prints some lines.
func (p *Printer) Refutation(program *oracle.Program, lines []string, r *explain.Refutation) {
	d := p.draft(program)
	var picture []string
	if r.Example != nil {
		picture = d.contrast(row{lineItems(lines), "claimed"}, row{outcomeRow(*r.Example).items, "a possible run"})
	}
	if r.Index < len(lines) && slices.ContainsFunc(r.Next, func(line string) bool { return nearly(line, lines[r.Index]) }) {
		d.note("help", "they differ only in spaces, quotes or case")
	}
	d.cite(rulesOfLinks(r.Links)...)
	p.explanation(d, d.verdict(oracle.Impossible)+", "+lang.Printable(r.Summary), d.listing(), picture, d.links(r.Links))
}

// Unexplained writes that a search stopped before there was anything to explain.
func (p *Printer) Unexplained(program *oracle.Program, reason string) {
	d := p.draft(program)
	d.stopped(reason, false)
	p.explanation(d, d.verdict(oracle.Unknown)+", nothing was found to explain")
}

// OtherHost says that a host which could run the program has not been explained.
func (p *Printer) OtherHost(host string) {
	fmt.Fprintln(p.w, "\n"+indent+p.paint(dim, "The program could also run on "+host+"; --host "+host+" explains it there."))
}

func (d *draft) links(links []explain.Link) []string {
	var lines []string
	columns := d.itemColumns(len(links))
	for i, link := range links {
		if len(links) == 1 {
			return d.withRule(paragraph(link.Text, d.columns()), link.Rule.Name, d.columns())
		}
		lines = append(lines, d.numberedItem(i, len(links), d.withRule(paragraph(link.Text, columns), link.Rule.Name, columns))...)
	}
	return lines
}

func rulesOfLinks(links []explain.Link) []explain.Rule {
	var rules []explain.Rule
	for _, link := range links {
		rules = append(rules, link.Rule)
	}
	return rules
}

// Graph writes the always-before relation as chains of arrows, and then its races.
func (p *Printer) Graph(program *oracle.Program, g *explain.Graph) {
	d := p.draft(program)
	name := func(node int) string {
		n := g.Nodes[node]
		text := quote(n.Line)
		if n.Occurrence > 0 {
			text += fmt.Sprintf("%s(%d)", glue, n.Occurrence)
		}
		if n.Races {
			return d.paint(red, text)
		}
		return text
	}
	for _, forced := range []bool{true, false} {
		for _, chain := range chainsOf(g, forced) {
			label := map[bool]string{true: "always", false: "usually"}[forced]
			d.note(label, strings.Join(mapped(chain, name), glue+"→ "))
		}
	}
	for _, race := range g.Races {
		d.note("race", prose.Join(mapped(race, name), "and"))
	}
	for i, n := range g.Nodes {
		if n.Sometimes {
			d.note("varies", "not every order has "+name(i))
		}
	}
	var key []string
	if slices.ContainsFunc(g.Edges, func(e explain.Edge) bool { return !e.Forced }) {
		key = append(key, `"Usually" means in every ordinary run: a stall or failed I/O may change it.`)
	}
	if len(g.Races) > 0 {
		key = append(key, "The races are where orders first part. Any two lines that no arrows join can come either way.")
	}
	if len(key) > 0 {
		d.note("key", strings.Join(key, " "))
	}
	p.explanation(d, fmt.Sprintf("%s, %s", plural(len(g.Nodes), "line"), plural(len(g.Races), "race")))
}

func mapped(nodes []int, name func(int) string) []string {
	var names []string
	for _, node := range nodes {
		names = append(names, name(node))
	}
	return names
}

// chainsOf covers the forced edges of a graph, or the others, with paths.
func chainsOf(g *explain.Graph, forced bool) [][]int {
	left := slices.DeleteFunc(slices.Clone(g.Edges), func(e explain.Edge) bool { return e.Forced != forced })
	var chains [][]int
	for len(left) > 0 {
		chain := []int{left[0].From}
		for at := 0; at >= 0; at = slices.IndexFunc(left, func(e explain.Edge) bool { return e.From == chain[len(chain)-1] }) {
			chain, left = append(chain, left[at].To), slices.Delete(left, at, at+1)
		}
		chains = append(chains, chain)
	}
	return chains
}
