package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"time"
)

// A cost is what a process used. The zero cost stands for a figure that was not measured.
type cost struct {
	cpu  time.Duration
	peak int64 // resident bytes; zero where the system does not say
}

// A process is a command that has ended.
type process struct {
	cost
	exit           int
	stdout, stderr []byte
}

// execute runs a command in dir. An exit code other than 0 is not an error.
func execute(ctx context.Context, dir string, command ...string) (process, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	err := cmd.Run()
	state := cmd.ProcessState
	switch {
	case ctx.Err() != nil:
		return process{}, ctx.Err()
	case state == nil:
		return process{}, err
	}
	return process{
		cost: cost{cpu: state.UserTime() + state.SystemTime(), peak: peakMemory(state)},
		exit: state.ExitCode(), stdout: stdout.Bytes(), stderr: stderr.Bytes(),
	}, nil
}

// succeed is execute for a command that must exit with 0.
func succeed(ctx context.Context, dir string, command ...string) (process, error) {
	p, err := execute(ctx, dir, command...)
	if err == nil && p.exit != 0 {
		err = fmt.Errorf("%q exited with code %d:\n%s%s", command, p.exit, p.stdout, p.stderr)
	}
	return p, err
}

// fastest returns the run that took the least CPU time. It stops at the first error.
func fastest(runs int, run func() (process, error)) (process, error) {
	var best process
	for i := range runs {
		p, err := run()
		if err != nil {
			return process{}, err
		}
		if i == 0 || p.cpu < best.cpu {
			best = p
		}
	}
	return best, nil
}
