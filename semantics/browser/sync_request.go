package browser

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/hosting"
)

// The standard runs nothing during a synchronous request. Firefox spins its event loop there, and holds
// back only some sources: dom/xhr/XMLHttpRequestMainThread.cpp, SendInternal. Microtasks still wait.

// An intruder is something that can happen inside send().
type intruder struct {
	name string
	run  func()
}

// blocks lets time pass for a synchronous request, and with it the tasks that Firefox lets in.
func (h *Host) blocks(m *machine) {
	const mostTasks = 64
	if h.options.MaxIO == Any {
		h.clock.Pause()
	} else {
		h.clock.Allow(int64(h.options.MaxIO))
	}
	site, outer := h.here(m), h.step
	h.step.depth++
	for ran := 0; ; ran++ {
		h.step.holdsLoad = outer.holdsLoad
		intruders := h.intruders(m)
		choice := hosting.ChooseAmong(m, ruleSyncRequest, 1+len(intruders), func(choice int) (lang.Span, string) {
			if choice == 0 {
				return site, "the synchronous request returns first"
			}
			return site, intruders[choice-1].name + " runs inside the synchronous request"
		})
		if choice == 0 {
			break
		}
		if ran == mostTasks {
			m.Refuse("a long chain of messages during a synchronous request")
		}
		intruders[choice-1].run()
	}
	h.step.depth, h.step.site, h.step.context = outer.depth, outer.site, outer.context
}

func (h *Host) intruders(m *machine) []intruder {
	moves := slices.DeleteFunc(h.readyMoves(nil), func(mv move) bool {
		return mv.kind == queuedMove && h.queues[mv.at].source != portSource && h.queues[mv.at].source != rejectionSource
	})
	if next := h.nextAudible(m); !h.step.holdsLoad && next != loaded && next != runsDeferred {
		moves = append(moves, move{kind: loadMove})
	}
	var all []intruder
	for _, mv := range moves {
		all = append(all, intruder{h.nameOf(mv), func() { h.runMove(m, mv) }})
	}
	if len(h.rejected) > 0 && listens(m, m.Global(), "unhandledrejection") {
		all = append(all, intruder{"the check for unhandled rejections", func() { h.notifyRejections(m) }})
	}
	for _, task := range itemsOf(pageField(m, pageFetches)) {
		all = append(all, intruder{"the " + ioLabel(task.Object().Slots()), func() {
			forgetFetch(m, task)
			h.performSteps(m, ruleIO, task) // its own task then finds the promise settled
		}})
	}
	return all
}

// rememberFetch lists a task of fetch where a synchronous request can find it. That ties the
// program's fetches together in the search, so it is done only if there could be such a request.
func rememberFetch(m *machine, task value) {
	if label := ioLabel(task.Object().Slots()); (label == ResponseLabel || label == BodyLabel) && strings.Contains(m.Source.Text, "XMLHttpRequest") {
		setPageField(m, pageFetches, listOf(m, with(itemsOf(pageField(m, pageFetches)), task)))
	}
}

func forgetFetch(m *machine, task value) {
	if tasks := itemsOf(pageField(m, pageFetches)); slices.Contains(tasks, task) {
		setPageField(m, pageFetches, listOf(m, without(tasks, task)))
	}
}
