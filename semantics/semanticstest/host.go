package semanticstest

import (
	"slices"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
	_ "github.com/orderchk/orderchk/semantics/builtin" // fills js.Globals
)

// A host has a microtask queue and tasks, and no clock.
type host struct {
	options   Options
	global    *js.Builtin
	unhandled []js.Value // rejected promises that nothing waits on
}

func newHost(options Options) *host {
	console := &js.Builtin{Name: "console", Members: []js.Member{js.Method("log", 0, printLine)}}
	// The first member with a key wins.
	members := slices.Concat(options.Globals, js.Globals.Members, []js.Member{
		js.Link("console", console),
		js.Method("print", 0, printLine),
		js.Method("queueMicrotask", 1, func(m *js.Machine, c js.Call) js.Value {
			m.QueueMicrotask(callback(m, c))
			return js.Undefined
		}),
		js.Method("later", 1, func(m *js.Machine, c js.Call) js.Value {
			m.Spawn(callback(m, c), false)
			return js.Undefined
		}),
	})
	global := &js.Builtin{Name: js.Globals.Name, Members: members, Unmodelled: js.Globals.Unmodelled}
	global.Add(js.Link("globalThis", global))
	return &host{options: options, global: global}
}

func callback(m *js.Machine, c js.Call) js.Value {
	if !c.Arg(0).IsCallable() {
		m.ThrowTypeError("the callback is not a function")
	}
	return c.Arg(0)
}

func printLine(m *js.Machine, c js.Call) js.Value {
	words := make([]string, len(c.Args))
	for i, v := range c.Args {
		words[i] = show(m, v)
	}
	m.Write(js.Stdout, strings.Join(words, " ")+"\n")
	return js.Undefined
}

// show is String(v), with placeholders for what cannot be known.
func show(m *js.Machine, v js.Value) (text string) {
	if v.Kind() == js.KindSymbol {
		return m.Describe(v)
	}
	if _, threw := m.Try(func() { text = m.ToText(v) }); threw {
		return m.Describe(v)
	}
	return text
}

func (h *host) Global() *js.Builtin { return h.global }

func (h *host) Supports(_ *js.Machine, f js.Feature) bool {
	switch f {
	case js.ES2024:
		return h.options.Node >= 22
	case js.TryReturnsPromise, js.ClosesOnlyAfterMapping:
		return false
	case js.ExactTags, js.SortsShortByInsertion:
		return h.options.Node >= 26
	default:
		return h.options.Node >= 24
	}
}

func (*host) Import(m *js.Machine, specifier string) js.Value {
	m.Refuse("the module " + specifier)
	return js.Undefined
}

func (*host) ImportMeta(m *js.Machine) js.Value { return m.NewObject().Value() }

func (*host) Pause(*js.Machine) {}

func (*host) Uncaught(m *js.Machine, thrown js.Value) { crash(m, js.Uncaught, thrown) }

func crash(m *js.Machine, how js.How, thrown js.Value) {
	m.Write(js.Stderr, "Uncaught "+show(m, thrown)+"\n")
	m.End(how, 1)
}

func (h *host) TrackRejection(_ *js.Machine, promise *js.Object, handled bool) {
	if !handled {
		h.unhandled = append(h.unhandled, promise.Value())
	} else if i := slices.Index(h.unhandled, promise.Value()); i >= 0 {
		h.unhandled = slices.Delete(h.unhandled, i, i+1)
	}
}

func (h *host) Start(m *js.Machine) {
	h.unhandled = nil
	h.run(m, func() {
		this := js.Undefined
		switch {
		case h.options.Script:
			this = m.Global().Value()
		case !m.Program.Module:
			this = m.NewObject().Value()
		}
		m.RunMain(this, this)
	})
}

func (h *host) Advance(m *js.Machine) bool {
	if m.RunMicrotask() {
		h.checkRejections(m)
		return true
	}
	if !m.Pending() {
		m.End(js.Done, 0)
	}
	return false
}

func (h *host) Complete(m *js.Machine, task js.Value) bool {
	h.run(m, func() { m.Call(task, js.Undefined) })
	return true
}

// run runs a callback and its microtasks. A frozen run leaves each of those to a step of its own.
func (h *host) run(m *js.Machine, callback func()) {
	if thrown, threw := m.Try(callback); threw {
		h.Uncaught(m, thrown)
	}
	for more := !h.options.Frozen; more; {
		more = m.RunMicrotask()
	}
	h.checkRejections(m)
}

func (h *host) checkRejections(m *js.Machine) {
	if m.Microtasks() == 0 && len(h.unhandled) > 0 && !h.options.IgnoreRejections {
		_, reason := h.unhandled[0].Object().PromiseState()
		crash(m, js.UnhandledRejection, reason)
	}
}

func (h *host) Save(_ *js.Machine, state []js.Value) []js.Value { return append(state, h.unhandled...) }

func (h *host) Load(_ *js.Machine, state []js.Value) { h.unhandled = slices.Clone(state) }
