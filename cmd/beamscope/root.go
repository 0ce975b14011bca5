package main

import (
	"strings"

	"github.com/spf13/cobra"
)

// newRoot returns the whole tree of commands.
func newRoot() *cobra.Command {
	examples := &debugCommand{}
	root := &cobra.Command{
		Use:   "beamscope",
		Short: "A debugger for transition-based constituency parsers",
		Long: `Beamscope is a debugger for transition-based constituency parsers, with the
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
		newDebug(), newLearn(), newParse(), newScore(), newTrain(), newTune(), newEval(), newCompare(), newErrors(),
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
