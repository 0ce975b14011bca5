package main

import (
	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/fileformat"
	"github.com/beamscope/beamscope/parsing"
)

type tuneCommand struct {
	decode decodeFlags
	read   readFlags
	dev    []string
	out    string
	sample int
}

const tuneSampleUsage = "dev sentences that the λs are tuned on (default 1000)"

func newTune() *cobra.Command {
	c := &tuneCommand{}
	cmd := &cobra.Command{
		Use:   "tune [--model MODEL] --dev TREEBANK --out MODEL",
		Short: "Tune the weights of a set of scorers",
		Long: `Tune searches a grid for the λs that give the chosen scorers their best F1 on
dev, and writes a copy of the model that has them. A model keeps λs for each set
of scorers that was tuned; train tunes the set of them all.

With --rerank it finds the reranker's λ for those scorers' parses. It parses all
of dev once, and tunes the scorers first only if they are untuned.`,
		Example: `  beamscope tune --model my.model --scorers perceptron,bo1 --dev dev.mrg --out my.model
  beamscope tune --dev biomedical.mrg --out retuned.model
  beamscope tune --model my.model --scorers perceptron --rerank bo1 --dev dev.mrg --out my.model`,
		Args: arguments(0, 0),
		RunE: c.run,
	}
	cmd.Flags().StringArrayVar(&c.dev, "dev", nil, "a `TREEBANK` to tune on; may be repeated")
	cmd.Flags().StringVar(&c.out, "out", "", "the `MODEL` file to write, which may be the one that is read")
	countFlag(cmd, &c.sample, "tune-sample", tuneSampleUsage)
	rerankFlag(cmd, &c.decode.chosen, "tune the λ of a reranker")
	c.decode.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *tuneCommand) run(cmd *cobra.Command, _ []string) error {
	if err := require(cmd, "dev", "out"); err != nil {
		return err
	}
	if err := checkOutput(cmd, "out", fileformat.Model); err != nil {
		return err
	}
	if chosen := &c.decode.chosen; chosen.Parser == "" && chosen.Scorers == nil {
		chosen.Parser = parsing.ShiftReduce // the model's default parser may be one with a single scorer
	}
	model, parser, err := c.decode.parser(func(string) {})
	if err != nil {
		return err
	}
	if name := parser.Options().Parser; len(scorerNames(func(s parsing.Scorer) bool { return s.Parser == name })) == 1 {
		return usagef("the %s parser has one scorer, and so no λs to tune", name)
	}
	progress := newProgress(cmd)
	defer progress.close()
	dev, err := c.read.treebank(cmd.Context(), progress.warn, c.dev...)
	if err != nil {
		return err
	}
	if warning := model.Mismatch(dev.Trees); warning != "" {
		progress.warn(warning)
	}
	if model, err = model.Tune(cmd.Context(), dev.Trees, parser.Options(), c.sample, progress.report); err != nil {
		return err
	}
	if err := outputFile(cmd, "out", fileformat.Model, progress.warn).WriteFrom(model); err != nil {
		return err
	}
	progress.println("saved " + c.out)
	return nil
}
