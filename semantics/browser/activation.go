package browser

import (
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// Clicks, and what elements do about them: https://dom.spec.whatwg.org/#eventtarget-activation-behavior.

var ruleClick = rule("script-click",
	"el.click() and dispatchEvent call the listeners on the caller's stack, so microtasks wait for the caller.",
	"https://html.spec.whatwg.org/multipage/interaction.html#dom-click")

func isDisabled(node *object) bool {
	return semantics.HasWord("button input select textarea", nameOf(node)) && (hasAttribute(node, "disabled") ||
		closest(node, func(o *object) bool { return nameOf(o) == "fieldset" && hasAttribute(o, "disabled") }) != nil)
}

// click is HTMLElement's method.
func click(m *machine, element *object) {
	if isDisabled(element) || hidden(m, element, "clicking").Bool() {
		return
	}
	m.Fire(ruleClick)
	event := newEvent(m, "MouseEvent", "click", eventInit{bubbles: true, cancelable: true})
	setEventFlags(m, event, eventTrusted, false)
	setEventFlags(m, event, eventComposed, true)
	m.Define(element, semantics.HiddenKey+"clicking", semantics.True, semantics.Unlisted)
	dispatch(m, element, event)
	m.Delete(element, semantics.HiddenKey+"clicking")
}

// prepareActivation returns what happens after the listeners of an event, or nil.
func prepareActivation(m *machine, event *object, path []value) func(canceled bool) {
	if m.Slot(event, eventType).Str() != "click" || !m.Has(event, "clientX") {
		return nil
	}
	if !eventHas(event, eventBubbles) {
		path = path[:1]
	}
	for _, target := range path {
		element := targetAs(target, elementPrototype)
		switch {
		case element == nil:
		case isDisabled(element):
			m.Refuse("a click on or inside a disabled control")
		case isCheckbox(m, element):
			return toggleCheckbox(m, element)
		case semantics.HasWord("a area button input label summary", nameOf(element)):
			return func(canceled bool) {
				if !canceled {
					activate(m, element)
				}
			}
		}
	}
	return nil
}

func toggleCheckbox(m *machine, box *object) func(canceled bool) {
	was := isChecked(m, box)
	setChecked(m, box, !was)
	return func(canceled bool) {
		if canceled {
			setChecked(m, box, was)
		} else if isConnected(box) {
			dispatch(m, box, newEvent(m, "Event", "input", eventInit{bubbles: true}))
			dispatch(m, box, newEvent(m, "Event", "change", eventInit{bubbles: true}))
		}
	}
}

// activate refuses every default action that a program could notice, except a form's submit event.
func activate(m *machine, element *object) {
	const help = "call event.preventDefault() in a listener"
	tag := nameOf(element)
	if tag == "a" || tag == "area" {
		href := strings.TrimSuffix(attributeText(m, element, "href"), ";")
		if !hasAttribute(element, "href") || semantics.HasWord("javascript: javascript:void(0)", href) ||
			strings.HasPrefix(href, "#") && !listens(m, m.Global(), "hashchange") && !listens(m, m.Global(), "popstate") {
			return
		}
		m.RefuseWithHelp("following a link is not modelled", help)
	}
	if tag == "label" || tag == "summary" || controlType(m, element) == "radio" || hasAttribute(element, "form") {
		m.RefuseWithHelp("what a click on this <"+tag+"> does is not modelled", help)
	}
	form := closest(element, named("form"))
	if form == nil || !isConnected(form) || !semantics.HasWord("submit reset", controlType(m, element)) {
		return
	}
	validates := len(descendants(m, form, func(o *object) bool {
		return isElement(o) && (hasAttribute(o, "required") || hasAttribute(o, "pattern") || hasAttribute(o, "min") || hasAttribute(o, "max"))
	})) > 0
	if validates || controlType(m, element) == "reset" {
		m.RefuseWithHelp("validating or resetting a form is not modelled", help)
	}
	submitForm(m, form)
}

func submitForm(m *machine, form *object) {
	if dispatch(m, form, newEvent(m, "Event", "submit", eventInit{bubbles: true, cancelable: true})) {
		m.RefuseWithHelp("submitting a form is not modelled", "call event.preventDefault() in its submit listener")
	}
}
