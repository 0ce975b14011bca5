//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// A terminal runs the real program in a pty, and keeps the screen that it draws.
type terminal struct {
	t       *testing.T
	program *exec.Cmd
	pty     *os.File
	tty     *os.File
	before  *term.State

	mutex  sync.Mutex
	screen *vt.Emulator
	sent   strings.Builder
}

func startInTerminal(t *testing.T, args ...string) *terminal {
	t.Helper()
	return inTerminal(t, exec.CommandContext(t.Context(), "beamscope", args...))
}

// inTerminal starts a program, whose Env adds to the usual one.
func inTerminal(t *testing.T, program *exec.Cmd) *terminal {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	tm := &terminal{t: t, screen: vt.NewEmulator(80, 24), program: program}
	var err error
	tm.pty, tm.tty, err = pty.Open()
	must(err)
	t.Cleanup(func() { _ = errors.Join(tm.tty.Close(), tm.pty.Close()) }) // a test may have closed the terminal
	must(pty.Setsize(tm.pty, &pty.Winsize{Cols: 80, Rows: 24}))
	tm.before, err = term.GetState(int(tm.tty.Fd()))
	must(err)

	program.Env = slices.Concat(os.Environ(), []string{"TERM=xterm-256color", "NO_COLOR="}, program.Env)
	program.Stdin, program.Stdout, program.Stderr = tm.tty, tm.tty, tm.tty
	program.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(program.Start())
	// The emulator's answers to queries are dropped, as a terminal that answers none would. Both copies end with the test.
	go func() { _, _ = io.Copy(io.Discard, tm.screen) }()
	go func() { _, _ = io.Copy(tm, tm.pty) }()
	return tm
}

func (t *terminal) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.sent.Write(data)
	return t.screen.Write(data)
}

func (t *terminal) await(what string, met func() bool) {
	t.t.Helper()
	const patience = time.Minute
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		t.mutex.Lock()
		done, screen := met(), t.screen.String()
		t.mutex.Unlock()
		if done {
			return
		}
		if time.Since(start) > patience {
			t.t.Fatalf("waited in vain for %s:\n%s", what, screen)
		}
	}
}

// enter types keys, and waits for the screen to have some text.
func (t *terminal) enter(keys, wanted string) {
	t.t.Helper()
	if _, err := t.pty.WriteString(keys); err != nil {
		t.t.Fatal(err)
	}
	t.await(wanted, func() bool { return strings.Contains(t.screen.String(), wanted) })
}

func (t *terminal) resize(width, height int) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.screen.Resize(width, height)
	if err := pty.Setsize(t.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}); err != nil {
		t.t.Fatal(err)
	}
}

// exits checks the program's status, and that it left the terminal as it found it.
func (t *terminal) exits(status int) {
	t.t.Helper()
	if err := t.program.Wait(); t.program.ProcessState.ExitCode() != status {
		t.t.Errorf("the program ended with %v, want status %d", err, status)
	}
	endsWith := func(on, off string) bool {
		return strings.LastIndex(t.sent.String(), off) > strings.LastIndex(t.sent.String(), on)
	}
	t.await("the main screen, the cursor and the mouse to be given back", func() bool {
		return endsWith("\x1b[?1049h", "\x1b[?1049l") && endsWith("\x1b[?25l", "\x1b[?25h") && endsWith("\x1b[?1002h", "\x1b[?1002l")
	})
	if after, err := term.GetState(int(t.tty.Fd())); err != nil || *after != *t.before {
		t.t.Errorf("the terminal's modes were not restored (%v)", err)
	}
}

func TestDebuggerStepsResizesAndQuits(t *testing.T) {
	const right, left = "\x1b[C", "\x1b[D"
	screen := startInTerminal(t)
	screen.enter("", "John has a dog")
	screen.enter(right+right+right, "step 3/")
	screen.enter(left, "step 2/")
	screen.resize(120, 36)
	screen.enter("", "english · shift-reduce")
	screen.resize(1, 1)
	screen.resize(80, 24)
	screen.enter("iOwls hunt at night.\r", "Readings")
	screen.enter("\r]]", "Owls hunt ▏at night .")
	screen.await("no question about the background colour, and some styles", func() bool {
		return !strings.Contains(screen.sent.String(), "\x1b]11;?") && strings.Contains(screen.sent.String(), "\x1b[1;34m")
	})
	screen.enter("q", "")
	screen.exits(0)
}

func TestDebuggerRestoresTheTerminalOnASignal(t *testing.T) {
	screen := inTerminal(t, program(t, "debug --model tiny.model Owls"))
	screen.enter("", "Readings")
	if err := screen.program.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	screen.exits(1)
}

func TestDebuggerRestoresTheTerminalOnBadInput(t *testing.T) {
	screen := inTerminal(t, program(t, "debug --model tiny.model absent.mrg"))
	screen.exits(1)
	screen.enter("", "beamscope: absent.mrg: no such file")
}

func TestTheFirstFrameLeadsToTheLessonsAndBack(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	screen := startInTerminal(t)
	screen.enter("", "Take a lesson")
	screen.enter("l", "step 1/")
	screen.enter("L", "enter start")
	screen.enter("\r", "page 1/")
	screen.enter("\r4\r", "Yes, 4.")
	screen.enter("q", "Next action")
	screen.enter("l", "step 2/")
	screen.enter("q", "")
	screen.exits(0)

	screen = startInTerminal(t, "learn", "shift-reduce")
	screen.enter("", "page 2/")
	screen.enter("\x03", "")
	screen.exits(0)
}
