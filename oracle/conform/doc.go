// Package conform tests a JavaScript runtime against the model, and the model against it.
//
// A [Verifier] runs given programs many times, and [Fuzz] runs generated ones and shrinks those
// that fail. [Test] is Fuzz for a Go test. [Repro] rewrites a program so that real Node prints
// a chosen order, and [Export] writes programs with their allowed outcomes as JSON.
//
// A run may have its timing changed by a script in front of the program (js/). That script only
// loses time, delays I/O and holds output back, so the runtime's own rules still decide the order.
package conform
