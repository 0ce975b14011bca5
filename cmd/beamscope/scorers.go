package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
)

// scorerNames returns the names of the scorers that pass a test.
func scorerNames(test func(parsing.Scorer) bool) []string {
	var names []string
	for _, scorer := range parsing.Scorers() {
		if test(scorer) {
			names = append(names, scorer.Name)
		}
	}
	return names
}

// scorerTable lists every scorer, for help.
func scorerTable() string {
	const row = "  %-11s %-13s %s\n"
	table := fmt.Sprintf(row, "SCORER", "PARSER", "WHAT IT IS")
	for _, scorer := range parsing.Scorers() {
		table += fmt.Sprintf(row, scorer.Name, scorer.Parser, scorer.About)
	}
	return table
}

// scorersFlag adds --scorers, which completes the last name of its list.
func scorersFlag(cmd *cobra.Command, value *[]string, usage string) {
	cmd.Flags().StringSliceVar(value, "scorers", nil, usage)
	complete := func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		listed := typed[:strings.LastIndex(typed, ",")+1]
		var offers []cobra.Completion
		for _, scorer := range parsing.Scorers() {
			if !slices.Contains(strings.Split(listed, ","), scorer.Name) {
				offers = append(offers, cobra.CompletionWithDesc(listed+scorer.Name, scorer.About))
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("scorers", complete))
}
