package main

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/beamscope/beamscope/parsing"
)

// A progress writes notes and warnings on standard error. On a terminal it also
// keeps a bar below them for each running task. It is safe for many goroutines.
type progress struct {
	stderr io.Writer
	bars   *bars
}

// newProgress returns a command's progress. One that shows bars must be closed.
func newProgress(cmd *cobra.Command) *progress {
	if stderr, ok := cmd.ErrOrStderr().(stream); ok {
		return &progress{stderr, stderr.bars}
	}
	return &progress{cmd.ErrOrStderr(), &bars{}}
}

// report writes a note, or moves its task's bar.
func (p *progress) report(update parsing.Progress) {
	if update.Note != "" {
		p.println(update.Task + ": " + update.Note)
	} else {
		p.bars.move(update)
	}
}

func (p *progress) warn(message string) { p.println("beamscope: " + message) }

func (p *progress) println(line string) { fmt.Fprintln(p.stderr, harmlessLines(line)) }

// close takes the bars off the screen.
func (p *progress) close() { p.bars.clear() }

// A descriptor is a file or a stream, either of which may be a terminal.
type descriptor interface{ Fd() uintptr }

// canRedraw reports whether w is a terminal that can move its cursor.
func canRedraw(w io.Writer) bool { return isTerminal(w) && os.Getenv("TERM") != "dumb" }

func isTerminal(w io.Writer) bool {
	file, ok := w.(descriptor)
	return ok && term.IsTerminal(int(file.Fd()))
}

// notices holds the debugger's warnings while it has the terminal. Those that come as the
// session opens go on its screen. Later ones say where files went, and so must outlast it.
type notices struct {
	mutex sync.Mutex
	lines []string
}

func (n *notices) add(line string) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.lines = append(n.lines, line)
}

// take returns the lines so far, and forgets them.
func (n *notices) take() []string {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	lines := n.lines
	n.lines = nil
	return lines
}

// recovered says how to go on from a recovery file. A session never starts an outside
// program by itself, nor loads the model that tags for one.
func (n *notices) recovered(path string, decode decodeFlags) {
	words := []string{"debug", path}
	if program := decode.external.command; program != "" {
		if words = append(words, "--external", program); decode.model != "" {
			words = append(words, "--model", decode.model)
		}
	}
	n.add("your notes and gold trees are in " + path + "; to go on, run: " + commandLine(words))
}

// flush passes on the lines that are left.
func (n *notices) flush(warn func(string)) {
	for _, line := range n.take() {
		warn(line)
	}
}
