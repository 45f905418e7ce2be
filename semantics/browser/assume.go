package browser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// A bare script has no page, so an element that it looks up and does not find is taken to exist.
// That would be wrong for one that the script itself makes or removes. So the page keeps the
// tags, ids and classes that any element has had, and a lookup by those alone may find nothing.

// lookUp is query for the program, which may add elements to a bare script's page.
func lookUp(m *machine, root *object, list selectors) []value {
	found := query(m, root, list)
	if len(found) == 0 && hostOf(m).options.Page.assumes() && isConnected(root) && !isFamiliar(m, list[0]) {
		if nameOf(root) == documentName || nameOf(root) == "html" {
			assume(m, bodyOf(m), list[0])
		} else if nameOf(root) == "body" || hidden(m, root, "assumed").Bool() {
			assume(m, root, list[0])
		}
		return query(m, root, list)
	}
	return found
}

// names returns the words by which the page remembers what c asks for.
func (c compound) names() []string {
	var names []string
	for _, class := range c.classes {
		names = append(names, "class:"+class)
	}
	for _, test := range c.attributes {
		names = append(names, test.name+":"+test.text)
	}
	if len(names) == 0 {
		names = append(names, "tag:"+c.tag)
	}
	return names
}

func isFamiliar(m *machine, s selector) bool {
	last := s[len(s)-1]
	if len(s) > 1 && len(last.classes)+len(last.attributes) == 0 {
		last = s[len(s)-2] // "#list li" is new if the list is
	}
	return !slices.ContainsFunc(last.names(), func(name string) bool { return !isKnownName(m, name) })
}

func isKnownName(m *machine, name string) bool {
	_, found := slices.BinarySearchFunc(itemsOf(pageField(m, pageKnownNames)), name, compareName)
	return found
}

func compareName(v value, name string) int { return strings.Compare(v.Str(), name) }

// rememberNames notes the tag, the id or the classes that an element has been given.
func rememberNames(m *machine, sort string, names value) {
	if !hostOf(m).options.Page.assumes() || names.Kind() != semantics.KindString {
		return
	}
	for name := range strings.FieldsSeq(names.Str()) {
		known := itemsOf(pageField(m, pageKnownNames))
		if at, found := slices.BinarySearchFunc(known, sort+":"+name, compareName); !found {
			setPageField(m, pageKnownNames, listOf(m, slices.Insert(slices.Clone(known), at, semantics.String(sort+":"+name))))
		}
	}
}

func (c compound) assumedTag() string { return cmp.Or(c.tag, "div") }

// assume adds what s needs under parent. No observer hears of it, since it was always there.
func assume(m *machine, parent *object, s selector) {
	hostOf(m).options.Page.assumed = true
	where := "<" + nameOf(parent) + ">"
	for i, c := range s {
		existing := query(m, document(m), selectors{s[:i+1]})
		if at := slices.IndexFunc(existing, func(v value) bool { return i < len(s)-1 && contains(parent, v.Object()) }); at >= 0 {
			parent, where = existing[at].Object(), c.String()
			continue
		}
		element := newNode(m, controlPrototype, "div", semantics.Undefined)
		if c.tag != "" {
			element = newElement(m, c.tag)
		}
		for _, test := range c.attributes {
			writeAttribute(m, element, test.name, semantics.String(test.text))
		}
		if len(c.classes) > 0 {
			writeAttribute(m, element, "class", semantics.String(strings.Join(c.classes, " ")))
		}
		for _, name := range c.names() {
			sort, text, _ := strings.Cut(name, ":")
			rememberNames(m, sort, semantics.String(text))
		}
		setHidden(m, element, "assumed", semantics.True)
		m.SetSlot(element, nodeParent, parent.Value())
		m.SetSlot(parent, nodeChildren, m.NewArray(with(childrenOf(parent), element.Value())...).Value())
		m.Note(semantics.Note{Kind: semantics.Assumption, Span: hostOf(m).here(m), Text: "an empty " + c.String() + " is taken to exist in " + where})
		parent, where = element, c.String()
	}
}
