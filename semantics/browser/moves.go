package browser

import (
	"cmp"
	"math"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The choice of the next task: https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model.

// A move is something that a loop can do next.
type move struct {
	kind moveKind
	at   int // in queues, posted or timers
	site lang.Span
}

// The kinds are in the order in which an idle browser tends to take them.
type moveKind int

const (
	loadMove moveKind = iota
	queuedMove
	postedMove
	zeroTimerMove
	frameMove
	idleMove
	timerMove
)

func (mv move) isTimer() bool { return mv.kind == timerMove || mv.kind == zeroTimerMove }

// age ranks timers by their starts, and then everything else.
func (mv move) age() int {
	if mv.isTimer() {
		return mv.at
	}
	return math.MaxInt
}

// hasWork reports whether the running loop has anything to do but wait for I/O and messages.
func (h *Host) hasWork(m *machine) bool { return len(h.outbox) > 0 || h.worker.doomed || h.hasTasks(m) }

func (h *Host) hasTasks(m *machine) bool {
	return h.busy() || len(h.timers) > 0 || len(h.frame) > 0 || len(h.idle) > 0 || h.nextAudible(m) != loaded
}

// busy reports whether a task is runnable, so that the loop does not wait.
func (l *loop) busy() bool { return len(l.queues) > 0 || len(l.posted) > 0 }

// readyMoves appends the tasks that are runnable whatever the time.
func (l *loop) readyMoves(moves []move) []move {
	for at, q := range l.queues {
		moves = append(moves, move{queuedMove, at, siteOf(q.tasks[0])})
	}
	if at := l.nextPosted(); at >= 0 {
		moves = append(moves, move{postedMove, at, siteOf(l.posted[at].task)})
	}
	return moves
}

// moves lists what can run next, the likeliest first.
func (h *Host) moves(m *machine) []move {
	moves := h.timerMoves(h.readyMoves(nil))
	if h.nextAudible(m) != loaded {
		moves = append(moves, move{kind: loadMove})
	}
	if len(h.frame) > 0 {
		moves = append(moves, move{kind: frameMove, site: siteOf(h.frame[0])})
	}
	if h.idleOpen > 0 {
		moves = append(moves, move{kind: idleMove, site: siteOf(h.idle[0])})
	}
	if h.options.MaxStall == Any {
		// This search is for unusual runs. It must not begin by putting off an old timer for as long as new tasks come.
		slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.age(), b.age()) })
		return moves
	}
	// What is ready at once tends to run in the order of its calls, for which their places stand in.
	atOnce := func(mv move) bool { return mv.kind >= queuedMove && mv.kind <= zeroTimerMove }
	slices.SortStableFunc(moves, func(a, b move) int {
		if atOnce(a) && atOnce(b) {
			return cmp.Compare(a.site.Start, b.site.Start)
		}
		return cmp.Compare(a.kind, b.kind)
	})
	return moves
}

// runNext waits for a task and runs it. It reports false if only I/O can come next.
func (h *Host) runNext(m *machine) bool {
	if h.runAcross(m) {
		return true
	}
	m.Work(1 + (len(h.timers)-h.inOrder+len(h.posted))/16)
	if !h.luck.Prompt() || !m.Pending() {
		h.wait(h.loop)
	}
	moves := h.moves(m)
	if len(moves) == 0 {
		return false
	}
	r := ruleTaskSource
	if !slices.ContainsFunc(moves, func(mv move) bool { return !mv.isTimer() }) {
		r = ruleTimerOrder
	}
	mv := moves[hosting.ChooseAmong(m, r, len(moves), func(choice int) (lang.Span, string) {
		return moves[choice].site, h.nameOf(moves[choice]) + " runs before " + h.nameOf(moves[1-min(choice, 1)])
	})]
	overtaken := len(h.timers)
	if mv.isTimer() {
		h.expire(mv.at)
		if overtaken = 0; mv.kind == zeroTimerMove {
			overtaken = mv.at
		}
	}
	h.beginTask(overtaken)
	h.runMove(m, mv)
	h.finishTask(m)
	return true
}

func (h *Host) runMove(m *machine, mv move) {
	switch mv.kind {
	case loadMove:
		h.runLoadStage(m)
	case queuedMove:
		h.runQueued(m, mv.at)
	case postedMove:
		h.runPosted(m, mv.at)
	case frameMove:
		h.startFrame()
	case idleMove:
		h.runIdle(m, 0, false)
	default:
		h.runTimer(m, mv.at)
	}
}

func (h *Host) nameOf(mv move) string {
	switch mv.kind {
	case loadMove:
		return "the next stage of the page's load"
	case queuedMove:
		_, what := h.queues[mv.at].source.describe()
		return what
	case postedMove:
		return "the posted task"
	case frameMove:
		return "the animation frame"
	case idleMove:
		return "the idle callback"
	default:
		return h.timers[mv.at].name()
	}
}

// Starve traces the callbacks that wait for endless microtasks or an endless loop.
func (h *Host) Starve(m *machine) {
	if len(h.loops) > 1 {
		m.RefuseWithHelp("an endless loop is not modelled on a page that has workers", "give the loop an end")
	}
	if m.Trace == nil {
		return
	}
	moves := h.readyMoves(nil)
	for at, t := range h.timers {
		moves = append(moves, move{timerMove, at, siteOf(t.task)})
	}
	for _, request := range h.frame {
		moves = append(moves, move{kind: frameMove, site: siteOf(request)})
	}
	for _, request := range h.idle {
		moves = append(moves, move{kind: idleMove, site: siteOf(request)})
	}
	for _, mv := range moves {
		m.Trace(semantics.Event{Rule: ruleStarving, Span: mv.site, Text: h.nameOf(mv)})
	}
	if m.Pending() {
		m.Trace(semantics.Event{Rule: ruleStarving, Text: "the I/O callback"})
	}
}
