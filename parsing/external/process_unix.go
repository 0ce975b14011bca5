//go:build unix

package external

import (
	"os"
	"syscall"
)

// kill ends a program and all that it has started, which share its process group.
func kill(program *os.Process) {
	_ = syscall.Kill(-program.Pid, syscall.SIGKILL) // they may all have ended
}
