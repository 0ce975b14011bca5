package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/manifest"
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

func rerankFlag(cmd *cobra.Command, options *parsing.Options, usage string) {
	var rerankers []parsing.Linearization
	for _, name := range scorerNames(func(s parsing.Scorer) bool { return s.Reranks }) {
		rerankers = append(rerankers, parsing.Linearization(name))
	}
	choiceFlag(cmd, &options.Rerank, "rerank", usage, rerankers...)
}

func warnOfUntunedReranker(parser *parsing.Parser, warn func(string)) {
	if o := parser.Options(); !parser.RerankerTuned() {
		warn(fmt.Sprintf("the λ for reranking with %s is untuned; `beamscope tune --scorers %s --rerank %[1]s` finds a better one", o.Rerank, strings.Join(o.Scorers, ",")))
	}
}

// rerankedSum writes a reranking with its λs: perceptron + 2·bo1, reranked with 0.5·td.
func rerankedSum(info manifest.Info, reranking manifest.Reranking) string {
	tuning := manifest.Tuning{Scorers: reranking.Scorers}
	if at := slices.IndexFunc(info.Tunings, func(t manifest.Tuning) bool { return slices.Equal(t.Scorers, reranking.Scorers) }); at >= 0 {
		tuning = info.Tunings[at]
	}
	return fmt.Sprintf("%s, reranked with %g·%s", weightedSum(tuning), reranking.Lambda, reranking.Reranker)
}

// warnIfUncalibrated says so if a parser's confidences were not fitted for it, and how to fit them.
func warnIfUncalibrated(model *parsing.Model, parser *parsing.Parser, warn func(string)) {
	const rough = "they rank the brackets, but are only rough as chances"
	o := parser.Options()
	cure := fmt.Sprintf("`beamscope tune --confidence --scorers %s --beam %d", strings.Join(o.Scorers, ","), o.Beam)
	if o.Rerank != "" {
		cure += " --rerank " + string(o.Rerank)
	}
	switch borrowed, own := parser.Calibration(); {
	case own:
	case model.Program() != nil:
		warn("the confidences of an outside program are uncalibrated: " + rough)
	case borrowed.Weights == nil:
		warn("the confidences are uncalibrated: " + rough + "; " + cure + "` calibrates them")
	default:
		warn("the confidences are uncalibrated for this parser, and borrow the calibration of " +
			borrowed.String() + "; " + cure + "` fits its own")
	}
}
