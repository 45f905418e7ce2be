package oracle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// pageCalls schedule or run the code that stands for %s, and between them touch every part of a page's state.
var pageCalls = []string{
	"setTimeout(() => {%s})", "last = setTimeout(() => {%s}, 3)", "setTimeout(() => {%s}, 30)", "clearTimeout(last); %s",
	"{ let ticks = 0, id = setInterval(() => { if (++ticks == 2) { clearInterval(id); %s } }, 2) }",
	"setTimeout(() => setTimeout(() => setTimeout(() => setTimeout(() => queueMicrotask(() => {%s})))))",
	"queueMicrotask(() => {%s})", "Promise.try(async () => {}).then(() => {%s})",
	"frame = requestAnimationFrame(() => {%s})", "cancelAnimationFrame(frame); %s",
	"requestIdleCallback(() => {%s})", "requestIdleCallback(() => {%s}, {timeout: 5})",
	"scheduler.postTask(() => {%s}, {priority: 'background'})", "scheduler.yield().then(() => {%s})",
	"addEventListener('message', () => {%s}, {once: true}); postMessage(0)",
	"{ const c = new MessageChannel; c.port1.onmessage = () => {%s}; c.port2.postMessage(0) }",
	"addEventListener('load', () => {%s})", "console.log(document.readyState); %s",
	"addEventListener('unhandledrejection', () => {%s}, {once: true}); Promise.reject()",
	"io().then(() => {%s})",
	"new Worker(URL.createObjectURL(new Blob(['console.log(`w`); postMessage(0)']))).onmessage = () => {%s}",
}

var pagePrograms = rapid.Custom(func(t *rapid.T) string {
	lines := 0
	var statement func(depth int) string
	statement = func(depth int) string {
		lines++
		body := fmt.Sprintf("console.log(%d);", lines)
		if depth == 0 && rapid.Bool().Draw(t, "nested") {
			body += statement(1)
		}
		return fmt.Sprintf(rapid.SampledFrom(pageCalls).Draw(t, "call"), body) + ";\n"
	}
	source := "// orderchk: io-promise io\nlet last, frame;\n"
	for range rapid.IntRange(1, 3).Draw(t, "statements") {
		source += statement(0)
	}
	return source
})

func TestBrowserSearchEqualsPlainSearch(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		compareWithPlainSearch(t, pagePrograms.Draw(t, "source"), Options{Host: Browser, NoIOErrors: true})
	})
}

// The standard's one guarantee, by brute force: any order is allowed in which no
// timer comes after a later one whose delay is at least its own.
func TestBrowserTimersKeepOnlyTheGuarantee(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		delays := rapid.SliceOfN(rapid.SampledFrom([]int{0, 1, 2, 10, 100}), 1, 5).Draw(t, "delays")
		var source strings.Builder
		for i, delay := range delays {
			fmt.Fprintf(&source, "setTimeout(console.log, %d, %d)\n", delay, i)
		}
		var want []string
		var extend func(order string)
		extend = func(order string) {
			if len(order) == len(delays) {
				want = append(want, order)
			}
			waits := func(i int) bool { return !strings.Contains(order, fmt.Sprint(i)) }
			for i, delay := range delays {
				free := waits(i)
				for earlier := range i {
					free = free && (!waits(earlier) || delays[earlier] > delay)
				}
				if free {
					extend(order + fmt.Sprint(i))
				}
			}
		}
		extend("")
		p, err := Compile("main.js", []byte(source.String()), Options{Host: Browser})
		if err != nil {
			t.Fatal(err)
		}
		result, err := p.Orders(t.Context(), Listing{All: true, Limit: 200})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, o := range result.Outcomes {
			got = append(got, strings.Join(o.Lines, ""))
		}
		if slices.Sort(got); !slices.Equal(want, got) {
			t.Fatalf("orders (-standard +model):\n%s", cmp.Diff(want, got))
		}
	})
}
