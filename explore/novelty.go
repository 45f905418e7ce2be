package explore

// Looking a state up is a miss in the processor's caches, and often the largest cost
// of a search. In many spaces most states have just one way in. So once an effect has
// led to new states many times in a row, only a sample of its states is stored.
//
// Soundness: a state that is not stored can only be searched again, never skipped.
// Repeated work soon meets a sampled state, and the effect that met it loses its
// trust. A cycle is met too, since some depths are always sampled, and then the
// search starts again with everything stored, as finding components requires.

// A novelty counts how many times in a row an effect has led to a new state.
type novelty int8

const (
	trustedNovelty novelty = 120
	sampleEvery            = 16
)

func (n novelty) trusted() bool { return n == trustedNovelty }

func (n *novelty) note(isNew bool) {
	if !isNew {
		*n = -trustedNovelty
	} else if *n < trustedNovelty {
		*n++
	}
}

// worthStoring reports whether to look up and store the state that e leads to.
func (s *Space) worthStoring(e *effect, key fingerprint, depth int) bool {
	if !e.novelty.trusted() || s.reduction.abandoned || key.hi>>32%sampleEvery == 0 || depth%sampleEvery == 0 {
		return true
	}
	s.reduction.used = true
	return false
}
