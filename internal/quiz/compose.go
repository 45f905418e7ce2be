package quiz

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// The size of a question. The least does not count blank lines, and the most does.
const (
	leastLines = 8
	mostLines  = 25
)

// A draft is a program that may become a question.
type draft struct {
	source string
	labels []string
	shape  string // the same for drafts that differ only in names, labels, numbers and layout
}

// A composer writes programs for one family of hosts.
type composer struct {
	*library
	random *rand.Rand
	family string
}

// compose joins two idioms and some synchronous lines. It reports false if the result has the wrong size.
func (c composer) compose(first, second *idiom) (draft, bool) {
	names := newNamer(c.random)
	var imports, declarations []statement
	var bodies [2][]statement
	for i, each := range []*idiom{first, second} {
		all := statements(c.expand(each), names)
		for _, s := range all {
			if s.isImport() && !slices.Contains(imports, s) {
				imports = append(imports, s)
			}
		}
		all = slices.DeleteFunc(all, statement.isImport)
		declared := 0
		for at, s := range all {
			if s.isDeclaration() {
				declared = at + 1
			}
		}
		declarations, bodies[i] = append(declarations, all[:declared]...), all[declared:]
	}
	if len(imports) > 1 && imports[0].isHelper() {
		slices.Reverse(imports)
	}
	body := c.addLogs(c.arrange(bodies[0], bodies[1], second.level == 0))
	var d draft
	for _, s := range slices.Concat(declarations, body) {
		d.shape += s.shape
	}
	text := layOut(imports, declarations, body)
	lines := strings.Count(text, "\n")
	if lines > mostLines || lines-strings.Count(text, "\n\n") < leastLines || strings.Count(text, logHole)+strings.Count(text, labelHole) > mostLabels {
		return d, false
	}
	d.source, d.labels = label(c.random, text)
	return d, true
}

// arrange puts the second body before or after the first, or if it is only a phrase, perhaps on both sides.
func (c composer) arrange(first, second []statement, splits bool) [][]statement {
	cut := len(second) * c.random.IntN(2)
	if splits && len(second) == 2 && !second[0].isVariable() {
		cut = c.random.IntN(len(second) + 1)
	}
	return [][]statement{second[:cut], first, second[cut:]}
}

// addLogs prints something from the script itself: usually at its end, and sometimes at its start or in between.
func (c composer) addLogs(parts [][]statement) []statement {
	var body []statement
	log := func(percent int) {
		if c.random.IntN(100) < percent && (len(body) == 0 || body[len(body)-1] != plainLog) {
			body = append(body, plainLog)
		}
	}
	for _, part := range parts {
		if len(part) > 0 {
			log(30)
			body = append(body, part...)
		}
	}
	log(70)
	return body
}

// A statement is one at the top level, with its names but not yet its labels.
type statement struct{ text, shape string }

var plainLog = statement{logHole + ";\n", logHole + ";"}

func (s statement) isImport() bool {
	return strings.Contains(s.text, "require(") || s.isHelper()
}

func (s statement) isHelper() bool {
	return strings.HasPrefix(s.text, "const sleep") || strings.HasPrefix(s.text, "const say")
}

func (s statement) isDeclaration() bool {
	return strings.HasPrefix(strings.TrimPrefix(s.text, "async "), "function") || strings.HasPrefix(s.text, "class ")
}

func (s statement) isVariable() bool {
	return strings.HasPrefix(s.text, "const ") || strings.HasPrefix(s.text, "let ")
}

func (s statement) isLong() bool { return strings.Count(s.text, "\n") > 1 }

// statements names the lines of one idiom, and groups them by their indentation.
func statements(lines []string, names *namer) []statement {
	var all []statement
	for i, named := range strings.Split(names.name(strings.Join(lines, "\n")), "\n") {
		if named[0] != ' ' && named[0] != '}' {
			all = append(all, statement{})
		}
		last := &all[len(all)-1]
		last.text += named + "\n"
		last.shape += strings.Map(func(r rune) rune {
			if r == ' ' || r >= '0' && r <= '9' {
				return -1
			}
			return r
		}, lines[i])
	}
	return all
}

// layOut leaves a blank line between the parts, before variables, and around each statement of several lines.
func layOut(parts ...[]statement) string {
	var text strings.Builder
	for _, part := range parts {
		for i, s := range part {
			if text.Len() > 0 && (i == 0 || s.isLong() || part[i-1].isLong() || s.isVariable() && !part[i-1].isVariable()) {
				text.WriteByte('\n')
			}
			text.WriteString(s.text)
		}
	}
	return text.String()
}

// expand picks one way to write an idiom, and settles its optional lines, alternatives and phrases.
func (c composer) expand(i *idiom) []string {
	var lines []string
	for _, line := range pick(c.random, i.on(c.family)).lines {
		if rest, optional := strings.CutPrefix(line, "?"); optional {
			if c.random.IntN(2) == 0 {
				continue
			}
			if line = rest; rest[0] == ' ' {
				line = " " + rest
			}
		}
		for part := range strings.SplitSeq(c.chooseAlternatives(line), `\n`) {
			lines = append(lines, c.expandPhrase(part)...)
		}
	}
	return lines
}

func (c composer) chooseAlternatives(line string) string {
	before, rest, found := strings.Cut(line, "[[")
	if !found {
		return line
	}
	alternatives, after, _ := strings.Cut(rest, "]]")
	return before + pick(c.random, strings.Split(alternatives, "|")) + c.chooseAlternatives(after)
}

// expandPhrase replaces the @name in a line, if it has one.
func (c composer) expandPhrase(line string) []string {
	start := strings.IndexByte(line, '@')
	if start < 0 {
		return []string{line}
	}
	after := strings.TrimLeft(line[start+1:], "abcdefghijklmnopqrstuvwxyz")
	lines := c.expand(c.phrases[line[start:len(line)-len(after)]])
	indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
	lines[0] = line[len(indent):start] + lines[0]
	lines[len(lines)-1] += after
	for i := range lines {
		lines[i] = indent + lines[i]
	}
	return lines
}
