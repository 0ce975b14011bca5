package main

import (
	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
)

// trainingFlags adds the flags of every command that trains.
func trainingFlags(cmd *cobra.Command, t *parsing.Training) {
	flags := cmd.Flags()
	choiceFlag(cmd, &t.Tags, "tags", "the tags that the scorers learn from (default predicted)", parsing.GoldTags, parsing.PredictedTags)
	flags.StringVar(&t.Heads, "heads", "", headsUsage)
	flags.StringVar(&t.Templates, "templates", "", "the perceptron's `TEMPLATES`: default, zpar or a file")
	flags.StringVar(&t.Params, "params", "", paramsUsage)
	choiceFlag(cmd, &t.Preset, "preset", "use the papers' own networks, templates and update", "paper")
	countFlag(cmd, &t.Epochs, "epochs", "passes over the data (default: each scorer's own)")
	countFlag(cmd, &t.Beam, "beam", "the beam's width in training and tuning (default 16)")
	countFlag(cmd, &t.Threads, "threads", "cores to use (default: all)")
	flags.Uint64Var(&t.Seed, "seed", 1, "the `N` that every random choice follows from")
	countFlag(cmd, &t.TuneSample, "tune-sample", tuneSampleUsage)
}
