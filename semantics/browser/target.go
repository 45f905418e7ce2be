package browser

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// EventTarget is https://dom.spec.whatwg.org/#interface-eventtarget.

// The slots that every object with the brand eventTargetClass starts with.
const (
	targetListeners = iota // a list
	targetKind             // the prototype that the browser gave it
	targetSlots
)

// The slots of a listener: those of a scheduled call, then these.
const (
	listenerType = hosting.CallArguments + iota
	listenerFlags
)

// The flags of a listener.
const (
	listenCapture = 1 << iota
	listenOnce
	listenPassive
	listenHandler // it holds the value of an on<type> property
	listenRemoved
)

var (
	eventTargetClass     = &semantics.Builtin{Name: "EventTarget"}
	eventTargetPrototype = &semantics.Builtin{Name: "EventTarget.prototype", Unmodelled: "when"}
	// removeOnAbort captures a target and a listener.
	removeOnAbort = &semantics.Builtin{}
)

func init() {
	eventTargetClass.Construct = func(m *machine, c call) value {
		return subclassed(m, c, newTarget(m, eventTargetPrototype))
	}
	hosting.DefineClass(eventTargetClass, eventTargetPrototype,
		semantics.Method("addEventListener", 2, addEventListener),
		semantics.Method("removeEventListener", 2, removeEventListener),
		semantics.Method("dispatchEvent", 1, dispatchEvent),
	)
	removeOnAbort.Call = func(m *machine, c call) value {
		removeListener(m, m.Slot(c.Callee, 0).Object(), m.Slot(c.Callee, 1).Object())
		return semantics.Undefined
	}
	console.Register(eventTargetClass, func(_ *machine, o *object) console.Shape {
		return console.Shape{Whole: semantics.Passage(interfaceName(kindOf(o)))}
	})
}

func newTarget(m *machine, kind *semantics.Builtin, more ...value) *object {
	prototype := m.Intrinsic(kind)
	return semantics.NewBranded(eventTargetClass, prototype, append([]value{semantics.Undefined, prototype.Value()}, more...)...)
}

func kindOf(target *object) *semantics.Builtin { return target.Slots()[targetKind].Object().Template() }

// targetAs returns the target that v is, if its interface is kind or inherits from it, and nil otherwise.
func targetAs(v value, kind *semantics.Builtin) *object {
	target := v.Branded(eventTargetClass)
	if target == nil {
		return nil
	}
	for b := kindOf(target); b != nil; b = b.Proto {
		if b == kind {
			return target
		}
	}
	return nil
}

// thisAs returns the receiver of a member of the interface whose prototype is kind.
func thisAs(m *machine, c call, kind *semantics.Builtin) *object {
	return required(m, targetAs(c.This, kind))
}

// thisTarget is thisAs for EventTarget, which the global object is too.
func thisTarget(m *machine, c call) *object {
	if c.This.IsNullish() || c.This.Object() == m.Global() {
		return m.Global()
	}
	return thisAs(m, c, eventTargetPrototype)
}

// listenersOf returns the listeners of target for all types. Later changes leave the result as it is.
func listenersOf(m *machine, target *object) []value {
	if target == m.Global() {
		return itemsOf(pageField(m, pageListeners))
	}
	return itemsOf(m.Slot(target, targetListeners))
}

func setListeners(m *machine, target *object, listeners []value) {
	if target == m.Global() {
		setPageField(m, pageListeners, listOf(m, listeners))
	} else {
		m.SetSlot(target, targetListeners, listOf(m, listeners))
	}
}

func flagsOf(listener *object) int { return listener.Slots()[listenerFlags].Int() }

// findListener returns the first listener of a type that satisfies match, or nil.
func findListener(m *machine, target *object, name string, match func(*object) bool) *object {
	for _, listener := range listenersOf(m, target) {
		if m.Slot(listener.Object(), listenerType).Str() == name && match(listener.Object()) {
			return listener.Object()
		}
	}
	return nil
}

// listens reports whether target has a listener or a handler for a type of event.
func listens(m *machine, target *object, name string) bool {
	return findListener(m, target, name, func(*object) bool { return true }) != nil
}

func sameListener(callback value, flags int) func(*object) bool {
	return func(listener *object) bool {
		return listener.Slots()[hosting.CallFunction] == callback && (flagsOf(listener)^flags)&(listenCapture|listenHandler) == 0
	}
}

func appendListener(m *machine, target *object, name string, callback value, flags int, site lang.Span) *object {
	h := hostOf(m)
	h.listenersChanging(m, target, name)
	watchListener(m, target, name, site)
	slots := hosting.Scheduled(nil, site, callback, []value{semantics.String(name), semantics.Int(flags)})
	listener := semantics.NewRecord(semantics.ClassRecord, nil, slots...)
	setListeners(m, target, with(listenersOf(m, target), listener.Value()))
	return listener
}

// removeListener accepts nil, and a listener that is already removed.
func removeListener(m *machine, target, listener *object) {
	if listener == nil || flagsOf(listener)&listenRemoved != 0 {
		return
	}
	hostOf(m).listenersChanging(m, target, m.Slot(listener, listenerType).Str())
	m.SetSlot(listener, listenerFlags, semantics.Int(flagsOf(listener)|listenRemoved))
	setListeners(m, target, without(listenersOf(m, target), listener.Value()))
}

// listenerArguments converts the arguments that adding and removing a listener share.
func listenerArguments(m *machine, c call) (target *object, name string, flags int) {
	target = thisTarget(m, c)
	needArguments(m, c, 2)
	name = m.ToString(c.Arg(0))
	if !c.Arg(1).IsNullish() && !c.Arg(1).IsObject() {
		throwTypeError(m)
	}
	capture := c.Arg(2)
	if capture.IsObject() {
		capture = m.Get(capture, "capture")
	}
	if m.Truthy(capture) {
		flags = listenCapture
	}
	return target, name, flags
}

func addEventListener(m *machine, c call) value {
	target, name, flags := listenerArguments(m, c)
	if m.Truthy(hosting.Option(m, c.Arg(2), "once")) {
		flags |= listenOnce
	}
	passive := hosting.Option(m, c.Arg(2), "passive")
	if m.Truthy(passive) || passive.IsUndefined() && passiveByDefault(m, target, name) {
		flags |= listenPassive
	}
	signal := signalOption(m, c.Arg(2))
	if c.Arg(1).IsNullish() || isAborted(m, signal) || findListener(m, target, name, sameListener(c.Arg(1), flags)) != nil {
		return semantics.Undefined
	}
	listener := appendListener(m, target, name, c.Arg(1), flags, m.Span())
	if signal.IsObject() {
		onAbort(m, signal, hosting.Closure(m, removeOnAbort, target.Value(), listener.Value()))
	}
	return semantics.Undefined
}

// passiveByDefault is https://dom.spec.whatwg.org/#default-passive-value.
func passiveByDefault(m *machine, target *object, name string) bool {
	return semantics.HasWord("touchstart touchmove wheel mousewheel", name) && (target == m.Global() ||
		targetAs(target.Value(), nodePrototype) != nil && slices.Contains([]string{documentName, "html", "body"}, nameOf(target)))
}

func removeEventListener(m *machine, c call) value {
	target, name, flags := listenerArguments(m, c)
	removeListener(m, target, findListener(m, target, name, sameListener(c.Arg(1), flags)))
	return semantics.Undefined
}

func handlerOf(m *machine, target *object, name string) *object {
	return findListener(m, target, name, func(listener *object) bool { return flagsOf(listener)&listenHandler != 0 })
}

// setHandler keeps a handler's place among the listeners until it is set to null:
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handler-idl-attributes.
func setHandler(m *machine, target *object, name string, handler value, site lang.Span) {
	switch listener := handlerOf(m, target, name); {
	case !handler.IsObject():
		removeListener(m, target, listener)
	case listener != nil:
		m.SetSlot(listener, hosting.CallFunction, handler)
	default:
		appendListener(m, target, name, handler, listenHandler, site)
	}
}

// eventHandler returns the on<name> property of a target.
func eventHandler(name string) semantics.Member {
	return hosting.Accessor("on"+name,
		func(m *machine, c call) value {
			if listener := handlerOf(m, handlerTarget(m, thisTarget(m, c), name), name); listener != nil {
				return m.Slot(listener, hosting.CallFunction)
			}
			return semantics.Null
		},
		func(m *machine, c call) value {
			setHandler(m, handlerTarget(m, thisTarget(m, c), name), name, c.Arg(0), m.Span())
			return semantics.Undefined
		})
}

// handlerTarget is https://html.spec.whatwg.org/multipage/webappapis.html#determining-the-target-of-an-event-handler.
func handlerTarget(m *machine, target *object, name string) *object {
	const forwarded = "blur error focus load resize scroll beforeunload hashchange message pagehide pageshow popstate " +
		"rejectionhandled unhandledrejection unload"
	if targetAs(target.Value(), elementPrototype) != nil && nameOf(target) == "body" && semantics.HasWord(forwarded, name) {
		return m.Global()
	}
	return target
}
