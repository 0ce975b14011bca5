//go:build unix && !linux

package external

import "syscall"

// isolation keeps the program from the terminal and its signals.
func isolation() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
