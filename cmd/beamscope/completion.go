package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletion adds cobra's own command, with examples and this program's usage errors.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		if cmd.Name() == "completion" {
			cmd.Args, cmd.RunE = noSuchCommand, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			cmd.Example = "  source <(beamscope completion bash)\n  beamscope completion fish | source"
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			_, completes := cmd.GetFlagCompletionFunc(flag.Name)
			if complete := completionOf(flag); complete != nil && !completes {
				cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag.Name, complete))
			}
		})
	}
}

// completionOf completes a flag by what its help calls its value. With nil, the shell offers files.
func completionOf(flag *pflag.Flag) cobra.CompletionFunc {
	switch value, _ := pflag.UnquoteUsage(flag); {
	case value == "PARAMS":
		return namesOrFiles("collins", "spmrl")
	case value == "RULES":
		return namesOrFiles("english", "german", "left", "right")
	case value == "TEMPLATES":
		return namesOrFiles("default", "zpar")
	case value == "FOLDER":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case flag.Name == "encoding":
		encodings := []string{"utf-8", "utf-16le", "utf-16be", "latin1", "windows-1252"}
		return cobra.FixedCompletions(encodings, cobra.ShellCompDirectiveNoFileComp)
	case value != "" && !mayNameFile(flag):
		return cobra.NoFileCompletions
	}
	return nil
}

// namesOrFiles offers the names that start with what is typed. If none does, the shell offers files.
func namesOrFiles(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		misfits := func(name string) bool { return !strings.HasPrefix(name, typed) }
		return slices.DeleteFunc(slices.Clone(names), misfits), cobra.ShellCompDirectiveDefault
	}
}
