//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPracticeInATerminalSurvivesBeingKilled(t *testing.T) {
	dir := t.TempDir()
	if err := writeFixtures(dir); err != nil {
		t.Fatal(err)
	}
	args := []string{"learn", "--practice", "--model", filepath.Join(dir, "tiny.model"), "--record", filepath.Join(dir, "work.json")}
	screen := startInTerminal(t, args...)
	screen.enter("", "Gold tree")
	screen.enter("shift\rre\tNP 1\r", "you made “John” an NP")
	screen.enter("", "The model would have")
	if err := screen.program.Process.Signal(os.Kill); err != nil {
		t.Fatal(err)
	}
	_ = screen.program.Wait() // it was killed

	screen = startInTerminal(t, args...)
	screen.enter("", "points 2/2")
	screen.enter("quit\r", "Score with textbook actions: 2 of")
	if err := screen.program.Wait(); err != nil {
		t.Error(err)
	}
	screen.await("the main screen", func() bool { return strings.Contains(screen.sent.String(), "\x1b[?1049l") })
}
