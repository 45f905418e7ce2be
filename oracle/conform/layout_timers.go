package conform

import "slices"

// timerLists mirrors Node's lists (lib/internal/timers.js), with each time as the number of a read of the clock.
type timerLists struct {
	lists    []*timerList // in order of their ids
	current  *timerList   // of the latest timer in this pass
	pass     int          // the read that began this pass
	period   int          // the read that began the running interval's next period
	loopTime int          // libuv's latest read

	// After a pass, the native timer is set for at least 1 ms after the loop time: Environment::RunTimers in src/env.cc.
	rearmed int  // that loop time
	floored bool // it is later than its pass began, so it may hold the next one back
	fired   bool // the native timer has fired in this timers phase
}

type timerList struct {
	delay  int
	key    int // the list is due its delay after this
	starts []int
}

// stale reports whether the list's key is that of a timer that was cleared or refreshed.
func (l *timerList) stale() bool { return len(l.starts) == 0 || l.starts[0] != l.key }

func (t *timerLists) list(delay int) *timerList {
	for _, list := range t.lists {
		if list.delay == delay {
			return list
		}
	}
	return &timerList{delay: delay}
}

func (t *timerLists) insert(delay, start int) {
	list := t.list(delay)
	if !slices.Contains(t.lists, list) {
		list.key, t.lists = start, append(t.lists, list)
	}
	list.starts = append(list.starts, start)
}

func (t *timerLists) unlink(delay, index int) {
	if list := t.list(delay); index < len(list.starts) {
		list.starts = slices.Delete(list.starts, index, index+1)
	}
}

func (t *timerLists) settle(list *timerList) {
	t.lists = slices.DeleteFunc(t.lists, func(other *timerList) bool { return other == list })
	if len(list.starts) > 0 {
		list.key, t.lists = list.starts[0], append(t.lists, list)
	}
}

func (t *timerLists) rearm() { t.rearmed, t.floored = t.loopTime, t.loopTime > t.pass }

func (l *layout) readLoopTime() int {
	l.loopTime = l.read()
	return l.loopTime
}

func (l *layout) startPass() { l.pass, l.current, l.fired = l.readLoopTime(), nil, false }

// repeatPass starts another pass, for which the last drain must have moved the loop time to the native timer's deadline.
func (l *layout) repeatPass() {
	l.endPass()
	l.require(l.loopTime, l.rearmed, 1)
	if at := slices.IndexFunc(l.lists, func(*timerList) bool { return !l.choose() }); at >= 0 {
		l.require(l.loopTime, l.lists[at].key, l.lists[at].delay)
	}
	l.startPass()
}

// fire requires that the native timer is due in this timers phase.
func (l *layout) fire() {
	if !l.fired && l.floored {
		l.require(l.pass, l.rearmed, 1)
	}
	l.fired = true
}

func (l *layout) advanceToTimers() {
	for l.phase != timers {
		l.advance()
	}
}

func (l *layout) runTimer(delay, index int) {
	list := l.list(delay)
	start := list.starts[index]
	// A timer that was started during a pass is never due in it.
	if l.phase == timers && (start > l.pass || (l.idle || l.checks > 0) && l.choose()) {
		l.advance()
	}
	l.advanceToTimers()
	// A pass that runs nothing can still be the first, or give a list its real deadline and so its place in a tie.
	for range l.lists {
		matters := l.inFirstPass() || slices.ContainsFunc(l.lists, (*timerList).stale)
		if l.fired || !l.idle && l.checks == 0 || !matters || !l.choose() {
			break
		}
		l.advance()
		l.advanceToTimers()
	}
	l.checks, l.idle = 0, false
	l.fire()
	l.require(l.pass, start, delay)
	if list != l.current {
		l.closeCurrent()
		l.rekeyOthers(list)
		l.lookAt(list)
		l.current = list
	}
	l.unlink(delay, index)
}

// lookAt requires that a list is the next that the pass looks at: it is due, and has the smallest key.
func (l *layout) lookAt(list *timerList) {
	l.require(l.pass, list.key, list.delay)
	tie := 1 // an older list wins one
	for _, other := range l.lists {
		if other == list {
			tie = 0
		} else {
			l.require(other.key, list.key, list.delay-other.delay+tie)
		}
	}
}

// rekeyOthers lets other lists that are stale be looked at first, and so take their real deadlines.
func (l *layout) rekeyOthers(list *timerList) {
	for {
		at := slices.IndexFunc(l.lists, func(other *timerList) bool {
			return other != list && other.stale() && other.key < l.pass && l.choose()
		})
		if at < 0 {
			return
		}
		other := l.lists[at]
		l.fire()
		l.lookAt(other)
		l.settle(other)
		l.notDue(other)
		l.rearm()
	}
}

func (l *layout) notDue(list *timerList) {
	if len(list.starts) > 0 || slices.Contains(l.lists, list) {
		l.require(list.key, l.pass, 1-list.delay)
	}
}

// closeCurrent requires that the list of the latest timer has no more that are due.
func (l *layout) closeCurrent() {
	if l.current != nil {
		l.notDue(l.current)
	}
	l.current = nil
}

// endPass requires that no further timer runs: none is due, or the native timer is not.
func (l *layout) endPass() {
	if l.phase != timers {
		return
	}
	if !l.fired && l.floored && len(l.lists) > 0 && l.choose() {
		l.require(l.rearmed, l.pass, 0)
		return
	}
	l.closeCurrent()
	l.rekeyOthers(nil)
	for _, list := range l.lists {
		l.notDue(list)
	}
}
