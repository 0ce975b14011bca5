// Beamscope is a debugger for transition-based constituency parsers, with the
// commands that train, run and score them. Run `beamscope --help` for a list.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// Exit statuses.
const (
	exitFailure = 1 // bad input, or any other failure
	exitUsage   = 2
)

// garbagePercent is how far the heap may grow past what is live. Most of it is
// weights, which hold no pointers and cost the collector little.
const garbagePercent = 30

// allowGarbage lets a small heap grow by more than garbagePercent, once the model is loaded.
// Otherwise a fast parser with few weights would spend a fifth of its time collecting.
// It may at most double: the threads' batches soon make it much larger, and fresh pages are slow.
func allowGarbage() {
	const leastRoom = 96 << 20
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	debug.SetGCPercent(max(garbagePercent, min(100, int(100*leastRoom/memory.HeapAlloc))))
}

func main() {
	debug.SetGCPercent(garbagePercent)
	root := newRoot()
	addHelp(root)
	stdout, stderr := standardStreams()
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(untilSignalled())
	stderr.bars.clear()
	os.Exit(report(stderr, cmd, err))
}

// A usageError is a mistake in the command line, and not in the files that it names.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// report writes a command's error as one line, and returns the exit status.
func report(w io.Writer, cmd *cobra.Command, err error) int {
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return 0
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(w, "beamscope: interrupted")
	case errors.As(err, new(usageError)), errors.Is(err, wholefile.ErrInput):
		if cmd.Name() == "help" {
			cmd = cmd.Root()
		}
		fmt.Fprintf(w, "beamscope: %s (see `%s --help`)\n", oneLine(err), cmd.CommandPath())
		return exitUsage
	default:
		fmt.Fprintln(w, "beamscope:", oneLine(err))
	}
	return exitFailure
}

// oneLine returns an error's message, with a file's name before its fault and no system call.
func oneLine(err error) string {
	message := err.Error()
	if path, ok := errors.AsType[*fs.PathError](err); ok {
		message = strings.Replace(message, path.Error(), path.Path+": "+path.Err.Error(), 1)
	}
	return prose.Visible(strings.ReplaceAll(strings.TrimSpace(message), "\n", "; "))
}

// interruptible returns what read does, unless ctx ends first: reading a
// terminal or a pipe cannot be cancelled.
func interruptible[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
