//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

func TestInterruptPrintsWhatIsKnown(t *testing.T) {
	const huge = `let log = ''
for (let i = 0; i < 40; i++) require('fs').stat(__filename, () => { log += i + ' ' })
process.on('exit', () => console.log(log.includes('7')))`
	// Nothing shows when the search has begun, so a signal that came too soon is tried again later.
	var out bytes.Buffer
	for wait := 200 * time.Millisecond; wait < 20*time.Second && out.Len() == 0; wait *= 3 {
		cmd := exec.CommandContext(t.Context(), "orderchk", "--json", "--pool-size", "any", "-e", huge)
		cmd.Stdout = &out
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(wait)
		if err := cmd.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); out.Len() > 0 && cmd.ProcessState.ExitCode() != int(unknown) {
			t.Errorf("it ended with %v, want exit code 3", err)
		}
	}
	for _, want := range []string{`"verdict":"unknown"`, `"complete":false`, "interrupted"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("the output lacks %s: %s", want, &out)
		}
	}
}
