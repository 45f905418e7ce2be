// Package node is Node.js as a [semantics.Host]: its event loop and its API.
package node

import "github.com/orderchk/orderchk/semantics"

// The machine's types, which nearly every line here names.
type (
	machine = semantics.Machine
	value   = semantics.Value
	object  = semantics.Object
)

// A Host is one Node process.
type Host struct {
	options  Options
	declared *declarations // nil if the program declares no I/O; not part of the state
	// ports and api are saved with the state. Each is undefined while it holds nothing.
	ports, api value
}

// New returns a host for one machine.
func New(options Options) *Host { return &Host{options: options} }

func hostOf(m *machine) *Host { return m.Host.(*Host) }

// Consulted reports whether a longer stall, or failing I/O, could have changed any step so far.
func (h *Host) Consulted() (clock, failures bool) { return true, true }

func (h *Host) Supports(*machine, semantics.Feature) bool { panic("skeleton") }
func (h *Host) Pause(*machine)                            { panic("skeleton") }
func (h *Host) Uncaught(*machine, value)                  { panic("skeleton") }
func (h *Host) TrackRejection(*machine, *object, bool)    { panic("skeleton") }
func (h *Host) Start(*machine)                            { panic("skeleton") }
func (h *Host) Advance(*machine) bool                     { panic("skeleton") }
func (h *Host) Complete(*machine, value) bool             { panic("skeleton") }
func (h *Host) Save(*machine, []value) []value            { panic("skeleton") }
func (h *Host) Load(*machine, []value)                    { panic("skeleton") }

func (h *Host) nextTick(m *machine, callback value, args ...value) { panic("skeleton") }
func (h *Host) startTimer(m *machine, callback, delay value, args []value, repeat, ref bool) *object {
	panic("skeleton")
}
func (h *Host) clearTimer(m *machine, timer value) { panic("skeleton") }
func (h *Host) startImmediate(m *machine, callback value, args []value, ref bool) *object {
	panic("skeleton")
}
func (h *Host) clearImmediate(m *machine, immediate value)                    { panic("skeleton") }
func (h *Host) submit(m *machine, pooled bool, callback value, args ...value) { panic("skeleton") }
func (h *Host) fails(m *machine, what string) bool                            { panic("skeleton") }
func (h *Host) atLeast(m *machine, version int) bool                          { panic("skeleton") }
func (h *Host) inPoll() bool                                                  { panic("skeleton") }
func (h *Host) blocks(m *machine)                                             { panic("skeleton") }

// Built-ins of the loop, for the global object and the modules to link.
var (
	setTimeout     = &semantics.Builtin{Name: "setTimeout", Length: 2}
	setInterval    = &semantics.Builtin{Name: "setInterval", Length: 2}
	setImmediate   = &semantics.Builtin{Name: "setImmediate", Length: 1}
	clearTimeout   = &semantics.Builtin{Name: "clearTimeout", Length: 1}
	clearInterval  = &semantics.Builtin{Name: "clearInterval", Length: 1}
	clearImmediate = &semantics.Builtin{Name: "clearImmediate", Length: 1}
	performance    = &semantics.Builtin{Name: "performance", Open: true}
)

func loopGlobals() []semantics.Member        { return nil }
func loopProcessMembers() []semantics.Member { return nil }
