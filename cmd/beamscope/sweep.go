package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/study/sweep"
	"github.com/beamscope/beamscope/parsing"
)

type sweepCommand struct {
	decode decodeFlags
	read   readFlags
	plot   plotFlag
	beams  []int
	lambda string
	json   bool
}

const sweptLambdas = "0,0.5,1,2,4,8,16"

func newSweep() *cobra.Command {
	c := &sweepCommand{}
	cmd := &cobra.Command{
		Use:   "sweep GOLD",
		Short: "See how accuracy and time vary with the beam or a λ",
		Long: `Sweep parses a treebank at each of several beam widths, or with each of several
λs for one scorer, and reports on each:

  F1             of the parses
  oracle F1      if each sentence got the best tree of its final beam
  wrong          the sentences with a wrong bracket
  search errors  those of them whose gold tree outscores the parse
  seconds        of searching, summed over the sentences, without loading or tagging

A wider beam can mend a search error. The other wrong sentences need a better model.`,
		Example: `  beamscope sweep dev.mrg
  beamscope sweep --scorers perceptron --beams 1,4,16,64 --plot beams.svg dev.mrg
  beamscope sweep --lambda bo1=0,2,8 --json dev.mrg`,
		Args: arguments(1, 1),
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.IntSliceVar(&c.beams, "beams", []int{1, 2, 4, 8, 16, 32}, "the `LIST` of widths to try")
	flags.StringVar(&c.lambda, "lambda", "", "vary the λ of the scorer of this `NAME` instead, over "+sweptLambdas+" or NAME=LIST")
	flags.BoolVar(&c.json, "json", false, "write one JSON object")
	c.plot.register(cmd, "the results")
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *sweepCommand) run(cmd *cobra.Command, args []string) error {
	if err := cmp.Or(exclusive(cmd, "beams", "lambda"), c.plot.check(cmd)); err != nil {
		return err
	}
	if cmd.Flag("beam").Changed && c.lambda == "" {
		return usagef("--beam goes with --lambda; to choose the widths to try, use --beams")
	}
	progress := newProgress(cmd)
	defer progress.close()
	c.decode.suit(c.read, args...)
	model, parser, err := c.decode.parser(progress.warn)
	if err != nil {
		return err
	}
	plan, err := c.plan(model, parser)
	if err != nil {
		return usageError{err}
	}
	gold, err := c.read.treebank(cmd.Context(), progress.warn, args[0])
	if err != nil {
		return err
	}
	if warning := model.Mismatch(gold.Trees); warning != "" {
		progress.warn(warning)
	}
	report, err := plan.Run(cmd.Context(), gold.Trees, func(done int) {
		progress.report(parsing.Progress{Task: "sweep", Done: done, Total: len(gold.Trees)})
	})
	if progress.close(); err != nil {
		return fmt.Errorf("%s: %w", textfile.Name(args[0]), err)
	}
	if report.Skipped > 0 {
		progress.warn("every row leaves out " + prose.Count(report.Skipped, "sentence") + " too large to parse")
	}
	err = writeReport(cmd.OutOrStdout(), report, c.json)
	return cmp.Or(err, c.plot.save(cmd, report.Plot, progress.warn))
}

func (c *sweepCommand) plan(model *parsing.Model, parser *parsing.Parser) (*sweep.Sweep, error) {
	if c.lambda == "" {
		return sweep.OverBeams(model, parser.Options(), c.beams)
	}
	scorer, list, _ := strings.Cut(c.lambda, "=")
	var lambdas []float64
	for field := range strings.SplitSeq(cmp.Or(list, sweptLambdas), ",") {
		lambda, err := strconv.ParseFloat(field, 64)
		if err != nil {
			return nil, fmt.Errorf("--lambda: %q is not a number; write it as in bo1=0,2,8", field)
		}
		lambdas = append(lambdas, lambda)
	}
	return sweep.OverLambdas(model, parser, scorer, lambdas)
}
