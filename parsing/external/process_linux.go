package external

import "syscall"

// isolation keeps the program from the terminal and its signals, and ends it even if beamscope is killed.
func isolation() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
}
