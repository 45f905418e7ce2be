package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Elements. One prototype serves all of HTML's, and a few tags have one more for their own members.

// elementEvents lists the events that elements, the document and the window have an on… property for.
const elementEvents = userEvents + " load error"

var (
	elementPrototype = &semantics.Builtin{Name: "HTMLElement.prototype", Proto: nodePrototype, Unmodelled: unmodelledOfElement}
	// controlPrototype is for form controls, and for elements that are only taken to exist.
	controlPrototype = &semantics.Builtin{Name: "HTMLElement.prototype", Proto: elementPrototype}
	imagePrototype   = &semantics.Builtin{Name: "HTMLImageElement.prototype", Proto: elementPrototype}
	anchorPrototype  = &semantics.Builtin{Name: "HTMLAnchorElement.prototype", Proto: elementPrototype}
	scriptPrototype  = &semantics.Builtin{Name: "HTMLScriptElement.prototype", Proto: elementPrototype}

	imageClass   = &semantics.Builtin{Name: "Image"}
	imageArrived = &semantics.Builtin{}
)

func newElement(m *machine, tag string) *object {
	kind := elementPrototype
	switch tag {
	case "input", "textarea", "select", "button":
		kind = controlPrototype
	case "img":
		kind = imagePrototype
	case "a":
		kind = anchorPrototype
	case "script":
		kind = scriptPrototype
	case "template", "frameset":
		m.Refuse("<" + tag + ">")
	}
	return newNode(m, kind, tag, semantics.Undefined)
}

func init() {
	element := idl{elementPrototype}
	class := defineAbstract(elementPrototype, slices.Concat(parentNodeMembers(element), childNodeMembers(element), searchMembers(element),
		attributeMembers(element), markupMembers(element), eventHandlers(elementEvents), []semantics.Member{
			element.getter("tagName", shownName), element.slot("localName", nodeName),
			element.accessor("style", func(m *machine, this *object) value { return viewOf(m, this, stylePrototype, stylePrototype) },
				func(m *machine, this *object, _ value) { setAttribute(m, this, "style", hosting.UnknownText("style")) }),
			element.action("click", 0, func(m *machine, this *object, _ call) { click(m, this) }),
			element.method("matches", 1, func(m *machine, this *object, c call) value {
				return semantics.Bool(parseSelectors(m, m.ToString(c.Arg(0))).matcher(m)(this))
			}),
			element.method("closest", 1, func(m *machine, this *object, c call) value {
				return orNull(closest(this, parseSelectors(m, m.ToString(c.Arg(0))).matcher(m)))
			}),
		})...)
	// Each tag has a class of its own, which the model lacks.
	elementPrototype.Members = slices.DeleteFunc(elementPrototype.Members, func(member semantics.Member) bool {
		return member.Key == "constructor" || member.Key == semantics.SymbolToStringTag
	})
	elementPrototype.Unmodelled += " constructor"
	elementPrototype.Add(semantics.Constant(semantics.SymbolToStringTag, semantics.Text("HTML"+semantics.Placeholder("tag")+"Element")))
	nodeClasses = append(nodeClasses, class, imageClass)
	for _, key := range strings.Fields("offsetWidth offsetHeight offsetLeft offsetTop clientWidth clientHeight scrollWidth scrollHeight") {
		elementPrototype.Add(semantics.Getter(key, hosting.GetUnknownNumber))
	}

	control, image, script := idl{controlPrototype}, idl{imagePrototype}, idl{scriptPrototype}
	controlPrototype.Add(control.reflectedFlag("disabled"), control.reflected("name", "name"), control.accessor("value", controlValue, setControlValue),
		control.accessor("checked", func(m *machine, this *object) value { return semantics.Bool(isChecked(m, this)) },
			func(m *machine, this *object, v value) { setChecked(m, this, m.Truthy(v)) }),
		control.accessor("type", func(m *machine, this *object) value { return semantics.String(controlType(m, this)) },
			func(m *machine, this *object, v value) {
				setAttribute(m, this, "type", semantics.String(m.ToString(v)))
			}))
	anchorPrototype.Add(idl{anchorPrototype}.reflectedURL("href"))
	scriptPrototype.Add(script.reflected("type", "type"), script.reflectedURL("src"),
		script.accessor("text", textOf, func(m *machine, this *object, v value) { setText(m, this, m.ToText(v)) }))
	imagePrototype.Add(image.reflectedURL("src"), image.reflected("alt", "alt"))
	imageClass.Add(semantics.Member{Key: "prototype", Object: imagePrototype})
	imageClass.Construct = func(m *machine, c call) value {
		made := newElement(m, "img")
		for i, name := range []string{"width", "height"}[:min(2, len(c.Args))] {
			setAttribute(m, made, name, semantics.Text(m.ToText(c.Arg(i))))
		}
		return made.Value()
	}
	imageArrived.Call = finishImage
}

// searchMembers returns the lookups that elements and the document share.
func searchMembers(i idl) []semantics.Member {
	live := func(key string, selectorFor func(name string) string) semantics.Member {
		return i.method(key, 1, func(m *machine, this *object, c call) value {
			name := m.ToString(c.Arg(0))
			if name != "*" && strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) && r != ' ' }) {
				m.Refuse(key + " with such a name")
			}
			lookUp(m, this, parseSelectors(m, selectorFor(name)))
			return semantics.NewBranded(matchingBrand, m.Intrinsic(collectionPrototype), this.Value(), semantics.String(selectorFor(name))).Value()
		})
	}
	return []semantics.Member{
		live("getElementsByTagName", func(name string) string { return strings.ReplaceAll(name, " ", "\\ ") }),
		live("getElementsByClassName", func(names string) string { return "." + strings.Join(strings.Fields(names), ".") }),
	}
}

// controlType returns the type of a form control, if it is one that the model knows.
func controlType(m *machine, control *object) string {
	tag, kind := nameOf(control), strings.ToLower(attributeText(m, control, "type"))
	switch {
	case tag == "textarea":
		return tag
	case tag == "button" && kind != "button" && kind != "reset":
		return "submit"
	case tag == "input" && kind == "":
		return "text"
	case tag != "button" && (tag != "input" || !semantics.HasWord("text password search checkbox radio button submit reset hidden number email", kind)):
		m.Refuse("the type of this <" + tag + ">")
	}
	return kind
}

// holdsText reports whether the value of a control is just what was last assigned or typed.
func holdsText(m *machine, control *object) bool {
	return nameOf(control) != "select" && nameOf(control) != "button" &&
		(nameOf(control) != "input" || semantics.HasWord("text password search", controlType(m, control)))
}

func controlValue(m *machine, control *object) value {
	switch dirty := hidden(m, control, "value"); {
	case !dirty.IsUndefined():
		return dirty
	case nameOf(control) == "textarea":
		return textOf(m, control)
	case nameOf(control) == "button" || nameOf(control) == "input" && (holdsText(m, control) || isPushButton(m, control)):
		return semantics.Text(attributeOf(control, "value").Str())
	default:
		return hosting.UnknownText("value")
	}
}

func isPushButton(m *machine, control *object) bool {
	return (nameOf(control) == "button" || nameOf(control) == "input") && semantics.HasWord("button submit reset", controlType(m, control))
}

func setControlValue(m *machine, control *object, v value) {
	switch text := textOrEmpty(m, v); {
	case isPushButton(m, control):
		setAttribute(m, control, "value", semantics.Text(text))
	case holdsText(m, control) && !strings.ContainsAny(text, "\r\n"):
		setHidden(m, control, "value", semantics.Text(text))
	default:
		m.Refuse("setting the value of this <" + nameOf(control) + ">")
	}
}

func isCheckbox(m *machine, node *object) bool {
	return nameOf(node) == "input" && strings.EqualFold(attributeText(m, node, "type"), "checkbox")
}

func isChecked(m *machine, control *object) bool {
	if !isCheckbox(m, control) {
		m.Refuse("checked, on anything but a checkbox,")
	}
	if dirty := hidden(m, control, "checked"); !dirty.IsUndefined() {
		return dirty.Bool()
	}
	return hasAttribute(control, "checked")
}

func setChecked(m *machine, control *object, on bool) {
	isChecked(m, control)
	setHidden(m, control, "checked", semantics.Bool(on))
}

// loadImage starts the request for an image. An earlier one that was already complete may still report.
func loadImage(m *machine, image *object, url value) {
	if url != semantics.Null {
		hostOf(m).submit(m, native(m, imageArrived), image.Value(), url)
	}
}

// finishImage is the end of https://html.spec.whatwg.org/multipage/images.html#update-the-image-data.
func finishImage(m *machine, c call) value {
	image, url := c.Arg(0).Object(), c.Arg(1)
	switch h := hostOf(m); {
	case !listens(m, image, "load") && !listens(m, image, "error") && parentOf(image) == nil:
	case attributeOf(image, "src") != url && hosting.Either(m, ruleIO, h.here(m), "the new image replaces the old one", "the old image had already arrived"):
	case url.Str() == "" || h.Missing(url.Str()) || h.Fails(m, "the request for "+url.Str()):
		fire(m, image, "error")
	default:
		fire(m, image, "load")
	}
	return semantics.Undefined
}
