package node_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// The reference is Node's loop written out plainly on a concrete clock: every read is
// a choice of a number. It shares nothing with the host, and takes none of its shortcuts.

// An action is one statement of a generated program. Each callback prints its id.
type action struct {
	kind   string // timeout, interval, immediate, tick, io, spin, clear, refresh or unref
	id     int    // its own, or for the last three that of a timer
	delay  int
	inside []action
}

const intervalRuns = 2

// script returns the actions as JavaScript. t holds the timers, and n counts what must not go on for ever.
func script(actions []action) string {
	var b strings.Builder
	for _, a := range actions {
		body := fmt.Sprintf("() => { console.log(%d); %s}", a.id, script(a.inside))
		switch a.kind {
		case "timeout":
			fmt.Fprintf(&b, "t[%d] = setTimeout(%s, %d); ", a.id, body, a.delay)
		case "interval":
			fmt.Fprintf(&b, "t[%[1]d] = setInterval(function () { (%[2]s)(); if (++n[%[1]d] >= %[3]d) clearInterval(this); }, %[4]d); ",
				a.id, body, intervalRuns, a.delay)
		case "immediate":
			fmt.Fprintf(&b, "setImmediate(%s); ", body)
		case "tick":
			fmt.Fprintf(&b, "process.nextTick(%s); ", body)
		case "io":
			fmt.Fprintf(&b, "require('fs').stat(__filename, %s); ", body)
		case "spin":
			fmt.Fprintf(&b, "for (const end = Date.now() + %d; Date.now() < end;); ", a.delay)
		case "clear":
			fmt.Fprintf(&b, "clearTimeout(t[%d]); ", a.id)
		case "unref":
			fmt.Fprintf(&b, "t[%d]?.unref(); ", a.id)
		case "refresh":
			fmt.Fprintf(&b, "if (t[%[1]d] && !n[0]++) t[%[1]d].refresh(); ", a.id)
		}
	}
	return b.String()
}

type referenceTimer struct {
	action
	start                                 int
	unref, cleared, stopped, done, listed bool
}

type referenceList struct {
	delay, expiry, id int
	timers            []*referenceTimer
}

type reference struct {
	choose func(n int) int
	stall  int

	now, limit, loopTime, passTime int
	native, nextExpiry, listIDs    int
	date                           int // the least that Date.now can show
	lists                          []*referenceList
	timers                         [maxActions + 1]*referenceTimer
	all                            []*referenceTimer
	counts                         [maxActions + 1]int
	ticks, immediates, jobs        []action
	lines                          []string
}

const never = math.MaxInt / 2

func (r *reference) elapse() { r.now += r.choose(r.limit - r.now + 1) }

func (r *reference) read() int {
	r.elapse()
	r.loopTime = r.now
	return r.now
}

func (r *reference) begin() {
	r.elapse()
	r.limit, r.date = r.now+r.stall, -never
}

func (r *reference) spin(ms int) {
	const maxLag = 2
	r.date = max(r.date, r.now-min(r.stall, maxLag)) + ms
	r.now, r.limit = max(r.now, r.date), r.limit+ms
}

func (r *reference) call(a action) {
	r.lines = append(r.lines, fmt.Sprint(a.id))
	r.perform(a.inside)
}

func (r *reference) perform(actions []action) {
	for _, a := range actions {
		switch t := r.timers[a.id]; a.kind {
		case "timeout", "interval":
			t = &referenceTimer{action: a}
			r.timers[a.id], r.all = t, append(r.all, t)
			r.insert(t, r.read())
		case "immediate":
			r.immediates = append(r.immediates, a)
		case "tick":
			r.ticks = append(r.ticks, a)
		case "io":
			r.jobs = append(r.jobs, a)
		case "spin":
			r.spin(a.delay)
		case "clear":
			r.clear(t)
		case "unref":
			if t != nil {
				t.unref = true
			}
		case "refresh":
			if t != nil {
				if r.counts[0]++; r.counts[0] == 1 && !t.stopped {
					r.insert(t, r.read())
					t.done = false
				}
			}
		}
	}
}

func (r *reference) drain() {
	for len(r.ticks) > 0 {
		tick := r.ticks[0]
		r.ticks = r.ticks[1:]
		r.call(tick)
	}
}

func (r *reference) list(delay int) *referenceList {
	if at := slices.IndexFunc(r.lists, func(l *referenceList) bool { return l.delay == delay }); at >= 0 {
		return r.lists[at]
	}
	return nil
}

func (r *reference) remove(list *referenceList) {
	r.lists = slices.DeleteFunc(r.lists, func(l *referenceList) bool { return l == list })
}

func (r *reference) unlink(t *referenceTimer) {
	if list := r.list(t.delay); list != nil {
		list.timers = slices.DeleteFunc(list.timers, func(other *referenceTimer) bool { return other == t })
	}
	t.listed = false
}

func (r *reference) insert(t *referenceTimer, start int) {
	r.unlink(t)
	list := r.list(t.delay)
	if list == nil {
		r.listIDs++
		list = &referenceList{delay: t.delay, expiry: start + t.delay, id: r.listIDs}
		if r.lists = append(r.lists, list); r.nextExpiry > list.expiry {
			r.native, r.nextExpiry = r.loopTime+t.delay, list.expiry
		}
	}
	t.start, t.listed, list.timers = start, true, append(list.timers, t)
}

func (r *reference) clear(t *referenceTimer) {
	if t == nil || t.cleared {
		return
	}
	if t.cleared = true; t.done {
		return
	}
	t.done, t.stopped = true, true
	r.unlink(t)
	if list := r.list(t.delay); !t.unref && list != nil && len(list.timers) == 0 {
		r.remove(list)
	}
}

func (r *reference) runTimers() {
	if r.read() < r.native {
		return
	}
	r.native, r.nextExpiry, r.passTime = never, never, r.read()
	for ran := false; len(r.lists) > 0; ran = true {
		list := slices.MinFunc(r.lists, func(a, b *referenceList) int { return (a.expiry-b.expiry)<<16 + a.id - b.id })
		if list.expiry > r.passTime {
			r.native, r.nextExpiry = max(list.expiry, r.loopTime+1), list.expiry
			break
		}
		if ran {
			r.drain()
		}
		r.runList(list)
	}
	r.drain()
}

func (r *reference) runList(list *referenceList) {
	for ran := false; len(list.timers) > 0; ran = true {
		t := list.timers[0]
		if t.start+t.delay > r.passTime {
			r.listIDs++
			list.expiry, list.id = t.start+t.delay, r.listIDs
			return
		}
		if ran {
			r.drain()
		}
		if r.unlink(t); t.cleared {
			t.done = true
			continue
		}
		r.begin()
		if t.kind == "timeout" {
			r.call(t.action)
			t.done = t.done || !t.listed
			continue
		}
		start := r.read()
		r.call(t.action)
		if r.counts[t.id]++; r.counts[t.id] >= intervalRuns {
			r.clear(t)
		}
		if !t.stopped {
			r.insert(t, start)
		}
	}
	r.remove(list)
}

func (r *reference) alive() bool {
	return len(r.immediates)+len(r.jobs) > 0 || slices.ContainsFunc(r.all, func(t *referenceTimer) bool { return !t.done && !t.unref })
}

func (r *reference) poll() {
	waits := len(r.immediates) == 0 && r.alive()
	if waits && r.native != never {
		r.limit = max(r.limit, r.native+r.stall)
	}
	ready := len(r.jobs)
	for taken := false; ; taken = true {
		options := ready + 1
		if waits && !taken && r.native == never {
			options-- // only a job can end the wait
		}
		at := r.choose(options)
		if at == ready {
			if waits && !taken {
				r.now = max(r.now, r.native)
			}
			return
		}
		job := r.jobs[at]
		r.jobs, ready = slices.Delete(r.jobs, at, at+1), ready-1
		r.begin()
		r.call(job)
		r.drain()
	}
}

func (r *reference) run(main []action) {
	r.perform(main)
	if r.drain(); !r.alive() {
		return
	}
	r.runTimers()
	for turns := true; turns; turns = r.alive() {
		r.poll()
		batch := r.immediates
		r.immediates = nil
		for _, immediate := range batch {
			r.begin()
			r.call(immediate)
			r.drain()
		}
		r.runTimers()
	}
}

// referenceOutcomes returns every output of a program, sorted, unless that takes more than maxRuns.
func referenceOutcomes(main []action, stall, maxRuns int) (outcomes []string, complete bool) {
	var path, widths []int
	for range maxRuns {
		depth := 0
		r := reference{stall: stall, limit: stall, date: -never, native: never, nextExpiry: never, choose: func(n int) int {
			if depth++; depth > len(path) {
				path, widths = append(path, 0), append(widths, n)
			}
			return path[depth-1]
		}}
		r.run(main)
		if at, found := slices.BinarySearch(outcomes, strings.Join(r.lines, " ")); !found {
			outcomes = slices.Insert(outcomes, at, strings.Join(r.lines, " "))
		}
		for len(path) > 0 && path[len(path)-1] == widths[len(path)-1]-1 {
			path, widths = path[:len(path)-1], widths[:len(path)-1]
		}
		if len(path) == 0 {
			return outcomes, true
		}
		path[len(path)-1]++
	}
	return outcomes, false
}
