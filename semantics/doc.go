// Package semantics is the JavaScript machine: values, objects, frames,
// promises and microtasks. A [Host] adds one runtime's event loop.
//
// # Steps
//
// A run is a series of steps, each of which starts and ends with an empty call
// stack. Inside a step the [Machine] is a plain interpreter. Wherever more than
// one thing can happen it calls [Machine.Choose], and the search replays the
// step from its start for each answer.
//
// Between steps the heap is frozen into a [Store] (see freeze.go), where equal
// states merge. [Machine.RunLive] runs a whole program without freezing
// anything, which is the reference that the search is tested against.
//
// # Rules for code that extends the machine
//
//   - Whatever outlives a step is a [Value]. Internal records, such as frames and
//     promise reactions, are objects that keep their fields in slots. A native
//     closure is a [Builtin] plus slots, never a Go closure.
//   - An object may be frozen until it is touched, so its parts are reached through
//     methods: [Object.Slots], [Object.Proto], [Object.At], [Machine.Get].
//   - Nothing may depend on Go's map order, on addresses or on the real clock.
//   - A JavaScript exception is a Go panic, raised by [Machine.Throw] and caught by
//     [Machine.Try]. So is a refusal, which nothing in the program can catch.
//   - What the model cannot know has a kind of its own, [KindOpaque] or
//     [KindUnknown]. Conversions refuse those, so code that has not thought about
//     them cannot give a wrong answer.
package semantics
