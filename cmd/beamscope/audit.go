package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/audit"
	"github.com/beamscope/beamscope/trees/parseval"
)

type auditCommand struct {
	read          readFlags
	decode        decodeFlags
	train         []string
	heads, params string
	top           int
	json          bool
}

func newAudit() *cobra.Command {
	c := &auditCommand{}
	cmd := &cobra.Command{
		Use:   "audit TREEBANK",
		Short: "List the places where a treebank is most likely wrong",
		Long: `Audit lists the places where gold is most likely wrong, the most suspect first.
Each has the reading that it suggests, the counts behind that, and the
debugger's commands that would make the correction.

It finds readings that the other trees all but lack, and the same words
bracketed in two ways. With --model it also finds places where a confident
parser and the counts agree against gold. A tree is never evidence for itself.`,
		Example: `  beamscope audit train.mrg
  beamscope audit new.mrg --train train.mrg --model english-large --json
  beamscope debug train.mrg -e 'summary audit'`,
		Args: arguments(1, 1),
		RunE: c.run,
	}
	cmd.Flags().StringArrayVar(&c.train, "train", nil, "another `TREEBANK` to count in; may be repeated")
	cmd.Flags().StringVar(&c.decode.model, "model", "", "ask the parser of a model's `FILE`, english or english-large")
	cmd.Flags().BoolVar(&c.json, "json", false, "write a JSON object for each place")
	cmd.Flags().StringVar(&c.heads, "heads", "", headsUsage)
	cmd.Flags().StringVar(&c.params, "params", "collins", "the "+paramsUsage+", for what counts as punctuation")
	countFlag(cmd, &c.top, "top", "list only the first N places (default: 50 on a terminal, and otherwise all)")
	countFlag(cmd, &c.decode.chosen.Threads, "threads", "trees to check at once (default: one a core)")
	c.read.register(cmd)
	return cmd
}

func (c *auditCommand) run(cmd *cobra.Command, args []string) (err error) {
	ctx, progress := cmd.Context(), newProgress(cmd)
	defer progress.close()
	a := audit.Audit{Threads: cmp.Or(c.decode.chosen.Threads, runtime.GOMAXPROCS(0))}
	a.Progress = func(done, total int) { progress.report(parsing.Progress{Task: "auditing", Done: done, Total: total}) }
	if a.Style.Params, err = parseval.LoadParams(c.params); err != nil {
		return err
	}
	if a.Treebank, err = c.read.treebank(ctx, progress.warn, args[0]); err != nil {
		return err
	}
	if a.Evidence, err = c.read.treebank(ctx, progress.warn, c.train...); err != nil {
		return err
	}
	bank := a.Treebank.Trees
	if err := forPhrases(cmd, slices.Concat(bank, a.Evidence.Trees)...); err != nil {
		return err
	}
	if a.Style.Heads, err = headRulesFor(c.heads, c.decode, bank); err != nil {
		return err
	}
	if c.decode.model != "" {
		c.decode.open = func(name string) (*parsing.Model, error) { return openModel(ctx, name, progress.report) }
		model, parser, err := c.decode.parser(progress.warn)
		if err != nil {
			return err
		}
		if warning := model.Mismatch(bank); warning != "" {
			progress.warn(warning)
		}
		a.Parser = secondOpinion(parser, bank)
	}
	places, err := a.Places(ctx)
	if progress.close(); err != nil {
		return err
	}
	const screenful = 50
	if c.top == 0 && !c.json && isTerminal(cmd.OutOrStdout()) {
		c.top = screenful
	}
	shown := places[:min(cmp.Or(c.top, len(places)), len(places))]
	for _, p := range shown {
		if err := c.write(cmd.OutOrStdout(), p); err != nil {
			return err
		}
	}
	if len(places) == 0 {
		progress.warn("no place is suspect; in a small treebank little can be, and --train adds evidence")
	} else if len(shown) < len(places) {
		progress.warn(fmt.Sprintf("these are the first %d of %s; --top lists more", len(shown), prose.Count(len(places), "place")))
	}
	return nil
}

func secondOpinion(parser *parsing.Parser, bank []*trees.Tree) *audit.Parser {
	return &audit.Parser{
		Parse: func(ctx context.Context, index int) (tree *trees.Tree, err error) {
			tokens, err := parser.TagSentence(ctx, input.FromTree(bank[index]))
			if err == nil {
				tree, err = parser.BestTree(ctx, tokens, contract.Settings{})
			}
			if errors.Is(err, contract.ErrNoParse) {
				return nil, nil
			}
			return tree, err
		},
		Confidence: func(ctx context.Context, tree *trees.Tree) (map[parseval.Bracket]float64, error) {
			brackets, err := parser.Confidence(ctx, tree)
			chances := map[parseval.Bracket]float64{}
			for _, b := range brackets {
				chances[b.Bracket] = b.Confidence
			}
			return chances, err
		},
	}
}

func (c *auditCommand) write(out io.Writer, p audit.Place) error {
	if c.json {
		return jsonline.Write(out, p)
	}
	text := fmt.Sprintf("%s:%d: %s\n  %s\n", p.File, p.Line, p.Statement, p.Evidence)
	if p.Edits != nil {
		text += fmt.Sprintf("  To correct it: sentence %d; %s\n", p.Sentence, strings.Join(p.Edits, "; "))
	}
	return writeText(out, text)
}
