package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// outputFile returns the file that a flag names, to be written. Tell is told where an older file was kept.
func outputFile(cmd *cobra.Command, flag string, kind wholefile.Kind, tell func(string)) wholefile.Target {
	return wholefile.Target{Path: cmd.Flag(flag).Value.String(), Kind: kind, Inputs: inputsOf(cmd, flag), Tell: tell}
}

// checkOutput finds out, before any long work, whether the file that a flag names, if any, can be written.
func checkOutput(cmd *cobra.Command, flag string, kind wholefile.Kind) error {
	switch file := outputFile(cmd, flag, kind, nil); file.Path {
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

// inputsOf returns all that may name a file on the command line, but for one flag's value.
func inputsOf(cmd *cobra.Command, except string) []string {
	inputs := slices.Clone(cmd.Flags().Args())
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == except || !mayNameFile(flag) {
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
