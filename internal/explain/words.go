package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/prose"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// The kinds of callback that wait in no queue.
const (
	scriptKind   = "script"
	listenerKind = "listener"
	consoleKind  = "console" // a line on its way from a page that has workers
	loopKind     = "loop"
)

// The rules that get words of their own. Any other is told by its sentence.
const (
	ruleMainModule     = "main-module"
	ruleInterval       = "interval"
	ruleSettle         = "settle"
	ruleAlreadySettled = "already-settled"
	ruleAdopt          = "adopt"
	ruleAwait          = "await"
	ruleAsyncReturn    = "async-return"
	ruleFinally        = "finally"
	ruleGeneratorStep  = "generator-step"
	ruleBusyWait       = "busy-wait"
	ruleExit           = "exit"
	ruleUserEvent      = "user-event"
	ruleWorker         = "worker"
	ruleStarved        = "starved"
	ruleUncaught       = "uncaught-exception"
	ruleUnhandled      = "unhandled-rejection"
)

const (
	anonymous = "(anonymous)"
	topLevel  = "(top level)"
	// parserLabel is that of the task in which a browser goes on parsing.
	parserLabel = "rest of the page"
)

func functionPhrase(f semantics.Activation) string {
	switch {
	case f.Main:
		return "the module"
	case f.Name == "":
		return "the async function"
	default:
		return f.Name + "()"
	}
}

// startsJob reports whether a rule says what sort of microtask is starting.
func startsJob(rule string) bool {
	return slices.Contains([]string{"microtask", "promise-handler", "pass-on", "thenable-job", "resume", "combinator"}, rule)
}

// queuesKind reports whether a rule, as it fires, is about to queue entries of some kind.
func queuesKind(rule, kind string) bool {
	switch rule {
	case ruleSettle, ruleAlreadySettled, ruleAdopt, ruleAwait:
		return kind != "microtask" && isMicrotask(kind)
	default:
		return rule == ruleInterval && kind == "timer"
	}
}

func isMicrotask(kind string) bool {
	return slices.Contains([]string{"microtask", "handler", "resume", "thenable", "pass-on", "combinator", "internal"}, kind)
}

// startsScript reports whether a rule says that a script or a module is about to run.
func startsScript(rule string) bool {
	return strings.HasSuffix(rule, "-script") || rule == ruleMainModule
}

func scriptTitle(rule string) string {
	if strings.Contains(rule, "module") {
		return "the module"
	}
	return "the script"
}

// listenerLabel names a callback by the rule that led to it.
func listenerLabel(rule string) string {
	switch rule {
	case "before-exit":
		return "beforeExit listener"
	case ruleExit, "port-close":
		return strings.TrimPrefix(rule, "port-") + " listener"
	case "rejection-handled":
		return "rejectionHandled listener"
	case ruleUncaught:
		return "error listener"
	case ruleUnhandled:
		return "unhandledRejection listener"
	default:
		return listenerKind
	}
}

// ioLabel names I/O by the function that starts it.
func ioLabel(callee, otherwise string) string {
	if callee == "" {
		return otherwise
	}
	return shorten(callee, labelLength) + " call"
}

func frameName(call semantics.Activation) string {
	switch {
	case call.Main:
		return topLevel
	case call.Name == "":
		return anonymous
	default:
		return call.Name
	}
}

// of returns " of line 3", or nothing for no place.
func of(p Place) string {
	if p.Line == 0 {
		return ""
	}
	return " of line " + strconv.Itoa(p.Line)
}

// name returns a phrase for an entry, such as "the 5 ms timer of line 2".
func (w *Walk) name(entry int) string {
	e := w.Entries[entry]
	switch {
	case e.Place.Line == 0 || e.Kind == "internal" || e.Kind == "combinator" || strings.HasPrefix(e.Label, "hidden ") || e.Label == parserLabel:
		return "the " + e.Label
	case e.Kind == "resume":
		return fmt.Sprintf("the %s after line %d", e.Label, e.Place.Line)
	case strings.HasPrefix(e.Label, "job ") && e.Code.Line == 0:
		return fmt.Sprintf("the %s (line %d)", e.Label, e.Place.Line)
	default:
		return "the " + e.Label + of(e.Place)
	}
}

// mostNamed is how many things a sentence names before it only counts them.
const mostNamed = 4

func (w *Walk) names(entries []int) string {
	var names []string
	for _, entry := range entries[:min(len(entries), mostNamed)] {
		names = append(names, w.name(entry))
	}
	if more := len(entries) - mostNamed; more > 0 {
		names = append(names, fmt.Sprint(more, " more"))
	}
	return list(names)
}

func list(parts []string) string { return prose.Join(parts, "and") }

// queueText describes a step that has added entries.
func (w *Walk) queueText(s Step) string {
	names := w.names(s.Entries)
	switch s.Rule {
	case ruleSettle:
		return "a promise settles, which queues " + names
	case ruleAlreadySettled:
		return "the promise has already settled, which queues " + names
	case ruleAdopt:
		return "a promise is resolved with another, which queues " + names
	case ruleAwait:
		return w.ruleText(s) + ", and queues " + names
	case ruleInterval:
		return names + " starts its next period"
	default:
		return queueVerb(w.Entries[s.Entries[0]].Kind) + " " + names
	}
}

// ruleText describes a step at which a rule applies.
func (w *Walk) ruleText(s Step) string {
	switch s.detail = semantics.ShowPlaceholders(s.detail); {
	case s.yields:
		return "yield awaits its value, which pauses " + s.function
	case s.Rule == ruleAwait:
		return "await pauses " + s.function
	case s.Rule == ruleAsyncReturn:
		return s.function + " ends, which resolves or rejects its promise"
	case s.Rule == ruleStarved:
		return s.detail + of(s.Place) + " is kept waiting"
	case s.Rule == ruleUncaught && s.detail != "":
		return "nothing catches " + quote(s.detail)
	case s.Rule == ruleUncaught:
		return "nothing catches the error"
	case s.Rule == ruleUnhandled:
		return "a rejected promise has no handler, and no microtask is left that could add one"
	case s.detail != "":
		return s.detail
	default:
		return clause(w.Rules[s.Rule].Sentence)
	}
}

func choiceText(e semantics.Event) string {
	if e.Text == "" {
		return fmt.Sprintf("the rule %s allows several things, and this is number %d", e.Rule.Name, e.Choice+1)
	}
	return semantics.ShowPlaceholders(strings.ReplaceAll(e.Text, semantics.Placeholder("quote"), "'"))
}

func endText(o oracle.Outcome) string {
	code := ""
	if o.Exit != 0 {
		code = " with exit code " + strconv.Itoa(o.Exit)
	}
	switch {
	case o.End == oracle.Forever && o.Repeats > 0:
		return "the run repeats from here for ever"
	case o.End == oracle.Forever:
		return "the run never ends"
	case o.End == oracle.Exit:
		return "process.exit ends the run" + code
	case o.End == oracle.Uncaught:
		return "the uncaught error ends the run" + code
	case o.End == oracle.UnhandledRejection:
		return "the unhandled rejection ends the run" + code
	default:
		return "nothing is left to wait for, so the run ends" + code
	}
}

// queueVerb says what a program does to make a callback of some kind wait.
func queueVerb(kind string) string {
	if kind == "timer" || kind == "io" {
		return "starts"
	}
	return "queues"
}

// isDrained reports whether callbacks of some kind all run before the loop moves on.
func isDrained(kind string) bool { return kind == "tick" || isMicrotask(kind) }

func isTask(kind string) bool { return !isDrained(kind) }

// sentence gives a clause a capital and a full stop.
func sentence(text string) string {
	// A function's name keeps its case.
	if word, _, _ := strings.Cut(text, " "); text[0] >= 'a' && text[0] <= 'z' && !strings.ContainsAny(word, "(.") {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	return text + "."
}

// clause undoes sentence.
func clause(text string) string {
	if len(text) > 1 && (text[1] == ' ' || text[1] >= 'a') {
		text = strings.ToLower(text[:1]) + text[1:]
	}
	return strings.TrimSuffix(text, ".")
}

// count returns "one job", "two jobs" or "12 jobs".
func count(n int, noun string) string {
	number := strconv.Itoa(n)
	if small := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}; n < len(small) {
		number = small[n]
	}
	if n != 1 {
		noun += "s"
	}
	return number + " " + noun
}

func ordinal(n int) string {
	if small := [...]string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}; n <= len(small) {
		return small[n-1]
	}
	return "at position " + strconv.Itoa(n)
}

// quote returns a printed line for use in a sentence.
func quote(line string) string { return `"` + shorten(line, 60) + `"` }

// shorten keeps both ends of a long text, since lines tend to differ at the end.
func shorten(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	return string(runes[:most-most/4-1]) + "…" + string(runes[len(runes)-most/4:])
}

func anyOf(lines []string) string {
	var names []string
	for _, line := range lines[:min(len(lines), mostNamed)] {
		names = append(names, quote(line))
	}
	if more := len(lines) - mostNamed; more > 0 {
		names = append(names, count(more, "other"))
	}
	return prose.Join(names, "or")
}
