package explore

import (
	"encoding/binary"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// A fingerprint stands for a state. It is the sum of a hash for each cell and each
// task, so a step changes it by a constant, whatever the rest of the state is.
type fingerprint struct{ lo, hi uint64 }

func (a fingerprint) plus(b fingerprint) fingerprint  { return fingerprint{a.lo + b.lo, a.hi + b.hi} }
func (a fingerprint) minus(b fingerprint) fingerprint { return fingerprint{a.lo - b.lo, a.hi - b.hi} }

// hashNumbers is the hash of a fact about two numbers. what keeps the sorts of fact apart.
func hashNumbers(what byte, a, b uint32) fingerprint {
	var buf [9]byte
	buf[0] = what
	binary.LittleEndian.PutUint32(buf[1:], a)
	binary.LittleEndian.PutUint32(buf[5:], b)
	h := xxh3.Hash128(buf[:])
	return fingerprint{h.Lo, h.Hi}
}

// The sorts of fact in a fingerprint.
const (
	factCell byte = iota
	factTask
	factMonitor
)

// scramble is a bijection for each salt that destroys sums, so that its results
// can in turn be added to stand for a set or chained to stand for a list. It is a
// Feistel network over the folded multiplication of wyhash.
func (a fingerprint) scramble(salt uint32) fingerprint {
	fold := func(x, odd uint64) uint64 {
		hi, lo := bits.Mul64(x^(uint64(salt)+1)*0x9e3779b97f4a7c15, odd)
		return hi ^ lo
	}
	a.lo ^= fold(a.hi, 0xa0761d6478bd642f)
	a.hi ^= fold(a.lo, 0xe7037ed1a0b428db)
	a.lo ^= fold(a.hi, 0x8ebc6af09c88c6e3)
	return a
}

// endingHash is the fingerprint of the state after a run has ended.
func endingHash(ending Ending) fingerprint {
	h := xxh3.HashString128(string(ending))
	return fingerprint{h.Lo, h.Hi}
}
