// Package oracle says in which orders a JavaScript program can print, without running it.
//
// [Compile] reads a program for one host. [Program.Orders] lists and counts its
// outcomes and gives a verdict, [Program.Check] judges one claim about its output,
// and [Program.Allows] says whether an output that a runtime printed is possible.
//
// An outcome is the lines that a run prints, and how it ends. A stall is the most
// time that a run loses in one step of the event loop. A run is ordinary if it has
// no stall above 1 ms and no failed I/O.
//
// # For tools
//
// Those calls are all that a test of a program or a runtime needs. The other methods
// of [Program] serve tools that explain an answer:
//
//   - Narrower searches: [Program.First], [Program.Witness], [Program.Outcomes], [Program.Fit].
//   - All outcomes at once: [Program.Graph], and against another host, [Program.Beyond].
//   - Naming a run, to come back to it: [Program.RouteOf], [Program.Detours], [Program.Follow].
//   - Inside a run: [Program.Trace], [Program.Journal], [Program.Misread]. Their types come
//     from package semantics, which can change in any release.
package oracle
