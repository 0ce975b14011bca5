package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/linearize"
	"github.com/beamscope/beamscope/trees"
)

type convertCommand struct {
	read   readFlags
	output form
	heads  string
}

const headsUsage = "head `RULES`: english, german, left, right or a file (default: by the treebank's tags)"

func newConvert() *cobra.Command {
	c := &convertCommand{output: formBrackets}
	cmd := &cobra.Command{
		Use:   "convert [FILE]",
		Short: "Write a treebank, cleaned, in another form",
		Long: `Convert reads a treebank in brackets, discbracket, TIGER-XML, NEGRA export or
CoNLL-2012, cleans it as training does, and writes each tree in any form that
parse can, or as tokens or tagged words. Actions are those of the shift-reduce
oracle.`,
		Example: `  beamscope convert wsj/23 > test.mrg
  beamscope convert --output tagged test.mrg
  beamscope convert --output bo2 --heads german tiger.xml`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	choiceFlag(cmd, &c.output, "output", "the output's form", slices.Concat(parseForms, []form{formTokens, formTagged})...)
	cmd.Flags().StringVar(&c.heads, "heads", "", headsUsage)
	c.read.register(cmd)
	return cmd
}

func (c *convertCommand) run(cmd *cobra.Command, args []string) error {
	ctx, path, warn := cmd.Context(), fileOrStdin(args), newProgress(cmd).warn
	bank, err := c.read.treebank(ctx, warn, path)
	if err != nil {
		return err
	}
	linearizer, note, err := linearize.New(c.heads, bank.Trees)
	if err != nil {
		return err
	}
	if headless := []form{formBrackets, formCoNLLU, formTree, formTokens, formTagged, form(parsing.TD)}; !slices.Contains(headless, c.output) &&
		!slices.ContainsFunc(bank.Trees, (*trees.Tree).HasArcs) {
		warn("heads: " + note)
	}
	writer := treeWriter{out: cmd.OutOrStdout(), form: c.output, linearizer: linearizer}
	for i, tree := range bank.Trees {
		if err := ctx.Err(); err != nil {
			return err
		}
		gold := parsing.Parsed{Number: i + 1, Results: []parsing.Result{{Tree: tree}}}
		if err := writer.write(gold); err != nil {
			return err
		}
	}
	return nil
}
