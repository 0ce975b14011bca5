package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"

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
		if sentences, err = collectSentences(source, options, warn); err == nil {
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
