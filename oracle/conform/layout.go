package conform

import (
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/semantics/node"
)

// A layout is one attempt to fit a run into turns and times.
type layout struct {
	plan
	timeline
	timerLists
	readings
	phase  phase
	checks int  // that the model has passed since the latest callback
	idle   bool // the model has not said whether a turn comes before the next

	counts    map[string]int // of the points of each kind so far
	throws    int
	newPort   bool  // one has been made in this turn's poll, so the model's next turn cannot be left out
	bare      []int // the turns whose polls are bare
	trips     []trip
	calls     int
	completed trip
	further   bool

	turned []int // the choices, counted from 0, at which to take the other branch
	asked  int
	laid   int // entries so far
}

// A trip is one round trip of an I/O call.
type trip struct {
	call  int
	turn  int  // the number of check phases before it was submitted
	first bool // of its call
	held  bool // it was submitted during a poll, too late for that one
}

// lay goes through a run. If strict is set, it stops at the first constraint that cannot be met.
func lay(entries []entry, turned []int, lag int, strict bool) *layout {
	l := &layout{
		plan:     plan{Rests: []int{}, Restarts: []int{}, Skips: []int{}, Polls: map[int]*poll{}, Postponed: map[int]int{}, Order: [][2]int{}},
		readings: readings{lag: lag}, phase: dry, counts: map[string]int{}, turned: turned,
	}
	l.reach("start")
	for at, e := range entries {
		switch l.laid = at; {
		case l.broken && strict:
			return l
		case e.thrown:
			l.throws++
		case e.further:
			l.goFurther()
		case e.callback == timers:
		case e.callback == pool:
			l.complete()
		case e.callback != none:
			l.moveTo(e.callback)
		case e.Kind == node.TimerUnlinked && runsNext(entries[at+1:]):
			l.runTimer(e.Delay, e.Index)
		default:
			l.apply(e.Entry)
		}
	}
	return l
}

// runsNext reports whether the timer that was just unlinked is about to run.
func runsNext(rest []entry) bool {
	if len(rest) > 1 && rest[0].Kind == node.PeriodStarted {
		rest = rest[1:]
	}
	return len(rest) > 0 && rest[0].callback == timers
}

// choose returns false, unless that led an earlier layout nowhere.
func (l *layout) choose() bool {
	l.asked++
	return slices.Contains(l.turned, l.asked-1)
}

// reach passes the next point of a kind that js/planned.js counts.
func (l *layout) reach(kind string) {
	l.counts[kind]++
	l.point = kind + strconv.Itoa(l.counts[kind])
}

func (l *layout) apply(e node.Entry) {
	switch e.Kind {
	case node.Wrote:
		l.reach("line")
	case node.TimerStarted:
		l.reach("timer")
		l.insert(e.Delay, l.readLoopTime())
		l.reach("started")
	case node.PeriodStarted:
		l.reach("period")
		l.period = l.readLoopTime()
	case node.IntervalQueued:
		l.insert(e.Delay, l.period)
	case node.TimerUnlinked:
		l.unlink(e.Delay, e.Index)
	case node.TimerEnded:
		l.rearm()
	case node.ListSettled:
		if list := l.list(e.Delay); list == l.current || len(list.starts) == 0 {
			l.settle(list)
		}
	case node.ClockUsed:
		l.useClock(e.Clock)
	case node.LoopIdle:
		l.idle = true
	case node.CheckStarted:
		l.checks++
	case node.CheckRestarted:
		l.Restarts = append(l.Restarts, l.throws)
	case node.LeftoversFollow:
		l.Skips = append(l.Skips, l.throws)
	case node.ImmediatesDropped:
		l.broken = l.broken || l.inFirstPass() && l.checks == 0
	case node.LeftoversWait:
		l.moveToBarePoll()
	case node.LeftoversDrained:
		l.moveToBarePoll()
		l.IO = true
		l.deliver(0)
	case node.PortOpenedInPoll:
		l.newPort = true
	case node.StartedInPoll:
		l.phase = pool
	case node.PassRepeated:
		l.repeatPass()
	case node.TripSubmitted:
		t := trip{call: l.completed.call, turn: l.Turns, held: l.phase == pool || l.phase == messages}
		if !l.further {
			l.calls++
			t.call, t.first = l.calls, true
		}
		l.trips, l.further, l.IO = append(l.trips, t), false, true
	case node.TripCompleted:
		l.completed = l.trips[e.Index]
	}
}

// moveTo goes on to the next callback, which is not a timer's.
func (l *layout) moveTo(target phase) {
	switch target {
	case dry:
		if l.phase == dry && l.checks == 0 && len(l.Rests) > 0 {
			break
		}
		for l.phase != timers && l.phase != dry || l.checks > 0 || l.inFirstPass() && len(l.lists) > 0 {
			l.advance()
		}
		l.endPass()
		l.phase, l.Rests = dry, append(l.Rests, l.Turns)
	case pool:
		// A turn that this callback does not need may still put it in one poll with the next.
		if l.idle && l.phase == pool && l.choose() {
			l.advance()
		}
		for l.phase != pool || l.checks > 0 && (l.newPort || l.choose()) {
			l.advance()
		}
	default:
		for l.phase != target || l.checks > 0 {
			l.advance()
		}
	}
	l.checks, l.idle = 0, false
}

func (l *layout) moveToBarePoll() {
	if l.moveTo(pool); !l.poll().Bare {
		l.poll().Bare, l.bare = true, append(l.bare, l.Turns)
	}
}

// inFirstPass reports whether this is the timers phase before the first turn, which a whole turn always follows.
func (l *layout) inFirstPass() bool {
	return l.phase == timers && (l.Turns == 0 || slices.Contains(l.Rests, l.Turns))
}

// advance enters the next phase.
func (l *layout) advance() {
	switch l.phase {
	case timers:
		l.endPass()
		l.phase = pool
	case closing, dry:
		l.phase = timers
		l.startPass()
	default:
		if l.phase++; l.phase == check {
			// A check phase that the run does not have could run its immediates too soon.
			l.broken = l.broken || l.checks == 0 && !l.idle
			l.Turns, l.checks, l.newPort = l.Turns+1, max(l.checks-1, 0), false
			l.reach("turn")
		}
	}
}

// poll returns the plan for the poll phase of this turn.
func (l *layout) poll() *poll {
	if l.Polls[l.Turns] == nil {
		l.Polls[l.Turns] = &poll{}
	}
	return l.Polls[l.Turns]
}

// complete puts the trip that has just completed in a poll. It gives a result, unless a further trip follows.
func (l *layout) complete() {
	if l.phase == pool && l.completed.held && l.completed.turn == l.Turns {
		l.advance()
	}
	l.moveTo(pool)
	if l.completed.turn == l.Turns {
		l.poll().Last = max(l.poll().Last, l.completed.call)
	}
	if l.completed.first {
		l.postpone(l.completed)
	}
	l.deliver(l.completed.call)
}

// postpone keeps a call out of the bare polls that come before the one that completes its first trip.
func (l *layout) postpone(t trip) {
	for _, bare := range slices.Backward(l.bare) {
		if bare < t.turn || bare == t.turn && t.held {
			return
		}
		if bare < l.Turns {
			l.Postponed[t.call] = bare + 1
			return
		}
	}
}

// goFurther takes back the result of the trip that has just completed. Its callback still lets waiting ticks run.
func (l *layout) goFurther() {
	l.further, l.Order = true, l.Order[:len(l.Order)-1]
	if l.poll().Results--; l.poll().Bare {
		l.deliver(0)
	}
}

func (l *layout) deliver(call int) {
	l.poll().Results++
	l.Order = append(l.Order, [2]int{l.Turns, call})
}
