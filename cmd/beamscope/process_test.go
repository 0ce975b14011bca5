//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// program returns the real program, in a folder with the fixtures. It is killed if it hangs.
func program(t *testing.T, args string) *exec.Cmd {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, "beamscope", strings.Fields(args)...)
	cmd.Dir = t.TempDir()
	succeed(t, writeFixtures(cmd.Dir))
	return cmd
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await reads up to the end of the first line that holds want.
func await(t *testing.T, output *bufio.Reader, want string) {
	t.Helper()
	var seen strings.Builder
	for {
		line, err := output.ReadString('\n')
		if seen.WriteString(line); strings.Contains(line, want) {
			return
		}
		if err != nil {
			t.Fatalf("no %q in:\n%s", want, &seen)
		}
	}
}

// startOnTerminal runs cmd on a terminal of its own.
func startOnTerminal(t *testing.T, cmd *exec.Cmd) (keys io.Writer, screen *bufio.Reader) {
	t.Helper()
	cmd.Env = slices.Concat(os.Environ(), []string{"TERM=screen"}, cmd.Env) // under screen, nothing asks the terminal for its colours
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	succeed(t, err)
	t.Cleanup(func() { succeed(t, terminal.Close()) })
	return terminal, bufio.NewReader(terminal)
}

func wantFailure(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != exitFailure {
		t.Errorf("got %v, want the exit status %d", err, exitFailure)
	}
}

func TestALineTypedAtATerminalIsAnsweredAtOnce(t *testing.T) {
	cmd := program(t, "parse --model tiny.model")
	keys, screen := startOnTerminal(t, cmd)
	for _, step := range []struct{ typed, want string }{{"John has a dog\n", " dog)"}, {"Hello\n", " Hello)"}, {"\x03", "beamscope: interrupted"}} {
		_, err := io.WriteString(keys, step.typed)
		succeed(t, err)
		await(t, screen, step.want)
	}
	wantFailure(t, cmd)
}

func TestAClosedPipeIsSilent(t *testing.T) {
	cmd := program(t, "parse --model tiny.model --input tokens --scorers perceptron")
	var stderr strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Repeat("Hello\n", 100_000)), &stderr
	stdout, err := cmd.StdoutPipe()
	succeed(t, err)
	succeed(t, cmd.Start())
	await(t, bufio.NewReader(stdout), "Hello")
	succeed(t, stdout.Close())
	if err := cmd.Wait(); stderr.Len() > 0 {
		t.Errorf("it ended with %v, and said %s", err, &stderr)
	}
}

func TestTrainingShowsTimeLeftAndSaysHowToResume(t *testing.T) {
	const args = "train --train bank.mrg --scorers perceptron --tags gold --epochs 100000 --out new.model"
	cmd := program(t, args+" --keep-checkpoints")
	_, screen := startOnTerminal(t, cmd)
	await(t, screen, "s left")
	await(t, screen, "perceptron: pass")
	succeed(t, cmd.Process.Signal(syscall.SIGTERM))
	await(t, screen, "run: beamscope "+args)
	wantFailure(t, cmd)
}
