package explore

// A step that drops the last reference to an owner also removes the owner's cells,
// so that states which differ only in what nothing can reach are equal.
//
// Soundness: a system reaches a cell only through a reference, so no later step can
// miss what is removed. "Was that the last reference?" and the removed cells are
// reads like any other, so a remembered effect applies only where it is right.
// Owners that refer to each other in a ring are kept, which costs states, not answers.

// A countChange is how a step changes the number of references to an owner.
type countChange struct {
	owner   uint32
	delta   int32
	suspect bool // it waits to be checked
	dead    bool
}

// collect works out the step's changes to reference counts, and removes what it orphans.
func (st *Step) collect() {
	s := st.space
	var buffer [16]int32
	suspects := buffer[:0]
	add := func(owners []uint32, delta int32) {
		for _, id := range owners {
			info := &s.words[s.owners[id].count]
			if info.written != st.writing {
				info.written, info.position = st.writing, int32(len(st.counts))
				st.counts = append(st.counts, countChange{owner: id})
			}
			c := &st.counts[info.position]
			if c.delta += delta; delta <= 0 && !c.suspect {
				c.suspect, suspects = true, append(suspects, info.position)
			}
		}
	}
	add(st.named, 0)
	fresh := int32(len(st.counts))
	add(st.task.refs, -1)
	for _, t := range st.spawns {
		add(t.refs, 1)
	}
	for _, w := range st.writes {
		add(s.data[s.values[w.word]].refs, -1)
		add(s.data[w.value].refs, 1)
	}
	for next := 0; next < len(suspects); next++ { //nolint:intrange // the loop adds suspects
		c := &st.counts[suspects[next]]
		o := s.owners[c.owner]
		c.suspect = false
		if c.dead || c.delta > 0 || suspects[next] >= fresh && (c.delta == 0 || !st.equals(o.count, uint32(-c.delta))) {
			continue
		}
		c.dead = true
		for _, word := range o.cells {
			if word != 0 {
				add(s.data[st.remove(word)].refs, -1)
			}
		}
	}
}

// remove clears a cell, and returns what the step would have left in it.
func (st *Step) remove(word uint32) uint32 {
	value := st.read(word)
	if info := &st.space.words[word]; info.written == st.writing {
		value = st.writes[info.position].value
	}
	if value != 0 {
		st.set(word, 0)
	}
	return value
}
