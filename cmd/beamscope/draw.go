package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/export"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
)

type drawCommand struct {
	decode   decodeFlags
	read     readFlags
	input    input.Format
	output   export.Form
	gold     string
	sentence int
	actions  practice.Notation
	heads    string
	config   sessions.Config
}

func newDraw() *cobra.Command {
	c := &drawCommand{input: input.Auto, output: export.Text}
	cmd := &cobra.Command{
		Use:   "draw [SENTENCE | FILE]",
		Short: "Draw trees, derivations and searches for slides and handouts",
		Long: `Draw pictures each tree of its input as text, svg or latex. Input that is not
yet trees is parsed first. With --gold, wrong brackets are marked, and the gold
tree is drawn too, with those that are missing.

The forms markdown and latex-table give each tree's derivation as a table of
step, action, stack and queue. With -exercise, half of it is left blank. The
form beamer gives it as slides, with a frame for each step.
With --actions the table has the same actions as learn --practice. Those for
dependencies take CoNLL-U or any tree, and with the form text draw its arcs.

The form html is one page that steps through the parser's search for one
sentence. A tree in the input is its gold, unless --gold has another.`,
		Example: `  beamscope draw 'I saw the man with a telescope.'
  beamscope draw --output svg '(S (NP (NNS Owls)) (VP (VBP hunt)))' > owls.svg
  beamscope parse test.mrg | beamscope draw --gold test.mrg --sentence 12 --output latex > 12.tex
  beamscope draw --output latex-exercise --parser left-corner homework.mrg > homework.tex
  beamscope draw --output markdown --actions arc-eager homework.conllu > key.md
  beamscope draw --output html --sentence 12 test.mrg > search.html`,
		Args: arguments(0, 1),
		RunE: c.run,
	}
	needsStep := func(form export.Form) bool { return form.Subject() == export.OfStep } // which only the debugger has
	choiceFlag(cmd, &c.output, "output", "the output's form", slices.DeleteFunc(export.Forms(), needsStep)...)
	choiceFlag(cmd, &c.input, "input", "the input's format", inputFormats...)
	cmd.Flags().StringVar(&c.gold, "gold", "", "mark wrong brackets against the trees with the same words in a `TREEBANK`")
	countFlag(cmd, &c.sentence, "sentence", "draw only sentence N, from 1")
	choiceFlag(cmd, &c.actions, "actions", "the actions of a derivation (default: the parser's own)", practice.Notations()...)
	cmd.Flags().StringVar(&c.heads, "heads", "", teachingHeadsUsage)
	c.decode.register(cmd)
	c.decode.external.register(cmd)
	c.read.register(cmd)
	return cmd
}

func (c *drawCommand) run(cmd *cobra.Command, args []string) error {
	ctx, source, warn := cmd.Context(), fileOrStdin(args), newProgress(cmd).warn
	if c.gold != "" && c.output.Subject() == export.OfDerivation {
		return usagef("a derivation's table marks no brackets, so it takes no --gold")
	}
	if c.gold == "-" && source == "-" {
		return usagef("only one of the input and --gold can be standard input")
	}
	if err := c.checkActions(cmd); err != nil {
		return err
	}
	if c.actions == "" {
		c.decode.suit(c.read, cmp.Or(c.gold, source))
	}
	if err := c.decode.configureLazily(&c.config, c.read, warn); err != nil {
		return err
	}
	sentences, err := c.sentences(ctx, source, warn)
	if err == nil && c.needsParser(sentences) {
		_, err = c.decode.parserOf(c.config.Model, warn)
	}
	switch {
	case err != nil:
		return err
	case len(sentences) == 0:
		return errors.New("there is no sentence to draw")
	case c.sentence > len(sentences):
		return fmt.Errorf("there is no sentence %d; they run from 1 to %d", c.sentence, len(sentences))
	case c.sentence == 0 && len(sentences) > 1 && c.output == export.HTML:
		return usagef("a page shows one search, and there are %s; choose one with --sentence", prose.Count(len(sentences), "sentence"))
	case c.actions != "":
		return c.drawWithActions(cmd, source, sentences)
	}
	golds, err := c.golds(ctx, sentences, warn)
	if err != nil {
		return err
	}
	var sheets []pane.Sheet
	for _, i := range c.chosen(len(sentences)) {
		sheet, err := c.sheet(ctx, sentences[i], golds[i])
		if err != nil {
			return fmt.Errorf("sentence %d: %w", i+1, err)
		}
		if c.sentence == 0 && len(sentences) > 1 {
			sheet.Name = fmt.Sprint("Sentence ", i+1)
		}
		sheets = append(sheets, sheet)
	}
	return export.Writer{Out: cmd.OutOrStdout(), Form: c.output, Width: terminalWidth(cmd.OutOrStdout())}.Write(ctx, sheets...)
}

// needsParser is false for pictures of trees that are given.
func (c *drawCommand) needsParser(sentences []input.Sentence) bool {
	isUnparsed := func(s input.Sentence) bool { return s.Gold == nil }
	return c.output.Subject() != export.OfTree || c.actions != "" || slices.ContainsFunc(sentences, isUnparsed)
}

// sentences reads a file, or the argument itself, and leaves out empty lines as the debugger does.
func (c *drawCommand) sentences(ctx context.Context, source string, warn func(string)) (sentences []input.Sentence, err error) {
	options := c.config.Model.Reading(c.read.inputOptions())
	options.Format = c.input
	if namesFile(source) {
		sentences, err = readSentences(ctx, source, options, warn)
	} else {
		sentences, err = input.FromText(source, options)
	}
	return slices.DeleteFunc(sentences, func(s input.Sentence) bool { return len(s.Tokens) == 0 }), err
}

// golds returns for each sentence the next tree of --gold that has its words, or nil.
func (c *drawCommand) golds(ctx context.Context, sentences []input.Sentence, warn func(string)) ([]*trees.Tree, error) {
	golds := make([]*trees.Tree, len(sentences))
	if c.gold == "" {
		return golds, nil
	}
	bank, err := c.read.treebank(ctx, warn, c.gold)
	if err != nil {
		return nil, err
	}
	byWords := map[string][]*trees.Tree{}
	for _, tree := range bank.Trees {
		words := trees.Text(tree.Tokens())
		byWords[words] = append(byWords[words], tree)
	}
	for i, sentence := range sentences {
		words := trees.Text(sentence.Tokens)
		if found := byWords[words]; len(found) > 0 {
			golds[i], byWords[words] = found[0], found[min(1, len(found)-1):]
		}
	}
	return golds, nil
}

// sheet draws a given tree as it is, and leaves all that needs a parser to a session.
func (c *drawCommand) sheet(ctx context.Context, sentence input.Sentence, gold *trees.Tree) (pane.Sheet, error) {
	if gold == nil && c.gold != "" {
		return pane.Sheet{}, fmt.Errorf("no tree in %s has the words %.80q", textfile.Name(c.gold), trees.Text(sentence.Tokens))
	}
	given, config := sentence.Gold, c.config
	if given != nil && c.output.Subject() == export.OfTree {
		marker := scored.Marker{Params: config.Model.Params(), Tokens: cmp.Or(gold, given).Tokens(), Gold: gold}
		return pane.Sheet{Tokens: sentence.Tokens, Trees: marker.Against("Parsed", given)}, ctx.Err()
	}
	derived := given != nil && c.output.Subject() == export.OfDerivation
	if derived {
		config.Options.Tags = parsing.GoldTags
	}
	if gold != nil {
		sentence = input.FromTree(gold)
	}
	config.Sentences, config.Sentence = []input.Sentence{sentence}, 1
	session, err := sessions.New(ctx, config)
	if err != nil {
		return pane.Sheet{}, err
	}
	defer session.Close()
	if derived && session.GoldErr() != nil {
		return pane.Sheet{}, fmt.Errorf("the model cannot derive this tree: %w", session.GoldErr())
	}
	if derived {
		if _, err := session.Run(ctx, "follow gold"); err != nil {
			return pane.Sheet{}, err
		}
	}
	return session.Sheet(ctx, c.output)
}

// The rest is what --actions asks for. It takes its derivations from practice.

func (c *drawCommand) checkActions(cmd *cobra.Command) error {
	drawsArcs := c.actions.HasArcs() && c.output == export.Text
	switch {
	case c.actions == "" && c.heads == "":
		return nil
	case c.heads != "" && !c.actions.HasArcs():
		return usagef("--heads needs --actions arc-standard or arc-eager")
	case c.gold != "":
		return usagef("--actions and --gold cannot go together")
	case c.output.Subject() != export.OfDerivation && !drawsArcs:
		return usagef("--actions %s needs an --output that shows a derivation, such as markdown or latex-exercise", c.actions)
	}
	return checkParser(cmd, c.actions, c.decode.chosen.Parser)
}

// checkParser returns a usage error if --actions and --parser disagree.
func checkParser(cmd *cobra.Command, actions practice.Notation, parser parsing.System) error {
	switch {
	case actions == "" || !cmd.Flag("parser").Changed || actions.Parser() == parser:
		return nil
	case actions.HasArcs():
		return usagef("--actions %s builds dependencies, and takes no --parser", actions)
	}
	return usagef("--actions %s is for the %s parser, and not for %s", actions, actions.Parser(), parser)
}

// treesOf returns the sentences' own trees. It parses those that have none. first is the number of the first.
func (c *drawCommand) treesOf(cmd *cobra.Command, source string, sentences []input.Sentence, first int) (practice.Config, error) {
	gold := practice.Config{Model: c.config.Model, Options: c.config.Options, Notation: c.actions}
	parser, err := gold.Model.Parser(gold.Options)
	if err != nil {
		return gold, err
	}
	for _, i := range c.chosen(len(sentences)) { // each step shows the stack, so a table grows with the square of the words
		if words, most := len(sentences[i].Tokens), parser.Options().MaxWords; words > most && (sentences[i].Gold != nil || sentences[i].Links != nil) {
			return gold, fmt.Errorf("sentence %d has %s, and the limit is %s; --max-words raises it", first+i, prose.Count(words, "word"), prose.Number(most))
		}
	}
	if c.actions.HasArcs() && sentences[0].Format == input.CoNLLU {
		gold.Arcs, err = arcsOf(sentences, textfile.Name(source), c.read.skipBad, newProgress(cmd).warn)
		return gold, err
	}
	for i, sentence := range sentences {
		if sentence.Gold == nil {
			tokens, err := parser.TagSentence(cmd.Context(), sentence)
			if err != nil {
				return gold, err
			}
			result, err := parser.Parse(cmd.Context(), tokens)
			if err != nil {
				return gold, fmt.Errorf("sentence %d: %w", first+i, err)
			}
			sentence.Gold = result.Tree
		}
		gold.Trees = append(gold.Trees, sentence.Gold)
	}
	gold.HeadRules, err = headRulesFor(c.heads, c.decode, gold.Trees)
	return gold, err
}

// chosen returns the indices of the sentences to draw.
func (c *drawCommand) chosen(count int) (indices []int) {
	for i := range count {
		if c.sentence == 0 || c.sentence == i+1 {
			indices = append(indices, i)
		}
	}
	return indices
}

func (c *drawCommand) drawWithActions(cmd *cobra.Command, source string, sentences []input.Sentence) error {
	first := 1
	if n := c.sentence; n != 0 && sentences[n-1].Gold == nil && sentences[n-1].Format != input.CoNLLU {
		sentences, first, c.sentence = sentences[n-1:n], n, 1 // so as not to parse the others
	}
	gold, err := c.treesOf(cmd, source, sentences, first)
	if err != nil {
		return err
	}
	if c.output == export.Text {
		return c.drawArcs(cmd.Context(), cmd.OutOrStdout(), gold)
	}
	course, err := practice.New(gold)
	if err != nil {
		return err
	}
	var sheets []pane.Sheet
	count := max(len(gold.Trees), len(gold.Arcs))
	for _, i := range c.chosen(count) {
		sheet, err := course.Sheet(cmd.Context(), i+1)
		switch {
		case err != nil && (c.sentence != 0 || cmd.Context().Err() != nil):
			return err
		case err != nil:
			newProgress(cmd).warn(err.Error())
			continue
		case c.sentence == 0 && count > 1:
			sheet.Name = fmt.Sprint("Sentence ", i+1)
		}
		sheets = append(sheets, sheet)
	}
	return export.Writer{Out: cmd.OutOrStdout(), Form: c.output}.Write(cmd.Context(), sheets...)
}

// drawArcs draws dependency trees as text, projective or not.
func (c *drawCommand) drawArcs(ctx context.Context, out io.Writer, gold practice.Config) error {
	bank := slices.Clone(gold.Arcs)
	for _, tree := range gold.Trees {
		bank = append(bank, dependency.FromPhrases(tree, gold.HeadRules))
	}
	buffered := bufio.NewWriter(out)
	for n, i := range c.chosen(len(bank)) {
		if n > 0 {
			fmt.Fprintln(buffered)
		}
		for line := range bank[i].Lines(bank[i].Arcs(), terminalWidth(out)) {
			if _, err := fmt.Fprintln(buffered, line); err != nil || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), err)
			}
		}
	}
	return buffered.Flush()
}
