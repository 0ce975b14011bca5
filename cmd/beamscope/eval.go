package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/trees/parseval"
)

type evalCommand struct {
	read         readFlags
	params, by   string
	strict, json bool
}

const paramsUsage = "scoring `PARAMS`: collins, spmrl or a .prm file"

func newEval() *cobra.Command {
	c := &evalCommand{}
	cmd := &cobra.Command{
		Use:   "eval GOLD TEST",
		Short: "Score parses against gold trees",
		Long: `Eval gives the PARSEVAL scores of the parses in TEST.

It cleans both files as training does, takes punctuation from the gold tags,
counts a failed parse as all missed, and never counts a root wrapper. With
--strict it does exactly as EVALB does, and writes EVALB's report.`,
		Example: `  beamscope eval test.mrg parsed.mrg
  beamscope parse test.mrg | beamscope eval --by label test.mrg -
  beamscope eval --strict --params COLLINS.prm test.mrg parsed.mrg`,
		Args: arguments(2, 2),
		RunE: c.run,
	}
	cmd.Flags().StringVar(&c.params, "params", "collins", paramsUsage)
	cmd.Flags().BoolVar(&c.strict, "strict", false, "reproduce EVALB, traps and all")
	choiceFlag(cmd, &c.by, "by", "break the scores down by", "label", "length", "span")
	cmd.Flags().BoolVar(&c.json, "json", false, "write one JSON object")
	c.read.register(cmd)
	return cmd
}

func (c *evalCommand) run(cmd *cobra.Command, args []string) error {
	for _, flag := range []string{"by", "skip-bad"} {
		if err := exclusive(cmd, "strict", flag); err != nil {
			return err
		}
	}
	if args[0] == "-" && args[1] == "-" {
		return usagef("only one of GOLD and TEST can be standard input")
	}
	params, err := parseval.LoadParams(c.params)
	if err != nil {
		return err
	}
	if c.strict {
		return c.runStrict(cmd, params, args[0], args[1])
	}
	comparisons, err := c.compare(cmd, params, args[0], args[1])
	if err != nil {
		return err
	}
	s := scores{Summary: params.Summarize(comparisons), By: c.by}
	switch c.by {
	case "label":
		s.Rows = params.ByLabel(comparisons)
	case "length":
		s.Rows = parseval.ByLength(comparisons)
	case "span":
		s.Rows = parseval.BySpan(comparisons)
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), s)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), s.String())
	return err
}

func (c *evalCommand) compare(cmd *cobra.Command, params parseval.Params, goldPath, testPath string) ([]parseval.Comparison, error) {
	options, warn := c.read.treeOptions(), newProgress(cmd).warn
	options.KeepEmpty = true
	goldBank, err := readTreebanks(cmd.Context(), options, warn, goldPath)
	if err != nil {
		return nil, err
	}
	testBank, err := readTreebanks(cmd.Context(), options, warn, testPath)
	if err != nil {
		return nil, err
	}
	gold, test, err := params.Align(goldBank.Trees, testBank.Trees)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", textfile.Name(testPath), err)
	}
	if len(gold) == 0 {
		return nil, fmt.Errorf("%s: there are no trees to score against", textfile.Name(goldPath))
	}
	comparisons := make([]parseval.Comparison, len(gold))
	for i := range gold {
		if comparisons[i], err = params.Compare(gold[i], test[i]); err != nil {
			return nil, fmt.Errorf("%s: sentence %d: %w", textfile.Name(testPath), i+1, err)
		}
	}
	return comparisons, nil
}

func (c *evalCommand) runStrict(cmd *cobra.Command, params parseval.Params, goldPath, testPath string) error {
	report, err := interruptible(cmd.Context(), func() (*parseval.Report, error) { return params.Strict(goldPath, testPath, c.read.encoding) })
	if err != nil {
		return err
	}
	warn := newProgress(cmd).warn
	for _, warning := range report.Warnings {
		warn(warning)
	}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), report.String())
	return err
}
