package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Link is one sentence of an argument about a run.
type Link struct {
	Text string `json:"text"`
	// Rule is the one that it rests on, if any.
	Rule Rule `json:"rule,omitzero"`
}

// mostRounds bounds how far back an argument goes.
const mostRounds = 6

// Chain says why one step that prints comes before a later one, premises first. It goes back from
// the two only until their causes meet. It speaks of this run: whether others differ is for [Why] to say.
func (w *Walk) Chain(a, b int) []Link {
	first, second := w.Steps[a].Callback, w.Steps[b].Callback
	if first == second {
		return w.inSequence(a, b)
	}
	intro := Link{Text: sentence(fmt.Sprintf("%s %s, and %s %s", w.actor(first), w.act(a), w.actor(second), w.act(b)))}
	if w.Callbacks[first].Title == w.Callbacks[second].Title {
		intro.Text = sentence(fmt.Sprintf("%s runs more than once: one call %s, and another %s", w.actor(first), w.act(a), w.act(b)))
	}
	return append([]Link{intro}, w.before(first, second, mostRounds)...)
}

// actor names a callback as something that prints.
func (w *Walk) actor(callback int) string {
	switch c := w.Callbacks[callback]; c.Kind {
	case "io":
		return "the callback of " + c.Title
	case "message":
		return "the listener for " + c.Title
	default:
		return c.Title
	}
}

// act says what a step that prints does, as the rest of a sentence about its callback.
func (w *Walk) act(step int) string { return "prints " + quote(w.Steps[step].Text) }

// inSequence is for two steps of one callback.
func (w *Walk) inSequence(a, b int) []Link {
	first, second := w.act(a), w.act(b)
	if from, to := w.Steps[a].Place.Line, w.Steps[b].Place.Line; from != to && min(from, to) > 0 {
		first, second = fmt.Sprint(first, " on line ", from), fmt.Sprint(second, " on line ", to)
	}
	return []Link{{Text: sentence(w.actor(w.Steps[a].Callback) + " runs without a break, and " + first + " before it " + second)}}
}

// lineage returns a callback, the one that queued it, and so on.
func (w *Walk) lineage(callback int) []int {
	var line []int
	for ; callback != None; callback = w.Parent(callback) {
		line = append(line, callback)
	}
	return line
}

// before says why callback a runs before b.
func (w *Walk) before(a, b, rounds int) []Link {
	fromB := w.lineage(b)
	if at := slices.Index(fromB, a); at >= 0 {
		return []Link{w.descent(fromB[:at+1], "")}
	}
	if rounds == 0 {
		return []Link{{Text: sentence("for reasons like those below, " + w.Callbacks[a].Title + " runs before " + w.Callbacks[b].Title)}}
	}
	if links := w.inTurns(a, b); links != nil {
		return links
	}
	// The rival is the cause of b that a goes ahead of.
	at := len(fromB) - 1
	for fromB[at] < a {
		at--
	}
	links := w.ahead(a, fromB[at], rounds)
	if at > 0 {
		links = append(links, w.descent(fromB[:at+1], "only then does "))
	}
	return links
}

// descent says how the last of some callbacks leads to the first.
func (w *Walk) descent(lineage []int, opening string) Link {
	target, root := w.Callbacks[lineage[0]], w.Callbacks[lineage[len(lineage)-1]]
	between := slices.DeleteFunc(slices.Clone(lineage[1:len(lineage)-1]), w.isTrip)
	verb := queueVerb(target.Kind)
	if target.Title == root.Title {
		target.Title = another(target.Title)
	}
	if len(between) > 0 {
		verb = "leads"
		target.Title = "to " + target.Title + ", by way of " + w.titles(between)
	}
	if opening != "" {
		return Link{Text: sentence(opening + root.Title + " run, and it is what " + verb + " " + target.Title)}
	}
	return Link{Text: sentence(root.Title + " " + verb + " " + target.Title + ". What a callback queues cannot start until that callback has finished")}
}

// titles names some callbacks, which are given latest first.
func (w *Walk) titles(callbacks []int) string {
	if len(callbacks) > mostNamed+1 {
		return count(len(callbacks), "other callback")
	}
	var titles []string
	for _, c := range slices.Backward(callbacks) {
		titles = append(titles, w.Callbacks[c].Title)
	}
	return list(tally(titles))
}

// inTurns is for two callbacks that descend from one through a single ordered queue. Such a queue
// serves its entries generation by generation, so it is enough to count. It returns nil for any others.
func (w *Walk) inTurns(a, b int) []Link {
	fromA, fromB := w.lineage(a), w.lineage(b)
	meet := slices.IndexFunc(fromA, func(c int) bool { return slices.Contains(fromB, c) })
	if meet < 1 {
		return nil
	}
	root := fromA[meet]
	fromA, fromB = fromA[:meet], fromB[:slices.Index(fromB, root)]
	queue := w.entryOf(a).Queue
	if len(fromA)+len(fromB) == 2 || !w.Queues[queue].Ordered ||
		slices.ContainsFunc(slices.Concat(fromA, fromB), func(c int) bool { return w.entryOf(c).Queue != queue }) {
		return nil
	}
	links := []Link{w.turns(root, fromA), w.turns(root, fromB)}
	rule := w.Queues[queue].Name + " run in the order in which they are queued, so two chains take turns, one link each"
	if len(fromA) < len(fromB) {
		return append(links, Link{Text: sentence(rule + ", and the shorter gets there first"), Rule: w.queueRule(a)})
	}
	tie := fmt.Sprintf("%s. These are equally long, and %s was queued before %s",
		rule, w.Callbacks[fromA[len(fromA)-1]].Title, w.Callbacks[fromB[len(fromB)-1]].Title)
	return append(links, Link{Text: sentence(tie), Rule: w.queueRule(a)})
}

func (w *Walk) entryOf(callback int) Entry { return w.Entries[w.Callbacks[callback].Entry] }

// turns says how far the first of some callbacks is from the root that queued the last.
func (w *Walk) turns(root int, lineage []int) Link {
	title, from := w.Callbacks[lineage[0]].Title, w.Callbacks[root].Title
	if len(lineage) == 1 {
		return Link{Text: sentence(title + " is one turn away from " + from + ", which queues it directly")}
	}
	link := Link{Text: sentence(fmt.Sprintf("%s is %s away from %s: before it must come %s",
		title, count(len(lineage), "turn"), from, w.titles(lineage[1:])))}
	for _, c := range lineage {
		// The jobs that nobody wrote are what people forget.
		if kind := w.Callbacks[c].Kind; kind == "thenable" || link.Rule.Name == "" && (kind == "pass-on" || kind == "combinator") {
			link.Rule = w.Rules[w.Steps[w.entryOf(c).Queued].Rule]
			if kind != "thenable" {
				link.Rule = w.Rules[w.Callbacks[c].Rule]
			}
		}
	}
	return link
}

// queueRule returns the rule that keeps a callback's queue in order.
func (w *Walk) queueRule(callback int) Rule {
	if isMicrotask(w.Callbacks[callback].Kind) {
		return jobOrder
	}
	return w.Rules[w.Callbacks[callback].Rule]
}

// ahead says why a runs before b, when nothing that leads to b runs in between.
func (w *Walk) ahead(a, b, rounds int) []Link {
	first, second := w.Callbacks[a], w.Callbacks[b]
	say := func(rule Rule, format string) Link {
		return Link{Text: sentence(strings.NewReplacer("{a}", first.Title, "{b}", second.Title).Replace(format)), Rule: rule}
	}
	switch {
	case w.sameQueue(a, b):
		link := say(w.queueRule(a), "so {a} is ahead of {b} in the same queue")
		return append(w.queuedFirst(a, b, rounds), link)
	case isDrained(first.Kind) && isDrained(second.Kind):
		return []Link{say(w.drainRule(), w.drainOrder(a))}
	case isDrained(first.Kind):
		return w.drainFirst(a, b, rounds)
	case first.Kind == "timer" && second.Kind == "timer":
		return append(w.origins(a, b), say(w.timerRule(), w.dueOrder(a, b)))
	case first.Kind == "immediate" && second.Kind == "timer":
		return append(w.origins(a, b), say(w.Rules[first.Rule], "from there the loop reaches its check phase, and runs {a}, before a timers phase finds {b} due"))
	case first.Kind == "timer" && second.Kind == "immediate":
		return append(w.origins(a, b), say(w.Rules[first.Rule], "from there a timers phase finds {a} due before the loop reaches the check phase that runs {b}"))
	case second.Entry == None:
		return []Link{say(w.Rules[second.Rule], "{b} is not called until after {a}")}
	default:
		return append(w.origins(a, b), say(w.Rules[first.Rule], "the loop takes {a} while {b} is still waiting"))
	}
}

// dueOrder says why one timer falls due before another of a different delay.
func (w *Walk) dueOrder(a, b int) string {
	first, second := w.entryOf(a), w.entryOf(b)
	switch shorter := delayOf(first) >= 0 && delayOf(first) < delayOf(second); {
	case shorter && first.Queued < second.Queued:
		return "{a} is started before {b} and has the shorter delay, so it falls due first"
	case shorter:
		return "{a} is started after {b}, but its shorter delay makes up for that, so it falls due first"
	case first.Queued < second.Queued && delayOf(second) >= 0 && delayOf(first) > delayOf(second):
		return "{a} is started so much earlier than {b} that it falls due first"
	default:
		return "{a} falls due before {b}"
	}
}

// delayOf returns the delay of a timer, or -1 if that is not one number.
func delayOf(timer Entry) int {
	number, _, _ := strings.Cut(timer.Label, " ms ")
	delay, err := strconv.Atoi(number)
	if err != nil {
		return -1
	}
	return delay
}

// sameQueue reports whether two callbacks wait in a queue that keeps their order.
func (w *Walk) sameQueue(a, b int) bool {
	if w.Callbacks[a].Entry == None || w.Callbacks[b].Entry == None {
		return false
	}
	first, second := w.entryOf(a), w.entryOf(b)
	return first.Queue == second.Queue && first.Queued <= second.Queued &&
		(w.Queues[first.Queue].Ordered || first.Kind == "timer" && delayOf(first) >= 0 && delayOf(first) == delayOf(second))
}

// queuedFirst says why a is queued before b.
func (w *Walk) queuedFirst(a, b, rounds int) []Link {
	stepA, stepB := w.entryOf(a).Queued, w.entryOf(b).Queued
	switch parentA, parentB := w.Parent(a), w.Parent(b); {
	case parentA == None || parentB == None:
		return []Link{{Text: sentence("the runtime queues " + w.Callbacks[a].Title + " before " + w.Callbacks[b].Title)}}
	case stepA == stepB:
		text := fmt.Sprintf("%s and %s wait for the same promise, and the first began to wait earlier", w.Callbacks[a].Title, w.Callbacks[b].Title)
		return []Link{{Text: sentence(text), Rule: w.Rules[w.Steps[stepA].Rule]}}
	case parentA == parentB && w.Callbacks[a].Title == w.Callbacks[b].Title:
		return []Link{{Text: sentence(w.Callbacks[parentA].Title + " " + queueVerb(w.Callbacks[a].Kind) + " them in that order")}}
	case parentA == parentB:
		return []Link{{Text: sentence(fmt.Sprintf("%s %s %s before %s", w.Callbacks[parentA].Title, queueVerb(w.Callbacks[a].Kind), w.Callbacks[a].Title, w.Callbacks[b].Title))}}
	default:
		return append(w.origins(a, b), w.before(parentA, parentB, rounds-1)...)
	}
}

// origins says what queues two callbacks.
func (w *Walk) origins(a, b int) []Link {
	parentA, parentB := w.origin(a), w.origin(b)
	if parentA == None || parentB == None {
		return nil
	}
	first, second := w.Callbacks[a], w.Callbacks[b]
	text := fmt.Sprintf("%s comes from %s, and %s from %s", first.Title, w.Callbacks[parentA].Title, second.Title, w.Callbacks[parentB].Title)
	if parentA == parentB {
		text = fmt.Sprintf("%s and %s both come from %s", first.Title, second.Title, w.Callbacks[parentA].Title)
	}
	return []Link{{Text: sentence(text)}}
}

// origin is Parent without the round trips of I/O.
func (w *Walk) origin(callback int) int {
	parent := w.Parent(callback)
	for parent != None && w.isTrip(parent) {
		parent = w.Parent(parent)
	}
	return parent
}

// drainFirst is for a tick or microtask a and a task b.
func (w *Walk) drainFirst(a, b, rounds int) []Link {
	fromA := w.lineage(a)
	at := slices.IndexFunc(fromA, func(c int) bool { return !isDrained(w.Callbacks[c].Kind) })
	what := "microtask"
	if w.Callbacks[a].Kind == "tick" {
		what = "tick"
	}
	verdict := Link{Rule: w.drainRule(), Text: sentence(fmt.Sprintf(
		"that is a %s, and the loop does not move on to %s until every %[1]s has run", what, w.Callbacks[b].Title))}
	if at < 0 {
		return []Link{{Text: sentence("the runtime queues " + w.Callbacks[a].Title)}, verdict}
	}
	root, origin := fromA[at], w.Callbacks[fromA[at]].Title+" queues "+w.Callbacks[a].Title
	if at > 1 {
		origin = w.Callbacks[root].Title + " leads, by way of " + w.titles(fromA[1:at]) + ", to " + w.Callbacks[a].Title
	}
	var links []Link
	if !slices.Contains(w.lineage(b), root) {
		links = w.before(root, b, rounds-1)
	}
	return append(links, Link{Text: sentence(origin)}, verdict)
}

// drainOrder says why a tick goes before a microtask, or the other way round.
func (w *Walk) drainOrder(a int) string {
	switch {
	case w.Callbacks[a].Kind == "tick":
		return "{a} is a tick, and Node empties the tick queue before it turns to microtasks such as {b}"
	case w.inModule(a):
		return "a module runs inside a microtask, and the microtask queue is emptied before ticks get a turn. So {a} goes ahead of {b}"
	default:
		return "Node is already running microtasks while {b} waits, and it empties that queue, {a} included, before it returns to ticks"
	}
}
