package runner

import "syscall"

// groupAttributes also has Linux end the runtime if this process is killed before it can clean up.
func groupAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
