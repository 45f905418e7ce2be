package ir

import "github.com/orderchk/orderchk/lang"

// maxLiveWork bounds the search for live slots, in instructions visited. Noting
// a slot at a point takes memory too, so it counts as liveEntryWork of them.
const (
	maxLiveWork   = 1 << 27
	liveEntryWork = 32
)

// findLiveSlots fills in Live for each of the function's points. It takes one slot at
// a time and walks backwards from its reads until it meets writes, so the work is
// the total length of the live ranges.
func (c *compiler) findLiveSlots() {
	fn := c.fn
	predecessors := fn.predecessors()
	pointsAt := make([][]*Point, len(fn.Code))
	for i := range fn.Points {
		p := &fn.Points[i]
		pointsAt[p.PC] = append(pointsAt[p.PC], p)
	}
	reads := make([][]int, fn.Slots)
	for pc, in := range fn.Code {
		for _, slot := range c.program.slotsRead(in) {
			reads[slot] = append(reads[slot], pc)
		}
	}
	marked := make([]int, len(fn.Code)) // one more than the last slot found live here
	for slot, work := range reads {
		if c.liveWork > maxLiveWork {
			c.err = &lang.Diagnostic{
				Kind: lang.Limit, Span: fn.Span,
				Message: "too many variables are in use across the loops and awaits of this code",
				Help:    "keep the values in an array, or split the function",
			}
			return
		}
		for len(work) > 0 {
			pc := work[len(work)-1]
			if work = work[:len(work)-1]; marked[pc] == slot+1 {
				continue
			}
			marked[pc] = slot + 1
			c.liveWork += 1 + liveEntryWork*len(pointsAt[pc])
			for _, p := range pointsAt[pc] {
				p.Live = append(p.Live, slot)
			}
			for _, before := range predecessors[pc] {
				if !fn.Code[before].overwrites(slot) {
					work = append(work, before)
				}
			}
		}
	}
}

// predecessors lists, for each instruction, those that control can come from.
func (f *Function) predecessors() [][]int {
	from := make([][]int, len(f.Code))
	for pc, in := range f.Code {
		if in.Op.fallsThrough() {
			from[pc+1] = append(from[pc+1], pc)
		}
		if in.Op.jumps() {
			from[in.A] = append(from[in.A], pc)
		}
	}
	handled := make([]bool, len(f.Code))
	for _, h := range f.Handlers {
		for pc := h.Start; pc < h.End; pc++ {
			if !handled[pc] {
				handled[pc] = true
				from[h.Target] = append(from[h.Target], pc)
			}
		}
	}
	return from
}

func (p *Program) slotsRead(in Instr) []int {
	a, b := int(in.A), int(in.B)
	switch in.Op {
	case Load, LoadBox, StoreBox, LoadMapped, StoreMapped:
		return []int{a}
	case MapArgument:
		return []int{a, b}
	case Step, Close, NextKey:
		return []int{b, b + 1}
	case Closure:
		return p.Functions[a].Captures
	default:
		return nil
	}
}

func (in Instr) overwrites(slot int) bool {
	switch in.Op {
	case Store, NewBox:
		return slot == int(in.A)
	case Iterate, IterateAsync, IterateInner, Enumerate:
		return slot == int(in.B) || slot == int(in.B)+1
	default:
		return false
	}
}
