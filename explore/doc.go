// Package explore searches every run of a [System], and answers questions about
// the lines that those runs print. It knows nothing of JavaScript.
//
// A state is a set of cells and a set of pending tasks. A step either completes
// one task or is the system's own move. Output labels steps and is no part of the
// state, so schedules merge. A [Space] holds one current state, which it changes
// and changes back, and knows the others by 128-bit fingerprints.
//
// Four walks use it:
//
//   - [Space.Find] looks for one run that a [Monitor] accepts.
//   - [Space.List] collects distinct outcomes, each with a run that shows it.
//   - [Space.Count] counts distinct outcomes exactly, without storing them.
//   - [Automaton] is the language of outcomes, built on demand.
//
// Each way of saving work has a file that opens with why it is sound: memo.go,
// collect.go, local.go, split.go, relay.go and relax.go.
//
// A run is endless only if it cannot end: a cycle with a way out is taken to be
// left at some point, as I/O is taken to finish.
package explore
