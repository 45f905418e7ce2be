package clock

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Collect drops every instant but the registers and those in live, and brings the
// clock into a form in which equal futures tend to have equal encodings. It changes
// the answer to no later comparison.
func (c *Clock) Collect(live []*Instant) {
	// The latest instant only bounds later reads from below, and the start only from
	// above. So a later latest or an earlier start adds no future, and hides history.
	for _, z := range c.zones {
		z.capBy(latest, start, c.stall)
		z.floorBy(start, latest, c.stall)
	}
	var unknowns []*Instant
	for _, i := range live {
		if !i.live && i.order == 0 {
			unknowns = append(unknowns, i)
		}
		i.live = true
	}
	c.dropDeadReads()
	c.arrange(unknowns)
	for _, i := range live {
		i.live = false
	}
	c.Join()
	c.compress()
	slices.SortFunc(c.zones, func(a, b *zone) int {
		return cmp.Or(slices.Compare(a.bounds, b.bounds), cmp.Compare(bit(a.marked), bit(b.marked)))
	})
}

// Release drops an instant that is no longer needed, if it is the oldest read. Unlike
// Collect it does not visit the others, so a long queue of timers runs in linear time.
func (c *Clock) Release(read *Instant) {
	if len(c.reads) < 2 || c.reads[0] != read {
		return
	}
	c.materialise(c.reads[1])
	c.reads, c.anchors = c.reads[1:], c.anchors[1:]
	c.arrange(c.unknowns())
	c.Join()
}

// Crowded reports whether the clock has grown enough to be worth collecting.
func (c *Clock) Crowded() bool {
	// Collecting visits every read, and between two collections each new slot costs a matrix.
	const fewZones, fewSlots, readCost = 4, 16, 8
	n := len(c.slots)
	return len(c.zones) > fewZones || n > fewSlots && n*n*n > readCost*len(c.reads)
}

// Unwieldy reports whether the clock has so many zones that it is cheaper to follow each half of them apart.
func (c *Clock) Unwieldy() bool {
	const manyZones, largeSize = 24, 8000
	return len(c.zones) > manyZones && c.Size() > largeSize
}

// Halve keeps one half of the zones: number 0 or 1.
func (c *Clock) Halve(half int) {
	if middle := len(c.zones) / 2; half == 0 {
		c.zones = c.zones[:middle]
	} else {
		c.zones = c.zones[middle:]
	}
}

// Size returns how many numbers the clock holds, which is about what an operation on it costs.
func (c *Clock) Size() int { return len(c.zones) * len(c.slots) * len(c.slots) }

func (c *Clock) dropDeadReads() {
	reads := slices.DeleteFunc(c.reads, func(i *Instant) bool { return !i.live && i.slot == implicit })
	for at, read := range reads {
		// What an implicit read knows, it knows through its neighbours.
		if read.live && read.slot == implicit && (!reads[at-1].live || !reads[at+1].live) {
			c.materialise(read)
		}
	}
	dead := func(i *Instant) bool { return !i.live }
	c.reads, c.anchors = slices.DeleteFunc(reads, dead), slices.DeleteFunc(c.anchors, dead)
	for at, read := range c.reads {
		read.order = at + 1
	}
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Append encodes a clock that has just been collected. [Instant.Index] then names its instants.
func (c *Clock) Append(data []byte) []byte {
	count := func(n int) { data = binary.AppendUvarint(data, uint64(n)) }
	count(len(c.reads))
	count(len(c.anchors))
	for _, read := range c.anchors {
		count(read.order)
	}
	count(len(c.slots) - len(c.registers) - len(c.anchors))
	for at, read := range c.reads {
		read.index = at
	}
	for at, i := range c.slots[len(c.registers)+len(c.anchors):] {
		i.index = len(c.reads) + at
	}
	count(len(c.zones))
	for _, z := range c.zones {
		count(bit(z.marked))
		for _, bound := range z.bounds {
			if bound == Unbounded {
				count(0)
			} else {
				data = binary.AppendUvarint(data, uint64(bound<<1^bound>>63)+1)
			}
		}
	}
	return data
}

// Index returns the position of i among the instants that [Clock.Decode] will return.
func (i *Instant) Index() int { return i.index }

// Decode replaces the clock with one that Append wrote, and returns its instants and the data that follows.
func (c *Clock) Decode(data []byte) (instants []Instant, rest []byte) {
	next := func() int64 {
		n, size := binary.Uvarint(data)
		data = data[size:]
		return int64(n)
	}
	c.clear()
	reads := int(next())
	anchors := make([]int, next())
	for i := range anchors {
		anchors[i] = int(next())
	}
	instants = make([]Instant, reads+int(next()))
	for at := range reads {
		instants[at] = Instant{slot: implicit, order: at + 1}
		c.reads = append(c.reads, &instants[at])
	}
	for _, order := range anchors {
		c.anchors = append(c.anchors, &instants[order-1])
		c.addSlot(&instants[order-1])
	}
	for at := reads; at < len(instants); at++ {
		c.addSlot(&instants[at])
	}
	n := len(c.slots)
	c.makeRoom()
	for range next() {
		z := &zone{size: n, bounds: make([]int64, n*n), marked: next() == 1}
		for i := range z.bounds {
			z.bounds[i] = Unbounded
			if code := next() - 1; code >= 0 {
				z.bounds[i] = code>>1 ^ -(code & 1)
			}
		}
		c.zones = append(c.zones, z)
	}
	return instants, data
}
