// Package teaching gives the parsers' rules and the perceptron's updates with no model, for lessons and practice.
package teaching

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Rules returns the rules of a parser's transition system for a sentence, with some phrase labels and
// none of the limits that training sets. Only shift-reduce reads the head rules.
func Rules(parser parsing.System, tokens []trees.Token, labels []string, headRules *heads.Rules) (contract.Rules, error) {
	kind, err := modelfile.ParserNamed(string(parser))
	if err != nil {
		return nil, err
	}
	return kind.Rules(modelfile.Unlimited(labels), headRules, tokens)
}

// Learner returns a fresh perceptron that shows each of its updates. It reads
// gold tags through the given lines of a template file.
func Learner(bank []*trees.Tree, templates string, beam int, early bool) (contract.Learner, error) {
	rules, _, err := heads.Load("", bank)
	if err = cmp.Or(err, check.Beam(beam)); err != nil {
		return nil, err
	}
	system, err := shiftreduce.Learn(bank, rules)
	if err != nil {
		return nil, err
	}
	examples, sentences := make([]perceptron.Example, len(bank)), make([][]trees.Token, len(bank))
	for i, tree := range bank {
		sentences[i] = tree.Tokens()
		examples[i].Tokens = sentences[i]
		if examples[i].Gold, err = system.Oracle(tree); err != nil {
			return nil, err
		}
	}
	// In so few sentences most words come once, and would all be the unknown word.
	set, err := modelfile.CompileTemplates(templates, "templates", feature.LearnLexicon(slices.Repeat(sentences, 2)), system)
	if err != nil {
		return nil, err
	}
	trainer := perceptron.NewTrainer(set, system, examples, perceptron.Training{Beam: beam, Early: early})
	return watched{trainer, system, sentences}, nil
}

// watched implements contract.Learner.
type watched struct {
	*perceptron.Trainer
	system    transition.System
	sentences [][]trees.Token
}

func (w watched) State(sentence int, actions []string) (contract.State, error) {
	outline, err := transition.Sentence{System: w.system, Tokens: w.sentences[sentence]}.Outline(actions)
	if err != nil {
		return contract.State{}, err
	}
	return outline.State(len(actions)), nil
}
