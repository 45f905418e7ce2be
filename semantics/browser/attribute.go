package browser

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Attributes, and the views of them: classList and dataset.

var (
	tokenListPrototype = &semantics.Builtin{Name: "DOMTokenList.prototype", Unmodelled: "value supports replace toString"}
	datasetPrototype   = &semantics.Builtin{Name: "DOMStringMap.prototype"} // also its brand, whose slot is the element
)

func attributesOf(element *object) iter.Seq2[string, value] {
	return func(yield func(string, value) bool) {
		for pair := range slices.Chunk(itemsOf(element.Slots()[nodeData]), 2) {
			if !yield(pair[0].Str(), pair[1]) {
				return
			}
		}
	}
}

// attributeOf returns the value of an attribute, or null.
func attributeOf(element *object, name string) value {
	for key, text := range attributesOf(element) {
		if key == name {
			return text
		}
	}
	return semantics.Null
}

func hasAttribute(element *object, name string) bool {
	return attributeOf(element, name) != semantics.Null
}

func hasAttributeValue(m *machine, element *object, name, text string) bool {
	return m.StrictEquals(attributeOf(element, name), semantics.String(text))
}

// attributeText is attributeOf for a value that must be known. A missing attribute is empty.
func attributeText(m *machine, element *object, name string) string {
	return m.ToString(semantics.Text(attributeOf(element, name).Str()))
}

// setAttribute adds or changes an attribute, or removes it if text is null.
func setAttribute(m *machine, element *object, name string, text value) {
	if writeAttribute(m, element, name, text) {
		attributeChanged(m, element, name, text)
	}
}

// writeAttribute is setAttribute without the element's own reaction. It reports whether there was a change.
func writeAttribute(m *machine, element *object, name string, text value) bool {
	old, pairs := attributeOf(element, name), slices.Clone(itemsOf(m.Slot(element, nodeData)))
	at := 0
	for at < len(pairs) && pairs[at].Str() != name {
		at += 2
	}
	switch {
	case old == semantics.Null && text == semantics.Null:
		return false
	case old == semantics.Null:
		pairs = append(pairs, semantics.String(name), text)
	case text == semantics.Null:
		pairs = slices.Delete(pairs, at, at+2)
	default:
		pairs[at+1] = text
	}
	m.SetSlot(element, nodeData, listOf(m, pairs))
	queueMutation(m, mutation{kind: attributes, target: element, attribute: name, oldValue: old})
	return true
}

// attributeChanged is the attribute change steps of HTML's elements.
func attributeChanged(m *machine, element *object, name string, text value) {
	event, isHandler := strings.CutPrefix(name, "on")
	switch tag := nameOf(element); {
	case isHandler && (semantics.HasWord(elementEvents, event) || handlerTarget(m, element, event) != element):
		setHandlerAttribute(m, element, event, text)
	case isHandler && semantics.HasWord(unmodelledOfElement, name), name == "srcset", name == "autofocus" && m.Span().End > 0,
		name == "src" && tag == "script":
		m.Refuse("the attribute " + name + " of <" + tag + ">")
	case name == "src" && tag == "img":
		loadImage(m, element, text)
	case name == "style":
		setHidden(m, element, declarationsKey, semantics.Undefined)
	case name == "id" || name == "class":
		rememberNames(m, name, text)
	}
}

// attributeName converts a name that the program gives. Browsers differ on which unusual ones are valid.
func attributeName(m *machine, v value) string {
	name := m.ToString(v)
	for i, r := range name + "-" {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune("-.:", r)) {
			m.Refuse("an element or attribute with such a name")
		}
	}
	return strings.ToLower(name)
}

// flagValue returns what a boolean attribute is set to.
func flagValue(on bool) value {
	if on {
		return semantics.String("")
	}
	return semantics.Null
}

// reflected returns a property that stands for an attribute.
func (i idl) reflected(key, name string) semantics.Member {
	return i.accessor(key,
		func(_ *machine, this *object) value { return semantics.Text(attributeOf(this, name).Str()) },
		func(m *machine, this *object, v value) { setAttribute(m, this, name, semantics.Text(m.ToText(v))) })
}

func (i idl) reflectedFlag(name string) semantics.Member {
	return i.accessor(name,
		func(_ *machine, this *object) value { return semantics.Bool(hasAttribute(this, name)) },
		func(m *machine, this *object, v value) { setAttribute(m, this, name, flagValue(m.Truthy(v))) })
}

// reflectedURL is reflected for an attribute that reads as an absolute URL.
func (i idl) reflectedURL(name string) semantics.Member {
	member := i.reflected(name, name)
	member.Get = i.getter(name, func(_ *machine, this *object) value {
		if !hasAttribute(this, name) {
			return semantics.String("")
		}
		return hosting.UnknownText("url")
	}).Get
	return member
}

func attributeMembers(element idl) []semantics.Member {
	classList := element.reflected("classList", "class")
	classList.Get = element.getter("classList", func(m *machine, this *object) value { return viewOf(m, this, classListBrand, tokenListPrototype) }).Get
	return []semantics.Member{
		element.reflected("id", "id"), element.reflected("className", "class"), element.reflected("title", "title"),
		element.reflected("lang", "lang"), element.reflectedFlag("hidden"), classList,
		element.getter("dataset", func(m *machine, this *object) value { return viewOf(m, this, datasetPrototype, datasetPrototype) }),
		element.method("getAttribute", 1, func(m *machine, this *object, c call) value { return attributeOf(this, attributeName(m, c.Arg(0))) }),
		element.method("hasAttribute", 1, func(m *machine, this *object, c call) value {
			return semantics.Bool(hasAttribute(this, attributeName(m, c.Arg(0))))
		}),
		element.action("setAttribute", 2, func(m *machine, this *object, c call) {
			setAttribute(m, this, attributeName(m, c.Arg(0)), semantics.Text(m.ToText(c.Arg(1))))
		}),
		element.action("removeAttribute", 1, func(m *machine, this *object, c call) {
			setAttribute(m, this, attributeName(m, c.Arg(0)), semantics.Null)
		}),
		element.method("toggleAttribute", 1, func(m *machine, this *object, c call) value {
			name := attributeName(m, c.Arg(0))
			on := toggled(m, hasAttribute(this, name), c.Arg(1))
			if on != hasAttribute(this, name) {
				setAttribute(m, this, name, flagValue(on))
			}
			return semantics.Bool(on)
		}),
	}
}

func toggled(m *machine, on bool, force value) bool {
	if force.IsUndefined() {
		return !on
	}
	return m.Truthy(force)
}

func isSpace(r rune) bool { return strings.ContainsRune(" \t\n\f\r", r) }

// classesOf is https://dom.spec.whatwg.org/#concept-ordered-set-parser.
func classesOf(m *machine, element *object) []string {
	return addClasses(nil, strings.FieldsFunc(attributeText(m, element, "class"), isSpace))
}

func addClasses(classes, more []string) []string {
	for _, class := range more {
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	return classes
}

// updateClasses is https://dom.spec.whatwg.org/#concept-dtl-update.
func updateClasses(m *machine, element *object, args []value, add bool) {
	var tokens []string
	for _, arg := range args {
		token := m.ToString(arg)
		if tokens = append(tokens, token); token == "" {
			throwException(m, "SyntaxError")
		} else if strings.ContainsFunc(token, isSpace) {
			throwException(m, "InvalidCharacterError")
		}
	}
	classes := classesOf(m, element)
	if add {
		classes = addClasses(classes, tokens)
	} else {
		classes = slices.DeleteFunc(classes, func(class string) bool { return slices.Contains(tokens, class) })
	}
	if len(classes) > 0 || hasAttribute(element, "class") {
		setAttribute(m, element, "class", semantics.String(strings.Join(classes, " ")))
	}
}

// dataAttribute returns the attribute behind a property of dataset.
func dataAttribute(key string) string {
	return "data-" + dashed(key)
}

// dashed turns fontSize into font-size.
func dashed(key string) string {
	var name strings.Builder
	for _, r := range key {
		if 'A' <= r && r <= 'Z' {
			name.WriteByte('-')
			r = unicode.ToLower(r)
		}
		name.WriteRune(r)
	}
	return name.String()
}

func init() {
	owner := func(m *machine, c call) *object {
		return m.Slot(required(m, c.This.Branded(classListBrand)), 0).Object()
	}
	has := func(m *machine, c call) bool { return slices.Contains(classesOf(m, owner(m, c)), m.ToString(c.Arg(0))) }
	update := func(add bool) semantics.Native {
		return func(m *machine, c call) value {
			updateClasses(m, owner(m, c), c.Args, add)
			return semantics.Undefined
		}
	}
	defineAbstract(tokenListPrototype, append(listMembers("forEach", "keys", "values", "entries"),
		semantics.Method("add", 0, update(true)), semantics.Method("remove", 0, update(false)),
		semantics.Method("contains", 1, func(m *machine, c call) value { return semantics.Bool(has(m, c)) }),
		semantics.Method("toggle", 1, func(m *machine, c call) value {
			on := toggled(m, has(m, c), c.Arg(1))
			if on != has(m, c) {
				updateClasses(m, owner(m, c), []value{c.Arg(0)}, on)
			}
			return semantics.Bool(on)
		}))...)

	defineAbstract(datasetPrototype)
	console.Register(datasetPrototype, hosting.PrintsAs("DOMStringMap"))
	datasetPrototype.Exotic = &semantics.Exotic{
		Get: func(m *machine, o *object, key string) (value, bool) {
			text := attributeOf(m.Slot(o, 0).Object(), dataAttribute(key))
			return text, text != semantics.Null && !strings.Contains(key, "-")
		},
		Set: func(m *machine, o *object, key string, v value) bool {
			if strings.Contains(key, "-") {
				m.Refuse("a name with a dash in dataset")
			}
			setAttribute(m, m.Slot(o, 0).Object(), attributeName(m, semantics.String(dataAttribute(key))), semantics.Text(m.ToText(v)))
			return true
		},
	}
}
