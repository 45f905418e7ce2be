package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// The kinds of callback that wait in no queue.
const (
	scriptKind   = "script"
	listenerKind = "listener"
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
	ruleStarved        = "starved"
	ruleUncaught       = "uncaught-exception"
	ruleUnhandled      = "unhandled-rejection"
)

const anonymous = "(anonymous)"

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
	case "exit", "port-close":
		return strings.TrimPrefix(rule, "port-") + " listener"
	case ruleUncaught:
		return "listener for uncaught errors"
	case ruleUnhandled:
		return "listener for unhandled rejections"
	default:
		return listenerKind
	}
}

func frameName(call semantics.Activation) string {
	switch {
	case call.Main:
		return "(top level)"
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
	case e.Place.Line == 0 || e.Kind == "internal" || e.Kind == "combinator":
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

func list(parts []string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// queueText describes a step that has added entries.
func (w *Walk) queueText(s Step) string {
	names := w.names(s.Entries)
	switch kind := w.Entries[s.Entries[0]].Kind; {
	case s.Rule == ruleSettle:
		return "a promise settles, which queues " + names
	case s.Rule == ruleAlreadySettled:
		return "the promise has already settled, which queues " + names
	case s.Rule == ruleAdopt:
		return "a promise is resolved with another, which queues " + names
	case s.Rule == ruleAwait:
		return "await pauses the function, and queues " + names
	case s.Rule == ruleInterval:
		return names + " starts its next period"
	case kind == "timer" || kind == "io":
		return "starts " + names
	default:
		return "queues " + names
	}
}

// ruleText describes a step at which a rule applies.
func (w *Walk) ruleText(s Step) string {
	switch {
	case s.Rule == ruleAwait:
		return "await pauses the function"
	case s.Rule == ruleAsyncReturn:
		return "the async function" + of(s.Place) + " ends"
	case s.Rule == ruleStarved:
		return s.detail + of(s.Place) + " is kept waiting"
	case s.Rule == ruleUncaught && s.detail != "":
		return "nothing catches " + s.detail
	case s.Rule == ruleUncaught:
		return "nothing catches the error"
	case s.Rule == ruleUnhandled:
		return "a rejected promise still has no handler"
	case s.detail != "":
		return s.detail
	default:
		return "the rule " + s.Rule + " applies"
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
