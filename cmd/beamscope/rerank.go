package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/manifest"
)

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
