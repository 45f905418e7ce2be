package browser

import "github.com/orderchk/orderchk/semantics"

const targetSlots = 1

var (
	eventTargetClass     = &semantics.Builtin{Name: "EventTarget"}
	eventTargetPrototype = &semantics.Builtin{Name: "EventTarget.prototype"}
)

type eventInit struct{ bubbles, cancelable bool }

func newTarget(m *machine, kind *semantics.Builtin, more ...value) *object {
	m.Refuse(kind.Name)
	return nil
}

func targetOfKind(m *machine, c call, kind *semantics.Builtin) *object { return newTarget(m, kind) }

func eventHandler(name string) semantics.Member {
	refuse := &semantics.Builtin{Call: func(m *machine, c call) value { m.Refuse("on" + name); return semantics.Undefined }}
	return semantics.Member{Key: "on" + name, Get: refuse, Set: refuse}
}

func listens(m *machine, target *object, name string) bool { return false }

func newEvent(m *machine, class, name string, init eventInit, fields ...semantics.Property) *object {
	return nil
}
func dispatch(m *machine, target, event *object) bool { return true }
func document(m *machine) *object                     { return nil }
func domGlobals(worker bool) []semantics.Member       { return nil }
func signalOption(m *machine, options value) value    { return semantics.Undefined }
func isAborted(m *machine, signal value) bool         { return false }
func abortReason(m *machine, signal value) value      { return semantics.Undefined }
func onAbort(m *machine, signal, f value)             {}
func (h *Host) runPage(m *machine)                    { h.runMain(m) }
