package leftcorner

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/trees"
)

// DefaultBeam is the number of derivations kept after each word.
const DefaultBeam = 20

// A Model is a trained parser. It is read-only, and safe for many goroutines.
type Model struct {
	encoding
	network    *ssn.Network
	workspaces sync.Pool
}

// Summary describes the model in one line.
func (m *Model) Summary() string {
	c := m.network.Config()
	units, links := "tanh", "4 structural links"
	if c.Sigmoid {
		units = "sigmoid"
	}
	if c.Links == len(sequentialLinks) {
		links = "previous step only"
	}
	words := "tags only"
	if m.vocabulary.Threshold != TagsOnly {
		known := 0
		for _, entry := range m.vocabulary.Tags {
			known += len(entry.Words)
		}
		words = fmt.Sprintf("%d tag-word pairs (threshold %d)", known, m.vocabulary.Threshold)
	}
	return fmt.Sprintf("%d %s units, %s, %d labels, %d tags, %s, %d weights",
		c.Hidden, units, links, c.Labels-1, len(c.TagWords)-1, words, m.network.Size())
}

// A Parse is a tree and its derivation.
type Parse struct {
	Tree    *trees.Tree
	Actions []string
	Score   float64   // the log-probability of the tree and its words
	Parts   []float64 // of Score: type, label, tag, word
}

// Parse returns up to nbest distinct trees for a tagged sentence, best first,
// and each word's surprisal in bits. A beam of 0 is DefaultBeam. Every sentence
// gets a tree, whatever its words and tags.
func (m *Model) Parse(ctx context.Context, tokens []trees.Token, beam, nbest int) (parses []Parse, surprisal []float64, err error) {
	if err := checkSentence(tokens, beam); err != nil {
		return nil, nil, err
	}
	nbest = max(nbest, 1)
	s := search{Model: m, sentence: m.vocabulary.pairs(tokens), beam: beam, nbest: nbest}
	finished, surprisal, err := s.run(ctx)
	if err != nil {
		return nil, nil, err
	}
	for _, end := range finished[:min(nbest, len(finished))] {
		decisions := end.history()
		parses = append(parses, Parse{m.build(decisions, tokens), m.actions(decisions), end.score, end.totals()})
	}
	return parses, surprisal, nil
}

func checkSentence(tokens []trees.Token, beam int) error {
	if len(tokens) == 0 {
		return errors.New("the sentence has no words")
	}
	for i, token := range tokens {
		if token.Word == "" {
			return fmt.Errorf("word %d of the sentence is empty", i+1)
		}
	}
	if beam < 0 {
		return fmt.Errorf("the beam must be at least 1, not %d", beam)
	}
	return nil
}
