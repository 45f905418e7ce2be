package explore

import "math/bits"

// A table maps fingerprints to non-zero numbers, in 20 bytes an entry. It grows by
// splitting one segment at a time (extendible hashing), so it never holds an old
// copy of itself and leaves no garbage. Go's map takes twice the memory and time.
type table struct {
	directory []segment // indexed by the low bits of a key; a segment may appear many times
	spare     [segmentBits + 1][][]entry
	warm      uint32 // keeps the loads of prefetch from being optimised away
}

type segment struct {
	entries []entry // a power of two of them, probed linearly
	*fill
}

type fill struct {
	used  int
	depth int // how many low bits its keys share
}

type entry struct {
	key   [4]uint32
	value uint32
}

const (
	firstSegmentBits = 5
	segmentBits      = 12
)

func packKey(f fingerprint) [4]uint32 {
	return [4]uint32{uint32(f.lo), uint32(f.lo >> 32), uint32(f.hi), uint32(f.hi >> 32)}
}

// reset empties t, and keeps its memory. A table must be reset before its first use.
func (t *table) reset() {
	if len(t.directory) == 1 && len(t.directory[0].entries) == 1<<firstSegmentBits {
		if only := t.directory[0]; only.used > 0 {
			clear(only.entries)
			only.used = 0
		}
		return
	}
	for i, s := range t.directory {
		if i < 1<<s.depth {
			t.release(s.entries)
		}
	}
	t.directory = append(t.directory[:0], segment{t.allocate(firstSegmentBits), &fill{}})
}

func (t *table) allocate(size int) []entry {
	spare := t.spare[size]
	if len(spare) == 0 {
		return make([]entry, 1<<size)
	}
	entries := spare[len(spare)-1]
	t.spare[size] = spare[:len(spare)-1]
	clear(entries)
	return entries
}

func (t *table) release(entries []entry) {
	size := bits.TrailingZeros(uint(len(entries)))
	t.spare[size] = append(t.spare[size], entries)
}

func (t *table) segment(f fingerprint) *segment {
	return &t.directory[f.lo&uint64(len(t.directory)-1)]
}

// slot returns the entry that holds key, or the empty one where it belongs.
func (s *segment) slot(key [4]uint32) *entry {
	mask := uint32(len(s.entries) - 1)
	for i := key[2]; ; i++ {
		if e := &s.entries[i&mask]; e.value == 0 || e.key[0] == key[0] && e.key == key {
			return e
		}
	}
}

// prefetch starts to load the entry of f. A batch of them overlaps its cache misses.
func (t *table) prefetch(f fingerprint) {
	s := t.segment(f)
	t.warm += s.entries[uint32(f.hi)&uint32(len(s.entries)-1)].value
}

// get returns the value of f, or 0.
func (t *table) get(f fingerprint) uint32 { return t.segment(f).slot(packKey(f)).value }

// add gives f a value unless it has one. It returns the value that f had, or 0.
func (t *table) add(f fingerprint, value uint32) uint32 {
	s, key := t.segment(f), packKey(f)
	e := s.slot(key)
	if e.value != 0 {
		return e.value
	}
	*e = entry{key, value}
	if s.used++; s.used*16 > len(s.entries)*13 {
		t.grow(*s, key[0])
	}
	return 0
}

// grow doubles a small segment, or splits a full-sized one. member is part of one of its keys.
func (t *table) grow(old segment, member uint32) {
	if size := bits.TrailingZeros(uint(len(old.entries))); size < segmentBits {
		t.directory[0] = segment{t.allocate(size + 1), &fill{}}
	} else {
		stride := 1 << old.depth
		if stride == len(t.directory) {
			t.directory = append(t.directory, t.directory...)
		}
		var halves [2]segment
		for i := range halves {
			halves[i] = segment{t.allocate(segmentBits), &fill{depth: old.depth + 1}}
		}
		for i := int(member) & (stride - 1); i < len(t.directory); i += stride {
			t.directory[i] = halves[i>>old.depth&1]
		}
	}
	for i := range old.entries {
		if e := &old.entries[i]; e.value != 0 {
			s := &t.directory[int(e.key[0])&(len(t.directory)-1)]
			*s.slot(e.key) = *e
			s.used++
		}
	}
	t.release(old.entries)
}
