//go:build unix

package main

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/term"
)

// again returns a command line to run in the same folder as an earlier one.
func again(t *testing.T, earlier *exec.Cmd, line string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", line)
	cmd.Dir = earlier.Dir
	return cmd
}

// fails runs cmd, which must end with status 1 and a last line that holds want.
func fails(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	succeed(t, cmd.Start())
	wantFailure(t, cmd)
	lines := strings.Split(strings.TrimSpace(stderr.String()), "\n")
	if !strings.Contains(lines[len(lines)-1], want) {
		t.Errorf("%s said\n%swant %q", cmd, &stderr, want)
	}
}

func contents(t *testing.T, cmd *exec.Cmd, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(cmd.Dir, name))
	succeed(t, err)
	return data
}

func TestAKilledRunResumesToTheSameModel(t *testing.T) {
	const args = "train --train bank.mrg --scorers perceptron --epochs 12 --beam 4 --out tiny.model"
	cmd := program(t, args)
	older := contents(t, cmd, "tiny.model")
	stderr, err := cmd.StderrPipe()
	succeed(t, err)
	succeed(t, cmd.Start())
	await(t, bufio.NewReader(stderr), "perceptron: pass 1 ")
	succeed(t, cmd.Process.Kill())
	if cmd.Wait() == nil {
		t.Skip("training ended before the kill")
	}
	afterKill := contents(t, cmd, "tiny.model")
	succeed(t, again(t, cmd, "beamscope "+args).Run())
	resumed := contents(t, cmd, "tiny.model")
	succeed(t, again(t, cmd, "beamscope "+args).Run())
	if !bytes.Equal(resumed, contents(t, cmd, "tiny.model")) {
		t.Error("the resumed run gave another model than a whole one")
	}
	if !bytes.Equal(afterKill, older) && !bytes.Equal(afterKill, resumed) {
		t.Error("the kill damaged the older model")
	}
}

// A limit on the size of files stands in for a full disk.
func TestAFailedWriteLeavesTheOlderFile(t *testing.T) {
	const train = "beamscope train --train bank.mrg --scorers perceptron --tags gold --epochs 1 --beam 2 --out old.model"
	const save = "beamscope debug --model tiny.model --scorers perceptron -e 'save old.json'"
	folder := program(t, "version")
	succeed(t, again(t, folder, train+" --keep-checkpoints && "+save).Run())
	model, session := contents(t, folder, "old.model"), contents(t, folder, "old.json")
	for line, want := range map[string]string{
		train + " --seed 2": "writing a checkpoint",
		train:               "old.model cannot be written: file too large; to go on from the last whole pass, run: " + train,
		save:                "old.json cannot be written: file too large",
		"beamscope info tiny.model --save old.model": "old.model cannot be written: file too large",
	} {
		fails(t, again(t, folder, "ulimit -f 1; "+line), want)
	}
	if !bytes.Equal(model, contents(t, folder, "old.model")) || !bytes.Equal(session, contents(t, folder, "old.json")) {
		t.Error("an older file has changed")
	}
	for _, pattern := range []string{".tmp-*", "*/.tmp-*"} {
		if left, err := filepath.Glob(filepath.Join(folder.Dir, pattern)); err != nil || len(left) > 0 {
			t.Errorf("left behind: %v, %v", left, err)
		}
	}
}

func TestOutputThatCannotBeWrittenIsAFailure(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	folder := program(t, "version")
	for _, args := range []string{
		"parse --model tiny.model --scorers perceptron bank.mrg", "convert bank.mrg", "eval bank.mrg bank.mrg",
		"info tiny.model", "debug --model tiny.model -e step", "completion bash",
	} {
		fails(t, again(t, folder, "beamscope "+args+" >/dev/full"), "no space left on device")
	}
}

func TestTheDebuggerNeedsARealTerminal(t *testing.T) {
	fails(t, program(t, "debug --model tiny.model"), "needs a terminal; without one, give it commands")
	cmd := program(t, "debug --model tiny.model")
	cmd.Env = []string{"TERM=dumb"}
	_, screen := startOnTerminal(t, cmd)
	await(t, screen, "needs a terminal")
	wantFailure(t, cmd)
}

func TestNoEscapeSequenceReachesATerminalUnasked(t *testing.T) {
	for _, test := range []struct{ term, args, want string }{
		{"dumb", "train --train bank.mrg --scorers perceptron --epochs 1 --beam 2 --out new.model", "saved new.model"},
		{"screen", "parse --model tiny.model --scorers perceptron --input trees loud.mrg", "␛[2Jowls"},
		{"screen", "eval --by label loud.mrg loud.mrg", "␛[1mNP"},
		{"screen", "parse --model \x1b[2J", "␛[2J: no such file"},
	} {
		cmd := program(t, test.args)
		cmd.Env = []string{"TERM=" + test.term}
		succeed(t, os.WriteFile(filepath.Join(cmd.Dir, "loud.mrg"), []byte("(\x1b[1mNP (NNS \x1b[2Jowls))"), 0o644))
		_, screen := startOnTerminal(t, cmd)
		shown, _ := io.ReadAll(screen) // a terminal ends in an error
		if _ = cmd.Wait(); bytes.ContainsRune(shown, '\x1b') || !bytes.Contains(shown, []byte(test.want)) {
			t.Errorf("%q showed %q", test.args, shown)
		}
	}
}

func TestDebuggerGivesTheTerminalBackWhileSuspended(t *testing.T) {
	screen := inTerminal(t, program(t, debugOwls))
	screen.enter("", "sentence 1/1")
	screen.enter(":view step\r", "Queue")
	screen.enter("\x1a", "")
	screen.await("the main screen and the terminal's modes", func() bool {
		now, err := term.GetState(int(screen.tty.Fd()))
		return err == nil && *now == *screen.before && !screen.screen.IsAltScreen()
	})
	screen.await("the debugger to come back", func() bool {
		succeed(t, screen.program.Process.Signal(syscall.SIGCONT))
		return screen.screen.IsAltScreen()
	})
	screen.enter("l", "step 1/")
	screen.enter("q", "")
	screen.exits(0)
}
