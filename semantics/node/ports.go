package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// How the loop serves message ports.

var (
	rulePortMessage = rule("port-message",
		"After its I/O callbacks, a poll phase visits each port once in order of creation, and delivers messages until the port has none.",
		"src/node_messaging.cc, MessagePort::OnMessage; libuv src/unix/async.c, uv__async_io")
	rulePortClose = rule("port-close",
		"A closed port emits close in the next closing phase, the latest closed first. Its peer closes when it has had its messages.",
		"src/node_messaging.cc, MessagePort::OnClose; libuv src/unix/core.c, uv__run_closing_handles")
)

// The slots of the record in Host.ports.
const (
	portsOpen    = iota // an array, in libuv's order
	portsVisited        // how many of those this POLL is past
	portsCurrent        // the port being visited, or undefined
	portsBudget         // how many more messages that visit may deliver
	portsClosing        // an array of the ports that wait for a CLOSE
	portsBatch          // an array of the rest of this CLOSE, or undefined outside one
)

// messagesPerVisit is how many messages a visit may deliver, unless more were waiting when it began.
const messagesPerVisit = 1000

// endOfMessages follows the last message from a closed port.
var endOfMessages = semantics.Hole

var (
	deliverMessage = &semantics.Builtin{} // captures a port and a message
	finishClosing  = &semantics.Builtin{} // captures a port
)

func init() {
	deliverMessage.Call = func(m *machine, c call) value {
		event, data := newEvent(m.Intrinsic(messageEventPrototype), "message"), m.Slot(c.Callee, 1)
		m.SetSlot(event, eventPayload, data)
		dispatch(m, m.Slot(c.Callee, 0).Object(), event, data)
		return semantics.Undefined
	}
	finishClosing.Call = func(m *machine, c call) value {
		port := m.Slot(c.Callee, 0).Object()
		sendToPeer(m, port, endOfMessages)
		event := newEvent(m.Intrinsic(eventPrototype), "close")
		dispatch(m, port, event, event.Value())
		return semantics.Undefined
	}
}

func (h *Host) portList(m *machine, slot int) *object { return m.Slot(h.ports.Object(), slot).Object() }

// openPort adds a port to the loop. One made during a POLL goes ahead of those not yet visited, and is not visited itself.
func (h *Host) openPort(m *machine, port *object) {
	if h.ports.IsUndefined() {
		h.ports = semantics.NewRecord(semantics.ClassRecord, nil,
			m.NewArray().Value(), semantics.Int(0), semantics.Undefined, semantics.Int(0), m.NewArray().Value(), semantics.Undefined).Value()
	}
	open := h.portList(m, portsOpen)
	if !h.inPoll() {
		m.Push(open, port.Value())
		return
	}
	h.record(PortOpenedInPoll, semantics.Undefined, 0)
	visited := m.Slot(h.ports.Object(), portsVisited).Int()
	m.SetElems(open, slices.Insert(open.Elems(), visited, port.Value()))
	m.SetSlot(h.ports.Object(), portsVisited, semantics.Int(visited+1))
}

// closePort is uv_close.
func (h *Host) closePort(m *machine, port *object) {
	if m.Slot(port, portClosed).Bool() {
		return
	}
	m.SetSlot(port, portClosed, semantics.True)
	open := h.portList(m, portsOpen)
	at := slices.Index(open.Elems(), port.Value())
	m.SetElems(open, slices.Delete(open.Elems(), at, at+1))
	if visited := m.Slot(h.ports.Object(), portsVisited).Int(); at < visited {
		m.SetSlot(h.ports.Object(), portsVisited, semantics.Int(visited-1))
	}
	m.Push(h.portList(m, portsClosing), port.Value())
}

func sendToPeer(m *machine, port *object, message value) {
	m.Push(m.Slot(m.Slot(port, portPeer).Object(), portQueue).Object(), message)
}

// hasMail reports whether a visit would do anything. A port that is not started still takes the end of its messages.
func hasMail(m *machine, port *object) bool {
	queue := m.Slot(port, portQueue).Object()
	return queue.Len() > 0 && (m.Slot(port, portStarted).Bool() || queue.At(0) == endOfMessages)
}

// anyPort reports whether a port is closing, or an open one passes the test.
func (h *Host) anyPort(m *machine, test func(*object) bool) bool {
	return h.portList(m, portsClosing).Len() > 0 ||
		slices.ContainsFunc(h.portList(m, portsOpen).Elems(), func(port value) bool { return test(port.Object()) })
}

// portsAlive reports whether a port is referenced or closing.
func (h *Host) portsAlive(m *machine) bool {
	return h.anyPort(m, func(port *object) bool { return m.Slot(port, portReferenced).Bool() })
}

// portsBusy reports whether a port is closing, or the next POLL has anything to do for one. Then POLL does not wait.
func (h *Host) portsBusy(m *machine) bool {
	return h.anyPort(m, func(port *object) bool { return hasMail(m, port) })
}

// nextMessage returns the next callback of this POLL, or undefined at its end.
func (h *Host) nextMessage(m *machine) value {
	state, open := h.ports.Object().Slots(), h.portList(m, portsOpen)
	for {
		if port := state[portsCurrent].Object(); port != nil && state[portsBudget].Int() > 0 && hasMail(m, port) {
			queue := m.Slot(port, portQueue).Object()
			message := queue.At(0)
			m.SetElems(queue, queue.Elems()[1:])
			if message != endOfMessages {
				m.Fire(rulePortMessage)
				state[portsBudget] = semantics.Int(state[portsBudget].Int() - 1)
				return hosting.Closure(m, deliverMessage, port.Value(), message)
			}
			h.closePort(m, port)
		}
		visited := state[portsVisited].Int()
		if visited == open.Len() {
			state[portsVisited], state[portsCurrent], state[portsBudget] = semantics.Int(0), semantics.Undefined, semantics.Int(0)
			return semantics.Undefined
		}
		state[portsVisited], state[portsCurrent] = semantics.Int(visited+1), open.At(visited)
		state[portsBudget] = semantics.Int(max(messagesPerVisit, m.Slot(open.At(visited).Object(), portQueue).Object().Len()))
	}
}

// endVisit gives up the port being visited until the next POLL, as OnMessage does when a callback's drain throws.
func (h *Host) endVisit(m *machine) {
	if state := h.ports.Object(); state != nil {
		m.SetSlot(state, portsBudget, semantics.Int(0))
	}
}

// nextClose returns the next callback of this CLOSE, or undefined at its end.
func (h *Host) nextClose(m *machine) value {
	state := h.ports.Object().Slots()
	if state[portsBatch].IsUndefined() {
		if state[portsClosing].Object().Len() == 0 {
			return semantics.Undefined
		}
		state[portsBatch], state[portsClosing] = state[portsClosing], m.NewArray().Value()
	}
	if batch := state[portsBatch].Object(); batch.Len() > 0 {
		port := batch.At(batch.Len() - 1)
		m.Resize(batch, batch.Len()-1)
		m.Fire(rulePortClose)
		return hosting.Closure(m, finishClosing, port)
	}
	state[portsBatch] = semantics.Undefined
	if !h.anyPort(m, func(*object) bool { return true }) {
		h.ports = semantics.Undefined
	}
	return semantics.Undefined
}
