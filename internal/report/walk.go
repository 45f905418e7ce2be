package report

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

const (
	mostListing  = 40 // lines of source
	mostPassages = 40
)

// Story writes a run as a story, or if steps is set, step by step.
func (p *Printer) Story(ctx context.Context, program *oracle.Program, w *explain.Walk, steps bool) {
	d := p.draft(program)
	var body []string
	if steps {
		body = d.steps(w)
		d.cite(rulesOf(w)...)
	} else {
		body = d.passages(w.Story())
	}
	if w.MoreRaces {
		d.note("races", "this run has more than are marked")
	}
	headline := d.standing(ctx, w.Outcome)
	p.explanation(d, headline, d.listing(), d.sequence(outcomeRow(w.Outcome).items, 1, mostListing, d.columns()), body)
}

// explanation writes a headline, some parts and the notes of a draft.
func (p *Printer) explanation(d *draft, headline string, parts ...[]string) {
	r := d.finish(gist{}, "")
	p.write(fmt.Sprintf("%s on %s: %s", r.name, r.where(), headline), append(parts, r.notes)...)
}

// standing says how an outcome stands among the others, if that is quick to find out.
func (d *draft) standing(ctx context.Context, o oracle.Outcome) string {
	if !o.Ordinary {
		return "a run " + needs(o)
	}
	if o.Prefix {
		return "the start of a run"
	}
	ctx, cancel := context.WithTimeout(ctx, analysisTime)
	defer cancel()
	orders, err := d.program.Orders(ctx, oracle.Listing{})
	if err != nil || orders.Verdict == oracle.Unknown {
		return "one run; there may be other orders"
	}
	return d.verdict(orders.Verdict) + ", " + summary(orders, oracle.Listing{})
}

func (d *draft) verdict(v oracle.Verdict) string {
	return d.paint(toneOf(v), strings.ToUpper(string(v)))
}

// listing returns a short program with its line numbers, which explanations refer to.
func (d *draft) listing() []string {
	source := d.program.Source()
	first, last := source.Position(0).Line, source.Position(int32(len(strings.TrimRight(source.Text, " \t\r\n")))).Line
	if last-first >= mostListing || strings.TrimSpace(source.Text) == "" {
		return nil
	}
	var lines []string
	for number := first; number <= last; number++ {
		lines = append(lines, d.sourceLine(number, len(strconv.Itoa(last)), source.Line(number), d.columns()))
	}
	return lines
}

func (d *draft) sourceLine(number, digits int, code string, columns int) string {
	gutter := fmt.Sprintf("%*d |", digits, number)
	return strings.TrimRight(d.paint(dim, gutter)+" "+clip(lang.Printable(code), columns-len(gutter)-1), " ")
}

// paragraph wraps a sentence of package explain, and keeps "line 3" and short quotations together.
func paragraph(text string, columns int) []string {
	parts := strings.Split(lang.Printable(text), `"`)
	for i := 1; i < len(parts)-1; i += 2 {
		if width(parts[i]) < columns/2 {
			parts[i] = glued(parts[i])
		}
	}
	text = strings.Join(parts, `"`)
	for digit := '1'; digit <= '9'; digit++ {
		text = strings.ReplaceAll(text, "line "+string(digit), "line"+glue+string(digit))
	}
	return Wrap(strings.ReplaceAll(text, " ms ", glue+"ms "), columns)
}

// numberedItem returns a paragraph of a list that has n items.
func (d *draft) numberedItem(i, n int, lines []string) []string {
	return hanging(d.paint(bold, fmt.Sprintf("%*d.", len(strconv.Itoa(n)), i+1))+" ", lines)
}

func (d *draft) itemColumns(n int) int { return d.columns() - len(strconv.Itoa(n)) - 2 }

func (d *draft) passages(story []explain.Passage) []string {
	var lines []string
	n := min(len(story), mostPassages)
	if len(story) == n+1 {
		n++
	}
	for i, passage := range story[:n] {
		item := paragraph(passage.Text, d.itemColumns(n))
		for _, other := range passage.Otherwise {
			item = append(item, hanging(d.paint(red, "Race:")+" ", paragraph(strings.ToLower(other[:1])+other[1:], d.itemColumns(n)-len("Race: ")))...)
		}
		lines = append(lines, d.numberedItem(i, n, item)...)
	}
	if n < len(story) {
		lines = append(lines, d.paint(dim, "… and so on; --steps goes further"))
	}
	return lines
}

func (d *draft) steps(w *explain.Walk) []string {
	var lines []string
	digits := len(strconv.Itoa(len(w.Steps)))
	previous := explain.Step{Waiting: make([]explain.Waiting, len(w.Queues))}
	for i, s := range w.Steps {
		if i > 0 && s.Callback != previous.Callback {
			lines = append(lines, "")
		}
		columns := d.columns() - digits - 2
		item := slices.Concat(d.stepText(s, columns), d.state(w, previous, s, columns))
		for _, race := range w.Races {
			if race.Step == i {
				item = append(item, d.branches(race, columns)...)
			}
		}
		lines, previous = append(lines, hanging(d.paint(dim, fmt.Sprintf("%*d", digits, i+1))+"  ", item)...), s
	}
	return lines
}

func (d *draft) stepText(s explain.Step, columns int) []string {
	text, t := s.Text, plain
	switch s.Kind {
	case explain.Prints:
		text, t = `prints "`+text+`"`, green
	case explain.Starts, explain.Ends:
		t = bold
	case explain.Chooses:
		t = yellow
	default:
	}
	lines := paragraph(text, columns)
	for i := range lines {
		lines[i] = d.paint(t, lines[i])
	}
	return d.withRule(lines, s.Rule, columns)
}

// withRule ends a paragraph with the name of a rule, if there is one.
func (d *draft) withRule(lines []string, rule string, columns int) []string {
	switch last := len(lines) - 1; {
	case rule == "":
	case width(lines[last])+len(rule)+len(" []") > columns:
		lines = append(lines, d.paint(dim, "["+rule+"]"))
	default:
		lines[last] += " " + d.paint(dim, "["+rule+"]")
	}
	return lines
}

// state returns the source line, the stack and the queues of a step, where they differ from those before.
func (d *draft) state(w *explain.Walk, previous, s explain.Step, columns int) []string {
	label := len("line 10")
	for i, q := range w.Queues {
		if slices.ContainsFunc(w.Entries, func(e explain.Entry) bool { return e.Queue == i }) {
			label = max(label, len(q.Name))
		}
	}
	var lines []string
	add := func(name string, parts []string, separator string) {
		text := strings.Join(parts, separator)
		if len(parts) == 0 {
			text = "empty"
		}
		lines = append(lines, hanging("  "+pad(d.paint(dim, name), label+2), paragraph(text, columns-label-4))...)
	}
	if line := s.Place.Line; line > 0 && (line != previous.Place.Line || s.Kind == explain.Starts) {
		code := clip(lang.Printable(strings.TrimSpace(d.program.Source().Line(line))), columns-label-4)
		lines = append(lines, "  "+pad(d.paint(dim, fmt.Sprint("line ", line)), label+1)+" "+d.paint(cyan, code))
	}
	if stack := stackOf(s); !slices.Equal(stack, stackOf(previous)) {
		add("stack", stack, " → ")
	}
	for i, waiting := range s.Waiting {
		if waiting.Length != previous.Waiting[i].Length || !slices.Equal(waiting.Entries, previous.Waiting[i].Entries) {
			add(w.Queues[i].Name, queueOf(w, waiting), ", ")
		}
	}
	return lines
}

func stackOf(s explain.Step) []string {
	var names []string
	if s.Depth > len(s.Stack) {
		names = append(names, plural(s.Depth-len(s.Stack), "more call"))
	}
	for _, frame := range s.Stack {
		names = append(names, frame.Name)
	}
	return names
}

func queueOf(w *explain.Walk, waiting explain.Waiting) []string {
	var names []string
	for _, i := range waiting.Entries {
		name := w.Entries[i].Label
		if line := w.Entries[i].Place.Line; line > 0 {
			name += fmt.Sprintf(" (line %d)", line)
		}
		names = append(names, name)
	}
	if more := waiting.Length - len(names); more > 0 {
		names = append(names, grouped(int64(more))+" more")
	}
	return names
}

func (d *draft) branches(race explain.Race, columns int) []string {
	var lines []string
	for _, b := range race.Branches {
		text := "or " + b.Text
		if !b.Differs {
			text += ", with the same output"
		}
		branch := paragraph(text, columns-len("  race  "))
		branch[len(branch)-1] += " " + d.paint(dim, "(--route "+string(b.Route)+")")
		lines = append(lines, hanging("  "+d.paint(red, "race")+"  ", branch)...)
	}
	return lines
}

// rulesOf returns the rules of a walk, in the order in which it first applies them.
func rulesOf(w *explain.Walk) []explain.Rule {
	var rules []explain.Rule
	for _, s := range w.Steps {
		rules = append(rules, w.Rules[s.Rule])
	}
	return rules
}

// cite notes each rule once, with its source.
func (d *draft) cite(rules ...explain.Rule) {
	var cited []string
	for _, r := range rules {
		if r.Name != "" && !slices.Contains(cited, r.Name) {
			cited = append(cited, r.Name)
			d.note("rules", d.paint(bold, "["+r.Name+"]")+" "+r.Sentence)
			for _, line := range Wrap(r.Source, d.columns()-labelWidth-2) {
				d.notes = append(d.notes, spaces(labelWidth+2)+d.paint(dim, line))
			}
		}
	}
}
