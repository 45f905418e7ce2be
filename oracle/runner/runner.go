// Package runner runs a program on a real JavaScript runtime and reports what it printed.
// It knows nothing of the model, so what it observes is independent evidence.
//
// The program is saved unchanged in a temporary folder. A small script, preloaded through the
// runtime's environment, moves what the program writes to standard error onto standard output,
// between markers. One stream then holds the program's output in terminal order, and the real
// standard error holds only the runtime's own words, such as a crash report. Node, Deno and Bun
// load the script; under any other command all of standard error counts as the runtime's.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// The limits of a [Runtime] that sets none.
const (
	DefaultTimeout   = 10 * time.Second
	DefaultMaxOutput = 8 << 20
)

// floodCheckPeriod is how often the size of a running program's output is measured.
const floodCheckPeriod = 20 * time.Millisecond

// ErrNotFound is wrapped by the error of a run whose command does not exist.
var ErrNotFound = errors.New("command not found")

// A Runtime is a command that runs JavaScript files. It is safe for concurrent use.
type Runtime struct {
	Command   Command
	Timeout   time.Duration // per run; zero means DefaultTimeout
	MaxOutput int64         // bytes per stream; zero means DefaultMaxOutput
	Dir       string        // working directory; empty means this process's
	Env       []string      // KEY=value pairs added to this process's environment
}

// A Program is a JavaScript file to run.
type Program struct {
	Name   string // only the extension matters: .mjs and .cjs are kept, any other becomes .js
	Source string

	// The rest is for a [Browser].
	Load func(name string) ([]byte, error) // if set, returns a script that is beside the program
	Seed uint32                            // unless 0, it slows responses; an odd one also selects stalls
}

// A Status says why a run ended.
type Status int

// The ways a run can end.
const (
	Exited     Status = iota // by itself, with an exit code
	Signalled                // by a signal that the runner did not send
	TimedOut                 // stopped at the time limit
	Flooded                  // stopped at the output limit
	Unreadable               // it printed what a page cannot record as text, which Diagnostics names
)

func (s Status) String() string {
	return [...]string{"exited", "killed by a signal", "timed out", "printed too much", "printed what cannot be recorded"}[s]
}

// A Result is what one run printed and how it ended. A stopped run keeps its output so far.
type Result struct {
	Status      Status
	Exit        int      // the exit code; -1 unless Status is Exited
	Lines       []string // the program's standard output and error, as a terminal shows them
	Stdout      string   // standard output alone
	Diagnostics string   // what the runtime itself said, such as a crash report
}

// Run runs p once, and ends every process that the run started before it returns.
// A program that fails, hangs or floods gives a Result. The error is for a run that could not
// start, or ctx.Err(). The run does not see the terminal's Ctrl-C, so cancel ctx on it.
func (r Runtime) Run(ctx context.Context, p Program) (result Result, err error) {
	space, err := newWorkspace(p)
	if err != nil {
		return Result{}, fmt.Errorf("saving the program: %w", err)
	}
	defer func() { err = errors.Join(err, space.remove()) }()

	cmd := r.Command.on(space.program)
	cmd.Dir = r.Dir
	// Deno takes any value of FORCE_COLOR, even 0, as a demand for colour.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "FORCE_COLOR=") })
	cmd.Env = append(cmd.Env, r.Env...)
	cmd.Env = append(cmd.Env, preloadEnv(cmd.Env, space.preload)...)
	cmd.Stdout, cmd.Stderr = space.stdout, space.stderr

	limit := cmp.Or(r.MaxOutput, DefaultMaxOutput)
	status, err := r.supervise(ctx, cmd, func() bool { return space.exceeds(limit) })
	if err != nil {
		return Result{}, err
	}
	if result, err = space.output(limit); err != nil {
		return Result{}, fmt.Errorf("reading the program's output: %w", err)
	}
	result.Status, result.Exit = status, -1
	if status == Exited {
		result.Exit = cmd.ProcessState.ExitCode()
	}
	return result, nil
}

// supervise starts cmd and waits until it ends or passes a limit.
func (r Runtime) supervise(ctx context.Context, cmd *exec.Cmd, flooded func() bool) (Status, error) {
	killGroup, err := startGroup(cmd)
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist) {
		return 0, fmt.Errorf("%w: %q", ErrNotFound, cmd.Args[0])
	}
	if err != nil {
		return 0, fmt.Errorf("starting %q: %w", cmd.Args[0], err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // how it ended is in cmd.ProcessState
		close(ended)
	}()
	defer func() {
		killGroup()
		<-ended
	}()

	deadline := time.After(cmp.Or(r.Timeout, DefaultTimeout))
	check := time.Tick(floodCheckPeriod)
	for !flooded() {
		select {
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-deadline:
			return TimedOut, nil
		case <-check:
		case <-ended:
			switch {
			case flooded():
				return Flooded, nil
			case !cmd.ProcessState.Exited():
				return Signalled, nil
			}
			return Exited, nil
		}
	}
	return Flooded, nil
}
