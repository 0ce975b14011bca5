package main

import (
	"fmt"
	"io"
	"os"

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
