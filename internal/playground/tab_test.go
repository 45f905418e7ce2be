package playground

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long enough that a busy machine does not fail a test.
const patience = time.Minute

// A tab is a page in real Chromium, worked by real input. Anything in its console, such as an
// exception or a breach of the content security policy, fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

func openTab(t testing.TB, browser context.Context, url string) tab { //nolint:revive // the test comes first, as everywhere
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Source != "network" { // a refusal by the server is the test's own business
				t.Errorf("the page's console says: %v", m)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		<-done
	})
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(1360, 860), chromedp.Navigate(url))
	return p
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	perform(p, chromedp.Steps(actions...))
}

func perform[T any](p tab, action chromedp.Action[T]) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		p.Fatal(err)
	}
	return result
}

func evaluate[T any](p tab, format string, args ...any) T {
	p.Helper()
	return perform(p, chromedp.Evaluate[T](fmt.Sprintf(format, args...), chromedp.EvalAwaitPromise))
}

// texts returns the text of each visible element that matches, with "|" between them.
func (p tab) texts(selector string) string {
	p.Helper()
	return evaluate[string](p, `[...document.querySelectorAll(%q)].filter((e) => e.checkVisibility()).map((e) => e.textContent).join('|')`, selector)
}

// await waits until the page is at rest and the texts of a selector pass a test.
func (p tab) await(selector, want string, passes func(got, want string) bool) {
	p.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		resting := evaluate[bool](p, `!document.querySelector('[aria-busy=true]')`)
		got := p.texts(selector)
		if resting && passes(got, want) {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("%s shows %q, want %q", selector, got, want)
		}
	}
}

func (p tab) shows(selector, want string) {
	p.Helper()
	p.await(selector, want, func(got, want string) bool { return got == want })
}

func (p tab) mentions(selector, want string) {
	p.Helper()
	p.await(selector, want, strings.Contains)
}

func (p tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// press types keys. Unlike [chromedp.KeyEvent], it sends a key's text with the key, so that a page can cancel both.
func (p tab) press(keys string, modifiers ...kb.Modifier) {
	p.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[len(events)/2].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			for _, m := range modifiers {
				event.Modifiers |= int64(m)
			}
			call(p, input.DispatchKeyEvent, *event)
		}
	}
}

func call[P, R any](p tab, command cdp.Command[P, R], params P) {
	p.Helper()
	if _, err := chromedp.Call(p.ctx, command, params); err != nil {
		p.Fatal(err)
	}
}

// tabTo presses Tab until an element has the focus.
func (p tab) tabTo(selector string) {
	p.Helper()
	for range 60 {
		if evaluate[bool](p, `document.activeElement.matches(%q)`, selector) {
			return
		}
		p.press(kb.Tab)
	}
	p.Fatalf("Tab never reaches %s", selector)
}

// paste replaces the text of a field.
func (p tab) paste(selector, text string) {
	p.Helper()
	evaluate[bool](p, `((e) => (e.focus(), e.select(), true))(document.querySelector(%q))`, selector)
	call(p, input.InsertText, input.InsertTextParams{Text: text})
}

func (p tab) write(program string) {
	p.Helper()
	p.paste("#editor textarea", program)
}

// choose picks an option of a menu, whose pop-up is outside the page.
func (p tab) choose(selector, value string) {
	p.Helper()
	evaluate[bool](p, `((e) => (e.value = %q, e.dispatchEvent(new Event('change', { bubbles: true }))))(document.querySelector(%q))`, value, selector)
}

func (p tab) prefer(scheme string) {
	p.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
}

const phoneWidth = 375

func (p tab) becomePhone() {
	p.Helper()
	p.do(chromedp.EmulateViewport(phoneWidth, 740, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulateScale(2)))
}
