package browser

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

var ruleListener = rule("listener",
	"An event calls capturing listeners from the window down to its target, then the others back up. "+
		"Microtasks run after each one, unless a script is waiting for the dispatch to end.",
	"https://dom.spec.whatwg.org/#concept-event-dispatch")

var ruleOnePass = rule("listener-one-pass",
	"On a target that is not a node, Chromium calls listeners in the order of their adding. Firefox and the standard call capturing ones first.",
	"https://dom.spec.whatwg.org/#concept-event-dispatch")

// The values of eventPhase.
const (
	capturing = 1 + iota
	atTarget
	bubbling
)

func dispatchEvent(m *machine, c call) value {
	target, event := thisTarget(m, c), required(m, c.Arg(0).Branded(eventBrand))
	if eventHas(event, eventUninitialised) || !m.Slot(event, eventPath).IsUndefined() {
		throwException(m, "InvalidStateError")
	}
	setEventFlags(m, event, eventTrusted, false)
	return semantics.Bool(dispatch(m, target, event))
}

// fire dispatches a plain event that neither bubbles nor can be canceled.
func fire(m *machine, target *object, name string) {
	dispatch(m, target, newEvent(m, "Event", name, eventInit{}))
}

// pathOf returns the targets that an event visits, innermost first.
func pathOf(m *machine, target *object, name string) []value {
	path := []value{target.Value()}
	if targetAs(target.Value(), nodePrototype) == nil {
		return path
	}
	for node := parentOf(target); node != nil; node = parentOf(node) {
		path = append(path, node.Value())
	}
	if m.Work(len(path)); nameOf(path[len(path)-1].Object()) == documentName && name != "load" {
		path = append(path, m.Global().Value())
	}
	return path
}

// dispatch is https://dom.spec.whatwg.org/#concept-event-dispatch. It reports false if the event was canceled.
func dispatch(m *machine, target, event *object) bool {
	name := m.Slot(event, eventType).Str()
	path := pathOf(m, target, name)
	activate := prepareActivation(m, event, path)
	if target == m.Global() && name == "load" && eventHas(event, eventTrusted) {
		target = document(m) // the legacy target override
	}
	m.SetSlot(event, eventTarget, target.Value())
	m.SetSlot(event, eventPath, listOf(m, path))
	propagate(m, event, path)
	m.SetSlot(event, eventPhase, semantics.Int(0))
	m.SetSlot(event, eventCurrentTarget, semantics.Null)
	m.SetSlot(event, eventPath, semantics.Undefined)
	setEventFlags(m, event, eventStopped|eventStoppedNow, false)
	canceled := eventHas(event, eventCanceled)
	if activate != nil {
		activate(canceled)
	}
	return !canceled
}

func propagate(m *machine, event *object, path []value) {
	target, captures := path[0].Object(), func(listener *object) bool { return flagsOf(listener)&listenCapture != 0 }
	if targetAs(path[0], nodePrototype) == nil && findListener(m, target, m.Slot(event, eventType).Str(), captures) != nil &&
		hostOf(m).differs(m, ruleOnePass, "Chromium calls the listeners in one pass", "the capturing listeners run first") {
		invokeListeners(m, target, event, true, atTarget)
		return
	}
	for i, current := range slices.Backward(path) {
		invokeListeners(m, current.Object(), event, i == 0, capturing)
	}
	for i, current := range path {
		if i == 0 || eventHas(event, eventBubbles) {
			invokeListeners(m, current.Object(), event, i == 0, bubbling)
		}
	}
}

// invokeListeners is https://dom.spec.whatwg.org/#concept-event-listener-invoke. The phase atTarget calls listeners of both sorts.
func invokeListeners(m *machine, current, event *object, isTarget bool, phase int) {
	if eventHas(event, eventStopped) {
		return
	}
	m.SetSlot(event, eventCurrentTarget, current.Value())
	m.SetSlot(event, eventPhase, semantics.Int(phase))
	if isTarget {
		m.SetSlot(event, eventPhase, semantics.Int(atTarget))
	}
	for _, item := range listenersOf(m, current) {
		listener := item.Object()
		flags := flagsOf(listener)
		if m.Slot(listener, listenerType) != m.Slot(event, eventType) || flags&listenRemoved != 0 ||
			phase != atTarget && (flags&listenCapture != 0) != (phase == capturing) {
			continue
		}
		if flags&listenOnce != 0 {
			removeListener(m, current, listener)
		}
		outer := pageField(m, pageEvent)
		setPageField(m, pageEvent, event.Value())
		setEventFlags(m, event, eventInPassiveListener, flags&listenPassive != 0)
		callListener(m, current, event, listener)
		setEventFlags(m, event, eventInPassiveListener, false)
		setPageField(m, pageEvent, outer)
		if eventHas(event, eventStoppedNow) {
			return
		}
	}
}

func callListener(m *machine, current, event, listener *object) {
	h, site, callback := hostOf(m), hosting.SiteOf(listener.Slots()), m.Slot(listener, hosting.CallFunction)
	heardListener(m, m.Slot(event, eventType).Str(), site)
	hosting.FireAt(m, ruleListener, site)
	// https://html.spec.whatwg.org/multipage/webappapis.html#the-event-handler-processing-algorithm
	isHandler, args, cancels := flagsOf(listener)&listenHandler != 0, []value{event.Value()}, semantics.False
	if isHandler && current == m.Global() && m.Slot(event, eventType).Str() == "error" && event.Proto().Template() == eventInterfaceNamed("ErrorEvent").prototype {
		args, cancels = nil, semantics.True
		for _, key := range []string{"message", "filename", "lineno", "colno", "error"} {
			args = append(args, m.Get(event.Value(), key))
		}
	}
	var result value
	h.callback(m, func() {
		if callback.IsCallable() {
			result = m.Call(callback, current.Value(), args...)
		} else if !isHandler {
			m.Invoke(callback, "handleEvent", args...)
		}
	})
	if isHandler && result == cancels {
		cancelEvent(m, event)
	}
}
