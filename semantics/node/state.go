package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// state is what a host keeps between steps, besides its clock. Every field belongs in [Host.transfer].
type state struct {
	phase    phase
	versions versionSet

	draining    drainStage
	ticks       []value // records of scheduled calls
	rejected    []value // promises that were rejected without a handler, and are not reported yet
	handledLate []value // promises that got a handler after their report

	timers     timers
	immediates immediates
	held       []heldJob
	deadlines  []jobDeadline
	luck       hosting.Luck

	exitCode      value
	exiting       bool
	modulePending bool // a top-level await has not finished

	// Each of these is undefined while it holds nothing.
	ports, api value
}

// The clock's registers.
const (
	passTime  = iota // now, as processTimers received it
	loopTime         // the latest read that libuv has stored, during a pass
	rearmTime        // the loop time when the native timer was last set
	pollTime         // when the current POLL began, if I/O has a time limit
	registerCount
)

func (h *Host) register(i int) clock.Term { return clock.Term{At: h.clock.Register(i)} }

func (h *Host) setRegister(in clock.Case, i int, t clock.Term) {
	h.clock.Assign(in, h.clock.Register(i), t)
}

// timed reports whether anything in the state depends on the clock.
func (h *Host) timed() bool {
	return len(h.timers.lists) > 0 || h.time.HasReadings() || len(h.deadlines) > 0 || h.phase == inPass
}

// tidy drops what can no longer matter, so that states with the same future are equal.
func (h *Host) tidy() {
	h.forgetHandled()
	if !h.timed() {
		return
	}
	if h.phase != inPass {
		h.clock.Forget(h.clock.Register(passTime))
		h.clock.Forget(h.clock.Register(loopTime))
		h.dropIdleFloor()
	}
	if !h.timers.floored {
		h.clock.Forget(h.clock.Register(rearmTime))
	}
	if len(h.deadlines) == 0 || !h.inPoll() {
		h.clock.Forget(h.clock.Register(pollTime))
	}
	h.time.AgeReadings()
	h.collect()
}

// tidyBatch keeps the clock small between the callbacks of one step.
func (h *Host) tidyBatch() {
	t, start := &h.timers, h.step.timerStart
	if start != t.latest.start && !slices.ContainsFunc(t.lists, func(list *timerList) bool { return list.key.At == start }) {
		h.clock.Release(start)
	}
	if h.clock.Crowded() {
		h.collect()
	}
}

func (h *Host) collect() { h.codec.Collect(h.clock, h.transfer) }

// Save appends the state.
func (h *Host) Save(_ *machine, saved []value) []value {
	return h.codec.Save(saved, h.clock, h.timed(), h.transfer)
}

// Load replaces the state with what Save gave.
func (h *Host) Load(_ *machine, saved []value) {
	h.state = state{}
	h.codec.Load(saved, h.clock, h.transfer)
}

// transfer passes every part of the state to c, which saves it, loads it or notes its instants.
func (h *Host) transfer(c *hosting.Codec) {
	hosting.Number(c, &h.phase)
	hosting.Number(c, &h.versions)
	hosting.Number(c, &h.draining)
	hosting.Each(c, &h.ticks, c.Value)
	hosting.Each(c, &h.rejected, c.Value)
	hosting.Each(c, &h.handledLate, c.Value)
	h.timers.transfer(c)
	hosting.Each(c, &h.immediates.queue, c.Value)
	hosting.Each(c, &h.immediates.batch, c.Value)
	hosting.Number(c, &h.immediates.referenced)
	c.Value(&h.immediates.lost)
	hosting.Each(c, &h.held, func(job *heldJob) {
		c.Value(&job.call)
		c.Flag(&job.pooled)
	})
	hosting.Each(c, &h.deadlines, func(job *jobDeadline) {
		c.Value(&job.call)
		c.Term(&job.due)
	})
	h.luck.Transfer(c)
	h.time.Transfer(c)
	c.Value(&h.exitCode)
	c.Flag(&h.exiting)
	c.Flag(&h.modulePending)
	c.Value(&h.ports)
	c.Value(&h.api)
}
