//go:build !unix

package external

import (
	"os"
	"syscall"
)

func isolation() *syscall.SysProcAttr { return nil }

func kill(program *os.Process) {
	_ = program.Kill() // it may have ended
}
