package runner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle/runner"
	"github.com/orderchk/orderchk/oracle/runner/runnertest"
)

// processesMentioning returns the processes that have text in their arguments or environment.
func processesMentioning(text string) []string {
	files, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	return slices.DeleteFunc(append(files, environments...), func(file string) bool {
		content, _ := os.ReadFile(file) // the process may have ended
		return !strings.Contains(string(content), text)
	})
}

func TestBrowser(t *testing.T) {
	for _, name := range runner.Browsers() {
		t.Run(name, func(t *testing.T) {
			temporary, err := os.MkdirTemp("", "") //nolint:usetesting // t.TempDir is too long for Chromium's socket
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = os.RemoveAll(temporary) })
			t.Setenv("TMPDIR", temporary)
			browser := runnertest.Browser(t, name)
			checkBrowserRuns(t, browser)
			if len(processesMentioning(temporary)) == 0 {
				t.Fatal("the browser's processes cannot be told from others")
			}
			if err := browser.Close(); err != nil {
				t.Fatal(err)
			}
			for deadline := time.Now().Add(time.Minute); len(processesMentioning(temporary)) > 0; time.Sleep(50 * time.Millisecond) {
				if time.Now().After(deadline) {
					t.Fatalf("left running: %v", processesMentioning(temporary))
				}
			}
			if left, _ := os.ReadDir(temporary); len(left) > 0 {
				t.Errorf("left behind: %v", left)
			}
		})
	}
}

func checkBrowserRuns(t *testing.T, browser *runner.Browser) {
	t.Helper()
	worker := func(string) ([]byte, error) {
		return []byte("console.log('worker'); setTimeout(() => postMessage(1), 100);"), nil
	}
	patient := browser.Timeout
	for _, c := range []struct {
		source string
		status runner.Status
		lines  []string
	}{
		{"console.log('</script>', [1, { a: 'b' }]); alert('two\\nlines'); throw 1;", runner.Exited, []string{"</script> [ 1, { a: 'b' } ]", "two", "lines"}},
		{"console.log(Promise.resolve());", runner.Unreadable, []string{""}},
		{"for (;;);", runner.TimedOut, nil},
		{"new Worker('worker.js').onmessage = () => console.log('reply');", runner.Exited, []string{"worker", "reply"}},
	} {
		if browser.Timeout = patient; c.status == runner.TimedOut {
			browser.Timeout = time.Second
		}
		got, err := browser.Run(t.Context(), runner.Program{Source: c.source, Load: worker})
		if err != nil || got.Status != c.status || !slices.Equal(got.Lines, c.lines) {
			t.Errorf("%s: got %+v, %v", c.source, got, err)
		}
	}
}
