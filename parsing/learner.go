package parsing

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Learner returns a fresh perceptron that shows each of its updates. It reads
// gold tags through the given lines of a template file. Like Parser.Decoder it
// serves the debugger, and its types are internal to this module.
func Learner(bank []*trees.Tree, templates string, beam int, early bool) (trace.Learner, error) {
	rules, _, err := loadHeads("", bank)
	if err = cmp.Or(err, checkBeam(beam)); err != nil {
		return nil, err
	}
	var binarized []*heads.Binary
	var sentences [][]trees.Token
	for _, tree := range bank {
		binarized, sentences = append(binarized, rules.Binarize(tree)), append(sentences, tree.Tokens())
	}
	system, err := transition.Learn(binarized)
	if err != nil {
		return nil, err
	}
	examples := make([]perceptron.Example, len(bank))
	for i, tree := range binarized {
		examples[i].Tokens = sentences[i]
		if examples[i].Gold, err = system.Oracle(tree); err != nil {
			return nil, err
		}
	}
	parsed, err := feature.Parse(templates, "templates")
	if err != nil {
		return nil, err
	}
	// In so few sentences most words come once, and would all be the unknown word.
	set, err := feature.Compile(parsed, feature.LearnLexicon(slices.Repeat(sentences, 2)), system)
	if err != nil {
		return nil, err
	}
	trainer := perceptron.NewTrainer(set, system, examples, perceptron.Training{Beam: beam, Early: early})
	return watched{trainer, shiftreduce.New(shiftreduce.Config{System: system, Beam: 1}), sentences}, nil
}

// watched implements trace.Learner.
type watched struct {
	*perceptron.Trainer
	unscored  *shiftreduce.Parser
	sentences [][]trees.Token
}

func (w watched) State(sentence int, actions []string) (trace.State, error) {
	decoder, err := w.unscored.Decoder(w.sentences[sentence], trace.Settings{})
	if err != nil {
		return trace.State{}, err
	}
	derivation, err := decoder.Replay(actions)
	if err != nil {
		return trace.State{}, err
	}
	return derivation.State(len(actions)), nil
}
