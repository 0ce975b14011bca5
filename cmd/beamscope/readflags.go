package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/internal/tools/teach/practice"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// readFlags are the flags of every command that reads sentences or trees.
type readFlags struct {
	encoding  string
	skipBad   bool
	keepEmpty bool // is no flag, but what eval and compare need
}

func (r *readFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.encoding, "encoding", "", "the `NAME` of the input's encoding, such as latin1 (default UTF-8)")
	cmd.Flags().BoolVar(&r.skipBad, "skip-bad", false, "skip and count malformed trees or sentences")
}

func (r *readFlags) treeOptions() trees.ReadOptions {
	return trees.ReadOptions{Encoding: r.encoding, SkipBad: r.skipBad, KeepEmpty: r.keepEmpty}
}

func (r *readFlags) inputOptions() input.Options {
	return input.Options{Encoding: r.encoding, SkipBad: r.skipBad}
}

// treebank reads treebanks as one, and warns of all that it skipped or changed.
func (r *readFlags) treebank(ctx context.Context, warn func(string), paths ...string) (*trees.Treebank, error) {
	all := &trees.Treebank{}
	for _, path := range paths {
		bank, err := interruptible(ctx, func() (*trees.Treebank, error) { return trees.ReadTreebank(path, r.treeOptions()) })
		if err != nil {
			return nil, err
		}
		if len(bank.Trees) == 0 {
			warn(textfile.Name(path) + ": it holds no trees")
		}
		for _, note := range bank.Notes {
			warn(textfile.Name(path) + ": " + note)
		}
		all.Trees, all.Places = append(all.Trees, bank.Trees...), append(all.Places, bank.Places...)
		all.Notes = append(all.Notes, bank.Notes...)
	}
	return all, nil
}

const teachingHeadsUsage = "head `RULES` that turn a treebank into dependencies: english, german, left, right or a file " +
	"(default: those of --model, or else by the treebank's tags)"

// goldTrees reads the trees to teach from into a Config: those of a treebank, of CoNLL-U, of the
// argument itself, or with no argument the bundled examples.
func goldTrees(cmd *cobra.Command, read readFlags, args []string) (gold practice.Config, err error) {
	if len(args) == 0 {
		for _, example := range examples.All() {
			gold.Trees = append(gold.Trees, example.Tree)
		}
		return gold, nil
	}
	source, options, warn := args[0], read.inputOptions(), newProgress(cmd).warn
	switch {
	case !namesFile(source):
		return inlineTrees(source, options, warn)
	case isCoNLLU(source, options):
		options.Format = input.CoNLLU
		var sentences []input.Sentence
		if sentences, err = readSentences(cmd.Context(), source, options, warn); err == nil {
			gold.Arcs, err = arcsOf(sentences, textfile.Name(source), read.skipBad, warn)
		}
	default:
		var bank *trees.Treebank
		if bank, err = read.treebank(cmd.Context(), warn, source); err == nil {
			gold.Trees = bank.Trees
		}
	}
	if err == nil && len(gold.Trees)+len(gold.Arcs) == 0 {
		err = fmt.Errorf("%s: there is nothing to learn from", textfile.Name(source))
	}
	return gold, err
}

func inlineTrees(text string, options input.Options, warn func(string)) (gold practice.Config, err error) {
	sentences, err := input.FromText(text, options)
	if err != nil {
		return gold, err
	}
	if len(sentences) > 0 && sentences[0].Format == input.CoNLLU {
		gold.Arcs, err = arcsOf(sentences, "input", false, warn)
		return gold, err
	}
	for _, sentence := range sentences {
		if sentence.Gold != nil {
			gold.Trees = append(gold.Trees, sentence.Gold)
		}
	}
	if len(gold.Trees) == 0 {
		err = fmt.Errorf("%.40q is neither a file nor a tree such as (S (NP (NNS Owls)) (VP (VBP hunt)))", text)
	}
	return gold, err
}

var conllName = regexp.MustCompile(`(?i)\.conll[ux]?(\.gz)?$`)

// isCoNLLU goes by a file's name, or else by its first sentence. It leaves a pipe unread.
func isCoNLLU(path string, options input.Options) bool {
	if info, err := os.Stat(path); conllName.MatchString(path) || err != nil || !info.Mode().IsRegular() {
		return conllName.MatchString(path)
	}
	for sentence, err := range input.Read(path, options) {
		return err == nil && sentence.Format == input.CoNLLU
	}
	return false
}

// arcsOf returns the trees of sentences that were read as CoNLL-U from a file with some name.
func arcsOf(sentences []input.Sentence, name string, skipBad bool, warn func(string)) (bank []*dependency.Tree, _ error) {
	var faults []error
	for _, sentence := range sentences {
		tree, err := dependency.FromCoNLLU(sentence)
		switch {
		case err == nil:
			bank = append(bank, tree)
		case skipBad:
			faults = append(faults, err)
		default:
			return nil, errors.New(name + ":" + err.Error())
		}
	}
	if len(faults) > 0 {
		warn(fmt.Sprintf("skipped %s (first: %s:%v)", prose.Count(len(faults), "malformed tree"), name, faults[0]))
	}
	return bank, nil
}

// headRulesFor returns the rules that --heads names, or else those of a model that the user named,
// or else those that suit a treebank.
func headRulesFor(choice string, decode decodeFlags, bank []*trees.Tree) (*heads.Rules, error) {
	if choice == "" && decode.model != "" {
		model, err := loadModel(decode.model)
		if err != nil {
			return nil, err
		}
		return heads.Parse(model.HeadRules(), "the model's head rules")
	}
	rules, _, err := heads.Load(choice, bank)
	return rules, err
}

// forPhrases refuses dependency trees, for a command that has no use for them.
func forPhrases(cmd *cobra.Command, bank ...*trees.Tree) error {
	if slices.ContainsFunc(bank, (*trees.Tree).HasArcs) {
		return notForArcs(cmd)
	}
	return nil
}

func notForArcs(cmd *cobra.Command) error {
	return fmt.Errorf("%s is for phrase trees, and not for dependencies", cmd.Name())
}
