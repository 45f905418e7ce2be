package conform

import (
	"cmp"
	"slices"
)

// A timeline is the reads of the clock in one run, each at the earliest time that the constraints so far allow.
type timeline struct {
	times  []int
	after  [][]gap  // by read: the reads that must be some time after it
	points []string // by read: where the script can wait for it, or "" if nowhere since the read before
	point  string   // the same, for the next read
	broken bool     // a constraint could not be met, and was dropped
}

// A gap says that a read is at least ms later than another. If ms is negative, it limits how much earlier it is.
type gap struct{ read, ms int }

// roomy is the slack, in milliseconds, from which there is no need to hurry.
const roomy = 6

// read returns the number of a read of the clock. With no point to wait at since the one before, it counts as that one.
func (t *timeline) read() int {
	if t.point == "" && len(t.times) > 0 {
		return len(t.times) - 1
	}
	return t.add()
}

func (t *timeline) add() int {
	n := len(t.times)
	t.times, t.after, t.points, t.point = append(t.times, 0), append(t.after, nil), append(t.points, t.point), ""
	if n > 0 {
		t.require(n, n-1, 0)
	}
	return n
}

// busyWait adds the end of one of the program's own waits, which comes exactly ms after a read.
// The read before it has taken any point.
func (t *timeline) busyWait(since, ms int) {
	end := t.add()
	t.require(end, since, ms)
	t.require(since, end, -ms)
}

func (t *timeline) require(later, earlier, ms int) {
	t.broken = !t.try(later, earlier, ms) || t.broken
}

// try makes one read at least ms later than another, and reports false if that contradicts the rest.
func (t *timeline) try(later, earlier, ms int) bool {
	before := map[int]int{}
	for queue := []gap{{later, t.times[earlier] + ms}}; len(queue) > 0; queue = queue[1:] {
		read, least := queue[0].read, queue[0].ms
		if t.times[read] >= least {
			continue
		}
		if read == earlier {
			for read, time := range before {
				t.times[read] = time
			}
			return false
		}
		if _, moved := before[read]; !moved {
			before[read] = t.times[read]
		}
		t.times[read] = least
		for _, g := range t.after[read] {
			queue = append(queue, gap{g.read, least + g.ms})
		}
	}
	t.after[earlier] = append(t.after[earlier], gap{later, ms})
	return true
}

// A limit is a constraint that a read comes at most some milliseconds after an earlier one.
type limit struct{ from, to, most int }

// limits returns those that the script must hurry to keep, the ones that span most reads first.
func (t *timeline) limits() []limit {
	var limits []limit
	for to, gaps := range t.after {
		for _, g := range gaps {
			if g.read < to && (g.read != to-1 || t.points[to] != "") {
				limits = append(limits, limit{g.read, to, -g.ms})
			}
		}
	}
	slices.SortStableFunc(limits, func(a, b limit) int { return cmp.Compare(b.to-b.from, a.to-a.from) })
	return limits
}

func (t *timeline) slack(l limit) int { return l.most - (t.times[l.to] - t.times[l.from]) }

// loosen moves reads later where that leaves more slack, a millisecond for each limit at a time.
// A stretch that is still short then starts just after a tick, so that it has all of its first millisecond.
func (t *timeline) loosen(limits []limit) {
	for spare := 1; spare <= roomy; spare++ {
		for _, l := range limits {
			t.try(l.from, l.to, spare-l.most)
		}
	}
	for _, l := range limits {
		if l.from > 0 && t.slack(l) < 2 {
			t.try(l.from, l.from-1, 1)
		}
	}
}

// waits returns the time for each point at which the script waits.
func (t *timeline) waits() map[string]int {
	waits := map[string]int{}
	for read, point := range t.points {
		if point != "" {
			waits[point] = t.times[read]
		}
	}
	return waits
}

// fresh returns the points that begin a short stretch and lie in no other, so that they can wait for the next tick.
func (t *timeline) fresh(limits []limit) []string {
	limits = slices.SortedFunc(slices.Values(limits), func(a, b limit) int { return cmp.Compare(a.from, b.from) })
	points, covered := []string{}, -1
	for _, l := range limits {
		if l.from > covered && t.points[l.from] != "" {
			points = append(points, t.points[l.from])
		}
		covered = max(covered, l.to)
	}
	return points
}
