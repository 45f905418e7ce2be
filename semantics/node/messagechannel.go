package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// MessageChannel and MessagePort follow lib/internal/worker/io.js.

// The slots of a port.
const (
	portPeer = targetSlots + iota
	portQueue
	portListeners // how many listen for messages
	portStarted
	portReferenced
	portClosed
)

var (
	messageChannelClass     = &semantics.Builtin{Name: "MessageChannel"}
	messageChannelPrototype = &semantics.Builtin{Name: "MessageChannel.prototype"}
	messagePortClass        = &semantics.Builtin{Name: "MessagePort", Construct: illegalConstructor}
	messagePortPrototype    = &semantics.Builtin{Name: "MessagePort.prototype", Proto: eventTargetPrototype,
		Unmodelled: "hasRef drain emit eventNames listenerCount removeAllListeners setMaxListeners getMaxListeners"}
)

func init() {
	messageChannelClass.Construct = constructChannel
	messageChannelClass.Constructs(messageChannelPrototype)
	setter := func(slot int, v value) semantics.Native {
		return func(m *machine, c call) value {
			m.SetSlot(targetOfKind(m, c, messagePortPrototype), slot, v)
			return semantics.Undefined
		}
	}
	off := func(m *machine, c call) value {
		removeEventListener(m, c)
		return c.This
	}
	hosting.DefineClass(messagePortClass, messagePortPrototype,
		semantics.Method("postMessage", 0, postMessage),
		semantics.Method("start", 0, setter(portStarted, semantics.True)),
		semantics.Method("ref", 0, setter(portReferenced, semantics.True)),
		semantics.Method("unref", 0, setter(portReferenced, semantics.False)),
		semantics.Method("close", 1, func(m *machine, c call) value {
			port := targetOfKind(m, c, messagePortPrototype)
			if c.Arg(0).IsCallable() {
				listen(m, port, "close", c.Arg(0), listenNodeStyle|listenOnce)
			}
			hostOf(m).closePort(m, port)
			return semantics.Undefined
		}),
		semantics.Method("on", 2, listenAsEmitter(0)),
		semantics.Method("addListener", 2, listenAsEmitter(0)),
		semantics.Method("once", 2, listenAsEmitter(listenOnce)),
		semantics.Method("off", 3, off),
		semantics.Method("removeListener", 3, off),
		eventHandler("message"),
		eventHandler("messageerror"),
	)
	provide("worker_threads", &semantics.Builtin{Name: "worker_threads", Open: true},
		semantics.Link("MessageChannel", messageChannelClass),
		semantics.Link("MessagePort", messagePortClass),
		hosting.Field("isMainThread", semantics.True),
	)
}

func constructChannel(m *machine, c call) value {
	channel := semantics.NewInstance(semantics.ClassObject, m.ProtoFor(c.NewTarget, messageChannelPrototype))
	var ports [2]*object
	for i, key := range []string{"port1", "port2"} {
		ports[i] = newEventTarget(m, messagePortPrototype,
			semantics.Undefined, m.NewArray().Value(), semantics.Int(0), semantics.False, semantics.False, semantics.False)
		hostOf(m).openPort(m, ports[i])
		hosting.Assign(m, channel, key, ports[i].Value())
	}
	m.SetSlot(ports[0], portPeer, ports[1].Value())
	m.SetSlot(ports[1], portPeer, ports[0].Value())
	return channel.Value()
}

func postMessage(m *machine, c call) value {
	port := targetOfKind(m, c, messagePortPrototype)
	if len(c.Args) == 0 {
		throwCoded(m, "ERR_MISSING_ARGS", "Not enough arguments to MessagePort.postMessage")
	}
	if !c.Arg(1).IsNullish() {
		m.Refuse("postMessage with a transfer list")
	}
	if message := web.Clone(m, c.Arg(0)); !m.Slot(port, portClosed).Bool() {
		sendToPeer(m, port, message)
	}
	return semantics.Undefined
}

func listenAsEmitter(flags int) semantics.Native {
	return func(m *machine, c call) value {
		if target, name := listenerArguments(m, c); target != nil {
			listen(m, target, name, c.Arg(1), flags|listenNodeStyle)
		}
		return c.This
	}
}

// listenersChanged is setupPortReferencing: a port's first message listener starts and references it, and the last undoes that.
func listenersChanged(m *machine, target *object, name string, change int) {
	if name != "message" || !isKind(m, target, messagePortPrototype) {
		return
	}
	before := m.Slot(target, portListeners).Int()
	m.SetSlot(target, portListeners, semantics.Int(before+change))
	if before == 0 || before+change == 0 {
		m.SetSlot(target, portStarted, semantics.Bool(before == 0))
		m.SetSlot(target, portReferenced, semantics.Bool(before == 0))
	}
}
