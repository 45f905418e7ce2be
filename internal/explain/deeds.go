package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// The sentences that tell of one callback: why it is next, and what it does.

// A deed is a verb with its objects, so that a run of like steps makes one clause.
type deed struct {
	verb    string
	objects []string
	aside   bool // verb is a whole sentence
}

const (
	clausesPerSentence = 3
	mostDeeds          = 12
	mostObjects        = 6
)

func (d deed) String() string {
	objects := d.objects
	if more := len(objects) - mostObjects; more > 1 {
		objects = append(objects[:mostObjects:mostObjects], fmt.Sprint(more, " more"))
	}
	return strings.TrimSpace(d.verb + " " + list(objects))
}

// deeds tells of a callback. chosen says that a race has just been told, which is reason enough for it to run.
func (t *teller) deeds(callback int, chosen bool) []string {
	subject, goesOn := t.subject(callback)
	if !chosen {
		subject = t.opening(callback) + subject
	}
	deeds := t.deedsOf(callback)
	if len(deeds) > mostDeeds+1 {
		deeds = append(deeds[:mostDeeds], deed{verb: "goes on in the same way"})
	}
	var sentences []string
	switch {
	case goesOn == "" && len(deeds) == 0:
		deeds = []deed{{verb: "runs, and prints nothing"}}
	case goesOn == "" && deeds[0].aside:
		deeds = slices.Insert(deeds, 0, deed{verb: "runs"})
	case goesOn != "":
		sentences, subject = []string{sentence(subject)}, goesOn
	}
	later := 0
	for len(deeds) > 0 {
		if deeds[0].aside {
			sentences, deeds = append(sentences, deeds[0].verb), deeds[1:]
			continue
		}
		var clauses []string
		for ; len(deeds) > 0 && !deeds[0].aside && len(clauses) < clausesPerSentence; deeds = deeds[1:] {
			clauses = append(clauses, deeds[0].String())
		}
		sentences = append(sentences, sentence(subject+" "+series(clauses)))
		subject, later = [...]string{"then it", "after that it"}[later%2], later+1
	}
	return sentences
}

// series is list for clauses, which may have lists of their own.
func series(clauses []string) string {
	last := len(clauses) - 1
	if last > 0 && slices.ContainsFunc(clauses, func(c string) bool { return strings.Contains(c, " and ") || strings.Contains(c, ", ") }) {
		return strings.Join(clauses[:last], ", ") + ", and " + clauses[last]
	}
	return list(clauses)
}

func (t *teller) deedsOf(callback int) []deed {
	var deeds []deed
	c := t.Callbacks[callback]
	for i := c.Start + 1; i < c.End; i++ {
		d := t.deed(i)
		switch last := len(deeds) - 1; {
		case d.verb == "":
		case last >= 0 && deeds[last].verb == d.verb && (len(d.objects) > 0 || d.aside):
			deeds[last].objects = append(deeds[last].objects, d.objects...)
		default:
			deeds = append(deeds, d)
		}
	}
	if c.Kind == "timer" && strings.HasSuffix(t.entryOf(callback).Label, "interval") && t.Outcome.End == oracle.Done &&
		!slices.ContainsFunc(t.Entries, func(e Entry) bool { return e.Place == c.Place && e.Queued > c.Start }) && !t.Truncated {
		deeds = append(deeds, deed{verb: "is cleared"})
	}
	for i := range deeds {
		deeds[i].objects = tally(deeds[i].objects)
	}
	return deeds
}

// deed returns what a step adds to the story, which may be nothing.
func (t *teller) deed(index int) deed {
	s := t.Steps[index]
	if text := t.aside(s, index); text != "" {
		return deed{verb: text, aside: true}
	}
	switch {
	case s.Kind == Prints:
		return deed{verb: "prints", objects: []string{quote(s.Text)}}
	case s.Kind == Cancels:
		return deed{verb: "cancels", objects: t.eachName(s.Entries)}
	case s.Rule == ruleAwait:
		return t.pause(index)
	case s.Rule == ruleBusyWait && s.Kind == Applies:
		return deed{verb: fmt.Sprintf("busy-waits at line %d (no callback can interrupt it)", s.Place.Line)}
	case s.Rule == ruleExit && s.Depth > 0 && t.Steps[index+1].Callback == s.Callback:
		return deed{verb: "It calls process.exit, which runs the exit listeners at once.", aside: true}
	case s.Rule == ruleExit && s.Depth > 0:
		return deed{verb: "calls process.exit"}
	case s.Rule == ruleFinally:
		return deed{verb: "leaves its promise pending (.finally takes two extra jobs to pass the outcome on)"}
	case len(s.Entries) == 0 || s.Rule == ruleInterval || t.continues(index) || t.isNextTrip(s):
		return deed{}
	case s.Rule == ruleAdopt:
		return t.adoption(index)
	case s.Kind == Queues:
		return deed{verb: queueVerb(t.Entries[s.Entries[0]].Kind), objects: t.eachName(s.Entries)}
	default:
		return t.promiseDeed(index)
	}
}

// continues reports whether a step is only the mechanics of an await or a finally that has been told.
func (t *teller) continues(index int) bool {
	s, previous := t.Steps[index], t.Steps[index-1]
	switch s.Rule {
	case ruleAlreadySettled:
		return previous.Rule == ruleFinally || previous.Rule == ruleAwait && t.Entries[s.Entries[0]].Kind == "resume"
	case ruleAdopt:
		return previous.Rule == ruleFinally || previous.Rule == ruleAlreadySettled && t.Steps[index-2].Rule == ruleFinally || t.awaitsThenable(index-1)
	default:
		return false
	}
}

func (t *teller) awaitsThenable(index int) bool {
	s, next := t.Steps[index], t.Steps[index+1]
	return s.Rule == ruleAwait && len(s.Entries) == 0 && next.Rule == ruleAdopt && next.Depth == s.Depth &&
		len(next.Entries) > 0 && t.Entries[next.Entries[0]].Code.Line > 0
}

// pause tells of an await.
func (t *teller) pause(index int) deed {
	s := t.Steps[index]
	what := "pauses " + indefinite(s.function)
	if own := t.Callbacks[s.Callback]; own.Kind == "resume" && s.Depth == 0 {
		what = "pauses again"
	} else if s.Depth == 0 {
		what = "pauses"
	}
	what += fmt.Sprint(" at line ", s.Place.Line)
	switch next := t.Steps[index+1]; {
	case t.awaitsThenable(index):
		return deed{verb: what + " to wait for a thenable (a later job calls its then)"}
	case len(s.Entries) == 0 && (next.Rule != ruleAlreadySettled || len(next.Entries) == 0 || t.Entries[next.Entries[0]].Kind != "resume"):
		return deed{verb: what + " to wait for a promise"}
	case s.yields && t.first("yield"):
		return deed{verb: what + " (an async generator awaits what it yields, so the rest is queued as a microtask)"}
	case !s.yields && t.first(ruleAwait):
		return deed{verb: what + " (await pauses even for a value that is ready, so the rest is queued as a microtask)"}
	default:
		return deed{verb: what + " (the rest is queued)"}
	}
}

// indefinite is for the first mention of a function that has no name.
func indefinite(function string) string {
	return strings.Replace(function, "the async ", "an async ", 1)
}

// adoption tells of a promise that is resolved with another.
func (t *teller) adoption(index int) deed {
	s := t.Steps[index]
	what, cost := "a promise", " (following it takes two extra jobs)"
	if t.Entries[s.Entries[0]].Code.Line > 0 {
		what, cost = "a thenable", " (a later job calls its then)"
	}
	switch previous := t.Steps[index-1]; {
	case previous.Rule == ruleAsyncReturn && s.Depth > 0:
		return deed{verb: "calls " + indefinite(previous.function) + ", which returns " + what + cost}
	case s.Depth == 0 && previous.Rule != ruleAwait:
		return deed{verb: "returns " + what + cost}
	default:
		return deed{verb: "resolves a promise with " + strings.Replace(what, "a promise", "another", 1) + cost}
	}
}

// promiseDeed tells of jobs that a settled promise queues.
func (t *teller) promiseDeed(index int) deed {
	s := t.Steps[index]
	heard := t.heardOf(s.Entries)
	objects := t.eachName(heard)
	for range len(s.Entries) - len(heard) {
		objects = append(objects, silentJob)
	}
	switch kind := t.Callbacks[s.Callback].Kind; {
	case s.Rule != ruleSettle:
		return deed{verb: "queues", objects: objects}
	case t.Steps[index-1].Rule == ruleGeneratorStep:
		return deed{verb: "answers a call of next, which queues", objects: objects}
	case s.Depth > 0 || !isMicrotask(kind) && t.Steps[index-1].Rule != ruleAsyncReturn:
		return deed{verb: "settles a promise, which queues", objects: objects}
	case len(heard) == 0:
		return deed{}
	default:
		return deed{verb: "returns, which queues", objects: objects}
	}
}

const silentJob = "a silent promise job"

func (t *teller) eachName(entries []int) []string {
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = t.name(entry)
		if by := t.Steps[t.Entries[entry].Queued].Callback; t.Callbacks[by].Title == names[i] && len(entries) == 1 {
			names[i] = another(names[i])
		}
	}
	return names
}

// another turns "the timer of line 2" into "the next timer of line 2".
func another(title string) string {
	if strings.HasPrefix(title, "the next") {
		return "another" + strings.TrimPrefix(title, "the")
	}
	return "the next" + strings.TrimPrefix(title, "the")
}

// tally counts equal neighbours in place of repeating them.
func tally(objects []string) []string {
	var counted []string
	for len(objects) > 0 {
		n := 1
		for n < len(objects) && objects[n] == objects[0] {
			n++
		}
		switch {
		case n == 1:
			counted = append(counted, objects[0])
		case objects[0] == silentJob:
			counted = append(counted, count(n, "silent promise job"))
		case strings.HasPrefix(objects[0], "the ") && strings.Contains(objects[0], " of line ") && !strings.HasPrefix(objects[0], "the job "):
			noun, place, _ := strings.Cut(strings.TrimPrefix(objects[0], "the "), " of line ")
			counted = append(counted, count(n, noun)+" on line "+place)
		case n == 2:
			counted = append(counted, objects[0]+" twice")
		default:
			counted = append(counted, objects[0]+" "+count(n, "time"))
		}
		objects = objects[n:]
	}
	return counted
}

// subject names a callback. If that takes a sentence of its own, goesOn is the subject of the next.
func (t *teller) subject(callback int) (subject, goesOn string) {
	c := t.Callbacks[callback]
	again := !t.first(fmt.Sprint(c.Title, c.Place))
	written := slices.ContainsFunc(t.StepsOf(callback), func(s Step) bool { return s.Kind != Starts && s.Depth > 0 })
	switch {
	case c.Kind == scriptKind && callback == 0:
		return c.Title + " runs first, from top to bottom", "it"
	case c.Kind == "resume":
		return fmt.Sprintf("%s resumes at line %d", strings.TrimPrefix(t.entryOf(callback).Label, "rest of "), c.Place.Line), "it"
	case c.Rule == ruleUserEvent:
		return c.Title + " comes", "its listener"
	case c.Kind == "io" && written && t.goesOn(callback):
		return c.Title + " makes progress", "its callback"
	case c.Kind == "io" && written:
		return c.Title + " finishes", "its callback"
	case c.Kind == "io":
		return c.Title + " finishes", "that"
	case c.Kind == "message":
		return c.Title + " arrives", "its listener"
	case again && c.Entry != None && strings.HasSuffix(t.entryOf(callback).Label, "interval"):
		return c.Title + " fires again", "it"
	case again && (c.Entry != None || c.Kind == scriptKind):
		return another(c.Title), ""
	default:
		return c.Title, ""
	}
}

// goesOn reports whether the runtime starts a further round trip of an operation after one of its callbacks.
func (w *Walk) goesOn(callback int) bool {
	c := w.Callbacks[callback]
	for _, s := range w.Steps[c.Start+1:] {
		if s.Kind == Starts && w.Callbacks[s.Callback].Kind != listenerKind && isTask(w.Callbacks[s.Callback].Kind) {
			break
		}
		if w.isNextTrip(s) && w.Entries[s.Entries[0]].Place == c.Place {
			return true
		}
	}
	return false
}

// opening returns the words before a callback's subject. It gives each reason once.
func (t *teller) opening(callback int) string {
	if reason := t.reason(callback); reason != "" && t.first(reason) {
		return reason + " "
	}
	if t.beginsDrain(callback) && t.waits(callback, isTask) {
		return "before the loop moves on, "
	}
	return ""
}

// beginsDrain reports whether a callback is the first tick or microtask after a task.
func (w *Walk) beginsDrain(callback int) bool {
	return callback > 0 && isDrained(w.Callbacks[callback].Kind) && isTask(w.Callbacks[callback-1].Kind)
}

const microtasksFirst = "all microtasks run before the loop moves on, so"

// reason says why a callback goes ahead of the others that wait, as the start of a sentence.
func (t *teller) reason(callback int) string {
	c := t.Callbacks[callback]
	is := func(kind string) func(string) bool { return func(other string) bool { return other == kind } }
	switch {
	case c.Kind == "tick" && t.waits(callback, isMicrotask):
		return "Node runs ticks before microtasks, so"
	case c.Kind == "tick" && t.waits(callback, isTask):
		return "ticks run before the loop moves on, so"
	case isMicrotask(c.Kind) && t.waits(callback, is("tick")) && t.inModule(callback):
		return "a module itself runs inside a microtask, so the other microtasks go before any tick:"
	case isMicrotask(c.Kind) && t.waits(callback, is("tick")):
		return "once the microtasks have begun, ticks must wait until there are none left, so"
	case isMicrotask(c.Kind) && t.waits(callback, isTask) && !t.said[microtasksFirst]:
		return microtasksFirst
	case isMicrotask(c.Kind) && t.waits(callback, isMicrotask):
		return "microtasks run in the order in which they were queued, so"
	case c.Kind == consoleKind:
		return "a worker can print at the same time as its page, so lines reach the console one by one:"
	case t.beginsDrain(callback):
		return "now that the stack is empty,"
	case c.Kind == "timer":
		return t.timerReason(callback)
	case c.Kind == "immediate" && t.Callbacks[callback-1].Kind == "immediate":
		return ""
	case c.Kind == "immediate" && t.waits(callback, is("timer")):
		return "the loop reaches its check phase before it next looks at timers, so"
	case c.Kind == "immediate":
		return "in the loop's check phase,"
	default:
		return ""
	}
}

func (t *teller) timerReason(callback int) string {
	label := t.Entries[t.Callbacks[callback].Entry].Label
	var same, other bool
	for _, entry := range t.waitingAt(callback) {
		if e := t.Entries[entry]; e.Kind == "timer" {
			same, other = same || e.Label == label && entry > t.Callbacks[callback].Entry, other || e.Label != label
		}
	}
	switch {
	case same:
		return "timers with the same delay run in the order in which they were started, so"
	case t.waits(callback, func(kind string) bool { return kind == "immediate" }):
		return "the timers phase comes before the next check phase, so"
	case other:
		return "the timer that falls due first runs first:"
	case callback > 0 && isDrained(t.Callbacks[callback-1].Kind):
		return "with nothing more urgent left, the loop turns to timers:"
	default:
		return ""
	}
}

// inModule reports whether only microtasks have run between the main module and a callback.
func (w *Walk) inModule(callback int) bool {
	for callback > 0 && isMicrotask(w.Callbacks[callback].Kind) {
		callback--
	}
	return w.Callbacks[callback].Rule == ruleMainModule
}

// waitingAt returns the listed entries that still wait when a callback starts.
func (w *Walk) waitingAt(callback int) []int {
	var entries []int
	for _, waiting := range w.Steps[w.Callbacks[callback].Start].Waiting {
		entries = append(entries, waiting.Entries...)
	}
	return entries
}

func (w *Walk) waits(callback int, wanted func(kind string) bool) bool {
	return slices.ContainsFunc(w.waitingAt(callback), func(entry int) bool { return wanted(w.Entries[entry].Kind) })
}
