package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync/atomic"
)

// interruptible returns a context that the first Ctrl-C cancels. A second ends the process.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	// Catching a signal starts two threads, which a short run need not wait for.
	go func() {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		<-interrupts
		signal.Stop(interrupts)
		cancel()
	}()
	return ctx
}

// firstCollection is the GOGC that puts the first collection at 32 MiB, not 4: an everyday snippet ends before it.
const firstCollection = 800

// deferCollection keeps the garbage collector out of a small run, unless the user has tuned it.
func deferCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	usual := debug.SetGCPercent(firstCollection)
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

var memoryLimit atomic.Int64

// limitMemory makes the collector work harder near the limit, so that garbage does not take the process past it.
func limitMemory(bytes int64) {
	if memoryLimit.Swap(bytes) != bytes {
		debug.SetMemoryLimit(bytes)
	}
}
