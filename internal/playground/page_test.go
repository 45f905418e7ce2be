package playground

import (
	"flag"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner/runnertest/devtools"
)

var screenshots = flag.String("screenshots", "", "write pictures of the page to this `folder`")

const (
	printed = "#console li:not(.none)"
	// markup would run, or break the page, if it were ever read as HTML.
	markup = `</script><!--<img src=x onerror=console.log(1)><b>`
)

func TestPage(t *testing.T) {
	s := startSite(t, ample)
	browser := devtools.Chromium(t, s.address)
	for name, test := range map[string]func(tab){
		"stepping": stepping, "typing": typing, "cancelling": cancelling, "provisional": improvingAnswers,
		"hosts": comparingHosts, "diagram": pickingOrders,
		"guess": guessing, "examples": choosingExamples, "link": sharing, "repro": copyingRepro, "quiz": practising,
		"text": showingText, "themes": switchingThemes, "phone": fittingPhone, "file": replaying, "screenshots": posing,
	} {
		t.Run(name, func(t *testing.T) {
			p := openTab(t, browser, s.url())
			p.shows(".badge", "racy")
			test(p)
		})
	}
}

// stepping uses no mouse.
func stepping(p tab) {
	p.tabTo("#editor textarea")
	p.press(kb.Escape + kb.ArrowRight)
	p.shows(printed, "start")
	p.shows("#editor .current", "console.log('start');")
	p.press(kb.ArrowRight)
	p.mentions(`#queues [aria-label="timers"]`, "line 2")
	p.mentions("#stack", "line 2")
	p.press(kb.ArrowLeft + kb.ArrowLeft)
	p.shows(printed, "")
	p.shows(`#queues [aria-label="timers"]`, "empty")
	p.press(kb.ArrowRight, kb.ModifierShift)
	p.mentions("#editor .current", "nextTick")
	p.press(kb.End)
	p.shows(printed, "start|tick|timeout|immediate")
	p.press(kb.Home + "r")
	p.mentions("#race", "immediate → timeout")
	p.mentions("#narration .rule", "timer-due")
	p.press("b")
	p.mentions("#run-title", "Order 2")
	p.shows(printed, "start|tick")
	p.press(kb.End)
	p.shows(printed, "start|tick|immediate|timeout")
	p.press("r")
	p.tabTo(".way")
	p.press(kb.Enter)
	p.mentions("#run-title", "Order 1")
	p.tabTo(`.pick[aria-pressed="false"]`)
	p.press(kb.Enter)
	p.mentions("#run-title", "Order 2")
}

func typing(p tab) {
	p.write("if (1) {")
	p.press(kb.Enter + "console.log(`😀${1}`, ;")
	p.shows("#editor .wrong mark", ";")
	p.shows("#problem .place", "Line 2:24")
	p.press(kb.Backspace + "2) }")
	p.shows(".chip", "😀1 2|😀1 2")
	p.shows(".badge", "guaranteed|guaranteed")
	p.shows("#problem", "")
	p.shows("#editor .keyword, #editor .string", "if|`😀${|}`")
	p.write("\nrequire('net')")
	p.mentions("#editor .wrong", "not modelled")
}

func cancelling(p tab) {
	p.write(endless)
	p.mentions(".searching", "Still searching")
	p.write(sleep)
	p.mentions(".verdict", "100 ms")
	p.shows(".searching", "")
}

// improvingAnswers makes the next answer come twice, as that of a long search does.
func improvingAnswers(p tab) {
	evaluate[bool](p, `((real) => window.fetch = async (...args) => {
		window.fetch = real;
		const line = await (await real(...args)).text().then((text) => text.trim().split('\n').at(-1));
		return new Response(new ReadableStream({ start(stream) {
			const send = (text) => stream.enqueue(new TextEncoder().encode(text + '\n'));
			send(JSON.stringify({ ...JSON.parse(line), provisional: true }));
			window.finish = () => (send(line), stream.close(), true);
		} }));
	})(fetch.bind(window)), true`)
	p.click("#editor textarea")
	p.press(" ")
	p.mentions(".searching", "Still searching")
	p.click("#next")
	evaluate[bool](p, `finish()`)
	p.shows(".searching", "")
	p.shows(printed, "start")
}

func comparingHosts(p tab) {
	p.write("setTimeout(() => console.log('a'), 1)\nsetTimeout(() => console.log('b'), 0)")
	p.shows(".verdict .host", "Node|Browser")
	p.mentions(".contrast", "differ")
	if !evaluate[bool](p, `new Set([...document.querySelectorAll('.verdict')].map((e) => e.offsetTop)).size === 1`) {
		p.Error("the hosts are not side by side")
	}
	p.click(".verdict:last-child .pick")
	p.mentions("#run-title", "on Browser")
	p.choose("#version", "node24")
	p.shows(".verdict .host", "Node 24")
	p.shows(".chip", "a|b")
	p.click(`label:has([value="browser"])`)
	p.shows(".verdict .host", "Browser")
}

func pickingOrders(p tab) {
	p.write(race + "\nprocess.on('exit', () => console.log('one long line to end with\\nand a second'))")
	p.shows(".tail .chip", "one long line to end with|and a second")
	p.click(".fork > :last-child .chip")
	p.shows(printed, "start|tick|immediate")
	p.shows(".chip.printed", "start|tick|immediate")
	p.click(".tail .chip")
	p.shows(printed, "start|tick|immediate|timeout|one long line to end with")
	p.click(".verdict .switch > :last-child")
	p.shows(".graph .races text", "timeout|immediate")
}

func guessing(p tab) {
	p.paste("#guess-text", "start, timeout, tick, immediate")
	p.press(kb.Enter)
	p.shows("#judgement .badge", "impossible")
	p.mentions("#judgement", `only "tick" can come after "start"`)
	p.paste("#guess-text", "start\ntick\nimmediate\ntimeout")
	p.press(kb.Enter)
	p.shows("#judgement .badge", "possible")
	p.click("#judgement button")
	p.mentions("#run-title", "Order 2")
}

func choosingExamples(p tab) {
	p.choose("#examples", "node/esm-promise-before-tick")
	p.shows(".badge", "guaranteed")
	p.shows("label:has(:checked)", "Node|ES module")
	evaluate[bool](p, `history.back(), true`)
	p.shows(".badge", "racy")
}

// copied clicks a button, and returns what the page offers to copy when the clipboard refuses.
func (p tab) copied(selector string) string {
	p.Helper()
	evaluate[bool](p, `navigator.clipboard.writeText = () => Promise.reject(), true`)
	p.click(selector)
	p.mentions("dialog[open]", "copy it from here")
	defer p.press(kb.Escape)
	return evaluate[string](p, `document.querySelector('#copy-text').value`)
}

func sharing(p tab) {
	p.write(strings.Replace(race, "start", "é & 😀", 1))
	p.choose("#version", "node22")
	p.shows(".verdict .host", "Node 22")
	p.click(".fork > :last-child .chip")
	p.shows(printed, "é & 😀|tick|immediate")
	link := p.copied("#share")
	if u, err := url.Parse(link); err != nil || u.RequestURI() != "/" {
		p.Errorf("the link %s has more than a fragment", link)
	}
	other := openTab(p.TB, p.ctx, link)
	other.shows("#run-title", "Order 2 on Node 22")
	other.shows(printed, "é & 😀|tick|immediate")
	evaluate[string](other, `location.hash = '#code=%%%%'`)
	other.mentions("#toast", "damaged")
}

func copyingRepro(p tab) {
	p.write(sleep)
	p.click(`label:has([value="node"])`)
	p.shows(".badge", "conditional")
	p.click(".fork > :last-child .pick")
	p.mentions("#run-title", "stall of 100 ms")
	program := compile(p, sleep)
	j, _ := program.Check(p.Context(), oracle.Claim{Lines: []string{"a", "b"}})
	want, err := conform.Repro(p.Context(), program, *j.Witness)
	if got := p.copied("#repro"); got != want.Source || err != nil {
		p.Errorf("the page's repro is not that of the order (%v):\n%s", err, got)
	}
}

func compile(t testing.TB, source string) *oracle.Program {
	t.Helper()
	return oracletest.Compile(t, "main.js", source, oracle.Options{})
}

func practising(p tab) {
	evaluate[bool](p, `Math.random = () => 0.5, true`)
	p.click("#show-quiz")
	p.mentions("#question", "Level")
	p.click(".choice")
	p.click(".question .primary")
	p.mentions("#score", "of 1 right")
	right := evaluate[bool](p, `[...document.querySelectorAll('.choice')].every((e) => e.matches('.right') === e.matches(':has(:checked)'))`)
	if score := p.texts("#score"); strings.HasPrefix(score, "1") != right || p.texts(".choice.right") == "" || p.texts(".story") == "" {
		p.Errorf("the score is %q after %s", score, p.texts(".why"))
	}
	source := p.texts("#quiz-source .line")
	p.click(".feedback .actions > :last-child")
	p.shows("#editor .line", source)
	p.mentions("#run-title", "Order 1")
}

func showingText(p tab) {
	source := "const m = '" + markup + "'\n" +
		"setTimeout({ [m]() { console.log(m) } }[m])\nsetImmediate(() => console.log(m + 2))"
	p.write(source)
	for _, page := range []tab{p, openTab(p.TB, p.ctx, export(p, source))} {
		call(page, cdppage.BringToFront, cdp.Empty{})
		page.mentions(".diagram", markup)
		page.click("#next-race")
		page.mentions("#race", markup)
		page.click("#last")
		page.shows(printed, markup+"|"+markup+"2")
		page.click(".verdict .switch > :last-child")
		page.mentions(".graph", markup)
		if n := evaluate[int](page, `document.querySelectorAll('img, b').length`); n > 0 {
			page.Errorf("the text became %d elements", n)
		}
	}
}

func switchingThemes(p tab) {
	background := func() string { return evaluate[string](p, `getComputedStyle(document.body).backgroundColor`) }
	p.prefer("light")
	light := background()
	p.prefer("dark")
	dark := background()
	p.click("#theme")
	p.do(chromedp.Reload())
	if light == dark || background() != light {
		p.Errorf("light is %s, dark is %s, and light by choice is %s", light, dark, background())
	}
	evaluate[bool](p, `localStorage.clear(), true`)
}

func fittingPhone(p tab) {
	p.becomePhone()
	p.write(strings.ReplaceAll(race, "timeout", strings.Repeat("timeout", 40)))
	p.mentions(".diagram", "timeouttimeout")
	p.click("#next-race")
	p.mentions(".excerpt", "setTimeout")
	if width := evaluate[int](p, `document.documentElement.scrollWidth`); width > phoneWidth {
		p.Errorf("the page is %d pixels wide", width)
	}
	if evaluate[bool](p, `((e) => e.scrollHeight > e.clientHeight)(document.querySelector('#editor textarea'))`) {
		p.Error("the text area and its coloured copy wrap differently")
	}
}

// export writes the file of explain --html for a program's first run, and returns its URL.
func export(t testing.TB, source string) string {
	t.Helper()
	program := compile(t, source)
	first, err := program.First(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	html, err := Export(t.Context(), program, *first)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "run.html")
	if err := os.WriteFile(path, []byte(html), 0o600); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
}

func replaying(p tab) {
	p.do(chromedp.Navigate(export(p, strings.ReplaceAll(race, "\n", "\r\n"))))
	p.shows("#share, #guess, #repro, #show-quiz", "")
	p.press("r")
	p.shows("#editor .current", "setTimeout(() => console.log('timeout'), 0);")
	p.press("b")
	p.click("#last")
	p.shows(printed, "start|tick|immediate|timeout")
	if n := evaluate[int](p, `performance.getEntriesByType('resource').length`); n > 0 {
		p.Errorf("the file made %d requests", n)
	}
}

// posing takes the picture in docs/, and others to look at.
func posing(p tab) {
	if *screenshots == "" {
		p.Skip("needs -screenshots")
	}
	shoot := func(name string) {
		if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), perform(p, chromedp.FullScreenshot(100)), 0o666); err != nil {
			p.Fatal(err)
		}
	}
	p.press("r")
	p.prefer("light")
	shoot("playground")
	p.prefer("dark")
	shoot("dark")
	p.becomePhone()
	shoot("phone")
}

// The HTML parser would end the script, or fail to, at any of these.
func TestScriptCanStandInPage(t *testing.T) {
	script := strings.ToLower(link("main.js", asset))
	if slices.ContainsFunc([]string{"</script", "<script", "<!--"}, func(text string) bool { return strings.Contains(script, text) }) {
		t.Error("a module has markup in it")
	}
}

// BenchmarkKeystroke measures from a key in the editor until the new verdicts, diagram and steps are painted.
func BenchmarkKeystroke(b *testing.B) {
	s := startSite(b, ample)
	browser := devtools.Chromium(b, s.address)
	for _, name := range []string{firstExample, "textbook/job-polling", "promises/generator-yield", "node/pool-four-threads"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			p := openTab(b, browser, s.url())
			p.choose("#examples", name)
			p.mentions("#run-title", "Order 1")
			evaluate[bool](p, `((area, answers) => {
				area.focus();
				area.setSelectionRange(area.value.length, area.value.length);
				area.addEventListener('keydown', (key) => {
					window.took = new Promise((resolve) => new MutationObserver((_, observer) => {
						if (answers.ariaBusy === 'true') return;
						observer.disconnect();
						requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - key.timeStamp)));
					}).observe(answers, { attributeFilter: ['aria-busy'] }));
				});
				return true;
			})(document.querySelector('#editor textarea'), document.querySelector('#answers'))`)
			var times []float64
			for b.Loop() {
				p.press(";")
				times = append(times, evaluate[float64](p, "took"))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*95/100], "p95-ms")
		})
	}
}
