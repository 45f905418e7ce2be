package node

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// The functions and objects through which a program sees timers and immediates: lib/timers.js.

// The slots of a Timeout or an Immediate. A scheduled call follows them.
const (
	handleFlags = iota
	handleDelay
	handleCall
)

// The flags of a handle.
const (
	isReferenced = 1 << iota
	isDestroyed  // it has run or been cleared
	isRepeating
	isStopped // it was cleared before it had run, so refresh does not revive it
	isQueued  // it is in a timer list
)

func hasFlag(handle value, flag int) bool {
	return handle.Object().Slots()[handleFlags].Int()&flag != 0
}

func setFlag(handle value, flag int, on bool) {
	flags := &handle.Object().Slots()[handleFlags]
	if *flags = semantics.Int(flags.Int() &^ flag); on {
		*flags = semantics.Int(flags.Int() | flag)
	}
}

func callOf(handle value) []value { return handle.Object().Slots()[handleCall:] }

func handleSite(handle value) lang.Span { return hosting.SiteOf(callOf(handle)) }

func isCleared(handle value) bool { return callOf(handle)[hosting.CallFunction].IsUndefined() }

// dropCall lets go of the callback and its arguments.
func dropCall(handle value) {
	slots := handle.Object().Slots()
	handle.Object().SetSlots([]value{slots[handleFlags], slots[handleDelay], slots[handleCall+hosting.CallSite], semantics.Undefined})
}

func (h *Host) newHandle(m *machine, prototype *semantics.Builtin, delay, f value, args []value, ref bool) value {
	m.Effects++
	slots := append(make([]value, 0, handleCall+hosting.CallArguments+len(args)), semantics.Int(0), delay)
	handle := hosting.Instance(m, prototype, h.scheduled(m, slots, f, args)...)
	h.reference(handle, ref)
	return handle
}

// keepsAlive adds to the count of handles that keep the loop alive, if this is one.
func (h *Host) keepsAlive(handle value, change int) {
	switch {
	case !hasFlag(handle, isReferenced) || hasFlag(handle, isDestroyed):
	case handle.Branded(timeoutPrototype) != nil:
		h.timers.referenced += change
	default:
		h.immediates.referenced += change
	}
}

func (h *Host) changeHandle(handle value, flag int, on bool) {
	h.keepsAlive(handle, -1)
	setFlag(handle, flag, on)
	h.keepsAlive(handle, 1)
}

func (h *Host) reference(handle value, on bool) { h.changeHandle(handle, isReferenced, on) }
func (h *Host) destroy(handle value)            { h.changeHandle(handle, isDestroyed, true) }

var (
	setTimeout     = &semantics.Builtin{Name: "setTimeout", Length: 2}
	setInterval    = &semantics.Builtin{Name: "setInterval", Length: 2}
	setImmediate   = &semantics.Builtin{Name: "setImmediate", Length: 1}
	clearTimeout   = &semantics.Builtin{Name: "clearTimeout", Length: 1}
	clearInterval  = &semantics.Builtin{Name: "clearInterval", Length: 1}
	clearImmediate = &semantics.Builtin{Name: "clearImmediate", Length: 1}

	timeoutPrototype = &semantics.Builtin{Name: "Timeout",
		Unmodelled: "_idleTimeout _idlePrev _idleNext _idleStart _onTimeout _timerArgs _repeat _destroyed"}
	immediatePrototype = &semantics.Builtin{Name: "Immediate", Unmodelled: "_idleNext _idlePrev _onImmediate _argv _destroyed"}

	// timerID is the template of the number that a Timeout converts to. Its slot is the Timeout.
	timerID = &semantics.Builtin{Name: "timer id", Domain: &semantics.Domain{Label: "timer id"}}
)

// loopGlobals returns the members of the global object that concern the loop and its clock.
func loopGlobals() []semantics.Member {
	members := []semantics.Member{semantics.Link("Date", timing.Date), semantics.Link("performance", timing.Performance)}
	for _, f := range []*semantics.Builtin{setTimeout, setInterval, setImmediate, clearTimeout, clearInterval, clearImmediate} {
		members = append(members, semantics.Link(f.Name, f))
	}
	return members
}

func init() {
	setTimeout.Call, setInterval.Call = timerStarter(false), timerStarter(true)
	setImmediate.Call = func(m *machine, c call) value {
		validateFunction(m, c.Arg(0), "callback")
		return hostOf(m).startImmediate(m, c.Arg(0), c.From(1), true).Value()
	}
	clearTimeout.Call, clearInterval.Call = clearEither, clearEither
	clearImmediate.Call = func(m *machine, c call) value {
		hostOf(m).clearImmediate(m, c.Arg(0))
		return semantics.Undefined
	}
	timerID.Domain.Apply = compareTimerIDs

	for _, prototype := range []*semantics.Builtin{timeoutPrototype, immediatePrototype} {
		(&semantics.Builtin{Name: prototype.Name, Construct: refuseHandleClass}).Constructs(prototype)
		prototype.Add(
			handleMethod(prototype, "ref", func(h *Host, _ *machine, handle value) { h.reference(handle, true) }),
			handleMethod(prototype, "unref", func(h *Host, _ *machine, handle value) { h.reference(handle, false) }),
			semantics.Method("hasRef", 0, func(m *machine, c call) value {
				handle := receiver(m, c, prototype).Value()
				return semantics.Bool(hasFlag(handle, isReferenced) && (prototype == timeoutPrototype || !hasFlag(handle, isDestroyed)))
			}),
		)
	}
	console.Register(timeoutPrototype, console.Unknown("timer fields"))
	// An immediate links to its neighbours in the queue, so Node may print <ref *1> before its name.
	console.Register(immediatePrototype, hosting.PrintsAs("Immediate"))
	timeoutPrototype.Add(
		handleMethod(timeoutPrototype, "refresh", (*Host).refreshTimer),
		handleMethod(timeoutPrototype, "close", (*Host).clearTimer),
		semantics.Method(semantics.SymbolToPrimitive, 0, func(m *machine, c call) value {
			return semantics.NewUnknown(timerID, receiver(m, c, timeoutPrototype).Value())
		}),
	)
}

func timerStarter(repeat bool) semantics.Native {
	return func(m *machine, c call) value {
		validateFunction(m, c.Arg(0), "callback")
		return hostOf(m).startTimer(m, c.Arg(0), c.Arg(1), c.From(2), repeat, true).Value()
	}
}

// clearEither is clearTimeout and clearInterval. They also take the number of a timer that the program has converted.
func clearEither(m *machine, c call) value {
	timer := c.Arg(0)
	if id := timer.Unknown(timerID); id != nil {
		if timer = id.Slots()[0]; hasFlag(timer, isDestroyed) {
			return semantics.Undefined
		}
	} else if timer.Kind() == semantics.KindOpaque || timer.Kind() == semantics.KindUnknown {
		m.RefuseUnknown(timer)
	}
	hostOf(m).clearTimer(m, timer)
	return semantics.Undefined
}

func compareTimerIDs(_ *machine, op string, a, b value) (value, bool) {
	first, second := a.Unknown(timerID), b.Unknown(timerID)
	switch {
	case op != "===":
		return semantics.Undefined, false
	case first != nil && second != nil:
		return semantics.Bool(first.Slots()[0] == second.Slots()[0]), true
	default:
		return semantics.False, a == semantics.Int(0) || b == semantics.Int(0)
	}
}

// handleMethod returns a method that does something to its receiver, and returns it.
func handleMethod(prototype *semantics.Builtin, key string, do func(*Host, *machine, value)) semantics.Member {
	return semantics.Method(key, 0, func(m *machine, c call) value {
		do(hostOf(m), m, receiver(m, c, prototype).Value())
		return c.This
	})
}

func refuseHandleClass(m *machine, _ call) value {
	m.Refuse("constructing a timer directly")
	return semantics.Undefined
}
