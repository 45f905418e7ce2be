package node

import (
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/clock"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// Which timer runs next is the loop's one hard decision. All its comparisons are made
// together, so that the search branches once for each thing that can be seen to happen.

// The cases of the clock during that decision.
const (
	passOver  clock.Case = iota + 1 // nothing more is due in this pass
	stillDue                        // the next timer of the current list is due
	ready                           // the picked list is due without a wait
	heldBack                        // the native timer is set for later than the smallest key
	undecided                       // scratch
	following                       // plus a list's position: it shares the current list, and is due
)

// A pick is one thing that a pass can do next.
type pick struct {
	list   *timerList // nil if the pass is over
	peeked bool       // run the head that the list had before the drain
	first  bool       // the list may have the smallest key
	ahead  clock.Case // where it runs whatever the keys are, or Main
}

// pickTimer branches on what the pass does next, and leaves the clock with the times at which it does.
func (h *Host) pickTimer(m *machine, waits bool) pick {
	t, c, now := &h.timers, h.clock, h.register(passTime)
	h.time.Consulted = h.time.Consulted || !waits || len(t.lists) > 1
	lists := h.contenders()
	usual := h.usualList(lists[0], waits)

	picks := h.followers()
	if t.current != nil {
		if c.Split(clock.Main, stillDue, t.current.key, now); c.Has(stillDue) {
			picks = append(picks, pick{list: t.current, peeked: true, ahead: stillDue})
		}
	}
	if !waits {
		h.holdBack(clock.Main, passOver)
	}
	for _, list := range lists {
		limits := h.rivals(list, lists)
		if !waits {
			limits = append(limits, now)
		}
		if c.Can(clock.Main, list.key, limits...) {
			picks = t.addFirst(picks, list)
		}
	}
	if !waits {
		c.Copy(clock.Main, undecided)
		for _, list := range lists {
			c.Assume(undecided, now.Plus(1), list.key)
		}
		if c.Move(undecided, passOver); c.Has(passOver) {
			picks = append(picks, pick{ahead: passOver})
		}
	}
	if at := slices.IndexFunc(picks, func(p pick) bool { return p.list == usual }); at > 0 {
		picks[0], picks[at] = picks[at], picks[0]
	}

	picked := picks[choosePick(m, picks)]
	if !picked.first {
		c.Keep(picked.ahead)
		return picked
	}
	for _, rival := range h.rivals(picked.list, lists) {
		c.Assume(clock.Main, picked.list.key, rival)
	}
	if waits {
		h.waitFor(picked.list)
	} else {
		c.Assume(clock.Main, picked.list.key, now)
	}
	if picked.ahead != clock.Main {
		c.Move(picked.ahead, clock.Main)
	}
	c.Keep(clock.Main)
	return picked
}

// addFirst notes that list may have the smallest key, in the pick that already runs its head if there is one.
func (t *timers) addFirst(picks []pick, list *timerList) []pick {
	for i, p := range picks {
		if p.list == list && (!p.peeked || t.next.IsUndefined() || len(list.timers) > 0 && list.timers[0].handle == t.next && list.timers[0].due == list.key) {
			picks[i].first = true
			return picks
		}
	}
	return append(picks, pick{list: list, first: true})
}

// contenders returns the lists that may have the smallest key, the likeliest first.
func (h *Host) contenders() []*timerList {
	all, best := h.timers.lists, 0
	for at := 1; at < len(all); at++ {
		if !h.clock.Likely(clock.Main, all[best].key, all[at].key) {
			best = at
		}
	}
	lists := []*timerList{all[best]}
	for at, list := range all {
		if at != best && h.clock.Can(clock.Main, list.key, all[best].keyAgainst(at < best)) {
			lists = append(lists, list)
		}
	}
	return lists
}

// keyAgainst returns the largest key with which another list comes before l. The lower id wins a tie.
func (l *timerList) keyAgainst(older bool) clock.Term {
	if older || l.shared {
		return l.key
	}
	return l.key.Plus(-1)
}

// rivals returns the limits within which the key of list is the smallest among lists.
func (h *Host) rivals(list *timerList, lists []*timerList) []clock.Term {
	var limits []clock.Term
	older := false
	for _, other := range h.timers.lists {
		if other == list {
			older = true
		} else if slices.Contains(lists, other) {
			limits = append(limits, other.keyAgainst(older))
		}
	}
	return limits
}

// usualList returns the list that an idle machine runs next, or nil if it ends the pass.
func (h *Host) usualList(likeliest *timerList, waits bool) *timerList {
	t, now := &h.timers, h.register(passTime)
	if t.current != nil && h.clock.Likely(clock.Main, t.current.key, now) {
		return t.current
	}
	if h.phase == beforeTimers && h.clock.Marked(clock.Main) {
		now = now.Plus(1) // starting the loop takes about a millisecond
	}
	if waits || h.clock.Likely(clock.Main, likeliest.key, now) {
		return likeliest
	}
	return nil
}

// holdBack moves the times at which no pass starts, whatever is due, because the native timer is set for later.
func (h *Host) holdBack(from, to clock.Case) {
	if h.phase != inPass && h.timers.floored {
		h.clock.Split(from, to, h.register(passTime), h.register(rearmTime))
	}
}

// waitFor makes list due: in this pass where it can be, and otherwise in a new one that the loop waits for.
func (h *Host) waitFor(list *timerList) {
	c := h.clock
	if h.phase == inPass || c.Marked(clock.Main) {
		c.Split(clock.Main, ready, list.key, h.register(passTime))
		h.holdBack(ready, clock.Main)
	}
	if h.phase == inPass && h.versions&only(20) != 0 && c.Marked(clock.Main) {
		// A new pass may be part of the same TIMERS; see firesAgain.
		c.Copy(clock.Main, undecided)
		c.Assume(undecided, h.register(rearmTime).Plus(1), h.register(loopTime))
		c.Assume(undecided, list.key, h.register(loopTime))
		c.Advance(undecided)
		h.notePass(undecided)
		c.Move(undecided, ready)
	}
	h.awaitTimer(clock.Main, []*timerList{list})
	c.Assume(clock.Main, list.key, c.Latest())
	if h.timers.floored {
		c.Assume(clock.Main, h.register(rearmTime).Plus(1), c.Latest())
	}
	h.notePass(clock.Main)
	c.Mark(clock.Main, !firstPass)
	c.Move(ready, clock.Main)
}

func choosePick(m *machine, picks []pick) int {
	r := ruleTimerOrder
	if slices.ContainsFunc(picks, func(p pick) bool { return p.list == nil }) {
		r = ruleTimerDue
	}
	return hosting.ChooseAmong(m, r, len(picks), func(choice int) (lang.Span, string) {
		// There are at least two picks, and at most one has no list.
		picked, other := picks[choice], picks[0]
		if choice == 0 {
			other = picks[1]
		}
		switch {
		case picked.list == nil:
			return other.list.site(), other.list.dueText(false)
		case other.list == nil:
			return picked.list.site(), picked.list.dueText(true)
		case !picked.first:
			return picked.list.site(), picked.list.name() + " is due, and its list is emptied before " + other.list.name() + " is looked at"
		default:
			return picked.list.site(), picked.list.name() + " falls due before " + other.list.name()
		}
	})
}

func (l *timerList) site() lang.Span {
	if len(l.timers) == 0 {
		return lang.Span{}
	}
	return handleSite(l.timers[0].handle)
}

func (l *timerList) name() string {
	if l.unknown() {
		return fmt.Sprintf("the timer of %d to %d ms", l.delays.low, l.delays.high)
	}
	return fmt.Sprintf("the %d ms timer", l.delays.low)
}

func (l *timerList) dueText(due bool) string {
	if due {
		return l.name() + " is already due"
	}
	return l.name() + " is not yet due"
}
