package browser

import (
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// An element's style keeps what is assigned to it, but knows little CSS. So a value is read back
// only if it is one of a few plain sorts, and for any other the search tries both an accepted
// change, which observers hear of, and one that is ignored.

var ruleStyle = rule("style-change",
	"A style value that is invalid or changes nothing is not a mutation, and the model knows only some values.",
	"https://drafts.csswg.org/cssom/#dom-cssstyledeclaration-setproperty")

// declarationsKey hides an object with the values assigned since the attribute was last set.
const declarationsKey = "declarations"

// stylePrototype is also a brand, whose slot is the element.
var stylePrototype = &semantics.Builtin{Name: "CSSStyleDeclaration.prototype",
	Unmodelled: "length item parentRule getPropertyPriority removeProperty " + semantics.SymbolIterator}

func init() {
	owner := func(m *machine, c call) *object {
		return m.Slot(required(m, c.This.Branded(stylePrototype)), 0).Object()
	}
	defineAbstract(stylePrototype,
		hosting.Accessor("cssText", hosting.Returning(hosting.UnknownText("style")), func(m *machine, c call) value {
			setAttribute(m, owner(m, c), "style", hosting.UnknownText("style"))
			return semantics.Undefined
		}),
		semantics.Method("getPropertyValue", 1, func(m *machine, c call) value { return styleValue(m, owner(m, c), m.ToString(c.Arg(0))) }),
		semantics.Method("setProperty", 2, func(m *machine, c call) value {
			if len(c.Args) != 2 {
				m.Refuse("setProperty with a priority")
			}
			setStyle(m, owner(m, c), m.ToString(c.Arg(0)), textOrEmpty(m, c.Arg(1)))
			return semantics.Undefined
		}))
	console.Register(stylePrototype, hosting.PrintsAs("style"))
	isProperty := func(m *machine, o *object, key string) bool {
		return key != "then" && key != "toJSON" && !m.Has(o.Proto(), key)
	}
	stylePrototype.Exotic = &semantics.Exotic{
		Get: func(m *machine, o *object, key string) (value, bool) {
			if !isProperty(m, o, key) {
				return semantics.Undefined, false
			}
			return styleValue(m, m.Slot(o, 0).Object(), dashed(key)), true
		},
		Set: func(m *machine, o *object, key string, v value) bool {
			if isProperty(m, o, key) {
				setStyle(m, m.Slot(o, 0).Object(), dashed(key), textOrEmpty(m, v))
			}
			return isProperty(m, o, key)
		},
	}
}

// plainValues returns some values that a property accepts and gives back unchanged. "px" stands for lengths.
func plainValues(property string) string {
	switch property {
	case "color", "background-color":
		return "red green blue black white yellow orange purple pink gray transparent"
	case "display":
		return "none block inline inline-block flex grid"
	case "visibility":
		return "visible hidden"
	case "position":
		return "static relative absolute fixed"
	case "opacity":
		return "0 0.5 1"
	case "width", "height", "left", "top", "right", "bottom", "font-size", "margin-left", "margin-top":
		return "px"
	default:
		return ""
	}
}

func isPlainStyle(property, text string) bool {
	if plainValues(property) != "px" {
		return text != "" && semantics.HasWord(plainValues(property), text)
	}
	n, err := strconv.Atoi(strings.TrimRight(text, "px%"))
	return err == nil && n >= 0 && n < 1e5 && (text == strconv.Itoa(n)+"px" || text == strconv.Itoa(n)+"%")
}

func styleValue(m *machine, element *object, property string) value {
	if known := hidden(m, element, declarationsKey); known.IsObject() && m.Has(known.Object(), property) {
		return m.Get(known, property)
	}
	if plainValues(property) != "" && (!hasAttribute(element, "style") || hidden(m, element, declarationsKey).IsObject() &&
		m.Has(hidden(m, element, declarationsKey).Object(), allKnown)) {
		return semantics.String("")
	}
	return hosting.UnknownText("style")
}

// allKnown is among the declarations if there are no others.
const allKnown = "*"

func setStyle(m *machine, element *object, property, text string) {
	old, known := styleValue(m, element, property), hidden(m, element, declarationsKey).Object()
	plain := isPlainStyle(property, text) || text == "" && plainValues(property) != ""
	if plain && old == semantics.String(text) {
		return
	}
	if known == nil || !plain && (plainValues(property) == "" || property == "all") {
		known = semantics.NewInstance(semantics.ClassObject, nil) // a shorthand may change any other property
		if plain && !hasAttribute(element, "style") {
			hosting.Assign(m, known, allKnown, semantics.True)
		}
	}
	hosting.Assign(m, known, property, hosting.UnknownText("style"))
	if plain {
		hosting.Assign(m, known, property, semantics.String(text))
	}
	setHidden(m, element, declarationsKey, known.Value())
	observers, _ := interestedObservers(mutation{kind: attributes, target: element, attribute: "style"})
	if plain && old.Kind() == semantics.KindString || len(observers) == 0 ||
		hosting.Either(m, ruleStyle, m.Span(), "the value changes the style", "the value is invalid or changes nothing") {
		writeAttribute(m, element, "style", hosting.UnknownText("style"))
	}
}
