package browser

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// window.postMessage and MessageChannel: https://html.spec.whatwg.org/multipage/web-messaging.html.

// The slots of a port.
const (
	portPeer    = targetSlots + iota // undefined once either end is closed
	portBacklog                      // an array of the tasks that wait for start(), and undefined after it
	portClosed
)

var (
	messageChannelClass     = &semantics.Builtin{Name: "MessageChannel"}
	messageChannelPrototype = &semantics.Builtin{Name: "MessageChannel.prototype"}
	messagePortClass        = &semantics.Builtin{Name: "MessagePort", Proto: eventTargetClass}
	messagePortPrototype    = &semantics.Builtin{Name: "MessagePort.prototype", Proto: eventTargetPrototype, Unmodelled: "onclose"}

	deliverMessage = &semantics.Builtin{} // takes the target, the data and the source
	deliverToPort  = &semantics.Builtin{} // takes the port and the data
)

func init() {
	messageChannelClass.Construct = func(m *machine, c call) value {
		newPort := func() *object {
			return newTarget(m, messagePortPrototype, semantics.Undefined, m.NewArray().Value(), semantics.False)
		}
		a, b := newPort(), newPort()
		a.Slots()[portPeer], b.Slots()[portPeer] = b.Value(), a.Value()
		return semantics.NewBranded(messageChannelClass, m.ProtoFor(c.NewTarget, messageChannelPrototype), a.Value(), b.Value()).Value()
	}
	end := func(key string, slot int) semantics.Member {
		return semantics.Getter(key, func(m *machine, c call) value {
			return m.Slot(required(m, c.This.Branded(messageChannelClass)), slot)
		})
	}
	hosting.DefineClass(messageChannelClass, messageChannelPrototype, end("port1", 0), end("port2", 1))

	onMessage := eventHandler("message")
	setHandler := onMessage.Set.Call
	onMessage.Set = &semantics.Builtin{Name: "set onmessage", Length: 1, Call: func(m *machine, c call) value {
		setHandler(m, c)
		return startPort(m, c)
	}}
	messagePortClass.Construct = constructIllegally
	hosting.DefineClass(messagePortClass, messagePortPrototype, onMessage, eventHandler("messageerror"),
		semantics.Method("postMessage", 1, postToPort), semantics.Method("start", 0, startPort), semantics.Method("close", 0, closePort))

	deliverMessage.Call = func(m *machine, c call) value {
		fireMessage(m, c.Arg(0).Object(), c.Arg(1), c.Arg(2))
		return semantics.Undefined
	}
	deliverToPort.Call = func(m *machine, c call) value {
		h, port := hostOf(m), c.Arg(0).Object()
		if m.Slot(port, portClosed).Bool() && h.differs(m, rulePortClose, "closing the port dropped its queued messages", "the closed port still gets its queued message") {
			h.dropQueue(port.Value())
		} else {
			fireMessage(m, port, c.Arg(1), semantics.Null)
		}
		return semantics.Undefined
	}
}

// fireMessage fires a message event. Only one from a window has a source.
func fireMessage(m *machine, target *object, data, source value) {
	if !listens(m, target, "message") {
		return
	}
	origin := semantics.String("")
	if source.IsObject() {
		origin = hosting.UnknownText("origin")
	}
	dispatch(m, target, newEvent(m, "MessageEvent", "message", eventInit{}, eventField("data", data), eventField("origin", origin),
		eventField("lastEventId", semantics.String("")), eventField("source", source), eventField("ports", m.NewArray().Value())))
}

// message returns the message of a call of postMessage, once it has checked the options that follow it.
func message(m *machine, c call, transfer value) value {
	if len(c.Args) == 0 {
		throwTypeError(m)
	}
	if transfer.As(semantics.ClassArray) == nil {
		transfer = hosting.Option(m, transfer, "transfer")
	}
	if transfer.IsObject() && m.LengthOf(transfer) > 0 {
		m.Refuse("transferring an object with postMessage")
	}
	return c.Arg(0)
}

// postToWindow is the "window post message steps".
func postToWindow(m *machine, c call) value {
	origin, transfer := c.Arg(1), c.Arg(2)
	if origin.IsObject() {
		origin, transfer = hosting.Option(m, origin, "targetOrigin"), origin
	}
	if !origin.IsUndefined() && origin != semantics.String("*") && origin != semantics.String("/") && origin != hosting.UnknownText("origin") {
		m.RefuseWithHelp("a message for a named origin is not modelled", "the page's own origin is not known; use '*' or '/'")
	}
	window := m.Global().Value()
	hostOf(m).queue(m, messageSource, native(m, deliverMessage), window, web.Clone(m, message(m, c, transfer)), window)
	return semantics.Undefined
}

// postToPort is the "message port post message steps".
func postToPort(m *machine, c call) value {
	h, port := hostOf(m), thisAs(m, c, messagePortPrototype)
	data := web.Clone(m, message(m, c, c.Arg(1)))
	peer := m.Slot(port, portPeer)
	if peer.IsUndefined() {
		return semantics.Undefined
	}
	task := h.schedule(m, native(m, deliverToPort), peer, data)
	if backlog := m.Slot(peer.Object(), portBacklog); backlog.IsObject() {
		m.Push(backlog.Object(), task)
	} else {
		h.enqueue(m, portSource, peer, task)
	}
	return semantics.Undefined
}

func startPort(m *machine, c call) value {
	port := thisAs(m, c, messagePortPrototype)
	if backlog := m.Slot(port, portBacklog); backlog.IsObject() {
		m.SetSlot(port, portBacklog, semantics.Undefined)
		for _, task := range backlog.Object().Elems() {
			hostOf(m).enqueue(m, portSource, port.Value(), task)
		}
	}
	return semantics.Undefined
}

func closePort(m *machine, c call) value {
	port := thisAs(m, c, messagePortPrototype)
	if peer := m.Slot(port, portPeer); peer.IsObject() {
		m.SetSlot(peer.Object(), portPeer, semantics.Undefined)
	}
	m.SetSlot(port, portPeer, semantics.Undefined)
	m.SetSlot(port, portClosed, semantics.True)
	return semantics.Undefined
}
