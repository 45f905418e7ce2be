package node

import (
	"encoding/binary"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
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
	readings   []reading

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
	return len(h.timers.lists) > 0 || len(h.readings) > 0 || len(h.deadlines) > 0 || h.phase == inPass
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
	h.ageReadings()
	h.collect()
}

// tidyBatch keeps the clock small between the callbacks of one step.
func (h *Host) tidyBatch() {
	if h.clock.Crowded() {
		h.collect()
	}
}

func (h *Host) collect() {
	h.codec = codec{mode: collecting, live: h.codec.live[:0], data: h.codec.data}
	h.transfer(&h.codec)
	h.clock.Collect(h.codec.live)
}

// Save appends the state: one string for all its numbers, and then its values.
func (h *Host) Save(_ *machine, saved []value) []value {
	c, at := &h.codec, len(saved)
	*c = codec{mode: saving, live: c.live, data: c.data[:0], values: append(saved, semantics.Undefined)}
	timed := h.timed()
	if c.flag(&timed); timed {
		c.data = h.clock.Append(c.data)
	}
	h.transfer(c)
	c.values[at] = semantics.String(string(c.data))
	return c.values
}

// Load replaces the state with what Save gave.
func (h *Host) Load(_ *machine, saved []value) {
	c := &h.codec
	*c = codec{mode: loading, live: c.live, data: append(c.data[:0], saved[0].Str()...), values: saved[1:]}
	whole := c.data
	var timed bool
	if c.flag(&timed); timed {
		c.instants, c.data = h.clock.Decode(c.data)
	} else {
		h.clock.Reset()
	}
	h.state = state{}
	h.transfer(c)
	c.data = whole
	h.dropDeadReadings()
}

// transfer passes every part of the state to c, which saves it, loads it or notes its instants.
func (h *Host) transfer(c *codec) {
	number(c, &h.phase)
	number(c, &h.versions)
	number(c, &h.draining)
	each(c, &h.ticks, c.value)
	each(c, &h.rejected, c.value)
	each(c, &h.handledLate, c.value)
	h.timers.transfer(c)
	each(c, &h.immediates.queue, c.value)
	each(c, &h.immediates.batch, c.value)
	number(c, &h.immediates.referenced)
	each(c, &h.held, func(job *heldJob) {
		c.value(&job.call)
		c.flag(&job.pooled)
	})
	each(c, &h.deadlines, func(job *jobDeadline) {
		c.value(&job.call)
		c.term(&job.due)
	})
	each(c, &h.readings, func(r *reading) { r.transfer(c) })
	c.value(&h.exitCode)
	c.flag(&h.exiting)
	c.flag(&h.modulePending)
	c.value(&h.ports)
	c.value(&h.api)
}

type codecMode uint8

const (
	saving codecMode = iota
	loading
	collecting
)

// A codec walks the state in one of three modes, so that one list of fields serves them all.
type codec struct {
	mode     codecMode
	data     []byte
	values   []value
	instants []clock.Instant  // when loading
	live     []*clock.Instant // when collecting
}

func number[T ~int | ~int64](c *codec, n *T) {
	switch c.mode {
	case saving:
		c.data = binary.AppendVarint(c.data, int64(*n))
	case loading:
		read, size := binary.Varint(c.data)
		*n, c.data = T(read), c.data[size:]
	}
}

func each[T any](c *codec, list *[]T, transfer func(*T)) {
	n := len(*list)
	if number(c, &n); c.mode == loading {
		*list = slices.Grow(*list, n)[:n]
	}
	for i := range *list {
		transfer(&(*list)[i])
	}
}

func (c *codec) flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	number(c, &n)
	*b = n == 1
}

func (c *codec) value(v *value) {
	switch c.mode {
	case saving:
		c.values = append(c.values, *v)
	case loading:
		*v, c.values = c.values[0], c.values[1:]
	}
}

// instant transfers an instant, which may be nil.
func (c *codec) instant(i **clock.Instant) {
	index := -1
	if *i != nil {
		index = (*i).Index()
	}
	switch number(c, &index); {
	case c.mode == loading && index >= 0:
		*i = &c.instants[index]
	case c.mode == collecting && *i != nil:
		c.live = append(c.live, *i)
	}
}

func (c *codec) term(t *clock.Term) {
	c.instant(&t.At)
	number(c, &t.Offset)
}
