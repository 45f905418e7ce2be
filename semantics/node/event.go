package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Event and CustomEvent follow lib/internal/event_target.js.

// The slots of an event, which has eventClass as its brand.
const (
	eventType = iota
	eventTarget
	eventPayload // detail or data
	eventBubbles
	eventCancelable
	eventComposed
	eventTrusted
	eventPrevented
	eventPassive // a passive listener is running
	eventStopped // by stopImmediatePropagation
	eventDispatching
	eventSlots
)

var (
	eventClass            = &semantics.Builtin{Name: "Event", Length: 1, Unmodelled: "NONE CAPTURING_PHASE AT_TARGET BUBBLING_PHASE"}
	eventPrototype        = &semantics.Builtin{Name: "Event.prototype", Unmodelled: "initEvent composedPath returnValue cancelBubble eventPhase"}
	customEventClass      = &semantics.Builtin{Name: "CustomEvent", Length: 1, Proto: eventClass}
	customEventPrototype  = &semantics.Builtin{Name: "CustomEvent.prototype", Proto: eventPrototype}
	messageEventPrototype = &semantics.Builtin{Name: "MessageEvent.prototype", Proto: eventPrototype,
		Unmodelled: "constructor origin lastEventId source ports initMessageEvent"}
)

func init() {
	eventClass.Construct = func(m *machine, c call) value { return constructEvent(m, c, eventPrototype).Value() }
	customEventClass.Construct = func(m *machine, c call) value {
		event := constructEvent(m, c, customEventPrototype)
		if detail := hosting.Option(m, c.Arg(1), "detail"); !detail.IsUndefined() {
			m.SetSlot(event, eventPayload, detail)
		}
		return event.Value()
	}
	hosting.DefineClass(eventClass, eventPrototype,
		slotGetter("type", eventClass, eventType),
		slotGetter("target", eventClass, eventTarget),
		slotGetter("srcElement", eventClass, eventTarget),
		slotGetter("bubbles", eventClass, eventBubbles),
		slotGetter("cancelable", eventClass, eventCancelable),
		slotGetter("composed", eventClass, eventComposed),
		slotGetter("isTrusted", eventClass, eventTrusted),
		slotGetter("defaultPrevented", eventClass, eventPrevented),
		semantics.Getter("timeStamp", hosting.GetUnknownNumber),
		semantics.Getter("currentTarget", func(m *machine, c call) value {
			if event := receiver(m, c, eventClass); m.Slot(event, eventDispatching).Bool() {
				return m.Slot(event, eventTarget)
			}
			return semantics.Null
		}),
		// An event in Node has one target, so there is nothing for it to propagate to.
		semantics.Method("stopPropagation", 0, hosting.Returning(semantics.Undefined)),
		semantics.Method("stopImmediatePropagation", 0, func(m *machine, c call) value {
			m.SetSlot(receiver(m, c, eventClass), eventStopped, semantics.True)
			return semantics.Undefined
		}),
		semantics.Method("preventDefault", 0, preventDefault),
	)
	hosting.DefineClass(customEventClass, customEventPrototype, slotGetter("detail", eventClass, eventPayload))
	messageEventPrototype.Add(slotGetter("data", eventClass, eventPayload), semantics.Tag("MessageEvent"))
	console.Register(eventClass, hosting.PrintsAs("event"))
}

func newEvent(prototype *object, name string) *object {
	slots := make([]value, eventSlots)
	for i := range slots {
		slots[i] = semantics.False
	}
	slots[eventType], slots[eventTarget], slots[eventPayload] = semantics.String(name), semantics.Null, semantics.Null
	return semantics.NewBranded(eventClass, prototype, slots...)
}

func constructEvent(m *machine, c call, prototype *semantics.Builtin) *object {
	if len(c.Args) == 0 {
		throwCoded(m, "ERR_MISSING_ARGS", `The "type" argument must be specified`)
	}
	if !c.Arg(1).IsNullish() {
		validateOptions(m, c.Arg(1))
	}
	event := newEvent(m.ProtoFor(c.NewTarget, prototype), m.ToString(c.Arg(0)))
	for i, key := range []string{"bubbles", "cancelable", "composed"} {
		m.SetSlot(event, eventBubbles+i, semantics.Bool(m.Truthy(hosting.Option(m, c.Arg(1), key))))
	}
	return event
}

func preventDefault(m *machine, c call) value {
	event := receiver(m, c, eventClass)
	if m.Slot(event, eventCancelable).Bool() && (!m.Slot(event, eventPassive).Bool() || !hostOf(m).atLeast(m, 22)) {
		m.SetSlot(event, eventPrevented, semantics.True)
	}
	return semantics.Undefined
}
