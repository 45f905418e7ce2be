package explore

import (
	"math/big"
	"slices"
)

// numbers stores millions of counts without pointers. Many are equal, so a small
// cache of recent ones lets most share their storage.
type numbers struct {
	words  []big.Word // each number is its length, then its words
	recent [1 << 12]uint32
	view   big.Int
	sums   []*big.Int
}

// add stores n, and returns a non-zero handle for it.
func (t *numbers) add(n *big.Int) uint32 {
	words := n.Bits()
	hash := uint64(0)
	for _, w := range words {
		hash = (hash ^ uint64(w)) * 0x9e3779b97f4a7c15
	}
	slot := &t.recent[hash>>52]
	if *slot == 0 || !slices.Equal(t.bits(*slot), words) {
		t.words = append(t.words, big.Word(len(words)))
		*slot = uint32(len(t.words))
		t.words = append(t.words, words...)
	}
	return *slot
}

func (t *numbers) bits(handle uint32) []big.Word {
	return t.words[handle:][:t.words[handle-1]]
}

// get returns a stored number, which is valid until the next call and must not be changed.
func (t *numbers) get(handle uint32) *big.Int { return t.view.SetBits(t.bits(handle)) }

// accumulator returns a number to work in, the same one each time for a depth of recursion.
func (t *numbers) accumulator(depth int) *big.Int {
	for len(t.sums) <= depth {
		t.sums = append(t.sums, new(big.Int))
	}
	return t.sums[depth]
}
