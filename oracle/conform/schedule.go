package conform

import (
	"context"
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/semantics/node"
)

// The model's clock is symbolic, and does not tell apart times that print the same. So a run's
// callbacks are laid out again here, in as few turns of the loop as they fit, and each read of
// the clock is given the earliest time at which Node's timer lists do what the run needs.

// A plan tells js/planned.js when things must happen.
type plan struct {
	// Waits has the time, in milliseconds from the first, for points such as "timer2": just before the second timer starts.
	Waits map[string]int `json:"waits"`
	// Periods has the points at which an interval starts a period.
	Periods []string `json:"periods"`
	// Turns is the number of check phases. After those in Rests the loop runs dry.
	Turns int   `json:"turns"`
	Rests []int `json:"rests"`
	// Polls has the poll phases that complete I/O, by the number of check phases before them.
	Polls map[int]*poll `json:"polls"`
	// Order has a poll and a call, counted from 1, for each I/O result.
	Order [][2]int `json:"order"`
	IO    bool     `json:"io"`
	Hold  bool     `json:"hold"`

	hurried bool // some stretch of the run has a millisecond or two at most
}

type poll struct {
	Results int  `json:"results"`
	Last    int  `json:"last"`  // the last of its calls to be made since the check phase before, if any
	Hurry   bool `json:"hurry"` // a timer that must not fire yet is nearly due

	read int // the first read of the clock after it
}

// A phase is a part of a turn of the loop, in order.
type phase int

const (
	none phase = iota
	timers
	pool
	messages
	check
	closing
	dry // the main script, or beforeExit
)

// A trip is one round trip of an I/O call.
type trip struct {
	call int
	turn int  // the number of check phases before it was submitted
	held bool // it was submitted during a poll, too late for that one
}

// A layout is one attempt to fit a run into turns and times.
type layout struct {
	plan
	timeline
	timerLists
	phase  phase
	checks int  // that the model has passed since the latest callback
	idle   bool // the model has not said whether a turn comes before the next timer

	starts, lines int
	trips         []trip
	calls         int
	completed     trip
	further       bool

	choices []bool // the alternatives to take, in order
	asked   int
}

// mostLayouts bounds the search for a layout that keeps every constraint.
const mostLayouts = 2000

func schedule(ctx context.Context, entries []entry) (plan, error) {
	var choices []bool
	for range mostLayouts {
		l := lay(entries, choices, true)
		if err := ctx.Err(); err != nil {
			return plan{}, err
		}
		if !l.broken {
			return l.finish(), nil
		}
		// Take the other branch of the latest choice that has one left.
		choices = l.choices[:l.asked]
		for len(choices) > 0 && choices[len(choices)-1] {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			break
		}
		choices[len(choices)-1] = true
	}
	// It needs a pause where no script can make one. The nearest plan leaves that to chance.
	return lay(entries, nil, false).finish(), nil
}

// lay goes through a run. If strict is set, it stops at the first constraint that cannot be met.
func lay(entries []entry, choices []bool, strict bool) *layout {
	l := &layout{plan: plan{Periods: []string{}, Rests: []int{}, Polls: map[int]*poll{}, Order: [][2]int{}}, phase: dry, choices: choices}
	for at, e := range entries {
		switch {
		case l.broken && strict:
			return l
		case e.line:
			l.lines++
			l.offer("line"+strconv.Itoa(l.lines), false)
		case e.further:
			l.further, l.Order = true, l.Order[:len(l.Order)-1]
			l.Polls[l.Turns].Results--
		case e.callback == timers:
		case e.callback != none:
			l.moveTo(e.callback)
		case e.Kind == node.TimerUnlinked && runsNext(entries[at+1:]):
			l.runTimer(e.Delay, e.Index)
		default:
			l.apply(e.Entry)
		}
	}
	if l.phase != dry || l.checks > 0 {
		l.moveTo(dry)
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

// choose returns false the first time that a layout gets here, and true if that led nowhere.
func (l *layout) choose() bool {
	if l.asked++; l.asked > len(l.choices) {
		l.choices = append(l.choices, false)
	}
	return l.choices[l.asked-1]
}

func (l *layout) apply(e node.Entry) {
	switch e.Kind {
	case node.TimerStarted:
		l.starts++
		l.offer("timer"+strconv.Itoa(l.starts), true)
		l.insert(e.Delay, l.read())
		l.offer("started"+strconv.Itoa(l.starts), true)
	case node.PeriodStarted:
		l.period = l.read()
		l.Periods = append(l.Periods, l.pointOf(l.period))
	case node.IntervalQueued:
		l.insert(e.Delay, l.period)
	case node.TimerUnlinked:
		l.unlink(e.Delay, e.Index)
	case node.ListSettled:
		if list := l.list(e.Delay); list == l.current || len(list.starts) == 0 {
			l.settle(list)
		}
	case node.LoopIdle:
		l.idle = true
	case node.CheckStarted:
		l.checks++
	case node.TripSubmitted:
		t := trip{call: l.completed.call, turn: l.Turns, held: l.phase == pool || l.phase == messages}
		if !l.further {
			l.calls++
			t.call = l.calls
		}
		l.trips, l.further, l.IO = append(l.trips, t), false, true
	case node.TripCompleted:
		l.completed = l.trips[e.Index]
	}
}

// moveTo goes on to the next callback, which is not a timer's.
func (l *layout) moveTo(target phase) {
	again := l.phase == pool && l.completed.held && l.completed.turn == l.Turns
	switch target {
	case dry:
		for l.phase != timers && l.phase != dry || l.checks > 0 {
			l.advance()
		}
		l.endPass()
		l.phase, l.Rests = dry, append(l.Rests, l.Turns)
	case pool:
		if again {
			l.advance()
		}
		for l.phase != pool {
			l.advance()
		}
		l.complete()
	default:
		for l.phase != target || l.checks > 0 {
			l.advance()
		}
	}
	l.checks, l.idle = 0, false
}

// complete puts the trip that has just completed in this poll. It gives a result, unless a further trip follows.
func (l *layout) complete() {
	if l.Polls[l.Turns] == nil {
		l.Polls[l.Turns] = &poll{read: len(l.times) - 1}
	}
	p := l.Polls[l.Turns]
	if p.Results++; l.completed.turn == l.Turns {
		p.Last = max(p.Last, l.completed.call)
	}
	l.Order = append(l.Order, [2]int{l.Turns, l.completed.call})
}

// advance enters the next phase.
func (l *layout) advance() {
	switch l.phase {
	case timers:
		l.endPass()
		l.phase = pool
	case closing, dry:
		l.phase = timers
		l.pass, l.current = l.read(), nil
	default:
		if l.phase++; l.phase == check {
			l.Turns, l.checks = l.Turns+1, max(l.checks-1, 0)
			l.offer("turn"+strconv.Itoa(l.Turns), true)
		}
	}
}

func (l *layout) runTimer(delay, index int) {
	list := l.list(delay)
	start := list.starts[index]
	// A timer that was started during a pass is never due in it.
	if l.phase == timers && (start > l.pass || (l.idle || l.checks > 0) && l.choose()) {
		l.advance()
	}
	for l.phase != timers {
		l.advance()
	}
	l.checks, l.idle = 0, false
	l.require(l.pass, start, delay)
	if list != l.current {
		l.closeCurrent()
		l.require(l.pass, list.key, delay)
		l.rekeyOthers(list)
		tie := 1 // an older list wins one
		for _, other := range l.lists {
			if other == list {
				tie = 0
			} else {
				l.require(other.key, list.key, delay-other.delay+tie)
			}
		}
		l.current = list
	}
	l.unlink(delay, index)
}

// rekeyOthers lets each other list whose head was cleared be looked at first, and so take its real deadline.
func (l *layout) rekeyOthers(list *timerList) {
	for _, other := range slices.Clone(l.lists) {
		if other != list && (len(other.starts) == 0 || other.starts[0] != other.key) && other.key < l.pass && l.choose() {
			l.require(l.pass, other.key, other.delay)
			l.settle(other)
			l.notDue(other)
		}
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

func (l *layout) endPass() {
	if l.phase != timers {
		return
	}
	l.closeCurrent()
	l.rekeyOthers(nil)
	for _, list := range l.lists {
		l.notDue(list)
	}
}

func (l *layout) finish() plan {
	limits := l.limits()
	l.loosen(limits)
	l.Waits = l.waits()
	l.hurried = slices.ContainsFunc(limits, func(t limit) bool { return l.slack(t) < 3 })
	for _, p := range l.Polls {
		p.Hurry = slices.ContainsFunc(limits, func(t limit) bool { return t.from <= p.read && p.read <= t.to && l.slack(t) < roomy })
	}
	if len(l.Waits) == 0 && !l.IO {
		l.Turns = 0
	}
	return l.plan
}

// timerLists mirrors Node's lists, with each time as the number of a read of the clock.
type timerLists struct {
	lists   []*timerList // in order of their ids
	current *timerList   // of the latest timer in this pass
	pass    int          // the read that began this pass
	period  int          // the read that began the running interval's next period
}

type timerList struct {
	delay  int
	key    int // the list is due its delay after this
	starts []int
}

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
