package browser

import (
	"cmp"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// MutationObserver is https://dom.spec.whatwg.org/#mutation-observers.

var (
	ruleMutation = rule("mutation-observer",
		"The first observed mutation queues one ordinary microtask, which calls every observer that has records.",
		"https://dom.spec.whatwg.org/#notify-mutation-observers")
	ruleObserverOrder = rule("observer-order",
		"Browsers call observers in order of creation, and the standard in order of their first mutation.",
		"https://dom.spec.whatwg.org/#queueing-a-mutation-record")
	ruleObserverWaiting = rule("observer-waiting",
		"A mutation for an observer that is still waiting for its call queues the next microtask, except in Firefox.",
		"Firefox dom/base/nsDOMMutationObserver.cpp, ScheduleForRun")
)

// The slots of an observer: those of a scheduled call, then these.
const (
	observerAge     = hosting.CallArguments + iota
	observerRecords // an array, or undefined
	observerNodes   // a list of those that hold a registration of it
	observerWaiting // true from its first record until its turn
)

// The slots of a registration, which is a list.
const (
	registeredObserver = iota
	registeredOptions
	registeredFilter // an array of attribute names, or undefined
)

// The options of a registration. The first three are also the kinds of mutation.
const (
	childList = 1 << iota
	attributes
	characterData
	subtree
	attributeOldValue
	characterDataOldValue
	transient // it follows a removed subtree until the observer's next call
)

var observerOptions = [...]string{"childList", "attributes", "characterData", "subtree", "attributeOldValue", "characterDataOldValue"}

// A mutation is what a MutationRecord tells.
type mutation struct {
	kind                   int
	target, previous, next *object
	added, removed         []value
	attribute              string
	oldValue               value
}

var (
	observerClass     = &semantics.Builtin{Name: "MutationObserver", Length: 1}
	observerPrototype = &semantics.Builtin{Name: "MutationObserver.prototype"}
	recordPrototype   = &semantics.Builtin{Name: "MutationRecord.prototype"}
	notifyObservers   = &semantics.Builtin{JobLabel: "mutation observer's microtask"}
)

func init() {
	observerClass.Construct = func(m *machine, c call) value {
		if !c.Arg(0).IsCallable() {
			throwTypeError(m)
		}
		age := semantics.Int(pageField(m, pageObservers).Int() + 1)
		setPageField(m, pageObservers, age)
		slots := hosting.Scheduled(nil, m.Span(), c.Arg(0), []value{age, semantics.Undefined, semantics.Undefined, semantics.False})
		return semantics.NewBranded(observerClass, m.ProtoFor(c.NewTarget, observerPrototype), slots...).Value()
	}
	this := func(m *machine, c call) *object { return required(m, c.This.Branded(observerClass)) }
	hosting.DefineClass(observerClass, observerPrototype,
		semantics.Method("observe", 1, func(m *machine, c call) value {
			observe(m, this(m, c), nodeArgument(m, c.Arg(0)), c.Arg(1))
			return semantics.Undefined
		}),
		semantics.Method("disconnect", 0, func(m *machine, c call) value {
			unregister(m, this(m, c), 0)
			takeRecords(m, this(m, c))
			return semantics.Undefined
		}),
		semantics.Method("takeRecords", 0, func(m *machine, c call) value { return takeRecords(m, this(m, c)).Value() }),
	)
	var fields []semantics.Member
	for slot, key := range []string{
		"type", "target", "addedNodes", "removedNodes", "previousSibling", "nextSibling", "attributeName", "attributeNamespace", "oldValue",
	} {
		fields = append(fields, semantics.Getter(key, func(m *machine, c call) value { return m.Slot(required(m, c.This.Branded(recordPrototype)), slot) }))
	}
	nodeClasses = append(nodeClasses, observerClass, defineAbstract(recordPrototype, fields...))
	notifyObservers.Call = deliverRecords
	console.Register(observerClass, hosting.PrintsAs("MutationObserver"))
	console.Register(recordPrototype, hosting.PrintsAs("MutationRecord"))
}

func takeRecords(m *machine, observer *object) *object {
	records := m.Slot(observer, observerRecords).Object()
	if m.SetSlot(observer, observerRecords, semantics.Undefined); records == nil {
		return m.NewArray()
	}
	return records
}

// readObserverOptions is the first steps of https://dom.spec.whatwg.org/#dom-mutationobserver-observe.
func readObserverOptions(m *machine, options value) (flags int, filter value) {
	given := 0
	for i, key := range observerOptions {
		v := hosting.Option(m, options, key)
		given |= semantics.Bool(!v.IsUndefined()).Int() << i
		flags |= semantics.Bool(m.Truthy(v)).Int() << i
	}
	if names := hosting.Option(m, options, "attributeFilter"); !names.IsUndefined() {
		filter = m.NewArray().Value()
		m.Iterate(required(m, names.Object()).Value(), func(name value) { m.Push(filter.Object(), semantics.String(m.ToString(name))) })
	}
	if given&attributes == 0 && (given&attributeOldValue != 0 || filter.IsObject()) {
		flags |= attributes
	}
	if given&characterData == 0 && given&characterDataOldValue != 0 {
		flags |= characterData
	}
	if flags&(childList|attributes|characterData) == 0 || flags&attributes == 0 && (flags&attributeOldValue != 0 || filter.IsObject()) ||
		flags&characterData == 0 && flags&characterDataOldValue != 0 {
		throwTypeError(m)
	}
	return flags, filter
}

func registrationsOf(node *object) []value { return itemsOf(node.Slots()[nodeRegistrations]) }

func observe(m *machine, observer, node *object, options value) {
	flags, filter := readObserverOptions(m, options)
	registrations := slices.Clone(registrationsOf(node))
	i := slices.IndexFunc(registrations, func(r value) bool {
		return itemsOf(r)[registeredObserver] == observer.Value() && itemsOf(r)[registeredOptions].Int()&transient == 0
	})
	if i < 0 {
		register(m, node, observer.Value(), flags, filter)
		return
	}
	if unregister(m, observer, transient) {
		m.Refuse("observing a node again after a removal under it")
	}
	registrations[i] = listOf(m, []value{observer.Value(), semantics.Int(flags), filter})
	m.SetSlot(node, nodeRegistrations, listOf(m, registrations))
}

func register(m *machine, node *object, observer value, flags int, filter value) {
	m.SetSlot(node, nodeRegistrations, listOf(m, with(registrationsOf(node), listOf(m, []value{observer, semantics.Int(flags), filter}))))
	if nodes := itemsOf(m.Slot(observer.Object(), observerNodes)); !slices.Contains(nodes, node.Value()) {
		m.SetSlot(observer.Object(), observerNodes, listOf(m, with(nodes, node.Value())))
	}
}

// unregister removes the registrations of an observer that have all the given options, and reports whether there were any.
func unregister(m *machine, observer *object, options int) (removed bool) {
	var still []value
	its := func(r value) bool { return itemsOf(r)[registeredObserver] == observer.Value() }
	for _, node := range itemsOf(m.Slot(observer, observerNodes)) {
		before := registrationsOf(node.Object())
		kept := slices.DeleteFunc(slices.Clone(before), func(r value) bool { return its(r) && itemsOf(r)[registeredOptions].Int()&options == options })
		if len(kept) < len(before) {
			m.SetSlot(node.Object(), nodeRegistrations, listOf(m, kept))
			removed = true
		}
		if slices.ContainsFunc(kept, its) {
			still = append(still, node)
		}
	}
	if removed {
		m.SetSlot(observer, observerNodes, listOf(m, still))
	}
	return removed
}

// addTransientObservers is a step of https://dom.spec.whatwg.org/#concept-node-remove. Browsers also
// make such an observer pending, so that the next microtask ends the transient registration.
func addTransientObservers(m *machine, parent, removed *object) {
	for ancestor := parent; ancestor != nil; ancestor = parentOf(ancestor) {
		for _, r := range registrationsOf(ancestor) {
			if fields := itemsOf(r); fields[registeredOptions].Int()&subtree != 0 {
				register(m, removed, fields[registeredObserver], fields[registeredOptions].Int()|transient, fields[registeredFilter])
				makePending(m, fields[registeredObserver].Object())
			}
		}
	}
}

// interestedObservers returns the observers of a change, and for each whether it wants the old value.
func interestedObservers(change mutation) (observers []*object, wantsOld []bool) {
	for node := change.target; node != nil; node = parentOf(node) {
		for _, r := range registrationsOf(node) {
			fields := itemsOf(r)
			options, filter := fields[registeredOptions].Int(), fields[registeredFilter].Object()
			if options&change.kind == 0 || node != change.target && options&subtree == 0 ||
				change.kind == attributes && filter != nil && !slices.Contains(filter.Elems(), semantics.String(change.attribute)) {
				continue
			}
			i := slices.Index(observers, fields[registeredObserver].Object())
			if i < 0 {
				i, observers, wantsOld = len(observers), append(observers, fields[registeredObserver].Object()), append(wantsOld, false)
			}
			wantsOld[i] = wantsOld[i] || change.kind == attributes && options&attributeOldValue != 0 ||
				change.kind == characterData && options&characterDataOldValue != 0
		}
	}
	return observers, wantsOld
}

// queueMutation is https://dom.spec.whatwg.org/#queueing-a-mutation-record. As in browsers, a change
// that nothing observes queues no microtask.
func queueMutation(m *machine, change mutation) {
	observers, wantsOld := interestedObservers(change)
	for i, observer := range observers {
		attribute, old := semantics.Null, semantics.Null
		if change.kind == attributes {
			attribute = semantics.String(change.attribute)
		}
		if wantsOld[i] {
			old = change.oldValue
		}
		records := takeRecords(m, observer)
		m.Push(records, hosting.Instance(m, recordPrototype, semantics.String(observerOptions[change.kind>>1]), change.target.Value(),
			staticNodeList(m, slices.Clone(change.added)), staticNodeList(m, slices.Clone(change.removed)),
			orNull(change.previous), orNull(change.next), attribute, semantics.Null, old))
		m.SetSlot(observer, observerRecords, records.Value())
		makePending(m, observer)
	}
}

func makePending(m *machine, observer *object) {
	pending := itemsOf(pageField(m, pagePendingObservers))
	if slices.Contains(pending, observer.Value()) || len(pending) == 0 && m.Slot(observer, observerWaiting).Bool() &&
		!hosting.Either(m, ruleObserverWaiting, m.Span(), "the mutation queues the observers' next microtask", "Firefox queues no microtask for the mutation") {
		return
	}
	if len(pending) == 0 {
		m.QueueMicrotask(m.Intrinsic(notifyObservers).Value())
	}
	setPageField(m, pagePendingObservers, listOf(m, with(pending, observer.Value())))
	m.SetSlot(observer, observerWaiting, semantics.True)
}

// deliverRecords is https://dom.spec.whatwg.org/#notify-mutation-observers.
func deliverRecords(m *machine, _ call) value {
	h, observers := hostOf(m), itemsOf(pageField(m, pagePendingObservers))
	setPageField(m, pagePendingObservers, semantics.Undefined)
	byAge := slices.SortedFunc(slices.Values(observers), func(a, b value) int {
		return cmp.Compare(m.Slot(a.Object(), observerAge).Int(), m.Slot(b.Object(), observerAge).Int())
	})
	if !slices.Equal(byAge, observers) && hosting.Either(m, ruleObserverOrder, hosting.SiteOf(byAge[0].Object().Slots()),
		"the observers run in order of creation", "the observers run in order of their first mutation") {
		observers = byAge
	}
	for _, observer := range observers {
		m.SetSlot(observer.Object(), observerWaiting, semantics.True)
	}
	for _, item := range observers {
		observer := item.Object()
		m.SetSlot(observer, observerWaiting, semantics.False)
		unregister(m, observer, transient)
		if records := takeRecords(m, observer); records.Len() > 0 {
			hosting.FireAt(m, ruleMutation, hosting.SiteOf(observer.Slots()))
			h.callback(m, func() { m.Call(m.Slot(observer, hosting.CallFunction), item, records.Value(), item) })
		}
	}
	return semantics.Undefined
}
