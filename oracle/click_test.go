package oracle_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner/runnertest/devtools"
)

// nestedListeners has both elements' listeners queue a promise job, a mutation and a timer.
const nestedListeners = `<!doctype html>
<div class="outer"><div class="inner" style="height: 100px"></div></div>
<script>
const outer = document.querySelector('.outer'), inner = document.querySelector('.inner');
new MutationObserver((records) => console.log('mutation ' + records.length)).observe(outer, { attributes: true });
const listener = (name) => (event) => {
  console.log(name + ' ' + event.isTrusted);
  setTimeout(() => console.log(name + ' timer'));
  Promise.resolve().then(() => console.log(name + ' promise'));
  outer.setAttribute('data-last', name);
};
outer.addEventListener('click', listener('capture'), true);
inner.addEventListener('click', listener('inner'));
outer.addEventListener('click', listener('outer'));
%s
</script>`

func TestARealClickMatchesTheModel(t *testing.T) {
	const recorder = "<script>const lines = []; console.log = (line) => lines.push(line);</script>"
	pages := map[string]string{
		"/user":   fmt.Sprintf(nestedListeners, "// orderchk: user click .inner"),
		"/script": fmt.Sprintf(nestedListeners, "inner.click();"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, recorder+pages[r.URL.Path])
	}))
	defer server.Close()
	browser := devtools.Chromium(t, server.Listener.Addr())
	for path, page := range pages {
		steps := []chromedp.Action[chromedp.Void]{chromedp.Navigate(server.URL + path)}
		if path == "/user" {
			steps = append(steps, chromedp.MouseClickXY(50, 50))
		}
		if err := chromedp.Do(browser, steps...); err != nil {
			t.Fatal(err)
		}
		lines, err := chromedp.Run(browser, chromedp.Poll[[]string]("lines.includes('outer timer') && lines"))
		if err != nil {
			t.Fatal(err)
		}
		result, err := compile(t, "page.html", page, onPage).Orders(t.Context(), oracle.Listing{Limit: 1})
		if err != nil || result.Verdict != oracle.Guaranteed {
			t.Fatalf("%s: %+v, %v", path, result, err)
		}
		if diff := cmp.Diff(lines, result.Outcomes[0].Lines); diff != "" {
			t.Errorf("%s (-Chromium +model):\n%s", path, diff)
		}
		t.Log(path, lines)
	}
}
