package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
)

// bars shows how far each running task has come, on the lines below all that the program has written.
//
// The cursor rests at the start of the first bar, and nothing above the cursor is ever erased.
// So no line can be lost, even one that another program writes to the same terminal.
type bars struct {
	mutex    sync.Mutex
	terminal *os.File // nil if there can be no bars
	tasks    []task
	drawn    bool
	due      bool // a redraw is on its way
	midLine  bool // the last write left its line open
}

// A task is the work that one bar follows.
type task struct {
	parsing.Progress
	start     time.Time
	doneFirst int // a resumed task starts part-way
}

// A stream is standard output or standard error. It takes the bars out of the way of what it writes.
type stream struct {
	file     *os.File
	bars     *bars
	terminal bool
	pipe     bool
}

// standardStreams returns standard output and standard error, which share their bars.
func standardStreams() (stdout, stderr stream) {
	shared := &bars{}
	if canRedraw(os.Stderr) {
		shared.terminal = os.Stderr
	}
	open := func(file *os.File) stream {
		info, err := file.Stat()
		return stream{file, shared, isTerminal(file), err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeSocket) != 0}
	}
	return open(os.Stdout), open(os.Stderr)
}

func (s stream) Fd() uintptr { return s.file.Fd() }

func (s stream) Write(data []byte) (int, error) {
	b := s.bars
	b.mutex.Lock()
	switch {
	case len(data) == 0:
	case s.terminal:
		defer b.mutex.Unlock()
		b.erase()
		b.midLine = data[len(data)-1] != '\n'
		b.redrawSoon()
		return s.file.Write(data)
	case s.pipe: // its reader, such as jq or less, now has the terminal
		b.erase()
		b.terminal, b.tasks = nil, nil
	}
	b.mutex.Unlock()
	return s.file.Write(data)
}

// move adds, moves or ends a task's bar.
func (b *bars) move(update parsing.Progress) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	i := slices.IndexFunc(b.tasks, func(t task) bool { return t.Task == update.Task })
	switch finished := update.Done >= update.Total; {
	case b.terminal == nil, i < 0 && finished:
		return
	case finished:
		b.tasks = slices.Delete(b.tasks, i, i+1)
	case i < 0:
		b.tasks = append(b.tasks, task{update, time.Now(), update.Done})
	default:
		b.tasks[i].Progress = update
	}
	b.redrawSoon()
}

// clear ends every bar.
func (b *bars) clear() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.erase()
	b.tasks = nil
}

func (b *bars) erase() {
	if b.drawn {
		_, _ = io.WriteString(b.terminal, "\r"+ansi.EraseScreenBelow)
		b.drawn = false
	}
}

func (b *bars) redrawSoon() {
	const pause = 100 * time.Millisecond
	if !b.due && (b.drawn || len(b.tasks) > 0) {
		b.due = true
		time.AfterFunc(pause, b.redraw)
	}
}

func (b *bars) redraw() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.due = false; len(b.tasks) == 0 || b.midLine {
		b.erase()
		return
	}
	width, height, err := term.GetSize(int(b.terminal.Fd()))
	if err != nil || width == 0 {
		width, height = 80, 24
	}
	// A bar that wrapped, or scrolled off the top, would leave the cursor in the wrong place.
	lines := barLines(b.tasks[:min(len(b.tasks), max(1, height-1))], width-1)
	text := "\r" + strings.Join(lines, ansi.EraseLineRight+"\r\n") + ansi.EraseScreenBelow + "\r"
	if len(lines) > 1 {
		text += ansi.CursorUp(len(lines) - 1)
	}
	_, _ = io.WriteString(b.terminal, text)
	b.drawn = true
}

// barLines draws tasks within a width: perceptron [=======>------]  55%  3m10s left.
func barLines(tasks []task, width int) []string {
	const longestBar, figures = 38, len(" []  55%  1h23m45s left")
	nameWidth := len("perceptron")
	for _, t := range tasks {
		nameWidth = max(nameWidth, ansi.StringWidth(t.Task))
	}
	length := min(longestBar, max(5, width-nameWidth-figures))
	lines := make([]string, len(tasks))
	for i, t := range tasks {
		share := max(0, float64(t.Done)/float64(max(1, t.Total)))
		filled := int(share * float64(length))
		bar := strings.Repeat("=", filled) + ">" + strings.Repeat("-", length-filled-1)
		line := fmt.Sprintf("%-*s [%s] %3d%%  %s", nameWidth, prose.Visible(t.Task), bar, int(100*share), t.timeLeft())
		lines[i] = ansi.Truncate(line, width, "")
	}
	return lines
}

// timeLeft goes by this run's pace.
func (t task) timeLeft() string {
	if t.Done <= t.doneFirst {
		return ""
	}
	left := float64(time.Since(t.start)) * float64(t.Total-t.Done) / float64(t.Done-t.doneFirst)
	return time.Duration(left).Round(time.Second).String() + " left"
}
