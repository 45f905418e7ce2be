package runner

import (
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// startGroup starts cmd in a job object, which its descendants inherit, and returns a function
// that kills the job.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	kill = func() {
		_ = windows.TerminateJobObject(job, 1) // nothing more can be done if these fail
		_ = windows.CloseHandle(job)
	}
	if err := cmd.Start(); err != nil {
		kill()
		return nil, err
	}
	var assignErr error
	err = cmd.Process.WithHandle(func(process uintptr) {
		assignErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err := errors.Join(err, assignErr); err != nil {
		kill()
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	return kill, nil
}
