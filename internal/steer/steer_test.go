package steer

import (
	"errors"
	"testing"

	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func outcomesOf(t *testing.T, name, source string) (*oracle.Program, []oracle.Outcome) {
	t.Helper()
	p, err := oracle.Compile(name, []byte(source), oracle.Options{Host: oracle.Browser, NoIOErrors: true})
	if err != nil {
		t.Fatal(err)
	}
	orders, err := p.Orders(t.Context(), oracle.Listing{All: true, Limit: 6})
	if err != nil || len(orders.Outcomes) < 2 {
		t.Fatalf("%v, %v", orders, err)
	}
	return p, orders.Outcomes
}

func TestRealBrowsersPrintEachOrder(t *testing.T) {
	const log = "const log = (text) => () => console.log(text);\n"
	programs := map[string]string{
		"sources.js":  log + "setTimeout(log('timer')); requestAnimationFrame(log('frame')); onmessage = log('message'); postMessage(0);",
		"stall.js":    log + "setTimeout(log('long'), 200); setTimeout(log('short'), 10);",
		"interval.js": log + "let n = 0; const id = setInterval(() => { console.log(n); if (n++) clearInterval(id); }, 5); requestIdleCallback(log('idle'));",
		"fetch.js":    log + "for (const url of ['/a', '/b']) fetch(url).then((r) => r.text()).then(log(url)); scheduler.postTask(log('task'));",
		"xhr.js":      log + "for (const url of ['/a', '/b']) { const x = new XMLHttpRequest(); x.open('GET', url); x.onload = log(url); x.send(); } setTimeout(log('t'));",
		"page.html":   "<p id=p>text</p><script>" + log + "setTimeout(log(p.id)); const c = new MessageChannel(); c.port1.onmessage = log('port'); c.port2.postMessage(0);</script>",
	}
	for _, name := range runner.Browsers() {
		t.Run(name, func(t *testing.T) {
			browser := runnertest.Browser(t, name)
			for file, source := range programs {
				p, outcomes := outcomesOf(t, file, source)
				for _, o := range outcomes {
					if _, err := Repro(t.Context(), p, o, browser); err != nil {
						t.Errorf("%s, %q: %v", file, o.Lines, err)
					}
				}
			}
		})
	}
}

func TestRefusesWhatDelaysCannotDo(t *testing.T) {
	for _, source := range []string{
		"// orderchk: user click body\ndocument.onclick = () => console.log('click'); setTimeout(() => console.log('timer'));",
		"console.log(Math.random() < 0.5);",
		"onerror = () => console.log('error'); setTimeout(() => { queueMicrotask(() => console.log('micro')); throw 1; });",
	} {
		p, outcomes := outcomesOf(t, "main.js", source)
		if _, err := Repro(t.Context(), p, outcomes[1], nil); !errors.Is(err, conform.ErrNotTiming) {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
