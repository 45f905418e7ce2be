package explore

import (
	"errors"
	"math"
)

// A limited pool couples tasks that are otherwise independent, since each holds up the
// queue, and that defeats every reduction. So a search that takes long with tasks
// waiting for threads tries the same system with a thread for every task.
//
// Soundness: that allows every run that the limited pool does. If it has no cycle and
// holds no wanted run, neither does the limited pool. Any other result is ignored.

// The states that a search may visit before it tries without a limit, and during that try.
const (
	patience        = 20_000
	relaxedPatience = 400_000
)

var errQuota = errors.New("the search has visited its share of states")

// run searches from the first state.
func (f *finder) run() error {
	f.id = finders.Add(1)
	if f.options.Threads == 0 {
		return f.search(f.begin)
	}
	f.quota = patience
	err := f.search(f.begin)
	if f.quota = 0; !errors.Is(err, errQuota) {
		return err
	}
	if f.nothingWithoutLimit() {
		return nil
	}
	return f.search(f.begin)
}

// nothingWithoutLimit reports whether a pool without a limit has no run that f still wants.
func (f *finder) nothingWithoutLimit() bool {
	threads, learnt := f.threads, f.reduction
	f.threads, f.reduction, f.quota = math.MaxInt, reduction{}, relaxedPatience
	relaxed := &finder{Space: f.Space, monitor: f.monitor, id: f.id, accept: func(*Run) bool { return true }}
	err := f.search(relaxed.begin)
	// A cycle or a cut is what makes a search without a limit abandon its reduction.
	nothing := err == nil && !relaxed.done && !f.reduction.abandoned
	f.threads, f.reduction, f.quota = threads, learnt, 0
	return nothing
}

// spend takes states from the quota, if there is one. With a limited pool, only those count in which a task waits.
func (s *Space) spend(states int) {
	if s.quota > 0 && (len(s.waiting) > 0 || s.threads == math.MaxInt) {
		if s.quota -= states; s.quota <= 0 {
			panic(stop{errQuota})
		}
	}
}
