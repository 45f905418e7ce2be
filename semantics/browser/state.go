package browser

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/timing"
)

// A loop is the event loop of the page or of one worker. Each has a clock of its own,
// so that to the others it is like I/O, which takes any time.
type loop struct {
	index int
	time  *timing.Time
	clock *clock.Clock // that of time
	state
}

// state is what a loop keeps between steps, besides its time. Every field belongs in [loop.transfer].
type state struct {
	queues   []queue
	timers   []timer // in the order of their starts
	frame    []value // requests for the next frame
	frameBy  clock.Term
	idle     []value // requests for idle time
	idleBy   clock.Term
	idleOpen int // how many of them an idle period may have taken up
	posted   []postedTask
	contexts contextSet
	requests []request
	luck     hosting.Luck
	habits   habit

	// These last for one task, whose microtasks may take several steps.
	inTask    bool
	nesting   bounds  // of the running timer
	tick      timer   // the running interval, if it has an id
	frameLeft []value // the requests that the running frame has yet to serve
	rejected  []value // promises that were rejected without a handler, and have no task yet
	loadKnown bool    // load is exactly the next stage

	parsing  bool  // the parser has more to do, so no stage can be next
	load     stage // the earliest stage that may be next
	deferred []value

	worker workerState
	outbox []value

	// inOrder is how many of the first timers are known to precede each the next. It only saves work, and is not kept.
	inOrder int

	// dom is undefined while it holds nothing.
	dom value
}

// addLoop adds an empty loop.
func (h *Host) addLoop() *loop {
	index := len(h.loops)
	if index == len(h.made) {
		time := timing.New(h.options.MaxStall, 0)
		time.Coarse = true
		h.made = append(h.made, &loop{index: index, time: time, clock: time.Clock})
	}
	h.loops = h.made[:index+1]
	l := h.loops[index]
	l.state = state{}
	l.time.Reset()
	return l
}

// timed reports whether anything in the state depends on the clock.
func (l *loop) timed() bool {
	for _, t := range l.timers {
		if t.due.At != nil {
			return true
		}
	}
	return l.time.HasReadings() || l.frameBy.At != nil || l.idleBy.At != nil || len(l.requests) > 0 || l.tick.due.At != nil
}

// tidy drops what can no longer matter, so that states with the same future are equal.
func (h *Host) tidy() {
	h.loosenDeadlines()
	for _, l := range h.loops {
		if l.timed() {
			l.time.AgeReadings()
			h.codec.Collect(l.clock, l.transfer)
		}
	}
}

// Save appends the state of each loop.
func (h *Host) Save(_ *machine, saved []value) []value {
	for _, l := range h.loops {
		saved = h.codec.Save(saved, l.clock, l.timed(), l.transfer)
	}
	return saved
}

// Load replaces the state with what Save gave.
func (h *Host) Load(_ *machine, saved []value) {
	for h.loops = nil; len(saved) > 0; {
		l := h.addLoop()
		saved = h.codec.Load(saved, l.clock, l.transfer)
	}
	h.loop = h.loops[0]
}

// transfer passes every part of the state to c, which saves it, loads it or notes its instants.
func (l *loop) transfer(c *hosting.Codec) {
	hosting.Each(c, &l.queues, func(q *queue) {
		hosting.Number(c, &q.source)
		c.Value(&q.port)
		hosting.Each(c, &q.tasks, c.Value)
	})
	hosting.Each(c, &l.timers, func(t *timer) { t.transfer(c) })
	hosting.Each(c, &l.frame, c.Value)
	c.Term(&l.frameBy)
	hosting.Each(c, &l.idle, c.Value)
	c.Term(&l.idleBy)
	hosting.Number(c, &l.idleOpen)
	hosting.Each(c, &l.posted, func(t *postedTask) { t.transfer(c) })
	hosting.Number(c, &l.contexts)
	hosting.Number(c, &l.habits)
	hosting.Each(c, &l.requests, func(r *request) {
		c.Value(&r.task)
		c.Term(&r.by)
	})
	if c.Flag(&l.inTask); l.inTask {
		l.nesting.transfer(c)
		l.tick.transfer(c)
		hosting.Each(c, &l.frameLeft, c.Value)
		hosting.Each(c, &l.rejected, c.Value)
		c.Flag(&l.loadKnown)
	}
	c.Flag(&l.parsing)
	hosting.Number(c, &l.load)
	hosting.Each(c, &l.deferred, c.Value)
	if l.index > 0 {
		l.worker.transfer(c)
	}
	hosting.Each(c, &l.outbox, c.Value)
	c.Value(&l.dom)
	l.luck.Transfer(c)
	l.time.Transfer(c)
}

// native returns the function that a template describes.
func native(m *machine, template *semantics.Builtin) value { return m.Intrinsic(template).Value() }
