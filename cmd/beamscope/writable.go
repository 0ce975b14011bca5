package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/trees"
)

// outputFile returns the file that a flag names, to be written. It may take the place of a file
// that one of the flags in sameKind names, but of no other input.
func outputFile(cmd *cobra.Command, flag string, tell func(string), sameKind ...string) wholefile.Target {
	return wholefile.Target{
		Path: cmd.Flag(flag).Value.String(), Inputs: inputsOf(cmd, append(sameKind, flag)...), Reads: trees.IsTreebankFile, Tell: tell,
	}
}

// checkOutput finds out, before any long work, whether the file that a flag names, if any, can be written.
func checkOutput(cmd *cobra.Command, flag string, sameKind ...string) error {
	switch file := outputFile(cmd, flag, nil, sameKind...); file.Path {
	case "":
		return nil
	case "-":
		return usagef("--%s needs a file's name, since it cannot go to standard output", flag)
	default:
		return file.Check()
	}
}

// mayNameFile goes by what help calls a flag's value, so that a new flag's file is safe from the start.
func mayNameFile(flag *pflag.Flag) bool {
	value, _ := pflag.UnquoteUsage(flag)
	return flag.Name == "pretrained" || !slices.Contains([]string{"", "N", "X", "NAME", "LIST", "TEXT", "FILTER"}, value)
}

// inputsOf returns all that may name a file on the command line, but for some flags' values.
func inputsOf(cmd *cobra.Command, except ...string) []string {
	inputs := slices.Clone(cmd.Flags().Args())
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if slices.Contains(except, flag.Name) || !mayNameFile(flag) {
			return
		}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			inputs = append(inputs, list.GetSlice()...)
		} else {
			inputs = append(inputs, flag.Value.String())
		}
	})
	return inputs
}
