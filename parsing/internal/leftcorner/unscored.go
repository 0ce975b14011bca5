package leftcorner

import (
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// Rules returns the transition system at work on a sentence, with no network.
// Its labels leave out TOP, and no chain of phrases has a label of its own.
func Rules(labels []string, maxRun int, tokens []trees.Token) contract.Rules {
	chains := make([][]string, len(labels))
	for i, name := range labels {
		chains[i] = []string{name}
	}
	unscored := &Model{encoding: encoding{grammar: newGrammar(chains, maxRun)}}
	return &decoder{Model: unscored, tokens: tokens, sentence: make([]pair, len(tokens))}
}
