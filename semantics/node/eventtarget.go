package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// EventTarget follows lib/internal/event_target.js. Each type of event has a linked list, as
// there, because that decides which of the changes made during a dispatch it sees.

// The slots that every object with the brand eventTargetClass starts with.
const (
	targetLists    = iota // an object that maps a type to the root of its list
	targetHandlers        // an object that maps a type to the wrapper of its on<type> handler
	targetKind            // the prototype that Node gave it
	targetSlots
)

// The slots of a listener. The root of a list is a listener with no callback.
const (
	listenerNext = iota
	listenerCallback
	listenerFlags
)

// The flags of a listener.
const (
	listenOnce = 1 << iota
	listenCapture
	listenPassive
	listenNodeStyle   // it takes the payload and not the event
	listenDespiteStop // Node's own listeners ignore stopImmediatePropagation
	listenRemoved
)

var (
	eventTargetClass     = &semantics.Builtin{Name: "EventTarget"}
	eventTargetPrototype = &semantics.Builtin{Name: "EventTarget.prototype"}

	rethrow = &semantics.Builtin{Call: func(m *machine, c call) value {
		m.Throw(c.Arg(0))
		return semantics.Undefined
	}}
	rethrowFromTick  = &semantics.Builtin{}
	afterHandleEvent = &semantics.Builtin{Continue: func(m *machine, slots []value, v value, rejected bool) {
		hosting.Settle(m, slots[0].Object(), v, rejected)
	}}
	// removeOnAbort captures a target and the arguments for its removeEventListener.
	removeOnAbort = &semantics.Builtin{Call: func(m *machine, c call) value {
		captured := c.Callee.Slots()
		return m.Invoke(captured[0], "removeEventListener", captured[1:]...)
	}}
	// handlerWrapper captures the current value of an on<type> property.
	handlerWrapper = &semantics.Builtin{Name: "eventHandler", Call: func(m *machine, c call) value {
		if handler := m.Slot(c.Callee, 0); handler.IsCallable() {
			return m.Call(handler, c.This, c.Args...)
		}
		return semantics.Undefined
	}}
)

func init() {
	eventTargetClass.Construct = func(m *machine, c call) value {
		target := newEventTarget(m, eventTargetPrototype)
		m.SetProto(target, m.ProtoFor(c.NewTarget, eventTargetPrototype))
		return target.Value()
	}
	hosting.DefineClass(eventTargetClass, eventTargetPrototype,
		semantics.Method("addEventListener", 2, addEventListener),
		semantics.Method("removeEventListener", 2, removeEventListener),
		semantics.Method("dispatchEvent", 1, dispatchEvent),
	)
	rethrowFromTick.Call = func(m *machine, c call) value {
		hostOf(m).nextTick(m, m.Intrinsic(rethrow).Value(), c.Arg(0))
		return semantics.Undefined
	}
	console.Register(eventTargetClass, func(m *machine, o *object) console.Shape {
		if isKind(m, o, abortSignalPrototype) {
			return console.Shape{Fields: []semantics.Property{{Key: "aborted", Value: m.Slot(o, signalAborted), Attrs: semantics.Plain}}}
		}
		if isKind(m, o, messagePortPrototype) {
			return console.Shape{Whole: semantics.Passage("port")}
		}
		return console.Shape{Unknown: "fields"}
	})
}

func newEventTarget(m *machine, kind *semantics.Builtin, more ...value) *object {
	table := func() value { return semantics.NewInstance(semantics.ClassObject, nil).Value() }
	prototype := m.Intrinsic(kind)
	return semantics.NewBranded(eventTargetClass, prototype, append([]value{table(), table(), prototype.Value()}, more...)...)
}

func isKind(m *machine, target *object, kind *semantics.Builtin) bool {
	return target != nil && m.Slot(target, targetKind).Object().Template() == kind
}

// targetOfKind returns the receiver of a method of AbortSignal or MessagePort.
func targetOfKind(m *machine, c call, kind *semantics.Builtin) *object {
	target := c.This.Branded(eventTargetClass)
	if !isKind(m, target, kind) {
		m.ThrowTypeError("%s", semantics.Placeholder("invalid receiver"))
	}
	return target
}

func nextListener(m *machine, listener *object) *object {
	return m.Slot(listener, listenerNext).Object()
}

// listRoot returns the root of a target's list for one type, or nil if it never had a listener.
func listRoot(m *machine, target *object, name string) *object {
	return m.Get(m.Slot(target, targetLists), name).Object()
}

// findListener returns a listener, or nil, and the one before it or the last.
func findListener(m *machine, root *object, callback value, flags int) (previous, found *object) {
	for previous = root; ; previous = found {
		m.Work(1)
		found = nextListener(m, previous)
		if found == nil || m.Slot(found, listenerCallback) == callback && (m.Slot(found, listenerFlags).Int()^flags)&listenCapture == 0 {
			return previous, found
		}
	}
}

// listen adds a listener, unless it is there.
func listen(m *machine, target *object, name string, callback value, flags int) {
	root := listRoot(m, target, name)
	if root == nil {
		root = semantics.NewRecord(semantics.ClassRecord, nil, semantics.Undefined)
		hosting.Assign(m, m.Slot(target, targetLists).Object(), name, root.Value())
	}
	if last, found := findListener(m, root, callback, flags); found == nil {
		added := semantics.NewRecord(semantics.ClassRecord, nil, semantics.Undefined, callback, semantics.Int(flags))
		m.SetSlot(last, listenerNext, added.Value())
		listenersChanged(m, target, name, +1)
	}
}

// unlisten removes a listener, which keeps its link to the next for a dispatch that is about to reach it.
func unlisten(m *machine, target *object, name string, callback value, flags int) {
	root := listRoot(m, target, name)
	if root == nil {
		return
	}
	if previous, found := findListener(m, root, callback, flags); found != nil {
		m.SetSlot(previous, listenerNext, m.Slot(found, listenerNext))
		m.SetSlot(found, listenerFlags, semantics.Int(listenRemoved))
		listenersChanged(m, target, name, -1)
	}
}

// listenerArguments checks the receiver and the arguments of addEventListener or removeEventListener.
// The target is nil if the listener is null or undefined, which has no effect.
func listenerArguments(m *machine, c call) (target *object, name string) {
	target = receiver(m, c, eventTargetClass)
	switch {
	case len(c.Args) < 2:
		throwCoded(m, "ERR_MISSING_ARGS", `The "type" and "listener" arguments must be specified`)
	case c.Arg(1).IsNullish():
		return nil, ""
	case !c.Arg(1).IsObject():
		throwArgType(m, "listener", "an instance of EventListener", c.Arg(1))
	}
	return target, m.ToString(c.Arg(0))
}

func addEventListener(m *machine, c call) value {
	target, name := listenerArguments(m, c)
	if target == nil {
		hostOf(m).emitWarning(m, "AddEventListenerArgumentTypeWarning", "addEventListener called with "+m.ToText(c.Arg(1))+" which has no effect.")
		return semantics.Undefined
	}
	options, flags := c.Arg(2), 0
	if options.Kind() == semantics.KindBool {
		flags = listenCapture * options.Int()
	} else if !options.IsNullish() {
		signal := signalOption(m, options)
		if isAborted(m, signal) {
			return semantics.Undefined
		}
		onAbort(m, signal, hosting.Closure(m, removeOnAbort, c.This, c.Arg(0), c.Arg(1), options))
		for i, key := range []string{"once", "capture", "passive"} {
			flags |= semantics.Bool(m.Truthy(m.Get(options, key))).Int() << i
		}
	}
	listen(m, target, name, c.Arg(1), flags)
	return semantics.Undefined
}

func removeEventListener(m *machine, c call) value {
	if target, name := listenerArguments(m, c); target != nil {
		// Before Node 26 a bare true is ignored here.
		capture := hosting.Option(m, c.Arg(2), "capture").Bool() || c.Arg(2).Bool() && hostOf(m).atLeast(m, 26)
		unlisten(m, target, name, c.Arg(1), listenCapture*semantics.Bool(capture).Int())
	}
	return semantics.Undefined
}

func dispatchEvent(m *machine, c call) value {
	target, event := receiver(m, c, eventTargetClass), c.Arg(0).Branded(eventClass)
	switch {
	case len(c.Args) == 0:
		throwCoded(m, "ERR_MISSING_ARGS", `The "event" argument must be specified`)
	case event == nil:
		throwArgType(m, "event", "an instance of Event", c.Arg(0))
	case m.Slot(event, eventDispatching).Bool():
		m.Throw(nodeError(m, semantics.ErrorPrototype, "ERR_EVENT_RECURSION", `The event "`+m.Slot(event, eventType).Str()+`" is already being dispatched`))
	}
	dispatch(m, target, event, event.Value())
	return semantics.Bool(!m.Slot(event, eventPrevented).Bool())
}

// dispatch is kHybridDispatch. Listeners in Node's style get payload instead of the event.
func dispatch(m *machine, target, event *object, payload value) {
	name := m.Slot(event, eventType).Str()
	m.SetSlot(event, eventTarget, target.Value())
	m.SetSlot(event, eventDispatching, semantics.True)
	var next *object
	if root := listRoot(m, target, name); root != nil {
		next = nextListener(m, root)
	}
	for next != nil {
		callback, flags := m.Slot(next, listenerCallback), m.Slot(next, listenerFlags).Int()
		next = nextListener(m, next)
		if flags&listenRemoved != 0 || m.Slot(event, eventStopped).Bool() && flags&listenDespiteStop == 0 {
			continue
		}
		if flags&listenOnce != 0 {
			unlisten(m, target, name, callback, flags)
		}
		m.SetSlot(event, eventPassive, semantics.Bool(flags&listenPassive != 0))
		if thrown, threw := m.Try(func() {
			if flags&listenNodeStyle != 0 {
				catchRejection(m, callListener(m, target, callback, payload))
				return
			}
			result := callListener(m, target, callback, event.Value())
			m.SetSlot(event, eventDispatching, semantics.False) // so only the first listener sees a currentTarget
			catchRejection(m, result)
		}); threw {
			hostOf(m).nextTick(m, m.Intrinsic(rethrow).Value(), thrown)
		}
	}
	m.SetSlot(event, eventPassive, semantics.False)
	m.SetSlot(event, eventDispatching, semantics.False)
}

// callListener calls a function, or the handleEvent of an object, which Node awaits in an async function.
func callListener(m *machine, target *object, callback, argument value) value {
	if callback.IsCallable() {
		return m.Call(callback, target.Value(), argument)
	}
	return hosting.Promising(m, func(done *object) {
		if handle := m.Get(callback, "handleEvent"); m.Truthy(handle) {
			m.Await(m.Call(handle, callback, argument), afterHandleEvent, done.Value())
		}
	})
}

// catchRejection makes an uncaught exception of a listener's rejected promise.
func catchRejection(m *machine, result value) {
	if then := hosting.Option(m, result, "then"); then.IsCallable() {
		m.Call(then, result, semantics.Undefined, m.Intrinsic(rethrowFromTick).Value())
	}
}

// eventHandler returns the property on<name>: defineEventHandler.
func eventHandler(name string) semantics.Member {
	wrapperOf := func(m *machine, c call) *object {
		return m.Get(m.Slot(receiver(m, c, eventTargetClass), targetHandlers), name).Object()
	}
	return hosting.Accessor("on"+name, func(m *machine, c call) value {
		if wrapper := wrapperOf(m, c); wrapper != nil && !m.Slot(wrapper, 0).IsUndefined() {
			return m.Slot(wrapper, 0)
		}
		return semantics.Null
	}, func(m *machine, c call) value {
		wrapper, target, handler := wrapperOf(m, c), c.This.Object(), c.Arg(0)
		if !handler.IsCallable() && (wrapper == nil || !handler.IsNullish()) {
			m.Refuse("an on" + name + " that starts as or becomes anything but a function")
		}
		if wrapper == nil {
			wrapper = m.NewNative(handlerWrapper, handler)
			hosting.Assign(m, m.Slot(target, targetHandlers).Object(), name, wrapper.Value())
			listen(m, target, name, wrapper.Value(), 0)
			return semantics.Undefined
		}
		if m.Slot(wrapper, 0).IsCallable() {
			listenersChanged(m, target, name, -1)
		}
		if m.SetSlot(wrapper, 0, handler); handler.IsCallable() {
			listenersChanged(m, target, name, +1)
		}
		return semantics.Undefined
	})
}
