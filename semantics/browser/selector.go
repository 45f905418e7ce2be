package browser

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Selectors: tags, ids, classes and attributes, joined by spaces, > and commas. https://drafts.csswg.org/selectors-4/.

// A compound is the tests for one element.
type compound struct {
	child      bool // of what the one before it matches, rather than any descendant
	tag        string
	classes    []string
	attributes []attributeTest // an id is one too
}

type attributeTest struct {
	name, text string
	anyText    bool
}

type (
	selector  []compound
	selectors []selector
)

func isNameRune(r rune) bool {
	return r > unicode.MaxASCII || r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// cutName splits the identifier, if any, from the start of text.
func cutName(text string) (name, rest string) {
	rest = strings.TrimLeftFunc(text, isNameRune)
	name = text[:len(text)-len(rest)]
	if start := strings.TrimPrefix(name, "-"); start == "" || '0' <= start[0] && start[0] <= '9' {
		return "", text
	}
	return name, rest
}

// parseSelectors refuses both what is invalid and what is not modelled, since it cannot tell them apart.
func parseSelectors(m *machine, text string) selectors {
	list, ok := readSelectors(text)
	if m.Work(len(text) >> 4); !ok {
		m.RefuseWithHelp(fmt.Sprintf("the selector %.60q is not modelled", text), selectorHelp)
	}
	return list
}

const selectorHelp = "use tags, #ids, .classes, [attributes] and [attribute=value], joined by spaces, > and commas"

func readSelectors(text string) (list selectors, ok bool) {
	const mostCompounds = 16
	var current selector
	for child := false; ; {
		var c compound
		if c, text, ok = cutCompound(strings.TrimLeftFunc(text, isSpace)); !ok || len(current) == mostCompounds {
			return nil, false
		}
		c.child = child
		current = append(current, c)
		rest := strings.TrimLeftFunc(text, isSpace)
		switch child = strings.HasPrefix(rest, ">"); {
		case rest == "":
			return append(list, current), true
		case rest[0] == ',':
			list, current, text = append(list, current), nil, rest[1:]
		case child:
			text = rest[1:]
		case rest == text:
			return nil, false
		}
	}
}

func cutCompound(text string) (c compound, rest string, ok bool) {
	if rest, ok = strings.CutPrefix(text, "*"); !ok {
		c.tag, rest = cutName(text)
		c.tag = strings.ToLower(c.tag)
	}
	for rest != "" && strings.ContainsRune("#.[", rune(rest[0])) {
		mark := rest[0]
		var name string
		if name, rest = cutName(rest[1:]); name == "" {
			return c, rest, false
		}
		switch mark {
		case '#':
			c.attributes = append(c.attributes, attributeTest{name: "id", text: name})
		case '.':
			c.classes = append(c.classes, name)
		default:
			test := attributeTest{name: strings.ToLower(name), anyText: !strings.HasPrefix(rest, "=")}
			if !test.anyText {
				test.text, rest = cutAttributeValue(rest[1:])
			}
			if rest, ok = strings.CutPrefix(rest, "]"); !ok {
				return c, rest, false
			}
			c.attributes = append(c.attributes, test)
		}
	}
	return c, rest, rest != text
}

// cutAttributeValue leaves nothing after a value that it cannot read.
func cutAttributeValue(text string) (content, rest string) {
	if content, rest = cutName(text); content != "" {
		return content, rest
	}
	if text == "" || text[0] != '"' && text[0] != '\'' || strings.ContainsAny(text, "\\\n") {
		return "", ""
	}
	content, rest, _ = strings.Cut(text[1:], text[:1])
	return content, rest
}

func (c compound) matches(m *machine, node *object) bool {
	if m.Work(1); !isElement(node) || c.tag != "" && c.tag != nameOf(node) {
		return false
	}
	for _, test := range c.attributes {
		if !test.passes(m, node) {
			return false
		}
	}
	return !slices.ContainsFunc(c.classes, func(class string) bool { return !slices.Contains(classesOf(m, node), class) })
}

func (t attributeTest) passes(m *machine, element *object) bool {
	switch {
	case t.anyText || !hasAttribute(element, t.name):
		return hasAttribute(element, t.name)
	case t.name == "type": // https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
		return strings.EqualFold(attributeText(m, element, t.name), t.text)
	default:
		return hasAttributeValue(m, element, t.name, t.text)
	}
}

func (s selector) matches(m *machine, node *object) bool {
	last, outer := s[len(s)-1], s[:len(s)-1]
	switch {
	case !last.matches(m, node):
		return false
	case len(outer) == 0:
		return true
	case last.child:
		return outer.matches(m, parentOf(node))
	default:
		return closest(parentOf(node), func(ancestor *object) bool { return outer.matches(m, ancestor) }) != nil
	}
}

func (list selectors) matcher(m *machine) func(*object) bool {
	return func(node *object) bool {
		return slices.ContainsFunc(list, func(s selector) bool { return s.matches(m, node) })
	}
}

func query(m *machine, root *object, list selectors) []value {
	return descendants(m, root, list.matcher(m))
}

// String writes c as a start tag.
func (c compound) String() string {
	tag := "<" + c.assumedTag()
	for _, test := range c.attributes {
		tag += fmt.Sprintf(" %s=%q", test.name, test.text)
	}
	if len(c.classes) > 0 {
		tag += fmt.Sprintf(" class=%q", strings.Join(c.classes, " "))
	}
	return tag + ">"
}
