package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
)

type scoreCommand struct {
	decode decodeFlags
	read   readFlags
}

// A scoredTree is a line of score's output. It has a score or an error, and never both.
type scoredTree struct {
	Sentence int                `json:"sentence"`
	Tree     string             `json:"tree"`
	Actions  []string           `json:"actions,omitempty"`
	Score    *float64           `json:"score,omitempty"`
	Scores   map[string]float64 `json:"scores,omitempty"`
	Error    string             `json:"error,omitempty"`
}

func newScore() *cobra.Command {
	c := &scoreCommand{}
	cmd := &cobra.Command{
		Use:   "score [FILE]",
		Short: "Give the parser's score for trees of your own",
		Long: `Score writes a line of JSON for each tree of a treebank. As in parse, "score" is
the total, and "scores" is each scorer's share of it, already multiplied by its λ.

It scores the oracle's derivation, which is the one that training would follow.
The words keep the tree's own tags, unless you give --tags predicted. The
derivation has no idles, so a parse that idled, or that built the same tree by
other actions, has another score in the output of parse.

A tree that the parser cannot build gets a line with "error" and no score. The
exit status is still 0.`,
		Example: `  echo '(S (NP (NNS Owls)) (VP (VBP hoot)))' | beamscope score
  beamscope score --model my.model --scorers bo1 candidates.mrg
  beamscope score --parser left-corner test.mrg`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	rerankFlag(cmd, &c.decode.chosen, "add a reranker's share")
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	cobra.CheckErr(cmd.Flags().MarkHidden("beam")) // accepted, so that parse's flags can be repeated, but nothing is searched
	return cmd
}

func (c *scoreCommand) run(cmd *cobra.Command, args []string) error {
	path, warn := fileOrStdin(args), newProgress(cmd).warn
	c.decode.suit(c.read, args...)
	_, parser, err := c.decode.parser(warn)
	if err != nil {
		return err
	}
	warnOfUntunedReranker(parser, warn)
	warnOfInput := func(note string) { warn(textfile.Name(path) + ": " + note) }
	options := c.read.inputOptions()
	options.Format, options.Note, options.CutLarge = input.Trees, warnOfInput, true
	score := func(ctx context.Context, s input.Sentence) (scoredTree, error) { return scoreTree(ctx, parser, s) }
	sentences, unbuilt := 0, 0
	for line, err := range parallel.Map(cmd.Context(), input.Read(path, options), parser.Options().Threads, score) {
		if err != nil {
			return err
		}
		if sentences++; line.Error != "" {
			unbuilt++
		}
		line.Sentence = sentences
		if err := jsonline.Write(cmd.OutOrStdout(), line); err != nil {
			return err
		}
	}
	if sentences == 0 {
		warnOfInput("it holds no trees")
	}
	if unbuilt > 0 {
		warnOfInput(fmt.Sprintf("the parser cannot build %s; see \"error\" in the output", prose.Count(unbuilt, "tree")))
	}
	return nil
}

func scoreTree(ctx context.Context, parser *parsing.Parser, s input.Sentence) (scoredTree, error) {
	if s.Cut != nil {
		return scoredTree{Tree: s.Gold.String(), Error: s.Cut.Error()}, nil
	}
	result, err := parser.Score(ctx, s.Gold)
	if unbuildable, ok := errors.AsType[*parsing.UnbuildableError](err); ok {
		return scoredTree{Tree: s.Gold.String(), Error: unbuildable.Error()}, nil
	}
	if err != nil {
		return scoredTree{}, err
	}
	return scoredTree{Tree: result.Tree.String(), Actions: result.Actions, Score: &result.Score, Scores: result.Scores}, nil
}
