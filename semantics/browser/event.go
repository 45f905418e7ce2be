package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Event is https://dom.spec.whatwg.org/#interface-event. The fields of its subclasses are hidden properties.

// The slots of an event.
const (
	eventType = iota
	eventFlags
	eventPhase
	eventTarget
	eventCurrentTarget
	eventPath // a list, during a dispatch
)

// The flags of an event.
const (
	eventBubbles = 1 << iota
	eventCancelable
	eventComposed
	eventTrusted
	eventCanceled
	eventStopped
	eventStoppedNow // by stopImmediatePropagation
	eventInPassiveListener
	eventUninitialised // made by createEvent
)

// An eventInit says how an event that the browser fires behaves.
type eventInit struct{ bubbles, cancelable bool }

// An eventInterface describes Event or a subclass.
type eventInterface struct {
	name, parent string
	// fields lists its attributes. A constructor's default follows an equals sign: 0, null, false or nothing for
	// the empty string. The browser's own events have a placeholder for a number or a string that is not given.
	fields           string
	unmodelled       string
	class, prototype *semantics.Builtin
}

const modifierKeys = "ctrlKey=false shiftKey=false altKey=false metaKey=false "

var eventInterfaces = []eventInterface{
	{name: "Event", unmodelled: "originalTarget explicitOriginalTarget"},
	{name: "CustomEvent", parent: "Event", fields: "detail=null", unmodelled: "initCustomEvent"},
	{name: "MessageEvent", parent: "Event", fields: "data=null origin= lastEventId= source=null", unmodelled: "ports initMessageEvent userActivation"},
	{name: "ErrorEvent", parent: "Event", fields: "message= filename= lineno=0 colno=0 error=undefined"},
	{name: "PromiseRejectionEvent", parent: "Event", fields: "promise=undefined reason=undefined"},
	{name: "ProgressEvent", parent: "Event", fields: "loaded=0 total=0", unmodelled: "lengthComputable"},
	{name: "UIEvent", parent: "Event", fields: "detail=0",
		unmodelled: "view which initUIEvent sourceCapabilities layerX layerY rangeParent rangeOffset"},
	{name: "MouseEvent", parent: "UIEvent", fields: modifierKeys + "button=0 buttons=0 clientX=0 clientY=0 screenX=0 screenY=0 relatedTarget=null"},
	{name: "KeyboardEvent", parent: "UIEvent", fields: modifierKeys + "key= code= keyCode=0 repeat=false"},
}

// eventBrand is what all events have.
var eventBrand = &semantics.Builtin{Name: "Event"}

func eventInterfaceNamed(name string) *eventInterface {
	return &eventInterfaces[slices.IndexFunc(eventInterfaces, func(e eventInterface) bool { return e.name == name })]
}

func init() {
	for i := range eventInterfaces {
		e := &eventInterfaces[i]
		e.class = &semantics.Builtin{Name: e.name, Length: 1, Construct: e.construct}
		e.prototype = &semantics.Builtin{Name: e.name + ".prototype", Unmodelled: e.unmodelled, Open: e.parent == "UIEvent"}
		if e.parent != "" {
			parent := eventInterfaceNamed(e.parent)
			e.class.Proto, e.prototype.Proto = parent.class, parent.prototype
		}
		hosting.DefineClass(e.class, e.prototype)
		for field := range strings.FieldsSeq(e.fields) {
			e.prototype.Add(hosting.Listed(fieldGetter(field))...)
		}
	}
	root, phases := eventInterfaces[0], constants(0, "NONE", "CAPTURING_PHASE", "AT_TARGET", "BUBBLING_PHASE")
	root.class.Add(phases...)
	root.prototype.Add(hosting.Listed(append(eventMembers(), phases...)...)...)
	console.Register(eventBrand, hosting.PrintsAs("event"))
}

func thisEvent(m *machine, c call) *object { return required(m, c.This.Branded(eventBrand)) }

func eventHas(event *object, flags int) bool { return event.Slots()[eventFlags].Int()&flags != 0 }

func setEventFlags(m *machine, event *object, flags int, on bool) {
	now := m.Slot(event, eventFlags).Int() &^ flags
	if on {
		now |= flags
	}
	m.SetSlot(event, eventFlags, semantics.Int(now))
}

func eventMembers() []semantics.Member {
	slot := func(key string, slot int) semantics.Member {
		return semantics.Getter(key, func(m *machine, c call) value { return m.Slot(thisEvent(m, c), slot) })
	}
	has := func(flag int, want bool) semantics.Native {
		return func(m *machine, c call) value { return semantics.Bool(eventHas(thisEvent(m, c), flag) == want) }
	}
	does := func(f func(m *machine, event *object, c call)) semantics.Native {
		return func(m *machine, c call) value {
			f(m, thisEvent(m, c), c)
			return semantics.Undefined
		}
	}
	return []semantics.Member{
		slot("type", eventType), slot("target", eventTarget), slot("srcElement", eventTarget),
		slot("currentTarget", eventCurrentTarget), slot("eventPhase", eventPhase),
		semantics.Getter("bubbles", has(eventBubbles, true)), semantics.Getter("cancelable", has(eventCancelable, true)),
		semantics.Getter("composed", has(eventComposed, true)), semantics.Getter("isTrusted", has(eventTrusted, true)),
		semantics.Getter("defaultPrevented", has(eventCanceled, true)),
		semantics.Getter("timeStamp", hosting.GetUnknownNumber),
		hosting.Accessor("cancelBubble", has(eventStopped, true), does(func(m *machine, event *object, c call) {
			setEventFlags(m, event, eventStopped, m.Truthy(c.Arg(0)) || eventHas(event, eventStopped))
		})),
		hosting.Accessor("returnValue", has(eventCanceled, false), does(func(m *machine, event *object, c call) {
			if !m.Truthy(c.Arg(0)) {
				cancelEvent(m, event)
			}
		})),
		semantics.Method("preventDefault", 0, does(func(m *machine, event *object, _ call) { cancelEvent(m, event) })),
		semantics.Method("stopPropagation", 0, does(func(m *machine, event *object, _ call) { setEventFlags(m, event, eventStopped, true) })),
		semantics.Method("stopImmediatePropagation", 0, does(func(m *machine, event *object, _ call) {
			setEventFlags(m, event, eventStopped|eventStoppedNow, true)
		})),
		semantics.Method("composedPath", 0, func(m *machine, c call) value {
			return m.NewArray(slices.Clone(itemsOf(m.Slot(thisEvent(m, c), eventPath)))...).Value()
		}),
		semantics.Method("initEvent", 1, does(initEvent)),
	}
}

func initEvent(m *machine, event *object, c call) {
	needArguments(m, c, 1)
	if name := m.ToString(c.Arg(0)); m.Slot(event, eventPath).IsUndefined() {
		m.SetSlot(event, eventType, semantics.String(name))
		m.SetSlot(event, eventTarget, semantics.Null)
		setEventFlags(m, event, ^eventComposed, false)
		setEventFlags(m, event, eventBubbles, m.Truthy(c.Arg(1)))
		setEventFlags(m, event, eventCancelable, m.Truthy(c.Arg(2)))
	}
}

func cancelEvent(m *machine, event *object) {
	if eventHas(event, eventCancelable) && !eventHas(event, eventInPassiveListener) {
		setEventFlags(m, event, eventCanceled, true)
	}
}

// fieldValue converts v to the type of a field whose default is spelled so.
func fieldValue(m *machine, spelling string, v value) value {
	switch given := !v.IsUndefined(); {
	case spelling == "false":
		return semantics.Bool(m.Truthy(v))
	case spelling == "0" && given:
		return m.ToNumeric(v)
	case spelling == "0":
		return semantics.Int(0)
	case spelling == "" && given:
		return semantics.Text(m.ToText(v))
	case spelling == "":
		return semantics.String("")
	case spelling == "null" && !given:
		return semantics.Null
	default:
		return v
	}
}

func fieldGetter(field string) semantics.Member {
	key, spelling, _ := strings.Cut(field, "=")
	return semantics.Getter(key, func(m *machine, c call) value {
		p, given := m.OwnProperty(thisEvent(m, c), semantics.HiddenKey+key)
		switch {
		case given:
			return p.Value
		case spelling == "0":
			return semantics.SomeNumber()
		case spelling == "":
			return hosting.UnknownText(key)
		default:
			return fieldValue(m, spelling, semantics.Undefined)
		}
	})
}

func (e *eventInterface) instantiate(m *machine, name string, flags int) *object {
	return semantics.NewBranded(eventBrand, m.Intrinsic(e.prototype),
		semantics.String(name), semantics.Int(flags), semantics.Int(0), semantics.Null, semantics.Null, semantics.Undefined)
}

func (e *eventInterface) construct(m *machine, c call) value {
	needArguments(m, c, 1)
	event, options := e.instantiate(m, m.ToString(c.Arg(0)), 0), c.Arg(1)
	if !options.IsNullish() && !options.IsObject() {
		throwTypeError(m)
	}
	for i, key := range []string{"bubbles", "cancelable", "composed"} {
		setEventFlags(m, event, eventBubbles<<i, m.Truthy(hosting.Option(m, options, key)))
	}
	for level := e; level.parent != ""; level = eventInterfaceNamed(level.parent) {
		for field := range strings.FieldsSeq(level.fields) {
			key, spelling, _ := strings.Cut(field, "=")
			m.Define(event, semantics.HiddenKey+key, fieldValue(m, spelling, hosting.Option(m, options, key)), 0)
		}
	}
	return subclassed(m, c, event)
}

// newEvent returns an event that the browser fires, of the interface called kind.
func newEvent(m *machine, kind, name string, init eventInit, fields ...semantics.Property) *object {
	event := eventInterfaceNamed(kind).instantiate(m, name, eventTrusted)
	setEventFlags(m, event, eventBubbles, init.bubbles)
	setEventFlags(m, event, eventCancelable, init.cancelable)
	for _, field := range fields {
		m.Define(event, semantics.HiddenKey+field.Key, field.Value, 0)
	}
	return event
}

// createEvent is the legacy https://dom.spec.whatwg.org/#dom-document-createevent.
func createEvent(m *machine, _ *object, c call) value {
	name := m.ToString(c.Arg(0))
	kind := strings.TrimSuffix(strings.TrimPrefix(name, "HTML"), "s")
	if !semantics.HasWord("Event Events HTMLEvents CustomEvent MouseEvent MouseEvents", name) {
		m.Refuse("document.createEvent of " + name)
	}
	event := m.Construct(m.Intrinsic(eventInterfaceNamed(kind).class).Value(), nil, semantics.String(""))
	setEventFlags(m, event.Object(), eventUninitialised, true)
	return event
}
