package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

type tuneCommand struct {
	decode decodeFlags
	read   readFlags
	dev    []string
	out    string
	sample int

	onlyConfidence bool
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
of dev once, and tunes the scorers first only if they are untuned.

It then calibrates the confidences of that parser on the same sample, if that has
1,000 words. With --confidence it does only this, and works for any parser.`,
		Example: `  beamscope tune --model my.model --scorers perceptron,bo1 --dev dev.mrg --out my.model
  beamscope tune --dev biomedical.mrg --out retuned.model
  beamscope tune --model my.model --scorers perceptron --rerank bo1 --dev dev.mrg --out my.model`,
		Args: arguments(0, 0),
		RunE: c.run,
	}
	cmd.Flags().StringArrayVar(&c.dev, "dev", nil, "a `TREEBANK` to tune on; may be repeated")
	cmd.Flags().StringVar(&c.out, "out", "", "the `MODEL` file to write, which may be the one that is read")
	countFlag(cmd, &c.sample, "tune-sample", tuneSampleUsage)
	cmd.Flags().BoolVar(&c.onlyConfidence, "confidence", false, "leave the λs, and only calibrate the confidences")
	rerankFlag(cmd, &c.decode.chosen, "tune the λ of a reranker")
	c.decode.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *tuneCommand) run(cmd *cobra.Command, _ []string) error {
	if err := require(cmd, "dev", "out"); err != nil {
		return err
	}
	if err := checkOutput(cmd, "out", "model"); err != nil {
		return err
	}
	c.decode.suit(c.read, c.dev...)
	if chosen := &c.decode.chosen; chosen.Parser == "" && chosen.Scorers == nil && !c.onlyConfidence && !isCoNLLU(c.dev[0], c.read.inputOptions()) {
		chosen.Parser = parsing.ShiftReduce // the model's default parser may be one with a single scorer
	}
	model, parser, err := c.decode.parser(func(string) {})
	if err != nil {
		return err
	}
	if name := parser.Options().Parser; len(scorerNames(func(s parsing.Scorer) bool { return s.Parser == name })) == 1 && !c.onlyConfidence {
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
	if model, err = c.fit(cmd.Context(), model, parser.Options(), dev.Trees, progress.report); err != nil {
		return err
	}
	if err := outputFile(cmd, "out", progress.warn, "model").WriteFrom(model); err != nil {
		return err
	}
	progress.println("saved " + c.out)
	return nil
}

// fit tunes the λs, and then calibrates the confidences if dev is large enough.
func (c *tuneCommand) fit(
	ctx context.Context, model *parsing.Model, options parsing.Options, dev []*trees.Tree, report func(parsing.Progress),
) (*parsing.Model, error) {
	if c.onlyConfidence {
		return model.Calibrate(ctx, dev, c.sample, report, options)
	}
	tuned, err := model.Tune(ctx, dev, options, c.sample, report)
	if err != nil {
		return nil, err
	}
	calibrated, err := tuned.Calibrate(ctx, dev, c.sample, report, options)
	if errors.Is(err, parsing.ErrTooFewTrees) {
		return tuned, nil
	}
	return calibrated, err
}
