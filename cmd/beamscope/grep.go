package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/pattern"
)

type grepCommand struct {
	read          readFlags
	heads, params string
	count, json   bool
}

// A grepMatch is a node that matches, and the place of its tree.
type grepMatch struct {
	trees.Place
	Sentence int    `json:"sentence"`
	Label    string `json:"label,omitempty"` // a word has none
	trees.Span
	Tree string `json:"tree"`
}

func newGrep() *cobra.Command {
	c := &grepCommand{}
	cmd := &cobra.Command{
		Use:   "grep PATTERN [TREEBANK...]",
		Short: "Find the nodes of a treebank that match a pattern",
		Long: `Grep finds the nodes of cleaned trees that match a pattern in Tregex's syntax,
and writes each once, after the file and line where its tree starts.

  A < B    B is a child of A         A $+ B   B is the next sister of A
  A << B   B is below A              A $- B   B is the sister before A
  A <2 B   B is A's second child     A . B    B starts where A ends
  A <- B   B is A's last child       A .. B   B comes after A
  A <# B   B is A's head child       A <<# B  B is a head of A, down to its word
  A > B    A is a child of B         A <... { B ; C }   these are A's children

A node is a label or a word, NP|PP, "a quoted one", /a regex/, or __ for any.
All relations in a row are the first node's, unless round brackets group them.
! negates, | is "or", and [ ] groups relations. A pattern that begins with
nopunct: sees no punctuation. docs/reference/patterns.md has the rest.`,
		Example: `  beamscope grep 'NP < (PP <<# with)' train.mrg
  beamscope grep --count 'nopunct: VP <... { /^VB/ ; NP ; PP }' wsj
  beamscope parse text.txt | beamscope grep --json 'SBAR !< IN|/^WH/'`,
		Args: arguments(1, math.MaxInt),
		RunE: c.run,
	}
	cmd.Flags().BoolVarP(&c.count, "count", "c", false, "write only the number of matches")
	cmd.Flags().BoolVar(&c.json, "json", false, "write JSON lines")
	cmd.Flags().StringVar(&c.heads, "heads", "", headsUsage)
	cmd.Flags().StringVar(&c.params, "params", "collins", "the "+paramsUsage+", for what nopunct: leaves out")
	c.read.register(cmd)
	return cmd
}

func (c *grepCommand) run(cmd *cobra.Command, args []string) error {
	sought, err := pattern.Compile(args[0])
	if err != nil {
		return usageError{err}
	}
	params, err := parseval.LoadParams(c.params)
	if err != nil {
		return err
	}
	paths := args[1:]
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	warn := newProgress(cmd).warn
	bank, err := c.read.treebank(cmd.Context(), warn, paths...)
	if err != nil {
		return err
	}
	if err := forPhrases(cmd, bank.Trees...); err != nil {
		return err
	}
	var rules *heads.Rules
	if sought.UsesHeads() || c.heads != "" {
		var name string
		if rules, name, err = heads.Load(c.heads, bank.Trees); err != nil {
			return err
		}
		if c.heads == "" {
			warn("heads: " + name + ", by the treebank's tags; --heads chooses other rules")
		}
	}
	out, total := cmd.OutOrStdout(), 0
	for i, tree := range bank.Trees {
		nodes := sought.Find(tree, rules, params.Deletes)
		total += len(nodes)
		if c.count {
			nodes = nil
		}
		if err := c.writeMatches(cmd.Context(), out, grepMatch{Place: bank.Places[i], Sentence: i + 1}, nodes); err != nil {
			return err
		}
	}
	switch {
	case c.count && c.json:
		return jsonline.Write(out, map[string]int{"count": total})
	case c.count:
		return writeText(out, fmt.Sprintln(total))
	case total == 0:
		warn("no node matches")
	}
	return nil
}

func (c *grepCommand) writeMatches(ctx context.Context, out io.Writer, match grepMatch, nodes []*trees.Tree) (err error) {
	for _, node := range nodes {
		match.Label, match.Span, match.Tree = node.Label, node.Span, node.String()
		if node.Label == "" {
			match.Tree = trees.Escape(node.Word)
		}
		if c.json {
			err = jsonline.Write(out, match)
		} else {
			err = writeText(out, fmt.Sprintf("%s:%d: %s\n", match.File, match.Line, match.Tree))
		}
		if err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return ctx.Err()
}
