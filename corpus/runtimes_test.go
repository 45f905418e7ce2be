package corpus

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

func TestRealNodeStaysWithinTheAnswers(t *testing.T) {
	cases, err := All()
	if err != nil {
		t.Fatal(err)
	}
	dir := surroundings(t)
	for _, node := range runnertest.Nodes(t, 20, 22, 24, 26) {
		for _, c := range cases {
			answer, ok := c.Answer(node.Host())
			if !ok {
				continue
			}
			t.Run(node.Host()+"/"+c.Name, func(t *testing.T) {
				t.Parallel()
				runtime := node.Runtime()
				runtime.Timeout = timeoutFor(answer, runtime.Timeout)
				runtime.Dir = dir
				checkRun(t, runtime.Run, c, answer)
			})
		}
	}
}

func TestRealBrowsersStayWithinTheAnswers(t *testing.T) {
	cases, err := All()
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range runner.Browsers() {
		t.Run(name, func(t *testing.T) {
			browser := runnertest.Browser(t, name)
			usual := browser.Timeout
			for _, c := range cases {
				if answer, ok := c.Answer("browser"); ok {
					browser.Timeout = timeoutFor(answer, usual)
					t.Run(c.Name, func(t *testing.T) { checkRun(t, browser.Run, c, answer) })
				}
			}
		})
	}
}

// surroundings returns a folder with the files that cases may read. url.txt has the address of a server of the test's own.
func surroundings(t *testing.T) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "hello") }))
	t.Cleanup(server.Close)
	dir := t.TempDir()
	for name, text := range map[string]string{"url.txt": server.URL, "data.txt": strings.Repeat("data\n", 200_000)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// timeoutFor shortens the wait for a case that never ends.
func timeoutFor(answer Answer, usual time.Duration) time.Duration {
	if _, endless := answer.Endless(); endless {
		return 3 * time.Second
	}
	return usual
}

func checkRun(t *testing.T, run func(context.Context, runner.Program) (runner.Result, error), c Case, answer Answer) {
	t.Helper()
	got, err := run(t.Context(), runner.Program{Name: c.File, Source: c.Source})
	if err != nil {
		t.Fatal(err)
	}
	// On a busy machine an endless run may be stopped before it has printed everything.
	if o, endless := answer.Endless(); endless && got.Status == runner.TimedOut && slices.Equal(got.Lines, o.Lines[:min(len(got.Lines), len(o.Lines))]) {
		return
	}
	if got.Status != runner.Exited || !answer.Lists(got.Lines, got.Exit) {
		t.Errorf("printed %q and %v with code %d; the case lists %q\n%s", got.Lines, got.Status, got.Exit, answer.Outcomes, got.Diagnostics)
	}
}
