// Beamscope is a debugger for transition-based parsers, with the
// commands that train, run and score them. Run `beamscope --help` for a list.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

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
	stdout, stderr := standardStreams()
	os.Exit(run(untilSignalled(), os.Args[1:], stdout, stderr))
}

// run carries out a command line, and returns the exit status.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	addHelp(root)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	cmd, err := root.ExecuteContextC(ctx)
	newProgress(root).close()
	return report(stderr, cmd, err)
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

// newRoot returns the whole tree of commands.
func newRoot() *cobra.Command {
	examples := &debugCommand{}
	root := &cobra.Command{
		Use:   "beamscope",
		Short: "A debugger for transition-based parsers",
		Long: `Beamscope is a debugger for transition-based parsers, with the
commands that train, run and score them. With no command, it opens the debugger
on the bundled examples.

Results go to standard output, and progress and warnings to standard error.
The file - is standard input. A treebank is a file or a folder, and a name that
ends in .gz is gzipped. With no --model, the bundled English model is used.
--model english-large is more accurate, and downloads 500 MB on its first use.
The exit status is 0, 1 for bad input or a failure, and 2 for wrong usage.`,
		Example: `  beamscope
  beamscope debug 'I saw the man with a telescope.'
  echo 'John has a dog.' | beamscope parse --output tree
  beamscope train --train train.mrg --dev dev.mrg --out my.model
  beamscope parse --model my.model test.mrg | beamscope eval test.mrg -`,
		Args:                       noSuchCommand,
		RunE:                       examples.run,
		Version:                    version(),
		SilenceErrors:              true,
		SilenceUsage:               true,
		SuggestionsMinimumDistance: 2,
	}
	root.Flags().StringVar(&examples.decode.model, "model", "", modelUsage)
	terminalFlags(root, &examples.terminal)
	root.AddCommand(
		newDebug(), newLearn(), newParse(), newScore(), newTrain(), newTune(), newEval(), newCompare(), newErrors(), newAudit(), newTest(),
		newSweep(), newExperiment(), newConvert(), newGrep(), newDraw(), newExamples(), newInfo(), newVersion(),
	)
	root.SetVersionTemplate("beamscope {{.Version}}\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	addCompletion(root)
	refuseRepeats(root)
	return root
}

// addHelp adds cobra's own command, and makes it a mistake to ask about a command that there is not.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	help, _, err := root.Find([]string{"help"})
	cobra.CheckErr(err)
	help.Args = func(_ *cobra.Command, args []string) error {
		topic, rest, _ := root.Find(args) // with Args of its own, root finds no fault
		if !topic.HasSubCommands() {
			return nil
		}
		return noSuchCommand(topic, rest)
	}
}

func noSuchCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		return usagef("unknown command %q; did you mean %s?", args[0], strings.Join(near, " or "))
	}
	return usagef("unknown command %q", args[0])
}

// arguments returns a check that a command has from least to most arguments.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < least:
			return usagef("too few arguments for `%s`", cmd.Use)
		case len(args) > most:
			return usagef("unexpected argument %q for `%s`", args[most], cmd.Use)
		}
		return nil
	}
}

// fileOrStdin returns a command's one argument, or else the name of standard input.
func fileOrStdin(args []string) string {
	if len(args) == 0 {
		return "-"
	}
	return args[0]
}

// untilSignalled returns a context that ends when the program is asked to stop.
//
// After that a second Ctrl-C kills at once. Other signals do only after a while, since a
// terminal that closes sends two, and the debugger has a recovery file to write.
func untilSignalled() context.Context {
	const grace = 5 * time.Second
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		signal.Reset(os.Interrupt)
		time.AfterFunc(grace, stop)
	})
	return ctx
}

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  beamscope version",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "beamscope", version())
			return err
		},
	}
}

// version returns the module's version as the go command recorded it, and the platform.
func version() string {
	module := "(devel)"
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		module = build.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
