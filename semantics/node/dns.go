package node

import (
	"net/netip"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// dns.lookup follows lib/dns.js and lib/internal/dns/promises.js.

var ruleLookup = rule("dns-lookup",
	"Looking up a name is one round trip that other jobs can overtake. A literal address is answered from a tick.",
	"lib/dns.js, lookup; libuv src/threadpool.c, slow_io_pending_wq")

// finishLookup takes a callback or a promise, and the name.
var finishLookup = &semantics.Builtin{Name: "dns.lookup", Call: func(m *machine, c call) value {
	waiter, name := c.Arg(0), c.Arg(1)
	if hosting.IgnoresArguments(waiter) || !hostOf(m).Fails(m, "dns.lookup("+inspect(m, name)+")") {
		replyAddress(m, waiter, hosting.UnknownText("address"), semantics.SomeNumber())
		return semantics.Undefined
	}
	code := "E" + semantics.Placeholder("code")
	err := m.Errorf(semantics.ErrorPrototype, "getaddrinfo %s %s", code, name.Str())
	hosting.Assign(m, err.Object(), "errno", semantics.SomeNumber())
	hosting.Assign(m, err.Object(), "code", semantics.Text(code))
	hosting.Assign(m, err.Object(), "syscall", semantics.String("getaddrinfo"))
	hosting.Assign(m, err.Object(), "hostname", name)
	hosting.ReplyError(m, waiter, err)
	return semantics.Undefined
}}

// lookupRequest is the object that dns.lookup returns.
var lookupRequest = hosting.UnknownObjects("request")

func init() {
	lookupPromise := &semantics.Builtin{Name: "lookup", Length: 2, Call: func(m *machine, c call) value {
		promise := m.NewPromise().Value()
		if family := startLookup(m, c.Arg(0), c.Arg(1), promise); family != 0 {
			replyAddress(m, promise, c.Arg(0), semantics.Int(family))
		}
		return promise
	}}
	lookup := &semantics.Builtin{Name: "lookup", Length: 3, Call: func(m *machine, c call) value {
		options, callback := c.Arg(1), c.Arg(2)
		if options.IsCallable() {
			options, callback = semantics.Undefined, options
		}
		validateFunction(m, callback, "callback")
		if family := startLookup(m, c.Arg(0), options, callback); family != 0 {
			hostOf(m).nextTick(m, callback, semantics.Null, c.Arg(0), semantics.Int(family))
		}
		return hosting.Instance(m, lookupRequest)
	}}
	lookup.Add(semantics.Constant(givesAddress, semantics.True))
	promises := &semantics.Builtin{Name: "dns.promises", Open: true}
	provide("dns/promises", promises, semantics.Link("lookup", lookupPromise))
	provide("dns", &semantics.Builtin{Name: "dns", Open: true}, semantics.Link("lookup", lookup), semantics.Link("promises", promises))
}

// givesAddress marks dns.lookup, whose promisified form gives both of its results.
const givesAddress = semantics.HiddenKey + "givesAddress"

// startLookup starts a lookup, unless name is a literal address: then it returns the family.
func startLookup(m *machine, name, options, waiter value) (family int) {
	refuseOptions(m, "dns.lookup", options, "all")
	if !m.Truthy(name) {
		m.Refuse("dns.lookup of no name")
	}
	validateType(m, name, "hostname", "string")
	m.Fire(ruleLookup)
	switch address, _ := netip.ParseAddr(m.ToString(name)); {
	case address.Is4():
		return 4
	case address.Is6():
		return 6
	}
	// Lookups wait in a queue of their own for two of the threads, so they are kept out of the pool's order.
	hostOf(m).submit(m, false, m.Intrinsic(finishLookup).Value(), waiter, name)
	return 0
}

func replyAddress(m *machine, waiter, address, family value) {
	if waiter.IsCallable() {
		hosting.Reply(m, waiter, address, family)
		return
	}
	both := m.NewObject()
	hosting.Assign(m, both, "address", address)
	hosting.Assign(m, both, "family", family)
	hosting.Reply(m, waiter, both.Value())
}
