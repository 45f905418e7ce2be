package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The events that a user causes, each of which the program declares.

var ruleUser = rule("user-event",
	"A user's event is a task that can come between any two others. The stack is empty, so microtasks run after each listener.",
	"https://html.spec.whatwg.org/multipage/webappapis.html#user-interaction-task-source")

const (
	mouseEvents = "click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave " +
		"pointerdown pointerup pointermove wheel"
	keyEvents  = "keydown keyup keypress"
	userEvents = mouseEvents + " " + keyEvents + " touchstart touchmove touchend input change submit focus blur scroll resize"
)

// A userEvent is one declared event.
type userEvent struct {
	name, target string
	selectors    selectors // nil for the window and the document
	span         lang.Span
}

func readUserEvent(d declared.Directive) (userEvent, error) {
	name, target, _ := strings.Cut(strings.TrimSpace(d.Rest), " ")
	event := userEvent{name: name, target: strings.TrimSpace(target), span: d.Span}
	problem := &lang.Diagnostic{Kind: lang.Input, Span: d.Span}
	ok := event.target == "window" || event.target == "document"
	if !ok {
		event.selectors, ok = readSelectors(event.target)
	}
	switch {
	case !semantics.HasWord(userEvents, name):
		problem.Message, problem.Help = fmt.Sprintf("%.40q is not an event that a user causes", name), "those are: "+strings.ReplaceAll(userEvents, " ", ", ")
	case event.target == "":
		problem.Message, problem.Help = "the user's "+name+" has no target", "add a selector, document or window, as in `user click #save`"
	case !ok:
		problem.Message, problem.Help = fmt.Sprintf("the selector %.60q is not modelled", event.target), selectorHelp
	default:
		return event, nil
	}
	return event, problem
}

// find returns the target of e, or nil.
func (e userEvent) find(m *machine) *object {
	switch {
	case e.selectors != nil:
		return nodeAt(query(m, document(m), e.selectors), 0)
	case semantics.HasWord(mouseEvents+" "+keyEvents, e.name): // these always have an element as their target
		return partOf(m, "body")
	case e.target == "window" && e.name != "scroll":
		return m.Global()
	default:
		return document(m)
	}
}

// userActs takes the index of a declared event, and for the second half of a click its target.
var userActs = &semantics.Builtin{}

// awaitUser lets the events arrive whose targets the parser has reached, or all that are left if it is done.
func (h *Host) awaitUser(m *machine, events []userEvent, done bool) {
	for i, e := range events {
		started := itemsOf(pageField(m, pageUserEvents))
		if slices.Contains(started, semantics.Int(i)) || !done && e.find(m) == nil {
			continue
		}
		setPageField(m, pageUserEvents, listOf(m, with(started, semantics.Int(i))))
		h.step.site = e.span
		if len(e.selectors) > 0 && len(e.selectors[0]) > 1 {
			lookUp(m, document(m), e.selectors) // tells a bare script how its elements nest
		}
		m.Spawn(h.schedule(m, native(m, userActs), semantics.Int(i)), false)
	}
}

func init() {
	userActs.Call = func(m *machine, c call) value {
		h := hostOf(m)
		e, target := h.options.Page.events[c.Arg(0).Int()], c.Arg(1).Object()
		if target == nil && e.selectors != nil {
			lookUp(m, document(m), e.selectors)
		}
		switch found := e.find(m); {
		case target != nil:
			release(m, target)
		case found == nil || targetAs(found.Value(), nodePrototype) != nil && closest(found, isDisabled) != nil:
			m.Note(semantics.Note{Kind: semantics.Assumption, Span: e.span,
				Text: "the user's " + e.name + " is lost if it comes while " + e.target + " is missing or disabled"})
		case e.name != "click":
			userFires(m, found, e.name)
		case pathListens(m, found, "pointerdown") || pathListens(m, found, "mousedown"):
			if userFires(m, found, "pointerdown") {
				userFires(m, found, "mousedown")
			} else {
				m.Refuse("canceling pointerdown")
			}
			h.step.site = e.span
			m.Spawn(h.schedule(m, native(m, userActs), c.Arg(0), found.Value()), false)
		default:
			release(m, found)
		}
		return semantics.Undefined
	}
}

func pathListens(m *machine, target *object, name string) bool {
	return slices.ContainsFunc(pathOf(m, target, name), func(v value) bool { return listens(m, v.Object(), name) })
}

// release is the task in which the user lets go of the mouse button: https://w3c.github.io/uievents/#events-mouseevent-event-order.
func release(m *machine, target *object) {
	for _, name := range []string{"pointerup", "mouseup", "click"} {
		if !isConnected(target) {
			m.Refuse("removing an element in the middle of a click on it")
		}
		userFires(m, target, name)
	}
}

// userFires dispatches a trusted event, and reports false if it was canceled.
func userFires(m *machine, target *object, name string) bool {
	kind, isElement := "Event", targetAs(target.Value(), elementPrototype) != nil
	switch {
	case semantics.HasWord(mouseEvents, name):
		kind = "MouseEvent"
	case semantics.HasWord(keyEvents, name):
		kind = "KeyboardEvent"
	case name == "submit" && isElement && nameOf(target) == "form":
		submitForm(m, target)
		return false
	case (name == "input" || name == "change") && isElement && isCheckbox(m, target):
		setChecked(m, target, !isChecked(m, target))
	case (name == "input" || name == "change") && isElement:
		setHidden(m, target, "value", hosting.UnknownText("value"))
	}
	local := semantics.HasWord("mouseenter mouseleave focus blur resize", name) || name == "scroll" && isElement
	event := newEvent(m, kind, name, eventInit{bubbles: !local, cancelable: !local && !semantics.HasWord("input change scroll", name)})
	if name == "click" {
		m.Define(event, semantics.HiddenKey+"button", semantics.Int(0), 0)
	}
	setEventFlags(m, event, eventComposed, kind != "Event" && !local)
	return dispatch(m, target, event)
}

// watchListener refuses a listener for what an element does by itself, and has the report
// point out one for a user's event until [heardListener] hears of it.
func watchListener(m *machine, target *object, name string, site lang.Span) {
	selector := "window"
	if node := targetAs(target.Value(), nodePrototype); node != nil {
		selector = selectorFor(node)
		const active = "iframe frame link style video audio source track object embed details dialog script"
		if semantics.HasWord(active, nameOf(node)) && !semantics.HasWord(userEvents, name) || semantics.HasWord("transitionend animationend", name) {
			m.Refuse("the " + name + " event of <" + nameOf(node) + ">")
		}
	} else if target != m.Global() {
		return
	}
	if semantics.HasWord(userEvents, name) {
		m.Note(semantics.Note{Kind: semantics.Advice, Span: site, Topic: name, Text: fmt.Sprintf(
			"nothing triggers this %s listener; to let a user, pass --user '%[1]s %[2]s' or add the comment `// orderchk: user %[1]s %[2]s`", name, selector)})
	}
}

func heardListener(m *machine, name string, site lang.Span) {
	if semantics.HasWord(userEvents, name) {
		m.Note(semantics.Note{Kind: semantics.Withdrawal, Span: site, Topic: name})
	}
}

// selectorFor returns a short selector that matches a node.
func selectorFor(node *object) string {
	if !isElement(node) {
		return "document"
	}
	id, _ := cutName(attributeOf(node, "id").Str())
	class, _ := cutName(attributeOf(node, "class").Str())
	return cmp.Or(strings.TrimSuffix("#"+id, "#"), strings.TrimSuffix("."+class, "."), nameOf(node))
}

// arrivalRule returns the rule that lets a task of [semantics.Machine.Spawn] run.
func arrivalRule(task value) *semantics.Rule {
	if task.Object().Slots()[hosting.CallFunction].Object().Template() == userActs {
		return ruleUser
	}
	return ruleIO
}
