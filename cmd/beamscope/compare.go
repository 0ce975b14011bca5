package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/study/contrast"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/significance"
)

type compareCommand struct {
	eval    evalCommand // the flags that the two share
	options contrast.Options
	plot    plotFlag
}

// fewSentences is the count under which the bootstrap's intervals are too narrow to trust.
const fewSentences = 30

func newCompare() *cobra.Command {
	c := &compareCommand{options: contrast.Options{Resamples: 10_000}}
	cmd := &cobra.Command{
		Use:   "compare GOLD A B",
		Short: "Test whether one parser's output is better than another's",
		Long: `Compare scores two outputs as eval does, and tests their difference: McNemar's
χ², with the continuity correction, on the gold brackets that only one found,
and a paired bootstrap over sentences on F1. It then counts the brackets that B
mends and breaks, by class of error, and gives the F1 difference by span length.

A is the baseline: every difference is B less A. After --where, every figure
and test covers only the brackets that pass in either output.`,
		Example: `  beamscope compare test.mrg baseline.mrg new.mrg
  beamscope parse --rerank bo1 test.mrg | beamscope compare test.mrg baseline.mrg -
  beamscope compare --where 'label=NP len>=10' --json test.mrg baseline.mrg new.mrg
  beamscope compare --rare --model my.model --plot spans.svg test.mrg baseline.mrg new.mrg`,
		Args: arguments(3, 3),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&c.eval.params, "params", "collins", paramsUsage)
	flags.StringVar(&c.eval.where, "where", "", whereUsage)
	flags.StringVar(&c.eval.model, "model", "", "take the parameters, and the rare words, from a model's `FILE`")
	flags.BoolVar(&c.eval.json, "json", false, "write one JSON object")
	flags.BoolVar(&c.options.RareSpans, "rare", false, "by span length, count only spans with a word that the model saw under 5 times")
	c.plot.register(cmd, "the F1 difference by span length")
	countFlag(cmd, &c.options.Resamples, "resamples", "how many times the bootstrap draws the sentences")
	flags.Uint64Var(&c.options.Seed, "seed", 1, "the `N` that the bootstrap's draws follow from")
	c.eval.read.register(cmd)
	return cmd
}

func (c *compareCommand) run(cmd *cobra.Command, args []string) error {
	warn := newProgress(cmd).warn
	if err := c.check(args); err != nil {
		return err
	}
	if err := c.plot.check(cmd); err != nil {
		return err
	}
	if err := c.settle(cmd); err != nil {
		return err
	}
	gold, outputs, err := c.read(cmd, args[0], args[1:])
	if err != nil {
		return err
	}
	c.options.Origins = c.eval.origins
	report, err := contrast.Compare(cmd.Context(), gold, outputs[0], outputs[1], c.options)
	if err != nil {
		return err
	}
	if report.Sentences < fewSentences {
		warn("with only " + prose.Count(report.Sentences, "sentence") + ", the tests and intervals are not to be trusted")
	}
	if err := c.plot.save(cmd, report.Plot, warn); err != nil {
		return err
	}
	return writeReport(cmd.OutOrStdout(), report, c.eval.json)
}

func (c *compareCommand) check(args []string) error {
	switch stdin := slices.Index(args, "-"); {
	case stdin >= 0 && slices.Contains(args[stdin+1:], "-"):
		return usagef("only one of GOLD, A and B can be standard input")
	case c.options.Resamples > significance.MaxResamples:
		return usagef("--resamples can be at most %s", prose.Number(significance.MaxResamples))
	}
	return nil
}

// settle reads the filter, the parameters and, if anything asks for them, the rare words.
func (c *compareCommand) settle(cmd *cobra.Command) (err error) {
	o := &c.options
	if o.Where, err = scored.ParseFilter(c.eval.where); err != nil {
		return usagef("--where: %w", err)
	}
	if o.Where.Scope() == scored.OfDiagnosis || o.Where.Uses("against") {
		return usagef("--where: compare cannot select by verdict, blame or against; use `beamscope errors` or `beamscope debug`")
	}
	asks := o.Where
	if o.RareSpans {
		if asks, err = scored.ParseFilter("rare"); err != nil {
			return err
		}
	}
	o.Params, o.Rare, err = c.eval.conventions(cmd, asks)
	return err
}

// read returns the gold trees, and each output's first parse of each.
func (c *compareCommand) read(cmd *cobra.Command, goldPath string, paths []string) (gold []*trees.Tree, outputs []contrast.Output, err error) {
	gold, files, err := c.eval.readAligned(cmd, c.options.Params, goldPath, paths...)
	for i, file := range files {
		outputs = append(outputs, contrast.Output{Name: textfile.Name(paths[i]), Trees: file.Firsts()})
	}
	return gold, outputs, err
}
