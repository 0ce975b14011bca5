package parsing

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/textbook"
	"github.com/beamscope/beamscope/trees"
)

// Textbook returns the rules of textbook shift-reduce parsing for a sentence,
// with an action "reduce LABEL N" for each of some labels and each of some sizes.
// It needs no model. Like Learner it serves teaching, and its type is internal to this module.
func Textbook(tokens []trees.Token, labels []string, sizes []int) (contract.Rules, error) {
	system, err := textbook.New(unlimited(labels), sizes)
	if err != nil {
		return nil, err
	}
	return transition.Sentence{System: system, Tokens: tokens}, nil
}
