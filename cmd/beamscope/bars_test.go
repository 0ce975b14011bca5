//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/beamscope/beamscope/parsing"
)

// shownAtTheEnd runs a line of shell on a terminal large enough for all its output, and returns the screen.
func shownAtTheEnd(t *testing.T, line string) string {
	t.Helper()
	_, output := startOnTerminal(t, again(t, program(t, "version"), line))
	screen := vt.NewEmulator(80, 400)
	_, _ = io.Copy(screen, output) // a terminal ends in an error
	return strings.TrimSpace(screen.String())
}

func TestBarsLeaveTheLastLine(t *testing.T) {
	shown := shownAtTheEnd(t, "beamscope train --train bank.mrg --scorers perceptron --epochs 3 --beam 2 --out m.model")
	if !strings.HasSuffix(shown, "\nsaved m.model") || strings.Count(shown, "perceptron: pass") != 3 || strings.Contains(shown, ">-") {
		t.Errorf("the screen has:\n%s", shown)
	}
}

func TestBarsEraseNoRecord(t *testing.T) {
	const audit = "head -2 bank.mrg | beamscope errors --json --features 1 --model tiny.model --scorers perceptron --beam 1 -"
	want := shownAtTheEnd(t, audit+" 2>/dev/null")
	for _, line := range []string{audit, audit + " | cat"} {
		if got := shownAtTheEnd(t, line); got != want || !strings.Contains(got, `"verdict"`) {
			t.Errorf("%s showed:\n%s\nwant:\n%s", line, got, want)
		}
	}
}

// Here the bars are drawn between any two writes, which a real run does only by chance.
func TestBarsMakeWayForEveryWrite(t *testing.T) {
	output, file, err := os.Pipe()
	succeed(t, err)
	b := &bars{terminal: file, due: true}
	out, want := stream{file: file, bars: b, terminal: true}, ""
	for i := range 8 {
		b.move(parsing.Progress{Task: fmt.Sprint("task ", i%3), Done: i, Total: 6})
		b.redraw()
		b.due = true // so that no timer starts
		piece := []string{"line\r\n", "half a ", "line\r\n"}[i%3]
		fmt.Fprint(out, piece)
		want += strings.ReplaceAll(piece, "\r", "")
	}
	b.clear()
	succeed(t, file.Close())
	sent, err := io.ReadAll(output)
	succeed(t, err)
	screen := vt.NewEmulator(80, 24)
	_, err = screen.Write(sent)
	succeed(t, err)
	if got := strings.TrimSpace(screen.String()); got != strings.TrimSpace(want) || !strings.Contains(string(sent), "task 2") {
		t.Errorf("the screen has:\n%s\nafter %q", got, sent)
	}
}

func TestBarsFitTheTerminal(t *testing.T) {
	half := task{Progress: parsing.Progress{Task: "bo1", Done: 50, Total: 100}, start: time.Now().Add(-time.Hour)}
	if got := barLines([]task{half}, 43)[0]; !strings.HasPrefix(got, "bo1        [=====>----]  50%  1h0m") {
		t.Errorf("got %q", got)
	}
	for width := range 90 {
		if got := barLines([]task{half}, width)[0]; ansi.StringWidth(got) > width {
			t.Errorf("%q is wider than %d", got, width)
		}
	}
}
