package main

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/trees"
)

const (
	seed             = 1
	folds            = 5      // for the treebank's drafts
	treebankCopies   = 2      // in each pass, since its tags are the best, and its sentences the hardest
	runningSentences = 50_000 // from FrameNet
	madeUp           = 45_000
	passes           = 9
)

// sources are all that the corrector is made from.
type sources struct {
	treebank    [][]trees.Token
	derivations []rnn.Sequence  // of its trees
	drafts      [][]string      // the treebank's tags, from perceptrons that did not see them
	examples    [][]trees.Token // WordNet's, with english-large's tags
	running     [][]trees.Token // FrameNet's, with the same
	wordNet     *wordNet
	perceptron  *tagger.Tagger
	encoder     *pretrained.Encoder // RoBERTa's embeddings
}

// prepare returns the untrained corrector, and its trainer.
func (s sources) prepare(ctx context.Context) (*rnn.Corrector, *neural.Trainer, error) {
	examples := slices.DeleteFunc(slices.Clone(s.examples), func(tokens []trees.Token) bool { return !hasVerb(tokens) })
	text := slices.Concat(s.treebank, examples)
	in := inflector{s.wordNet.irregular, map[trees.Token]int{}}
	for _, token := range slices.Concat(text...) {
		in.uses[trees.Token{Word: strings.ToLower(token.Word), Tag: token.Tag}]++
	}
	text = append(text, s.running...)
	dictionary, err := makeDictionary(ctx, s.wordNet, in, text, s.encoder)
	if err != nil {
		return nil, nil, err
	}
	var corrections []rnn.Correction
	for i, gold := range s.treebank {
		corrections = append(corrections, rnn.Correction{Draft: tagger.Tokens(trees.Words(gold), s.drafts[i]), Gold: gold, Derivation: s.derivations[i]})
	}
	corrections = slices.Repeat(corrections, treebankCopies)

	random := rand.New(rand.NewPCG(seed, 0))
	classes := wordClasses(s.wordNet, in, func(word string) bool { return len(dictionary[word]) > len(profile) })
	g := grammar{readRules(grammarText), classes, in, random}
	for range madeUp {
		examples = append(examples, g.sentence())
	}
	for _, tokens := range slices.Concat(examples, s.running) {
		gold := asTyped(tokens, random)
		words := trees.Words(gold)
		corrections = append(corrections, rnn.Correction{Draft: tagger.Tokens(words, s.perceptron.Tag(words)), Gold: gold})
	}
	return rnn.NewCorrector(dictionary, text, corrections, neural.Training{Epochs: passes, Seed: seed})
}

// hasVerb is false for a mere phrase, and for a command or a clause that english-large took for one.
func hasVerb(tokens []trees.Token) bool {
	return slices.ContainsFunc(tokens, func(t trees.Token) bool { return strings.HasPrefix(t.Tag, "VB") })
}

// asTyped returns a sentence as people type it, which is sometimes without its capital or its full stop. A phrase seldom has them.
func asTyped(tokens []trees.Token, random *rand.Rand) []trees.Token {
	tokens = slices.Clone(tokens)
	careless := 0.15
	if !hasVerb(tokens) {
		careless = 0.9
	}
	chance := random.Float64()
	if last := len(tokens) - 1; chance < careless && last > 0 && tokens[last].Word == "." {
		tokens = tokens[:last]
	}
	if first := &tokens[0]; chance < 0.8*careless && first.Word != "I" && !strings.HasPrefix(first.Tag, "NNP") {
		first.Word = strings.ToLower(first.Word)
	}
	return tokens
}
