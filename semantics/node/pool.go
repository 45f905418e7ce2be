package node

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// A round trip of I/O is one of the machine's tasks, which the search completes when
// it likes. The host only says when the loop can hear of it: libuv src/threadpool.c.

// A heldJob was submitted from a callback of the current POLL, which has already taken its finished jobs.
type heldJob struct {
	call   value
	pooled bool
}

// A jobDeadline is the time by which a job finishes, if I/O has a time limit.
type jobDeadline struct {
	call value
	due  clock.Term
}

// submit starts one round trip, after which the loop calls f. A pooled one waits for a thread.
func (h *Host) submit(m *machine, pooled bool, f value, args ...value) {
	m.Effects++
	h.record(TripSubmitted, semantics.Undefined, 0)
	job := semantics.NewRecord(semantics.ClassRecord, nil, h.scheduled(m, nil, f, args)...).Value()
	if h.options.MaxIO != Any {
		h.deadlines = append(h.deadlines, jobDeadline{job, h.clock.Read().Plus(int64(h.options.MaxIO))})
	}
	if h.phase == polling || h.phase == polled {
		h.held = append(h.held, heldJob{job, pooled})
	} else {
		m.Spawn(job, pooled)
	}
}

func (h *Host) releaseJobs(m *machine) {
	for _, job := range h.held {
		m.Spawn(job.call, job.pooled)
	}
	h.held = nil
}

// Complete runs the callback of a finished job, if the loop is in POLL.
func (h *Host) Complete(m *machine, job value) bool {
	if h.phase != polling && h.phase != polled || h.draining != notDraining {
		return false
	}
	h.beginStep(m)
	if h.timed() && h.pollBlocks(m) {
		if len(h.timers.lists) > 0 {
			if h.raced = true; h.options.LastingLuck {
				h.luck.MayTurnPrompt(m, ruleIO, hosting.SiteOf(job.Object().Slots()))
			}
		}
		if !h.luck.Prompt() {
			h.awaitIO()
		}
	}
	if h.phase = polled; h.hasLeftovers(m) {
		h.record(LeftoversWait, semantics.Undefined, 0)
	}
	h.deadlines = slices.DeleteFunc(h.deadlines, func(d jobDeadline) bool { return d.call == job })
	h.runCallback(m, func() { h.invoke(m, ruleIO, job.Object().Slots(), semantics.Undefined) })
	h.finishStep(m)
	return true
}

// awaitIO lets POLL wait for any time, until the native timer or the time limit of I/O wakes it.
func (h *Host) awaitIO() {
	var deadlines []clock.Term
	if len(h.deadlines) > 0 {
		deadlines = append(deadlines, h.deadlines[0].due)
	}
	switch {
	case len(h.timers.lists) > 0:
		h.awaitTimer(clock.Main, h.contenders(), deadlines...)
	case len(deadlines) > 0:
		h.clock.Wait(clock.Main, deadlines...)
	default:
		h.clock.Pause()
	}
}

func (h *Host) notePoll() {
	if len(h.deadlines) > 0 {
		h.setRegister(clock.Main, pollTime, h.clock.Latest())
	}
}

// ioMayLag reports whether the jobs that are still unfinished can have missed this POLL.
func (h *Host) ioMayLag() bool {
	if len(h.deadlines) <= len(h.held) {
		return true
	}
	h.time.Consulted = true
	h.clock.Assume(clock.Main, h.register(pollTime), h.deadlines[0].due)
	return h.clock.Has(clock.Main)
}

// blocks lets time pass for synchronous I/O.
func (h *Host) blocks(*machine) {
	if h.options.MaxIO == Any {
		h.clock.Pause()
	} else {
		h.clock.Allow(int64(h.options.MaxIO))
	}
}

// Fails reports whether the I/O that what describes fails, and branches if it may.
func (h *Host) Fails(m *machine, what string) bool {
	h.consultedFailures = true
	return h.options.IOErrors && h.luck.Fails(m, ruleIOFailure, h.here(m), what, h.options.LastingLuck)
}
