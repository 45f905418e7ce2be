package gen

import (
	"slices"
	"strconv"
	"strings"
)

// A form is one way to write a statement or an expression. In its text, a dollar sign starts a
// hole: a kind of form, one of those in [writer.fill], a module, or a variable that is in scope.
type form struct {
	kind     kind
	text     string
	declares string // the sort of variable that $name is to later statements
	needs    string // a built-in that a runtime may lack
	leaf     bool   // may be used when the program is already long enough
}

type kind string

const (
	statement kind = "statement"
	awaiting  kind = "awaiting" // a statement of an async function
	yielding  kind = "yielding" // a statement of an async generator
	promise   kind = "promise"  // whoever uses it must handle its rejection
	value     kind = "value"    // something to resolve with
	opening   kind = "opening"  // the first statement of a program
)

// The length of a program, in forms that are not leaves.
const (
	minForms = 3
	maxForms = 11
	// Promise expressions add no orders to search, so each statement may have some beyond that.
	freeExpressions = 3
)

type variable struct{ sort, name string }

// A writer writes one program.
type writer struct {
	below    func(n int) int
	groups   []Group
	used     []bool // by group
	module   bool
	budget   int
	free     int // what is left of freeExpressions
	labels   int
	names    int
	scope    []variable
	preamble []string
}

func write(groups []Group, below func(n int) int) Program {
	w := &writer{below: below, budget: minForms + below(maxForms-minForms+1)}
	for len(w.groups) == 0 {
		for _, g := range groups {
			if below(100) >= 100-g.percent || len(groups) == 1 {
				w.groups, w.module = append(w.groups, g), w.module || g.module
			}
		}
		if len(w.groups) == 0 {
			w.groups = append(w.groups, groups[below(len(groups))])
			w.module = w.groups[0].module
		}
	}
	// The forms of no group keep every hole fillable.
	w.groups = append(w.groups, basics())
	w.used = make([]bool, len(w.groups))
	var lines []string
	for i, g := range w.groups {
		if openings := w.usable(g, opening); len(openings) > 0 {
			w.used[i], lines = true, append(lines, w.expand(openings[below(len(openings))]))
		}
	}
	for w.budget > 0 {
		// Without a share, the first statement would swallow the budget and have nothing to race with.
		rest := w.budget - 1 - below((w.budget+1)/2)
		w.budget, w.free = w.budget-rest, below(freeExpressions+1)
		if w.module && below(4) == 3 {
			lines = append(lines, w.expand(form{text: "try { $awaiting } catch (error) { $log; }"}))
		} else {
			lines = append(lines, w.form(statement))
		}
		w.budget += rest
	}
	lines = append(lines, w.fill("log")+";")
	return w.program(strings.Join(append(w.preamble, lines...), "\n") + "\n")
}

func (w *writer) program(source string) Program {
	p := Program{Name: "main.js", Source: source}
	if w.module {
		p.Name = "main.mjs"
	}
	for i, g := range w.groups {
		if g.Name != "" && (w.used[i] || g.module) {
			p.Groups, p.Isolation = append(p.Groups, g.Name), max(p.Isolation, g.Isolation)
		}
	}
	return p
}

// form writes a form of a kind. It picks the group first, so that a large group does not crowd out a small one.
func (w *writer) form(k kind) string {
	var groups []int
	for i, g := range w.groups {
		// The forms of no group get a small share of the statements, and no promise that can be more.
		plain := g.Name == "" && len(groups) > 0 && (k == statement && w.below(3) > 0 || k == promise && w.free > 0)
		if len(w.usable(g, k)) > 0 && !plain {
			groups = append(groups, i)
		}
	}
	i := groups[w.below(len(groups))]
	forms := w.usable(w.groups[i], k)
	f := forms[w.below(len(forms))]
	switch w.used[i] = true; {
	case f.leaf && k != statement:
	case w.isFree(w.groups[i], k):
		w.free--
	default:
		w.budget--
	}
	return w.expand(f)
}

func (w *writer) isFree(g Group, k kind) bool {
	return w.free > 0 && g.Isolation == Together && k != statement && k != opening
}

func (w *writer) usable(g Group, k kind) []form {
	var forms []form
	for _, f := range g.forms {
		if f.kind == k && (f.leaf || w.budget > 0 || w.isFree(g, k)) && w.hasVariables(f) {
			forms = append(forms, f)
		}
	}
	return forms
}

// earlier starts a hole for a variable, as in $earlierTimer.
const earlier = "earlier"

func (w *writer) hasVariables(f form) bool {
	_, after, found := strings.Cut(f.text, "$"+earlier)
	return !found || len(w.variables(holeAt(after))) > 0
}

func (w *writer) variables(sort string) []variable {
	return slices.DeleteFunc(slices.Clone(w.scope), func(v variable) bool { return v.sort != sort })
}

// holeAt returns the letters that text starts with.
func holeAt(text string) string {
	rest := strings.TrimLeftFunc(text, func(c rune) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' })
	return text[:len(text)-len(rest)]
}

func (w *writer) expand(f form) string {
	var out strings.Builder
	name, outer := "", len(w.scope)
	for i, piece := range strings.Split(f.text, "$") {
		if i > 0 {
			hole := holeAt(piece)
			if piece = piece[len(hole):]; hole != "name" {
				out.WriteString(w.fill(hole))
			} else {
				if name == "" {
					w.names++
					name = strings.ToLower(f.declares + "x")[:1] + strconv.Itoa(w.names)
				}
				out.WriteString(name)
			}
		}
		out.WriteString(piece)
	}
	// A variable is hidden from its own callbacks, so that nothing can schedule itself for ever.
	if w.scope = w.scope[:outer]; f.declares != "" {
		w.scope = append(w.scope, variable{f.declares, name})
	}
	return out.String()
}

func (w *writer) fill(hole string) string {
	switch hole {
	case "log":
		return "console.log(" + w.fill("label") + ")"
	case "label":
		w.labels++
		return "'" + Label(w.labels-1) + "'"
	case "body":
		return w.body(statement)
	case "async":
		return w.body(awaiting, awaiting, statement)
	case "generator":
		return w.body(yielding, yielding, awaiting, statement)
	case "callback":
		body := w.body(statement)
		if strings.Count(body, ";") == 1 {
			return "() => " + strings.TrimSuffix(body, ";")
		}
		return "() => { " + body + " }"
	case "delay":
		return w.oneOf("0", "0", "1", "1", "2", "2", "3", "4", "5", "5")
	case "count":
		return w.oneOf("2", "3")
	case "outer", "inner", "text":
		w.load(elements)
		return hole
	case "file":
		if w.module {
			w.load("import { fileURLToPath } from 'node:url';\nconst __filename = fileURLToPath(import.meta.url);")
		}
		return "__filename"
	case string(promise), string(value), string(awaiting):
		return w.form(kind(hole))
	}
	if sort, ok := strings.CutPrefix(hole, earlier); ok {
		candidates := w.variables(sort)
		return candidates[w.below(len(candidates))].name
	}
	specifier := hole
	if hole == "timers" {
		specifier = "timers/promises"
	}
	if w.module {
		w.load("import " + hole + " from 'node:" + specifier + "';")
	} else {
		w.load("const " + hole + " = require('" + specifier + "');")
	}
	return hole
}

// body writes a line of output and up to three statements of the given kinds.
func (w *writer) body(kinds ...kind) string {
	outer := len(w.scope)
	statements := []string{w.fill("log") + ";"}
	if kinds[0] != statement {
		statements = append(statements, w.form(kinds[0]))
	}
	for n := w.below(4); n > 0 && w.budget > 0; n-- {
		statements = append(statements, w.form(kinds[w.below(len(kinds))]))
	}
	w.scope = w.scope[:outer]
	return strings.Join(statements, " ")
}

func (w *writer) oneOf(texts ...string) string { return texts[w.below(len(texts))] }

func (w *writer) load(line string) {
	if !slices.Contains(w.preamble, line) {
		w.preamble = append(w.preamble, line)
	}
}

// Label returns what the nth console.log of a program prints: a to z, then a1 to z1, and so on.
func Label(n int) string {
	label := string(rune('a' + n%26))
	if n >= 26 {
		label += strconv.Itoa(n / 26)
	}
	return label
}
