//go:build unix

package runner_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/orderchk/orderchk/oracle/runner"
)

// The runtime's child holds a named pipe open, so the pipe reaches its end when the child does.
func TestNoProcessIsLeftBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	closed := make(chan error, 1)
	go func() {
		_, err := os.ReadFile(path)
		closed <- err
	}()

	shell := runner.Runtime{Command: runner.Command{"/bin/sh", "{}", path}}
	if got := run(t, shell, "", `exec 3>"$1"; sleep 60 &`); got.Status != runner.Exited || got.Exit != 0 {
		t.Fatalf("got %+v, want a clean exit", got)
	}
	select {
	case err := <-closed:
		if err != nil {
			t.Fatal(err)
		}
	case <-time.After(30 * time.Second):
		t.Error("the runtime's child outlived the run")
	}
}

func TestSignal(t *testing.T) {
	got := run(t, runner.Runtime{Command: runner.Command{"/bin/sh", "{}"}}, "", `echo last; kill -KILL $$`)
	if got.Status != runner.Signalled || got.Stdout != "last\n" {
		t.Errorf("got %+v, want a run killed by a signal after one line", got)
	}
}
