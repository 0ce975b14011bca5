//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestTheDebuggerOutlivesItsProgramAndEndsIt(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	tm := startInTerminal(t, "debug", "Owls hunt.", "--external", "outside -fault hang -word stuck -log "+log)
	tm.enter("", "Owls")
	tm.enter(":note mine\r", "mine")
	tm.enter(":replace hunt stuck\r", "Esc")
	tm.enter("\x1b", "Stopped")
	succeed(t, signalProgram(t, log, syscall.SIGKILL))
	tm.enter(":beam 64\r", "`restart`")
	tm.enter(":restart\r", "Started outside again")
	tm.enter(":view step\rlh", "mine")
	tm.enter("q", "not saved")
	tm.enter("d", "")
	tm.exits(0)
	if signalProgram(t, log, 0) == nil {
		t.Error("the program still runs")
	}
}

// signalProgram signals the last run of the outside program, which has written its id in its log.
func signalProgram(t *testing.T, log string, signal syscall.Signal) error {
	text, err := os.ReadFile(log)
	succeed(t, err)
	last := 0
	for line := range strings.FieldsSeq(string(text)) {
		if id, err := strconv.Atoi(line); err == nil {
			last = id
		}
	}
	if last == 0 {
		t.Fatal("the program has not started")
	}
	return syscall.Kill(last, signal)
}
