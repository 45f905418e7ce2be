package browser

import (
	"fmt"
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/hosting"
	"github.com/orderchk/orderchk/semantics/web"
)

// Dedicated workers: https://html.spec.whatwg.org/multipage/workers.html.
//
// Loops run in parallel, so one's lines can fall between any two of another's. They share
// no memory, so a task can still run at once, as long as what others could see of it, its
// lines and messages, goes to an outbox. The loop then gives that out one entry a step.

// maxWorkers is how many workers one run may start.
const maxWorkers = 16

// workerState is the part of a loop's state that only a worker has.
type workerState struct {
	handle     value // the page's Worker object
	script     value // the function that starts it, until it has
	started    bool
	terminated bool // the page has called terminate
	doomed     bool // and the worker may have heard
	closing    bool // it has called close
	ended      bool
}

func (w *workerState) transfer(c *hosting.Codec) {
	c.Value(&w.handle)
	c.Value(&w.script)
	for _, flag := range []*bool{&w.started, &w.terminated, &w.doomed, &w.closing, &w.ended} {
		c.Flag(flag)
	}
}

const workerIndex = targetSlots // the slot of a Worker that holds the index of its loop

var (
	workerClass     = &semantics.Builtin{Name: "Worker", Length: 1, Proto: eventTargetClass}
	workerPrototype = &semantics.Builtin{Name: "Worker.prototype", Proto: eventTargetPrototype}

	// What one loop does to another. The page's take the worker's index first.
	startWorker, postToWorker, stopWorker = &semantics.Builtin{}, &semantics.Builtin{}, &semantics.Builtin{}
	postToPage, failOnPage                = &semantics.Builtin{}, &semantics.Builtin{}

	workerFailed = &semantics.Builtin{} // takes the Worker and the message
)

func init() {
	workerClass.Construct = constructWorker
	hosting.DefineClass(workerClass, workerPrototype, eventHandler("message"), eventHandler("messageerror"), eventHandler("error"),
		semantics.Method("postMessage", 1, func(m *machine, c call) value {
			index := m.Slot(thisAs(m, c, workerPrototype), workerIndex)
			hostOf(m).send(m, postToWorker, index, web.CloneAcross(m, message(m, c, c.Arg(1))))
			return semantics.Undefined
		}),
		semantics.Method("terminate", 0, func(m *machine, c call) value {
			h, index := hostOf(m), m.Slot(thisAs(m, c, workerPrototype), workerIndex)
			h.loops[index.Int()].worker.terminated = true
			h.dropQueue(c.This)
			h.send(m, stopWorker, index)
			return semantics.Undefined
		}),
	)
	onWorker := func(act func(m *machine, w *loop, v value)) semantics.Native {
		return func(m *machine, c call) value {
			if w := hostOf(m).loops[c.Arg(0).Int()]; !w.worker.ended {
				act(m, w, c.Arg(1))
			}
			return semantics.Undefined
		}
	}
	startWorker.Call = onWorker(func(_ *machine, w *loop, script value) { w.worker.script = script })
	stopWorker.Call = onWorker(func(_ *machine, w *loop, _ value) { w.worker.doomed = true })
	postToWorker.Call = onWorker(func(m *machine, w *loop, data value) {
		h := hostOf(m)
		h.wait(w)
		w.enqueue(m, portSource, semantics.Null, h.schedule(m, native(m, deliverMessage), native(m, workerGlobal(w.index)), data, semantics.Null))
	})
	onPage := func(deliver *semantics.Builtin, s source) semantics.Native {
		return func(m *machine, c call) value {
			if h := hostOf(m); !h.worker.terminated {
				h.wait(h.loops[0])
				h.loops[0].enqueue(m, s, h.worker.handle, h.schedule(m, native(m, deliver), h.worker.handle, c.Arg(0), semantics.Null))
			}
			return semantics.Undefined
		}
	}
	postToPage.Call, failOnPage.Call = onPage(deliverMessage, portSource), onPage(workerFailed, domSource)
	workerFailed.Call = func(m *machine, c call) value {
		if h := hostOf(m); dispatch(m, c.Arg(0).Object(), errorEvent(m, c.Arg(1), semantics.Null)) && h.hearsErrors(m) {
			dispatch(m, m.Global(), errorEvent(m, c.Arg(1), semantics.Null))
		}
		return semantics.Undefined
	}
}

func (h *Host) inWorker() bool { return h.index > 0 }

func constructWorker(m *machine, c call) value {
	h := hostOf(m)
	if len(h.loops) > maxWorkers {
		m.Refuse(fmt.Sprintf("starting more than %d workers", maxWorkers))
	}
	script := h.workerScript(m, c.Arg(0), c.Arg(1))
	w := h.addLoop()
	handle := newTarget(m, workerPrototype, semantics.Int(w.index))
	m.SetProto(handle, m.ProtoFor(c.NewTarget, workerPrototype))
	w.worker.handle = handle.Value()
	h.divertOutput(m)
	h.send(m, startWorker, semantics.Int(w.index), script)
	return handle.Value()
}

func workerScopeMembers() []semantics.Member {
	return []semantics.Member{
		semantics.Method("postMessage", 1, func(m *machine, c call) value {
			hostOf(m).send(m, postToPage, web.CloneAcross(m, message(m, c, c.Arg(1))))
			return semantics.Undefined
		}),
		semantics.Method("close", 0, func(m *machine, _ call) value {
			m.Effects++
			hostOf(m).worker.closing = true
			return semantics.Undefined
		}),
	}
}

// send puts something that another loop will notice in the outbox.
func (h *Host) send(m *machine, effect *semantics.Builtin, args ...value) {
	m.CheckArrayLength(len(h.outbox) + 1)
	h.outbox = append(h.outbox, h.schedule(m, native(m, effect), args...))
}

var printLine = &semantics.Builtin{Call: func(m *machine, c call) value {
	m.PrintLine(c.Arg(0).Str(), hostOf(m).step.site)
	return semantics.Undefined
}}

// divertOutput sends the lines of this step to the outbox, if another loop may be running.
func (h *Host) divertOutput(m *machine) {
	m.OnLine = nil
	if slices.ContainsFunc(h.loops[1:], func(w *loop) bool { return !w.worker.ended }) {
		m.OnLine = func(line string) { h.send(m, printLine, semantics.String(line)) }
	}
}

// chooseLoop returns a loop that has work, or nil.
func (h *Host) chooseLoop(m *machine) *loop {
	var working []*loop
	for _, h.loop = range h.loops {
		if h.hasWork(m) && (h.worker.started || !h.inWorker()) || !h.worker.script.IsUndefined() {
			working = append(working, h.loop)
		}
	}
	if len(working) == 0 {
		return nil
	}
	return working[hosting.ChooseAmong(m, ruleWorker, len(working), func(choice int) (lang.Span, string) {
		if working[choice].index == 0 {
			return lang.Span{}, "the page gets ahead of the worker"
		}
		return lang.Span{}, "the worker gets ahead"
	})]
}

// runAcross takes a step that concerns another loop, or a worker's start or end, and reports whether there was one.
func (h *Host) runAcross(m *machine) bool {
	if h.inWorker() && m.Patched(isLanguageBuiltin) {
		m.RefuseWithHelp("changing a built-in is not modelled on a page that has workers", "the model gives all of them the same built-ins")
	}
	w := &h.worker
	switch {
	case w.doomed && (len(h.outbox) == 0 && !h.hasTasks(m) && w.script.IsUndefined() ||
		hosting.Either(m, ruleWorker, lang.Span{}, "the terminated worker has stopped", "the terminated worker runs a little longer")):
		h.endWorker(nil)
	case len(h.outbox) > 0:
		entry := h.outbox[0]
		h.outbox = h.outbox[1:]
		h.perform(m, nil, entry, semantics.Undefined)
	case !w.script.IsUndefined():
		script := w.script
		w.script, w.started = semantics.Undefined, true
		m.Fire(ruleWorker)
		if h.beginTask(0); script.Object().Code().Async {
			h.runModule(m, script)
		} else {
			h.lastScript(m, func() { m.Call(script, m.Global().Value()) })
		}
		h.finishTask(m)
	default:
		return false
	}
	return true
}

func isLanguageBuiltin(b *semantics.Builtin) bool {
	return slices.ContainsFunc(semantics.Globals.Members, func(global semantics.Member) bool {
		return global.Object == b || global.Object != nil &&
			slices.ContainsFunc(global.Object.Members, func(member semantics.Member) bool { return member.Object == b })
	})
}

// endWorker discards all that a worker has, apart from what it has yet to give out.
func (l *loop) endWorker(outbox []value) {
	l.state = state{outbox: outbox, worker: workerState{handle: l.worker.handle, terminated: l.worker.terminated, started: true, ended: true}}
	l.time.Reset()
}
