package browser

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// TaskController and TaskSignal: https://wicg.github.io/scheduling-apis/#sec-task-controller.
// They are an AbortController and its signal, with two more properties that the program cannot see.

const (
	priorityKey = semantics.HiddenKey + "priority"
	changingKey = semantics.HiddenKey + "changing" // prioritychange is being fired
)

var (
	taskControllerClass     = &semantics.Builtin{Name: "TaskController", Proto: abortControllerClass}
	taskControllerPrototype = &semantics.Builtin{Name: "TaskController.prototype", Proto: abortControllerPrototype}
	taskSignalPrototype     = &semantics.Builtin{Name: "TaskSignal.prototype", Proto: abortSignalPrototype}
)

func init() {
	taskControllerClass.Construct = func(m *machine, c call) value {
		p := userVisible
		if name := hosting.Option(m, c.Arg(0), "priority"); !name.IsUndefined() {
			p = parsePriority(m, name)
		}
		signal := newSignal(m)
		m.SetProto(signal, m.Intrinsic(taskSignalPrototype))
		m.Define(signal, priorityKey, semantics.Int(int(p)), semantics.Unlisted)
		return semantics.NewBranded(abortControllerClass, m.ProtoFor(c.NewTarget, taskControllerPrototype), signal.Value()).Value()
	}
	hosting.DefineClass(taskControllerClass, taskControllerPrototype, semantics.Method("setPriority", 1, setPriority))
	taskSignalPrototype.Add(semantics.Tag("TaskSignal"), eventHandler("prioritychange"),
		semantics.Getter("priority", func(m *machine, c call) value { return semantics.String(priorityNames[priorityOf(m, c.This)]) }))
}

func parsePriority(m *machine, name value) priority {
	p := slices.Index(priorityNames[:], m.ToString(name))
	if p < 0 {
		throwTypeError(m)
	}
	return priority(p)
}

func isTaskSignal(m *machine, v value) bool { return !hosting.Option(m, v, priorityKey).IsUndefined() }

func priorityOf(m *machine, signal value) priority {
	if !isTaskSignal(m, signal) {
		throwTypeError(m)
	}
	return priority(m.Get(signal, priorityKey).Int())
}

// setPriority is "signal priority change".
func setPriority(m *machine, c call) value {
	signal := m.Slot(required(m, c.This.Branded(abortControllerClass)), 0)
	before, p := priorityOf(m, signal), parsePriority(m, c.Arg(0))
	if m.Get(signal, changingKey).Bool() {
		throwException(m, "NotAllowedError")
	}
	if p == before {
		return semantics.Undefined
	}
	h, target := hostOf(m), signal.Object()
	m.Define(target, priorityKey, semantics.Int(int(p)), semantics.Unlisted)
	for at := range h.posted {
		if h.posted[at].follows == signal {
			h.posted[at].priority = p
		}
	}
	event := newEvent(m, "Event", "prioritychange", eventInit{})
	m.Define(event, "previousPriority", semantics.String(priorityNames[before]), 0)
	m.Define(target, changingKey, semantics.True, semantics.Unlisted)
	dispatch(m, target, event)
	m.Delete(target, changingKey)
	return semantics.Undefined
}
