package node

import (
	"fmt"
	"math"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// EventEmitter follows lib/events.js, and keeps its listeners where Node does: _events
// maps a name to one function, or to an array of them that is replaced to change it.

const (
	defaultMaxListeners = 10
	errorMonitor        = semantics.RegisteredSymbol + "events.errorMonitor"
	warnedKey           = semantics.HiddenKey + "warned"
)

var (
	emitterClass = &semantics.Builtin{Name: "EventEmitter", Length: 1, Unmodelled: "addAbortListener getEventListeners " +
		"getMaxListeners setMaxListeners listenerCount usingDomains captureRejectionSymbol captureRejections " +
		"EventEmitterAsyncResource kMaxEventTargetListeners kMaxEventTargetListenersWarned init"}
	emitterPrototype = &semantics.Builtin{Name: "EventEmitter.prototype"}

	// onceWrapper captures the emitter, the event's name and the listener, which it forgets when it fires.
	onceWrapper = &semantics.Builtin{Name: "bound onceWrapper", Call: func(m *machine, c call) value {
		target, name, listener := m.Slot(c.Callee, 0), m.Slot(c.Callee, 1), m.Slot(c.Callee, 2)
		if listener.IsUndefined() {
			return semantics.Undefined
		}
		m.SetSlot(c.Callee, 2, semantics.Undefined)
		m.Invoke(target, "removeListener", name, c.Callee.Value())
		return m.Call(listener, target, c.Args...)
	}}
)

func init() {
	emitterClass.Call = initEmitter
	emitterClass.Construct = func(m *machine, c call) value {
		c.This = semantics.NewInstance(semantics.ClassObject, m.ProtoFor(c.NewTarget, emitterPrototype)).Value()
		initEmitter(m, c)
		return c.This
	}
	emitterClass.Constructs(emitterPrototype)
	provide("events", emitterClass,
		semantics.Method("once", 2, eventsOnce),
		semantics.Method("on", 2, eventsOn),
		semantics.Link("EventEmitter", emitterClass),
		hosting.Field("errorMonitor", semantics.KeyValue(errorMonitor)),
		hosting.Field("defaultMaxListeners", semantics.Int(defaultMaxListeners)),
	)
	add := semantics.Method("addListener", 2, func(m *machine, c call) value { return addListener(m, c, false) })
	remove := semantics.Method("removeListener", 2, removeListener)
	emitterPrototype.Add(hosting.Listed(
		hosting.Field("_events", semantics.Undefined), hosting.Field("_eventsCount", semantics.Int(0)), hosting.Field("_maxListeners", semantics.Undefined),
		semantics.Method("setMaxListeners", 1, setMaxListeners),
		semantics.Method("getMaxListeners", 0, func(m *machine, c call) value { return maxListeners(m, c.This) }),
		semantics.Method("emit", 1, emitterEmit),
		add, semantics.Link("on", add.Object),
		semantics.Method("prependListener", 2, func(m *machine, c call) value { return addListener(m, c, true) }),
		semantics.Method("once", 2, addOnceWith("on")),
		semantics.Method("prependOnceListener", 2, addOnceWith("prependListener")),
		remove, semantics.Link("off", remove.Object),
		semantics.Method("removeAllListeners", 1, removeAllListeners),
		semantics.Method("listeners", 1, unwrappedListeners),
		semantics.Method("rawListeners", 1, func(m *machine, c call) value {
			return m.NewArray(listenersOf(m, c.This, m.ToKey(c.Arg(0)))...).Value()
		}),
		semantics.Method("listenerCount", 2, listenerCount),
		semantics.Method("eventNames", 0, func(m *machine, c call) value {
			refuseOwnListeners(m, c.This, "warning")
			return m.NewArray(eventNames(m, c.This)...).Value()
		}),
	)...)
	console.Register(emitterPrototype, console.Unknown("emitter fields"))
}

func initEmitter(m *machine, c call) value {
	refuseOptions(m, "EventEmitter", c.Arg(0), "captureRejections")
	if events := m.Get(c.This, "_events"); events.IsUndefined() || events == hosting.Option(m, m.ToObject(c.This).Proto().Value(), "_events") {
		forgetListeners(m, c.This)
	}
	m.Set(c.This, "_maxListeners", m.Get(c.This, "_maxListeners"), true)
	return semantics.Undefined
}

func forgetListeners(m *machine, emitter value) {
	m.Set(emitter, "_events", semantics.NewInstance(semantics.ClassObject, nil).Value(), true)
	m.Set(emitter, "_eventsCount", semantics.Int(0), true)
}

// listenersOf returns a copy of the listeners for an event.
func listenersOf(m *machine, emitter value, key string) []value {
	stored := hosting.Option(m, m.Get(emitter, "_events"), key)
	if list := stored.As(semantics.ClassArray); list != nil {
		return slices.Clone(list.Elems())
	}
	if stored.IsUndefined() {
		return nil
	}
	return []value{stored}
}

func setListeners(m *machine, emitter value, key string, listeners []value) {
	if !m.Get(emitter, "_events").IsObject() {
		forgetListeners(m, emitter)
	}
	events, count := m.Get(emitter, "_events"), m.Get(emitter, "_eventsCount").Int()
	old := m.Get(events, key)
	if !old.IsUndefined() {
		count--
	}
	switch len(listeners) {
	case 0:
		m.Delete(events.Object(), key)
	case 1:
		m.Set(events, key, listeners[0], true)
	default:
		m.Work(len(listeners))
		list := m.NewArray(listeners...)
		if hosting.Option(m, old, warnedKey).Bool() {
			m.Define(list, warnedKey, semantics.True, 0)
		}
		m.Set(events, key, list.Value(), true)
	}
	m.Set(emitter, "_eventsCount", semantics.Int(count+min(1, len(listeners))), true)
}

// refuseOwnListeners refuses to show the listeners of process for an event that Node itself listens to.
func refuseOwnListeners(m *machine, emitter value, key string) {
	if emitter == m.Intrinsic(process).Value() && semantics.HasWord("warning newListener removeListener", key) {
		m.Refuse("the list of Node's own listeners on process")
	}
}

// emit calls the emit method of emitter, which a program may have replaced.
func emit(m *machine, emitter, name value, args ...value) value {
	return m.Invoke(emitter, "emit", append([]value{name}, args...)...)
}

// announce emits newListener or removeListener, if anything listens.
func announce(m *machine, emitter value, change string, name, listener value) {
	if len(listenersOf(m, emitter, change)) > 0 {
		emit(m, emitter, semantics.String(change), name, listener)
	}
}

func emitterEmit(m *machine, c call) value {
	isError := c.Arg(0) == semantics.String("error")
	if isError && len(listenersOf(m, c.This, errorMonitor)) > 0 {
		emit(m, c.This, semantics.KeyValue(errorMonitor), c.From(1)...)
	}
	listeners := listenersOf(m, c.This, m.ToKey(c.Arg(0)))
	if isError && len(listeners) == 0 {
		err := c.Arg(1)
		if !inheritsError(m, err) {
			err = nodeError(m, semantics.ErrorPrototype, "ERR_UNHANDLED_ERROR", "Unhandled error. ("+inspect(m, err)+")")
			hosting.Assign(m, err.Object(), "context", c.Arg(1))
		}
		m.Throw(err)
	}
	args := slices.Clone(c.From(1))
	for _, listener := range listeners {
		m.Call(listener, c.This, args...)
	}
	return semantics.Bool(len(listeners) > 0)
}

// unwrap returns the listener that was given to once, or f itself.
func unwrap(m *machine, f value) value {
	if original, _ := m.Lookup(m.ToObject(f), "listener"); original.Value.IsCallable() {
		return original.Value
	}
	return f
}

func addListener(m *machine, c call, prepend bool) value {
	name, listener := c.Arg(0), c.Arg(1)
	validateFunction(m, listener, "listener")
	key := m.ToKey(name)
	if key == "multipleResolves" && c.This == m.Intrinsic(process).Value() {
		m.Refuse("the multipleResolves event")
	}
	announce(m, c.This, "newListener", name, unwrap(m, listener))
	listeners := listenersOf(m, c.This, key)
	at := len(listeners)
	if prepend {
		at = 0
	}
	setListeners(m, c.This, key, slices.Insert(listeners, at, listener))
	if len(listeners) > 0 {
		warnOfLeak(m, c.This, key, len(listeners)+1)
	}
	return c.This
}

func warnOfLeak(m *machine, emitter value, key string, count int) {
	limit, list := m.ToNumber(maxListeners(m, emitter)), m.Get(m.Get(emitter, "_events"), key)
	if limit <= 0 || float64(count) <= limit || m.Get(list, warnedKey).Bool() {
		return
	}
	m.Define(m.ToObject(list), warnedKey, semantics.True, 0)
	warning := hostOf(m).emitWarning(m, "MaxListenersExceededWarning", fmt.Sprintf(
		"Possible EventEmitter memory leak detected. %d %s listeners added to %s", count, semantics.KeyText(key), semantics.Placeholder("emitter")))
	hosting.Assign(m, warning, "emitter", emitter)
	hosting.Assign(m, warning, "type", semantics.KeyValue(key))
	hosting.Assign(m, warning, "count", semantics.Int(count))
}

func maxListeners(m *machine, emitter value) value {
	if own := m.Get(emitter, "_maxListeners"); !own.IsUndefined() {
		return own
	}
	return m.Get(m.Intrinsic(emitterClass).Value(), "defaultMaxListeners")
}

func setMaxListeners(m *machine, c call) value {
	validateCount(m, c.Arg(0), "setMaxListeners", 0, math.Inf(1))
	m.Set(c.This, "_maxListeners", c.Arg(0), true)
	return c.This
}

func addOnceWith(method string) semantics.Native {
	return func(m *machine, c call) value {
		validateFunction(m, c.Arg(1), "listener")
		wrapper := m.NewNative(onceWrapper, c.This, c.Arg(0), c.Arg(1))
		hosting.Assign(m, wrapper, "listener", c.Arg(1))
		m.Invoke(c.This, method, c.Arg(0), wrapper.Value())
		return c.This
	}
}

func removeListener(m *machine, c call) value {
	name, listener := c.Arg(0), c.Arg(1)
	validateFunction(m, listener, "listener")
	key := m.ToKey(name)
	listeners := listenersOf(m, c.This, key)
	for i, f := range slices.Backward(listeners) {
		if f != listener && unwrap(m, f) != listener {
			continue
		}
		if len(listeners) == 1 { // Node unwraps only a lone listener for the announcement
			listener = unwrap(m, f)
		}
		setListeners(m, c.This, key, slices.Delete(listeners, i, i+1))
		announce(m, c.This, "removeListener", name, listener)
		break
	}
	return c.This
}

func removeAllListeners(m *machine, c call) value {
	announced := len(listenersOf(m, c.This, "removeListener")) > 0
	switch last := semantics.String("removeListener"); {
	case len(c.Args) == 0 && announced:
		others := slices.DeleteFunc(eventNames(m, c.This), func(name value) bool { return name == last })
		for _, name := range append(others, last) {
			m.Invoke(c.This, "removeAllListeners", name)
		}
		forgetListeners(m, c.This)
	case len(c.Args) == 0:
		forgetListeners(m, c.This)
	case announced:
		for _, listener := range slices.Backward(listenersOf(m, c.This, m.ToKey(c.Arg(0)))) {
			m.Invoke(c.This, "removeListener", c.Arg(0), listener)
		}
	default:
		setListeners(m, c.This, m.ToKey(c.Arg(0)), nil)
	}
	return c.This
}

func unwrappedListeners(m *machine, c call) value {
	key := m.ToKey(c.Arg(0))
	refuseOwnListeners(m, c.This, key)
	listeners := listenersOf(m, c.This, key)
	for i, f := range listeners {
		listeners[i] = unwrap(m, f)
	}
	return m.NewArray(listeners...).Value()
}

func listenerCount(m *machine, c call) value {
	key, wanted, count := m.ToKey(c.Arg(0)), c.Arg(1), 0
	refuseOwnListeners(m, c.This, key)
	for _, f := range listenersOf(m, c.This, key) {
		if wanted.IsNullish() || f == wanted || unwrap(m, f) == wanted {
			count++
		}
	}
	return semantics.Int(count)
}

func eventNames(m *machine, emitter value) []value {
	var names []value
	if events := m.Get(emitter, "_events"); events.IsObject() {
		for _, key := range m.OwnKeys(events.Object()) {
			names = append(names, semantics.KeyValue(key))
		}
	}
	return names
}
