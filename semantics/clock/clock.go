// Package clock is symbolic time. Each read of the clock is an unknown whole number
// of milliseconds, and a [Clock] holds every way to value them that the run so far allows.
//
// # Stalls
//
// Two unknowns always exist: the latest instant, and the start of the running step.
// A read lies between the latest instant and the start plus the stall bound. A
// callback starts a new step ([Clock.Begin]), and waiting moves the start on ([Clock.Wait]).
//
// # Cases
//
// The valuations are a union of difference-bound zones. A host sorts them into
// cases by comparisons, and puts together again the cases that it cannot yet tell
// apart, so that the search branches only where a run does something different.
//
// # Long runs of reads
//
// Reads never decrease, and of most that is all that is known. Those take no room
// in the zones until a comparison teaches more, so a thousand timers cost about as much as two.
package clock

import (
	"cmp"
	"slices"
)

// Any is the stall bound that allows every stall.
const Any = -1

// An Instant is an unknown time.
type Instant struct {
	slot  int // in the zones, or implicit
	order int // among the reads, from 1; 0 if it is not a read
	live  bool
	index int // while a clock is encoded
}

// implicit is the slot of a read that is only known to lie between its neighbours.
const implicit = -1

// A Term is an instant plus some milliseconds.
type Term struct {
	At     *Instant
	Offset int64
}

// Plus returns the time that is ms after i.
func (i *Instant) Plus(ms int64) Term { return Term{i, ms} }

// Plus returns the time that is ms after t.
func (t Term) Plus(ms int64) Term { return Term{t.At, t.Offset + ms} }

// The slots that always exist.
const (
	latest = iota
	start
	firstRegister
)

// A Clock is what one run knows about time.
type Clock struct {
	stall     int64
	registers []Instant
	zones     []*zone
	slots     []*Instant // by slot
	reads     []*Instant // in order
	anchors   []*Instant // the reads that have slots, which include the first and the last
	roomy     int        // how many slots there may be before it is worth compressing
	joiner
}

// New returns a clock on which no step loses more than stall milliseconds.
// It has some registers: instants that always exist, and can be assigned.
func New(stall, registers int) *Clock {
	c := &Clock{stall: int64(stall), registers: make([]Instant, firstRegister+registers)}
	if stall == Any {
		c.stall = Unbounded
	}
	for i := range c.registers {
		c.registers[i].slot = i
	}
	c.Reset()
	return c
}

// Reset forgets everything, and starts a step.
func (c *Clock) Reset() {
	c.clear()
	n := len(c.slots)
	z := &zone{size: n, bounds: make([]int64, n*n)}
	for x := range n {
		z.forget(x)
	}
	c.zones = append(c.zones, z)
	c.restart()
}

func (c *Clock) clear() {
	c.zones, c.slots, c.reads, c.anchors, c.roomy = c.zones[:0], c.slots[:0], c.reads[:0], c.anchors[:0], 0
	for i := range c.registers {
		c.slots = append(c.slots, &c.registers[i])
	}
}

// Register returns one of the registers.
func (c *Clock) Register(i int) *Instant { return &c.registers[firstRegister+i] }

// Latest returns the time of the latest read. It moves on as the clock does.
func (c *Clock) Latest() Term { return Term{At: &c.registers[latest]} }

// Advance lets as much time pass as the step may still lose, or less.
func (c *Clock) Advance(in Case) {
	for z := range c.each(in) {
		z.capBy(latest, start, c.stall)
	}
}

// Read reads the clock.
func (c *Clock) Read() *Instant {
	if len(c.slots) > c.roomy {
		c.compress()
	}
	c.Advance(Main)
	read := c.Unknown()
	for _, z := range c.zones {
		z.assign(read.slot, latest, 0)
	}
	if read.order = 1; len(c.reads) > 0 {
		read.order += c.reads[len(c.reads)-1].order
	}
	c.reads, c.anchors = append(c.reads, read), append(c.anchors, read)
	return read
}

// Unknown returns an instant that is not a read, and could be any time.
func (c *Clock) Unknown() *Instant {
	i := &Instant{}
	c.addSlot(i)
	return i
}

func (c *Clock) addSlot(i *Instant) {
	i.slot, c.slots = len(c.slots), append(c.slots, i)
	for _, z := range c.zones {
		z.grow()
	}
}

// Begin starts a new step. The time until then is lost by the step before.
func (c *Clock) Begin() {
	c.Advance(Main)
	c.restart()
}

func (c *Clock) restart() {
	if c.stall == Unbounded {
		return
	}
	for _, z := range c.zones {
		z.assign(start, latest, 0)
	}
}

// Pause lets any time pass, without counting it as a stall.
func (c *Clock) Pause() {
	for _, z := range c.zones {
		z.capBy(latest, start, Unbounded)
	}
	c.restart()
}

// Allow gives the step ms more, which it has asked for and so does not lose.
func (c *Clock) Allow(ms int64) {
	for _, z := range c.zones {
		z.assign(start, start, ms)
	}
}

// Wait lets the step sleep until the earliest of the deadlines, and wake as late
// after it as a stall can make it. It may also wake early; see [Clock.Assume].
func (c *Clock) Wait(in Case, deadlines ...Term) {
	if c.stall != Unbounded {
		// The step now starts at the deadline or where it did, whichever is later.
		stepStart := Term{At: &c.registers[start]}
		if slices.ContainsFunc(deadlines, func(t Term) bool { return !c.Must(in, stepStart, t) }) {
			c.Copy(in, scratch)
		}
		for z := range c.each(in) {
			z.forget(start)
			z.constrain(latest, start, c.stall)
		}
		for _, deadline := range deadlines {
			c.Assume(in, stepStart, deadline)
		}
		c.Move(scratch, in)
	}
	c.Advance(in)
}

// Passed reports whether t is certainly no later than the start of the step, so that there is no waiting for it.
func (c *Clock) Passed(t Term) bool { return c.Must(Main, t, Term{At: &c.registers[start]}) }

// Assign sets a register.
func (c *Clock) Assign(in Case, register *Instant, t Term) {
	c.materialise(t.At)
	for z := range c.each(in) {
		z.assign(register.slot, t.At.slot, t.Offset)
	}
}

// Forget drops what is known about a register, so that states that differ only in it merge.
func (c *Clock) Forget(register *Instant) {
	for _, z := range c.zones {
		z.forget(register.slot)
	}
}

// Blur forgets how early an instant from Unknown can be. This only adds valuations.
func (c *Clock) Blur(i *Instant) {
	for _, z := range c.zones {
		z.floorBy(i.slot, latest, Unbounded)
	}
}

// around returns the position of the first anchor that is not before a read.
func (c *Clock) around(read *Instant) int {
	at, _ := slices.BinarySearchFunc(c.anchors, read.order, func(a *Instant, order int) int { return cmp.Compare(a.order, order) })
	return at
}

// span returns the slots of the nearest instants at or before i, and at or after it.
func (c *Clock) span(i *Instant) (before, after int) {
	if i.slot != implicit {
		return i.slot, i.slot
	}
	at := c.around(i)
	return c.anchors[at-1].slot, c.anchors[at].slot
}

// materialise gives i a slot.
func (c *Clock) materialise(i *Instant) {
	if i.slot != implicit {
		return
	}
	before, after := c.span(i)
	c.addSlot(i)
	c.anchors = slices.Insert(c.anchors, c.around(i), i)
	for _, z := range c.zones {
		z.capBy(i.slot, after, 0)
		z.floorBy(i.slot, before, 0)
	}
}

// compress takes the slots from the reads that need none, and puts the others in order.
func (c *Clock) compress() {
	kept := c.anchors[:0]
	for at, read := range c.anchors {
		needed := len(kept) == 0 || at == len(c.anchors)-1 || slices.ContainsFunc(c.zones, func(z *zone) bool {
			return !z.onlyBetween(kept[len(kept)-1].slot, read.slot, c.anchors[at+1].slot, c.slots)
		})
		if needed {
			kept = append(kept, read)
		} else {
			read.slot = implicit
		}
	}
	c.anchors = kept
	c.arrange(c.unknowns())
	c.makeRoom()
}

// unknowns returns the instants that are neither registers nor reads.
func (c *Clock) unknowns() []*Instant {
	return slices.DeleteFunc(slices.Clone(c.slots[len(c.registers):]), func(i *Instant) bool { return i.order != 0 })
}

func (c *Clock) makeRoom() { c.roomy = len(c.slots) + max(4, len(c.slots)/2) }

// arrange leaves slots to the registers, the anchors and the given unknowns, in that order.
func (c *Clock) arrange(unknowns []*Instant) {
	slots := slices.Concat(c.slots[:len(c.registers)], c.anchors, unknowns)
	if slices.Equal(slots, c.slots) {
		return
	}
	from := make([]int, len(slots))
	for slot, i := range slots {
		from[slot], i.slot = i.slot, slot
	}
	c.slots = slots
	for _, z := range c.zones {
		z.project(from)
	}
}
