package tagger

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// These were tuned on MASC's development set.
const (
	epochs       = 5
	lexiconFolds = 10
	margin       = 50 // by which the right tag must win, or weights are updated
	precision    = 4  // stored steps for each unit of weight
	minWeight    = 2  // in steps; smaller weights are not kept
)

const (
	maxTags          = math.MaxUint16
	minBits, maxBits = 16, 22 // of the weight table, which grows with the data
)

// An example is a training sentence.
type example struct {
	sentence
	gold []int
}

// Train learns a tagger from tagged sentences. The same sentences and seed
// give the same tagger.
func Train(ctx context.Context, sentences [][]trees.Token, seed uint64) (*Tagger, error) {
	tags, tagIDs, err := tagSet(sentences)
	if err != nil {
		return nil, err
	}
	t := &Tagger{tags: tags, lexicon: newLexicon(tally(sentences, tagIDs), len(tags))}
	examples := t.examples(sentences, tagIDs)
	random := rand.New(rand.NewPCG(seed, 0))
	l := newLearner(examples, len(tags), random)
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			l.learn(e)
		}
	}
	t.weights = l.average()
	return t, nil
}

func tagSet(sentences [][]trees.Token) ([]string, map[string]int, error) {
	ids := map[string]int{}
	for n, sentence := range sentences {
		for _, token := range sentence {
			if token.Tag == "" {
				return nil, nil, fmt.Errorf("cannot train a tagger: %q in sentence %d has no tag", token.Word, n+1)
			}
			ids[token.Tag] = 0
		}
	}
	if len(ids) == 0 {
		return nil, nil, errors.New("cannot train a tagger on no words")
	}
	if len(ids) > maxTags {
		return nil, nil, fmt.Errorf("cannot train a tagger on %d different tags; the limit is %d", len(ids), maxTags)
	}
	tags := slices.Sorted(maps.Keys(ids))
	for id, name := range tags {
		ids[name] = id
	}
	return tags, ids, nil
}

// examples describes each stretch of the data by a lexicon made from the rest.
// Words are then unknown, or used in a new way, about as often as in new text,
// and the perceptron learns how far a lexicon can be trusted.
func (t *Tagger) examples(sentences [][]trees.Token, tagIDs map[string]int) []example {
	examples := make([]example, 0, len(sentences))
	for fold := range lexiconFolds {
		start, end := foldBounds(len(sentences), fold, lexiconFolds)
		rest := t.lexicon.without(tally(sentences[start:end], tagIDs))
		for _, sentence := range sentences[start:end] {
			gold := make([]int, len(sentence))
			for i, token := range sentence {
				gold[i] = tagIDs[token.Tag]
			}
			examples = append(examples, example{rest.describe(trees.Words(sentence)), gold})
		}
	}
	return examples
}
