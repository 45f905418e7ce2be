package conform

import "github.com/orderchk/orderchk/semantics/timing"

// The program's count of a span can differ from the timers' by 1 ms, since its milliseconds begin at
// other instants. It can differ by coarseLag only if libuv reads a coarse clock; see the rule "clock".
const coarseLag = 2

// readings are the program's own looks at Date and performance.now.
type readings struct {
	lag   int   // how far they may differ from the timers' clock
	reads []int // the timeline's read for each
	spans []span
}

// A span says that a read is at least ms later than another, by the program's clock.
type span struct{ later, earlier, ms int }

func (l *layout) useClock(e timing.Entry) {
	if e.Kind == timing.Read {
		l.reads = append(l.reads, l.read())
		return
	}
	earlier, later := l.reads[e.Earlier], l.reads[e.Later]
	switch e.Kind {
	case timing.Long:
		l.requireSpan(span{later, earlier, e.MS})
	case timing.Short:
		l.requireSpan(span{earlier, later, 1 - e.MS})
	default:
		if last := l.read(); last > earlier && l.choose() {
			l.requireSpan(span{last, earlier, e.MS}) // the script has waited instead
			return
		}
		// Date's milliseconds begin at other instants than the timers', so a wait on it is usually one short.
		ms := e.MS
		if e.Kind == timing.WaitedWall && !l.choose() {
			ms--
		}
		for l.lag == coarseLag && ms > e.MS-coarseLag && l.choose() {
			ms--
		}
		l.busyWait(earlier, ms)
	}
}

func (l *layout) requireSpan(s span) {
	l.spans = append(l.spans, s)
	l.require(s.later, s.earlier, s.ms-l.lag)
}

// partReadings adds a millisecond to each span where there is room, so that it holds wherever Date's begin.
func (l *layout) partReadings() {
	for _, s := range l.spans {
		_ = l.try(s.later, s.earlier, s.ms+1) || l.try(s.later, s.earlier, s.ms)
	}
}

// latePoints returns where a reading must show a millisecond more than the timers' clock does.
func (l *layout) latePoints() []string {
	points := []string{}
	for _, s := range l.spans {
		if point := l.points[s.later]; l.times[s.later]-l.times[s.earlier] < s.ms && point != "" {
			points = append(points, point)
		}
	}
	return points
}
