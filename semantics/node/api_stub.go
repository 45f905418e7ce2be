package node

import "github.com/orderchk/orderchk/semantics"

// What the loop needs from the rest of the package. Move each out of here as it lands.

var stubGlobal = &semantics.Builtin{Name: "globalThis"}

func (h *Host) Global() *semantics.Builtin    { return stubGlobal }
func (h *Host) Import(*machine, string) value { panic("stub") }
func (h *Host) ImportMeta(*machine) value     { panic("stub") }

// runMain calls m.RunMain with the right this and arguments, and returns its result.
func (h *Host) runMain(m *machine) value { return m.RunMain(semantics.Undefined) }

// emitProcess is process.emit: it reports whether there were listeners. It must be cheap when there are none.
func (h *Host) emitProcess(m *machine, event string, args ...value) bool { return false }

// processListens reports whether process has a listener for event.
func (h *Host) processListens(m *machine, event string) bool { return false }

// emitWarning is process.emitWarning(message, name).
func (h *Host) emitWarning(m *machine, name, message string) {}

// nodeError returns an error with a code, such as ERR_INVALID_ARG_TYPE.
func nodeError(m *machine, prototype *semantics.Builtin, code, message string) value {
	return m.Errorf(prototype, "%s", message)
}

// validateFunction throws ERR_INVALID_ARG_TYPE unless v is callable.
func validateFunction(m *machine, v value, name string) {}

// refuseUndeclared is called with an exception that is about to end the process. If that is
// the ReferenceError of an undeclared name, it refuses with a hint on declaring it as I/O.
func (h *Host) refuseUndeclared(m *machine, thrown value) {}

// The loop calls the port hooks only while h.ports is not undefined.

// portsAlive reports whether a port is referenced or closing.
func (h *Host) portsAlive(m *machine) bool { return false }

// portsBusy reports whether a port is closing, or the next POLL has anything to do for one. Then POLL does not wait.
func (h *Host) portsBusy(m *machine) bool { return false }

// nextMessage returns the next callback of this POLL, after its pool completions: the loop calls it
// with no arguments, and drains. Undefined ends the POLL, and the next call belongs to a new one.
func (h *Host) nextMessage(m *machine) value { return semantics.Undefined }

// nextClose is the same for CLOSE.
func (h *Host) nextClose(m *machine) value { return semantics.Undefined }
