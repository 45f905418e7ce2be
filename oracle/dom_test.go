package oracle_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

const domPrograms = "testdata/dom.txtar"

var onPage = oracle.Options{Host: oracle.Browser, NoIOErrors: true, Missing: []string{"*.missing"}}

// allOutcomes returns every outcome of a program, sorted, each with its lines joined by commas.
func allOutcomes(t *testing.T, p *oracle.Program) []string {
	t.Helper()
	result, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: 100})
	if err != nil || !result.Complete {
		t.Fatalf("%+v, %v", result, err)
	}
	var outcomes []string
	for _, o := range result.Outcomes {
		outcomes = append(outcomes, strings.Join(o.Lines, ", "))
	}
	slices.Sort(outcomes)
	return outcomes
}

func TestDOM(t *testing.T) {
	eachAPIProgram(t, domPrograms, func(t *testing.T, program runner.Program, want []string) {
		got := allOutcomes(t, compile(t, program.Name, program.Source, onPage))
		if diff := cmp.Diff([]string{strings.Join(want, ", ")}, got); diff != "" {
			t.Errorf("(-real +model):\n%s", diff)
		}
	})
}

func TestDOMOnRealBrowsers(t *testing.T) {
	for _, name := range runner.Browsers() {
		t.Run(name, func(t *testing.T) {
			browser := runnertest.Browser(t, name)
			eachAPIProgram(t, domPrograms, func(t *testing.T, program runner.Program, want []string) {
				result, err := browser.Run(t.Context(), program)
				if diff := cmp.Diff(want, result.Lines); diff != "" || err != nil {
					t.Errorf("%v (-recorded +real):\n%s", err, diff)
				}
			})
			for _, source := range []string{failingFetch, failingRequests} {
				result, err := browser.Run(t.Context(), runner.Program{Source: source})
				if err != nil {
					t.Fatal(err)
				}
				needFailure(t, oracle.Browser, source, result.Lines)
			}
		})
	}
}

// A server drops the connection for a path that ends in .broken.
const (
	failingFetch    = "fetch('https://example.test/a.broken').then(() => console.log('ok'), (error) => console.log(error.name, error.message));"
	failingRequests = `const xhr = new XMLHttpRequest();
for (const type of ['load', 'error', 'loadend']) xhr.addEventListener(type, () => console.log(type, xhr.readyState, xhr.status));
xhr.open('GET', '/a.broken', false);
try { xhr.send(); } catch (error) { console.log(error.name); }
xhr.open('GET', '/a.broken');
xhr.send();`
)

// needFailure checks that the model allows some lines, but only with failed I/O.
func needFailure(t *testing.T, host, source string, lines []string) {
	t.Helper()
	j, err := compile(t, "main.js", source, oracle.Options{Host: host}).Check(t.Context(), oracle.Claim{Lines: lines})
	if err != nil || j.Witness == nil || !j.Witness.FailedIO {
		t.Errorf("%q: %+v, %v", lines, j, err)
	}
}

func TestFetchOnRealNode(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, ".broken"):
			panic(http.ErrAbortHandler)
		case strings.HasSuffix(r.URL.Path, ".missing"):
			w.WriteHeader(http.StatusNotFound)
		}
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	const ticks = "(async () => { for (let i = 0; i < 12; i++) { await 0; if (i % 3 === 0) console.log(i); } })(); process.nextTick(() => console.log('tick'));"
	sources := []string{
		"fetch('https://example.test/a').then((r) => { r.json().then(() => console.log('body')); setImmediate(() => console.log('immediate')); " + ticks + " });",
		"new Response('a').text().then(console.log); setTimeout(() => console.log('timer')); " + ticks,
		"const c = new AbortController(); fetch('https://example.test/a', c).catch((e) => console.log(e.name)); c.abort(); " + ticks,
		"fetch('/relative').catch((e) => console.log(e.message)); " + ticks,
	}
	eachAPIProgram(t, domPrograms, func(_ *testing.T, program runner.Program, _ []string) {
		if program.Name == "fetch.js" {
			sources = append(sources, program.Source)
		}
	})
	for _, node := range runnertest.Nodes(t, 20, 22, 24, 26) {
		run := func(source string) []string {
			result, err := node.Runtime().Run(t.Context(), runner.Program{Source: strings.ReplaceAll(source, "https://example.test", server.URL)})
			if err != nil {
				t.Fatal(err)
			}
			return result.Lines
		}
		options := onPage
		options.Host = node.Host()
		for _, source := range sources {
			lines := run(source)
			if allowed, err := compile(t, "main.js", source, options).Allows(lines); !allowed {
				t.Errorf("%s printed %q for\n%s\n%v", node.Host(), lines, source, err)
			}
		}
		needFailure(t, node.Host(), failingFetch, run(failingFetch))
	}
}

// The answers follow from the XHR, Fetch and HTML standards.
func TestFailuresAndUserEvents(t *testing.T) {
	const xhr = "const x = new XMLHttpRequest(); x.open('GET', '/a'); x.send(); "
	const button = "// orderchk: html <p><button id=b></button></p>\n// orderchk: user click #b\n"
	for _, c := range []struct {
		source string
		want   []string
	}{
		{xhr + "x.onload = () => console.log(x.status >= 200 && x.status < 300, x.status === 404); x.onerror = () => console.log('error');",
			[]string{"error", "false false", "false true", "true false"}},
		{xhr + "x.timeout = 50; x.ontimeout = x.onerror = x.onload = (e) => console.log(e.type);", []string{"error", "load", "timeout"}},
		{"fetch('/a').then((r) => r.text()).then(() => console.log('ok'), (e) => console.log(e.name));", []string{"TypeError", "ok"}},
		{"const i = new Image(); i.src = 'a.png'; i.onload = i.onerror = (e) => console.log(e.type); console.log('end');", []string{"end, error", "end, load"}},
		{button + "// orderchk: user keydown document\nb.onclick = document.onkeydown = (e) => console.log(e.type, e.isTrusted);",
			[]string{"click true, keydown true", "keydown true, click true"}},
		{button + "b.onmousedown = () => setTimeout(() => console.log('timer')); b.onmouseup = b.parentNode.onclick = (e) => console.log(e.type);",
			[]string{"mouseup, click, timer", "timer, mouseup, click"}},
		{button + "// orderchk: user click #b\nb.onclick = () => { console.log('click'); b.disabled = true; setTimeout(() => { b.disabled = false; }); };",
			[]string{"click", "click, click"}},
		{"// orderchk: user click .outer .inner\nfor (const s of ['.outer', '.inner']) document.querySelector(s).onclick = () => console.log(s);",
			[]string{".inner, .outer"}},
		{"const p = document.getElementById('p'); p.remove(); console.log(p.id, document.getElementById('p'));", []string{"p null"}},
	} {
		if diff := cmp.Diff(c.want, allOutcomes(t, compile(t, "main.js", c.source, oracle.Options{Host: oracle.Browser}))); diff != "" {
			t.Errorf("%s\n%s", c.source, diff)
		}
	}
}

func TestNotes(t *testing.T) {
	const source = "const b = document.querySelector('button.save');\nb.onclick = () => {};\nb.onkeyup = () => {};\nsetTimeout(() => b.click());"
	assumption := oracle.Note{Kind: "assumption", Line: 1, Text: `an empty <button class="save"> is taken to exist in <body>`}
	notes := orders(t, source, onPage, oracle.Listing{}).Notes
	if len(notes) != 2 || notes[0] != assumption || notes[1].Line != 3 || !strings.Contains(notes[1].Text, "--user 'keyup .save'") {
		t.Errorf("got %+v", notes)
	}
	notes = orders(t, source, oracle.Options{Host: oracle.Browser, User: []string{"keyup .save"}}, oracle.Listing{}).Notes
	if !slices.Equal(notes, []oracle.Note{assumption}) {
		t.Errorf("with the event declared, got %+v", notes)
	}
}

func TestPageRefusals(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"a.js", "document.body.focus()", "1:1: HTMLElement.prototype.focus is not modelled"},
		{"a.js", "document.body.tabIndex = 1", "HTMLElement.prototype.tabIndex is not modelled"},
		{"a.js", "document.cookie", "Document.prototype.cookie is not modelled"},
		{"a.js", "document.querySelector('p:hover')", `the selector "p:hover" is not modelled`},
		{"a.js", "new XMLHttpRequest().upload", "XMLHttpRequest.prototype.upload is not modelled"},
		{"a.js", "document.body.addEventListener('transitionend', () => {})", "the transitionend event of <body> is not modelled"},
		{"a.js", "\n// orderchk: user tap #a", `2:1: "tap" is not an event that a user causes`},
		{"a.js", "// orderchk: user click", "the user's click has no target"},
		{"a.html", "<p>\r\n<script>\r\n  let = = 1</script>", "a.html:3:9:"},
		{"a.html", "<title><script></title>\n<script>1</script><script>\n\nindexedDB</script>", "a.html:4:1: indexedDB is not modelled"},
		{"a.html", "<p>\n<p onclick='remove()'>", "a.html:2:13: remove may be a member of the element"},
		{"a.html", "\n<script src=app.js></script>", `a.html:2:1: the external script "app.js" is not modelled`},
		{"a.html", "<script>let a</script><script>var a</script>", "declaring a in two scripts is not modelled"},
		{"a.html", "<a href=/ id=a></a><script>a.click()</script>", "following a link is not modelled"},
		{"a.html", "<p>text", "the page has no script"},
		{"a.html", strings.Repeat("<div>", 100_000), "nested too deeply"},
	} {
		p, err := oracle.Compile(c.name, []byte(c.source), onPage)
		if err == nil {
			_, err = p.Orders(t.Context(), oracle.Listing{})
		}
		if _, refused := errors.AsType[*oracle.Error](err); !refused || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.80q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func BenchmarkTenFetches(b *testing.B) {
	const urls = "const urls = Array.from({ length: 10 }, (_, i) => 'https://example.test/' + i);\n"
	for name, source := range map[string]string{
		"each":       urls + "urls.forEach((url, i) => fetch(url).then((r) => r.text()).then(() => console.log(i)));",
		"all":        urls + "Promise.all(urls.map((url) => fetch(url).then((r) => r.json()))).then(() => console.log('done'));",
		"two-rounds": urls + "Promise.all(urls.map((url) => fetch(url))).then((all) => Promise.all(all.map((r) => r.json()))).then(() => console.log('done'));",
	} {
		for _, host := range []string{oracle.Browser, oracle.AnyNode} {
			b.Run(name+"/"+host, func(b *testing.B) {
				for b.Loop() {
					if result := orders(b, source, oracle.Options{Host: host}, oracle.Listing{Limit: 20}); !result.Complete {
						b.Fatal(result.Stopped)
					}
				}
			})
		}
	}
}
