// Package steer rewrites a page's script so that a real browser prints a chosen order.
//
// No busy-wait can make a browser prefer one task source to another. So a script in front of the
// program keeps each callback waiting until its turn, which the standard allows of all that it delays.
package steer

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/browser"
)

//go:embed turns.js
var turnsScript string

// attempts is how often a real browser is given the chance to print the order.
const attempts = 5

// Repro returns p's text behind a script that delays its callbacks, so that it has the outcome o.
// If target is set, it checks that there. Otherwise it refuses an order that needs a choice which is the
// browser's own. Such an error wraps [conform.ErrNotTiming].
func Repro(ctx context.Context, p *oracle.Program, o oracle.Outcome, target *runner.Browser) (string, error) {
	walk, err := explain.Run(ctx, p, o)
	if err != nil {
		return "", err
	}
	if obstacle := obstacleTo(p, walk, target != nil); obstacle != "" {
		return "", fmt.Errorf("%w: %s", conform.ErrNotTiming, obstacle)
	}
	plan, _ := json.Marshal(turnsOf(walk)) // cannot fail on strings and numbers
	program := runner.Program{Name: p.Source().Name, Source: behind(p, o, string(plan)), Load: p.Options().Load}
	if p.IsModule() {
		program.Name = "main.mjs"
	}
	if target == nil || o.End == oracle.Forever {
		return program.Source, nil
	}
	var result runner.Result
	for range attempts {
		if result, err = target.Run(ctx, program); err != nil || result.Status == runner.Exited && prints(walk, result.Lines) {
			return program.Source, err
		}
		if result.Status != runner.Exited {
			return "", fmt.Errorf("in %s the program %v: %s", target.Name, result.Status, cmp.Or(result.Diagnostics, conform.Output(result.Lines)))
		}
	}
	return "", fmt.Errorf("the model allows this order, but %s printed %s; the order may need another browser, or a later page load",
		target.Name, conform.Output(result.Lines))
}

func prints(walk *explain.Walk, lines []string) bool {
	at := 0
	for _, step := range walk.Steps {
		if step.Kind == explain.Prints {
			if at++; at > len(lines) || !step.CouldPrint(lines[at-1]) {
				return false
			}
		}
	}
	return at == len(lines) || walk.Truncated
}

// obstacleTo says why the script cannot bring a run about, or returns nothing.
func obstacleTo(p *oracle.Program, walk *explain.Walk, checked bool) string {
	const (
		browsersOwn = "observer-order observer-waiting error-first sync-request port-close promise-try listener-one-pass from-async-close style-change xhr-end abort-order kept-child"
		chance      = "random unknown-data"
	)
	switch source := p.Source().Text; {
	case walk.Outcome.FailedIO:
		return "it needs I/O to fail"
	case p.Fiction() != "":
		return "it needs " + p.Fiction()
	case strings.Contains(source, "Worker"), strings.Contains(source, "AbortSignal.timeout"), strings.Contains(source, "postTask") && strings.Contains(source, "delay"):
		return "workers, AbortSignal.timeout and postTask's delay cannot be steered"
	}
	for _, step := range walk.Steps {
		switch {
		case step.Kind != explain.Chooses || step.Rule == "":
		case semantics.HasWord(chance, step.Rule):
			return "it depends on chance or on data: " + step.Text
		case !checked && semantics.HasWord(browsersOwn, step.Rule):
			return "it depends on the browser, in which " + step.Text + "; name one with --runtime"
		}
	}
	return ""
}

// A turn is as turns.js describes it.
type turn struct {
	sort          string
	number, lines int
}

func (t turn) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%q,%d,%d]", t.sort, t.number, t.lines), nil
}

// sortOf returns what the script calls an entry, or nothing if it cannot delay it.
func sortOf(e explain.Entry) string {
	switch {
	case semantics.HasWord("timer frame idle message", e.Kind):
		return e.Kind
	case e.HostLabel == browser.ResponseLabel:
		return "response"
	case e.HostLabel == browser.BodyLabel:
		return "body"
	case e.HostLabel == browser.RequestLabel:
		return "request"
	case e.Kind == "task" && (strings.HasPrefix(e.HostLabel, "user-") || strings.HasPrefix(e.HostLabel, "background")):
		return "posted"
	default:
		return ""
	}
}

// turnsOf lists the callbacks of a run that the script can delay. A request has several tasks
// and one turn: that of the first to print anything, or else of its last.
func turnsOf(walk *explain.Walk) []turn {
	numbers, counts := make([]int, len(walk.Entries)), map[string]int{}
	for i, e := range walk.Entries {
		numbers[i] = counts[sortOf(e)]
		if earlier := earlierTask(walk, e); earlier != explain.None {
			numbers[i] = numbers[earlier]
		} else {
			counts[sortOf(e)]++
		}
	}
	turns := []turn{}
	for i, c := range walk.Callbacks {
		if c.Entry == explain.None || sortOf(walk.Entries[c.Entry]) == "" {
			continue
		}
		next := turn{sortOf(walk.Entries[c.Entry]), numbers[c.Entry], walk.Steps[c.Start].Printed}
		at := slices.IndexFunc(turns, func(t turn) bool { return t.sort == next.sort && t.number == next.number })
		if at < 0 && (next.sort != "request" || !isSilentStage(walk, i)) {
			turns = append(turns, next)
		}
	}
	return turns
}

// taskOf returns the callback that starts the task in which another runs.
func taskOf(walk *explain.Walk, callback int) explain.Callback {
	for ; callback > 0; callback-- {
		if entry := walk.Callbacks[callback].Entry; entry != explain.None && walk.Entries[entry].Queue > 0 {
			break
		}
	}
	return walk.Callbacks[callback]
}

// earlierTask returns the entry of the same request that queued e, or None.
func earlierTask(walk *explain.Walk, e explain.Entry) int {
	queued := walk.Steps[e.Queued]
	if e.HostLabel != browser.RequestLabel || queued.Kind == explain.Queues && queued.Depth > 0 {
		return explain.None
	}
	return taskOf(walk, min(queued.Callback, len(walk.Callbacks)-1)).Entry
}

// isSilentStage reports whether a request's task prints nothing before it queues the next.
func isSilentStage(walk *explain.Walk, callback int) bool {
	c := walk.Callbacks[callback]
	return slices.ContainsFunc(walk.Entries, func(e explain.Entry) bool {
		return earlierTask(walk, e) == c.Entry && walk.Steps[e.Queued].Printed == walk.Steps[c.Start].Printed
	})
}

// behind returns the program's text with the script in front of it.
func behind(p *oracle.Program, o oracle.Outcome, plan string) string {
	source := p.Source().Text
	header := "// Prints " + strings.ReplaceAll(conform.Output(o.Lines), "<", "‹") + " in a browser.\n" +
		"// The program is at the end, unchanged. The script before it only keeps callbacks waiting.\n"
	script := "((plan) => {\n  " + strings.ReplaceAll(strings.ReplaceAll(strings.TrimSpace(turnsScript), "\n", "\n  "), "\n  \n", "\n\n") + "\n})(" + plan + ");\n"
	if browser.IsPage(p.Source().Name) {
		return "<!doctype html>\n<script>\n" + header + script + "document.currentScript.remove();\n</script>" + source
	}
	if p.Syntax().Strict && !p.IsModule() {
		header += "'use strict';\n"
	}
	if strings.HasPrefix(source, "#!") {
		source = "//" + source
	}
	return header + script + "\n" + source
}
