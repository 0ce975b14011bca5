//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const debugOwls = "debug --model tiny.model --scorers perceptron Owls"

// withWork starts the debugger, and gives it a note and a typed gold tree.
func withWork(t *testing.T) (*exec.Cmd, *terminal) {
	cmd := program(t, debugOwls)
	screen := inTerminal(t, cmd)
	screen.enter("", "sentence 1/1")
	screen.enter("i(S (NP (NNS Bats)) (VP (VBP fly)))\r:note worth keeping\r:step\r", "step 1/")
	return cmd, screen
}

// wantWork checks that a saved session has what withWork added.
func wantWork(t *testing.T, cmd *exec.Cmd, name string) {
	t.Helper()
	shown, err := again(t, cmd, "beamscope debug "+name+" -e 'goto 0; export treebank gold.mrg' && cat gold.mrg").CombinedOutput()
	if err != nil || !strings.Contains(string(shown), "Note: worth keeping") || !strings.Contains(string(shown), "(NNS Bats)") {
		t.Errorf("%s holds (%v):\n%s", name, err, shown)
	}
}

func wantNoRecoveryFile(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if found, err := filepath.Glob(filepath.Join(cmd.Dir, "*recovered*")); err != nil || len(found) > 0 {
		t.Errorf("found %v (%v)", found, err)
	}
}

func TestASignalLeavesARecoveryFile(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			cmd, screen := withWork(t)
			succeed(t, os.WriteFile(filepath.Join(cmd.Dir, "beamscope-recovered.json"), []byte("an earlier one"), 0o644))
			succeed(t, cmd.Process.Signal(signal))
			screen.exits(1)
			screen.enter("", "gold trees are in beamscope-recovered-2.json")
			wantWork(t, cmd, "beamscope-recovered-2.json")
		})
	}
}

func TestTheWayToRecoverNamesAnOutsideProgram(t *testing.T) {
	cmd := program(t, "debug --model tiny.model --external outside Owls")
	screen := inTerminal(t, cmd)
	screen.enter("", "sentence 1/1")
	screen.enter(":view step\r:note worth keeping\r:step\r", "step 1/")
	succeed(t, cmd.Process.Signal(syscall.SIGTERM))
	screen.exits(1)
	screen.enter("", "--external outside --model")
	const advised = "beamscope debug beamscope-recovered.json --external outside --model tiny.model"
	if shown, err := again(t, cmd, advised+" -e 'goto 0'").CombinedOutput(); !strings.Contains(string(shown), "worth keeping") {
		t.Errorf("it gives (%v):\n%s", err, shown)
	}
}

func TestATerminalThatClosesLeavesARecoveryFile(t *testing.T) {
	cmd, screen := withWork(t)
	succeed(t, screen.pty.Close())
	for range 3 { // the shell sends its own
		_ = cmd.Process.Signal(syscall.SIGHUP)
	}
	wantFailure(t, cmd)
	wantWork(t, cmd, "beamscope-recovered.json")
}

// A connection that hangs leaves the program waiting to write.
func TestAStalledTerminalDoesNotHoldUpRecovery(t *testing.T) {
	cmd, screen := withWork(t)
	screen.mutex.Lock() // nothing reads the terminal now
	go func() { _, _ = screen.tty.Write(make([]byte, 256<<10)) }()
	time.Sleep(100 * time.Millisecond) // for its buffer to fill
	succeed(t, cmd.Process.Signal(syscall.SIGTERM))
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(10 * time.Millisecond) {
		if info, err := os.Stat(filepath.Join(cmd.Dir, "beamscope-recovered.json")); err == nil && info.Size() > 0 {
			break
		}
	}
	wantWork(t, cmd, "beamscope-recovered.json")
	screen.mutex.Unlock()
	wantFailure(t, cmd)
}

func TestOnlyTheUserDiscardsWork(t *testing.T) {
	cmd := program(t, debugOwls)
	screen := inTerminal(t, cmd)
	screen.enter("", "sentence 1/1")
	screen.enter("i(NP (NNS Bats))\rq", "not saved")
	screen.enter("d", "")
	screen.exits(0)
	wantNoRecoveryFile(t, cmd)

	_, screen = withWork(t)
	screen.enter("\x03", "not saved")
	screen.enter("\x03", "beamscope-recovered.json")
	screen.exits(0)
}

func TestTwoDebuggersOnOneFileLoseNothing(t *testing.T) {
	cmd, screen := withWork(t)
	screen.enter(":save s.json\r", "Saved.")
	succeed(t, again(t, cmd, "beamscope debug s.json -e 'note from the other; save'").Run())
	screen.enter(":note from this one\rq", "not saved")
	screen.enter("ss.json\r", "beamscope: the older s.json is kept as .beamscope-kept/s.json")
	screen.exits(0)
	wantNoRecoveryFile(t, cmd)
	for name, note := range map[string]string{"s.json": "from this one", ".beamscope-kept/s.json": "from the other"} {
		if !strings.Contains(string(contents(t, cmd, name)), note) {
			t.Errorf("%s lacks the note %q", name, note)
		}
	}
}

func TestNohupStillWorks(t *testing.T) {
	cmd := again(t, program(t, "version"), "trap '' HUP; exec beamscope parse --model tiny.model --scorers perceptron --input tokens")
	keys, err := cmd.StdinPipe()
	succeed(t, err)
	stdout, err := cmd.StdoutPipe()
	succeed(t, err)
	succeed(t, cmd.Start())
	for parses, i := bufio.NewReader(stdout), 0; i < 3; i++ {
		_, err := io.WriteString(keys, "Owls\n")
		succeed(t, err)
		await(t, parses, "Owls")
		succeed(t, cmd.Process.Signal(syscall.SIGHUP))
	}
	succeed(t, keys.Close())
	succeed(t, cmd.Wait())
}
